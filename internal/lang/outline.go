package lang

import (
	"cmp"
	"slices"

	"adrcheck/internal/lang/scan"
)

// Outline is what a file holds, whatever a check asks of it. Each list is in the order of the source.
type Outline struct {
	// Strings are the string literals with their quotes, without the code that one may hold.
	Comments, Strings []scan.Span
	Declarations      []Declaration
	Imports           []Import
}

// DeclarationKind is the sort of a declaration.
type DeclarationKind string

// The sorts of declaration. A method is a Function. A Class is any type that can have methods.
const (
	Function DeclarationKind = "function"
	Class    DeclarationKind = "class"
)

// Declaration is a class, or a function that has a name and a body. Nested ones are listed too.
type Declaration struct {
	Kind DeclarationKind
	Name string
	// Owner is the class that it is a member of, or "".
	Owner string
	// Span starts at its first decorator, attribute or modifier.
	scan.Span
	NameSpan scan.Span
}

// Import is one use of another module.
type Import struct {
	scan.Span
	// Name is the module as the file writes it: ../ui/view.js, shop.ui, crate::ui::View.
	Name string
	// Content identifies the import in baselines, so it must never change.
	Content string
	// Spellings are the names that it may have, as far as the file and its path show. Nil stands for Name alone.
	Spellings []string
	// Through is the import by way of which this one names a member or a submodule: the a of
	// "from a import b", or the use behind a Rust path. When that one is forbidden, this is no second site.
	Through *Import
	// Scope names the modules within the file that hold the import, for the resolver.
	Scope []string
	// Guess marks a name in the code that may be a class of one of the namespaces in Scope, which are spelt
	// with dots. It is an import only if it resolves to a file, or if a check names that very class.
	Guess bool
}

// Sorted puts an outline's lists in order, and gives each declaration that lies directly in a
// class that class as its owner.
func (o Outline) Sorted() Outline {
	slices.SortFunc(o.Strings, func(a, b scan.Span) int { return cmp.Compare(a.Start, b.Start) })
	slices.SortStableFunc(o.Imports, func(a, b Import) int { return cmp.Compare(a.Start, b.Start) })
	slices.SortStableFunc(o.Declarations, func(a, b Declaration) int { return cmp.Compare(a.Start, b.Start) })
	var open []Declaration
	for i, d := range o.Declarations {
		for len(open) > 0 && open[len(open)-1].End <= d.NameSpan.Start {
			open = open[:len(open)-1]
		}
		if len(open) > 0 && open[len(open)-1].Kind == Class {
			o.Declarations[i].Owner = open[len(open)-1].Name
		}
		open = append(open, d)
	}
	return o
}
