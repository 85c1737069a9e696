// Package javascript finds calls and imports in JavaScript and TypeScript, with or without JSX.
//
// It works on tokens and paired brackets, and knows just enough grammar to tell a call from a
// definition and an import from a local of the same name.
package javascript

import (
	"fmt"
	"strings"

	"adrcheck/internal/lang/scan"
)

type scanner struct {
	scan.Tokens
	path  string
	watch *scan.Watch
	file  scan.File

	roles []role
	// ends holds, for each token, the end of the expression that reaches it.
	ends []int

	scopes      scan.Scopes
	declared    map[int]*scan.Binding
	declarators []declarator
	// aliased holds the references that only give an import another name.
	aliased map[int]bool
	changed map[*scan.Binding]bool
	objects map[int]scan.Option
}

// Scan answers a query for one file. Its error is a *scan.Error.
func Scan(file, source string, query scan.Query) (scan.File, error) {
	l, err := lexFile(file, source)
	if err != nil {
		return scan.File{}, err
	}
	s := &scanner{
		Tokens: l.Tokens, path: file, watch: scan.NewWatch(query, moduleKey(query.Module)),
		file: scan.File{Comments: l.Comments}, roles: make([]role, len(l.Tokens)), ends: expressionEnds(l.Tokens),
		declared: map[int]*scan.Binding{}, aliased: map[int]bool{}, changed: map[*scan.Binding]bool{}, objects: map[int]scan.Option{},
	}
	s.markBraces()
	s.declare()
	if l.typed {
		s.markTypes()
	}
	s.findChanges()
	s.followAliases()
	for i := 0; i < len(s.Tokens) && !s.file.Full(); i++ {
		if s.Tokens[i].Kind == scan.Word && !s.has(i, settled) {
			s.visit(i)
		}
	}
	return s.file, s.file.Err()
}

// AddUse returns the source with one more use of the query's first call or import.
func AddUse(source string, query scan.Query) string {
	switch {
	case len(query.Imports) > 0:
		return fmt.Sprintf("%s\n;require(%q)\n", source, scan.SampleImport(query.Imports[0]))
	case query.Module != "" && query.Calls[0] == "default":
		return fmt.Sprintf("%s\n;require(%q)('sample')\n", source, query.Module)
	case query.Module != "":
		return fmt.Sprintf("%s\n;require(%q).%s('sample')\n", source, query.Module, query.Calls[0])
	case strings.HasPrefix(query.Calls[0], "."):
		return fmt.Sprintf("%s\n;sample%s('sample')\n", source, query.Calls[0])
	}
	return fmt.Sprintf("%s\n;%s('sample')\n", source, scan.Dotted(query.Calls[0]))
}
