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

	// Scan finds the calls and imports that a query watches.
	Scan func(file, source string, query scan.Query) (scan.File, error)
	// AddUse returns the source with one more use of the query's first call or import.
	AddUse func(source string, query scan.Query) string
}
