// Package python finds calls and imports in Python.
//
// It works on tokens, paired brackets and indentation, and reads the code in f-strings.
package python

import (
	"fmt"
	"strings"

	"adrcheck/internal/lang"
	"adrcheck/internal/lang/scan"
)

var (
	constants = scan.Constants{"None": scan.Nothing, "True": scan.True, "False": scan.False}
	// Around these a function is only tested, replaced, or named as a keyword, a generic type or a part of a union.
	beforeHarmless = []string{"is", "not", "except", "del", "==", "!=", "|"}
	afterHarmless  = []string{"=", "is", "==", "!=", "[", "|"}
)

type scanner struct {
	scan.Tokens
	path   string
	watch  *scan.Watch
	file   scan.File
	scopes scan.Scopes
	// ends holds, for each token, the end of the expression that reaches it.
	ends []int
	// settled marks the words that declare or import, and inType those of annotations.
	settled, inType []bool
	// attributes holds the token at which a class's body first assigns a name.
	attributes map[attribute]int
	imports    []lang.Import
}

type attribute struct {
	class *block
	name  string
}

// Scan answers a query for one file. Its error is a *scan.Error.
func Scan(file, source string, query scan.Query) (scan.File, error) {
	s, _, err := follow(file, source, query)
	if err != nil {
		return scan.File{}, err
	}
	return s.file, s.file.Err()
}

func follow(file, source string, query scan.Query) (*scanner, []statement, error) {
	l, err := lex(source)
	if err != nil {
		return nil, nil, err
	}
	t := l.Tokens
	s := &scanner{
		Tokens: t, path: file, watch: scan.NewWatch(query, query.Module), file: scan.File{Comments: l.Comments},
		ends:    t.Ends(func(i int) bool { return t[i].Newline || t.Is(i, ",", ";", "for") }),
		settled: make([]bool, len(t)), inType: make([]bool, len(t)), attributes: map[attribute]int{},
	}
	statements := s.statements(source)
	for _, st := range statements {
		s.declare(st)
	}
	loadsModules := strings.Contains(source, "import_module") || strings.Contains(source, "__import__")
	if len(query.Calls) == 0 && !loadsModules {
		return s, statements, nil
	}
	for _, st := range statements {
		for i := st.From; i < st.To && !s.file.Full(); i++ {
			if t[i].Kind == scan.Word && !s.settled[i] {
				s.visit(i, st)
			}
		}
	}
	return s, statements, nil
}

// visit reports what the word at i does with a watched name.
func (s *scanner) visit(i int, st statement) {
	if s.Is(i-1, ".") && !s.Tokens[i].Newline {
		open := i + 1
		inGroup := s.Is(open, ")") && s.groups(s.Tokens[open].Pair)
		if inGroup && s.Find(s.Inside(s.Tokens[open].Pair), "else", "or", "and") == open {
			open++
		}
		if name := s.watch.Method(s.Text(i)); name != "" && s.continues(open, "(") {
			s.call(i, open, name)
		}
		return
	}
	r, name := s.reference(i)
	// A class's own name hides an import from the statements of its body, but not from a lambda there,
	// so only an escape is dropped.
	at := s.attributes[attribute{st.in, s.Text(i)}]
	hidden := at > 0 && at < st.From
	call := s.watch.Match(name)
	if s.continues(r.To, "[") && s.continues(s.Skip(r.To), "(") && call != "" {
		r.To = s.Skip(r.To)
	}
	switch {
	case call != "" && s.continues(r.To, "("):
		s.call(r.From, r.To, call)
	case name.Resolved == "" || hidden || s.inType[i] || s.harmless(r):
	case call != "":
		s.file.Add(s.Site(s.bare(r), scan.Escaped, call))
	case s.watch.IsModule(name):
		// getattr(module, "other") and patch.object(module, "other") hand over no watched function.
		if !s.Is(r.To, ",") || s.Kind(r.To+1) != scan.String || s.watch.Match(name.Dot(s.At(r.To+1).Text)) != "" {
			s.file.Add(s.Site(s.bare(r), scan.ModuleEscaped, s.watch.Module))
		}
	}
}

// continues reports whether the token at i is the text, and belongs to the line before it.
func (s *scanner) continues(i int, text string) bool { return s.Is(i, text) && !s.Tokens[i].Newline }

// reference reads a name with its members, and with the parentheses around it.
func (s *scanner) reference(i int) (scan.Range, scan.Name) {
	r, name := scan.Range{From: i, To: i + 1}, s.watch.Name(&s.scopes, s.Text(i), i)
	for range scan.MaxMembers {
		loader := name.Resolved == "__import__" || name.Resolved == "importlib.import_module"
		switch before := r.From - 1; {
		case s.continues(r.To, ".") && s.Kind(r.To+1) == scan.Word:
			name, r.To = name.Dot(s.Text(r.To+1)), r.To+2
		case loader && s.watch.Match(name) == "" && s.continues(r.To, "(") && s.Kind(r.To+1) == scan.String:
			module := s.At(r.To + 1).Text
			name, r.To = scan.Name{Written: module, Resolved: module}, s.Skip(r.To)
			s.noteImport(r, module)
		case s.At(before).Pair == r.To && s.groups(before):
			r = scan.Range{From: before, To: r.To + 1}
		default:
			return r, name
		}
	}
	return r, name
}

// groups reports whether a token opens parentheses that are not a call's.
func (s *scanner) groups(open int) bool {
	return s.Is(open, "(") && (s.Tokens[open].Newline || !s.At(open-1).Operand || s.Is(open-1, expressionWords...))
}

// bare strips an expression of its parentheses.
func (s *scanner) bare(r scan.Range) scan.Range {
	for s.Is(r.From, "(") && s.Skip(r.From) == r.To {
		r = s.Inside(r.From)
	}
	return r
}

// expressionWords are the keywords that an expression follows.
var expressionWords = []string{
	"and", "assert", "await", "elif", "else", "if", "in", "not", "or", "return", "while", "with", "yield",
}

// harmless reports whether a reference that is not called is not handed on either.
func (s *scanner) harmless(r scan.Range) bool {
	group := s.At(r.From).Parent
	if s.Is(group-1, ",") {
		group = s.At(group).Parent
	}
	return s.Is(r.From-1, beforeHarmless...) || s.Is(r.To, afterHarmless...) && !s.Tokens[r.To].Newline ||
		s.Is(r.From-1, "if") && s.Is(r.To, ":") || s.Is(group-1, "isinstance", "issubclass", "hasattr")
}

func (s *scanner) call(first, open int, name string) {
	site := s.Site(scan.Range{From: first, To: s.Skip(open)}, scan.Called, name)
	for _, part := range s.Split(s.Inside(open)) {
		if s.Is(part.From, "**") {
			site.Option.State = scan.Hidden
		} else if s.Kind(part.From) == scan.Word && s.Is(part.From, s.watch.Option) && s.Is(part.From+1, "=") {
			// A keyword that is given twice is an error, so nothing can override this one.
			value := s.value(scan.Range{From: part.From + 2, To: part.To})
			site.Option = scan.Option{State: scan.Set, Key: s.Tokens[part.From].Span, Value: value}
			break
		}
	}
	s.file.Add(site)
}

// value reads an expression, through parentheses and names that are assigned just once.
func (s *scanner) value(r scan.Range) scan.Value {
	for range scan.MaxMembers {
		r = s.bare(r)
		constant, ok := s.scopes.Lookup(s.Text(r.From), r.From).Constant()
		if !ok || r.Len() != 1 {
			break
		}
		r = constant
	}
	return s.Value(r, constants)
}

func addImport(source, module string) string {
	if strings.HasPrefix(module, ".") {
		return fmt.Sprintf("%s\nfrom %s import *\n", source, module)
	}
	return fmt.Sprintf("%s\nimport %s\n", source, module)
}

// AddUse returns the source with one more call of the query's first name.
func AddUse(source string, query scan.Query) string {
	switch {
	case query.Module != "":
		const format = "%s\nimport %s as sample_module\nsample_module.%s('sample')\n"
		return fmt.Sprintf(format, source, query.Module, query.Calls[0])
	case strings.HasPrefix(query.Calls[0], "."):
		return fmt.Sprintf("%s\nsample%s('sample')\n", source, query.Calls[0])
	}
	return fmt.Sprintf("%s\n%s('sample')\n", source, scan.Dotted(query.Calls[0]))
}
