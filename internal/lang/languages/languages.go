// Package languages lists the languages that adrcheck reads.
package languages

import (
	"path"
	"slices"
	"strings"

	"adrcheck/internal/lang"
	"adrcheck/internal/lang/golang"
	"adrcheck/internal/lang/javascript"
	"adrcheck/internal/lang/python"
	"adrcheck/internal/lang/rust"
)

var all = []*lang.Language{
	golang.Language,
	javascript.Language,
	python.Language,
	rust.Language,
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
