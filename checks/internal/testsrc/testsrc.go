// Package testsrc reads which tests a source file declares. It serves to choose what to run and
// to place results in files; only a runner or a report says that a test passed.
package testsrc

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"strconv"
	"strings"
	"unicode"
)

// Language is the language of a test file.
type Language int

// The languages whose tests can be told from their source.
const (
	Other Language = iota
	Go
	JavaScript
	Python
	Rust
)

// LanguageOf judges by the file's extension.
func LanguageOf(file string) Language {
	switch path.Ext(file) {
	case ".go":
		return Go
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts":
		return JavaScript
	case ".py":
		return Python
	case ".rs":
		return Rust
	}
	return Other
}

// GoTests returns the file's test, fuzz and example functions, and the Test methods of its suites.
// The error is that of a file that does not parse.
func GoTests(file string, source []byte) (functions, methods []string, err error) {
	parsed, err := parser.ParseFile(token.NewFileSet(), file, source, parser.SkipObjectResolution)
	if err != nil {
		return nil, nil, err
	}
	for _, declaration := range parsed.Decls {
		function, ok := declaration.(*ast.FuncDecl)
		if !ok || !isGoTest(function.Name.Name) {
			continue
		}
		if function.Recv == nil {
			functions = append(functions, function.Name.Name)
		} else {
			methods = append(methods, function.Name.Name)
		}
	}
	return functions, methods, nil
}

func isGoTest(name string) bool {
	return name != "TestMain" &&
		(strings.HasPrefix(name, "Test") || strings.HasPrefix(name, "Fuzz") || strings.HasPrefix(name, "Example"))
}

// GoName spells a subtest's name as go test prints it.
func GoName(name string) string {
	var spelt strings.Builder
	for _, r := range name {
		switch {
		case unicode.IsSpace(r):
			spelt.WriteByte('_')
		case !strconv.IsPrint(r):
			spelt.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		default:
			spelt.WriteRune(r)
		}
	}
	return spelt.String()
}

// Defined returns the names that follow the keyword, such as "fn" or "def", anywhere in source.
func Defined(source []byte, keyword string) map[string]bool {
	names := map[string]bool{}
	previous := ""
	for word := range strings.FieldsFuncSeq(string(source), func(r rune) bool { return !isWordRune(r) }) {
		if previous == keyword {
			names[word] = true
		}
		previous = word
	}
	return names
}

// IsIdentifier reports whether name could be that of a function.
func IsIdentifier(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool { return !isWordRune(r) })
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
