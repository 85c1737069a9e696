// Package languages lists the languages that adrcheck reads.
package languages

import (
	"path"
	"slices"
	"strings"

	"adrcheck/internal/lang"
	"adrcheck/internal/lang/csharp"
	"adrcheck/internal/lang/golang"
	"adrcheck/internal/lang/javascript"
	"adrcheck/internal/lang/jvm"
	"adrcheck/internal/lang/php"
	"adrcheck/internal/lang/python"
	"adrcheck/internal/lang/rust"
)

var all = []*lang.Language{
	golang.Language,
	javascript.Language,
	python.Language,
	rust.Language,
	jvm.Java,
	jvm.Kotlin,
	csharp.Language,
	php.Language,
}

// All returns every language. The caller must not change the slice.
func All() []*lang.Language { return all }

// Of returns the language of a file, judged by its ending, or nil.
func Of(file string) *lang.Language {
	extension := strings.ToLower(path.Ext(file))
	for _, language := range all {
		if slices.Contains(language.Extensions, extension) {
			return language
		}
	}
	return nil
}

// Tests reads the tests of a file in any language. Where they cannot be read, the error says why,
// and Find goes by the file's text, so that the runner reports the fault and no citation is called dead.
func Tests(file, source string) (tests lang.TestFile, err error) {
	if language := Of(file); language != nil && language.Tests != nil {
		if tests, err = language.Tests(file, source); err == nil {
			return tests, nil
		}
	}
	return lang.TestFile{Find: lang.FindInText(source)}, err
}

// HasInlineTests reports whether a file is of a language that keeps tests beside the code.
func HasInlineTests(file string) bool {
	language := Of(file)
	return language != nil && language.InlineTests
}
