// Package javascript finds calls and imports in JavaScript and TypeScript, with or without JSX.
//
// It works on tokens and paired brackets, and knows just enough grammar to tell a call from a
// definition and an import from a local of the same name.
package javascript

import (
	"fmt"
	"strings"

	"adrcheck/internal/lang"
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

	imports      []lang.Import
	declarations []lang.Declaration
}

// prepare lexes a file, and finds its names and types.
func prepare(file, source string, query scan.Query) (*scanner, *lexer, error) {
	l, err := lexFile(file, source)
	if err != nil {
		return nil, nil, err
	}
	s := &scanner{
		Tokens: l.Tokens, path: file, watch: scan.NewWatch(query, moduleKey(query.Module)),
		file: scan.File{Comments: l.Comments}, roles: make([]role, len(l.Tokens)), ends: expressionEnds(l.Tokens),
		declared: map[int]*scan.Binding{}, aliased: map[int]bool{},
		changed: map[*scan.Binding]bool{}, objects: map[int]scan.Option{},
	}
	s.markBraces()
	s.declare()
	if l.typed {
		s.markTypes()
	}
	return s, l, nil
}

// Scan answers a query for one file. Its error is a *scan.Error.
func Scan(file, source string, query scan.Query) (scan.File, error) {
	s, _, err := prepare(file, source, query)
	if err != nil {
		return scan.File{}, err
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

func addImport(source, module string) string { return fmt.Sprintf("%s\nimport %q\n", source, module) }

// AddUse returns the source with one more call of the query's first name.
func AddUse(source string, query scan.Query) string {
	switch {
	case query.Module != "" && query.Calls[0] == "default":
		return fmt.Sprintf("%s\n;require(%q)('sample')\n", source, query.Module)
	case query.Module != "":
		return fmt.Sprintf("%s\n;require(%q).%s('sample')\n", source, query.Module, query.Calls[0])
	case strings.HasPrefix(query.Calls[0], "."):
		return fmt.Sprintf("%s\n;sample%s('sample')\n", source, query.Calls[0])
	}
	return fmt.Sprintf("%s\n;%s('sample')\n", source, scan.Dotted(query.Calls[0]))
}
