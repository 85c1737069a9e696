// Package lang is the contract for a programming language. Each language fills it in a package of
// its own below this one, and package languages lists them.
package lang

import "adrcheck/internal/lang/scan"

// Language is what adrcheck knows of one language. Its functions may be called concurrently, and
// take source in UTF-8 with LF line ends. Their errors are of type *scan.Error.
type Language struct {
	// Name is the language's name in messages.
	Name string
	// Extensions are the endings of its files, in lower case and with the dot.
	Extensions []string

	// Outline reads a file's comments, strings, declarations and imports.
	Outline func(file, source string) (Outline, error)

	// Scan finds the calls that a query watches.
	Scan func(file, source string, query scan.Query) (scan.File, error)
	// AddUse returns the source with one more call of the query's first name.
	AddUse func(source string, query scan.Query) string
	// Builtins are well-known functions of the language and its library, as a check names them. Such a
	// name is real even where nothing calls it.
	Builtins []string
	// ImplicitImports says that a file may call into a namespace that it never spells, such as its own.
	ImplicitImports bool

	// Separator divides the parts of a module's name.
	Separator string
	// NewResolver returns the resolver for the language's imports in a tree.
	NewResolver func(Tree) Resolver
	// IsStandard reports whether a module belongs to the language's own library.
	IsStandard func(module string) bool
	// AddImport returns the source with one more import.
	AddImport func(source, module string) string

	// IsTestFile reports whether a path is named as the language's test runners expect.
	IsTestFile func(file string) bool
	// InlineTests says that any file may hold tests, beside the code that they test.
	InlineTests bool
	// Tests reads the tests of a file. If it is nil, a cited test only has to be named in the file.
	Tests func(file, source string) (TestFile, error)
	// MayBeTest reports whether a function of this name could be a test. It is nil for a language
	// whose tests cannot be cited without their file.
	MayBeTest func(function string) bool
	// Runner is the test runner that can look such a function up, or "".
	Runner string
}
