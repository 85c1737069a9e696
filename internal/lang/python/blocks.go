package python

import (
	"strings"

	"adrcheck/internal/lang/scan"
)

// compoundWords start a statement whose heading ends in a colon.
var compoundWords = []string{
	"if", "elif", "else", "for", "while", "try", "except", "finally", "with", "def", "class", "async", "case",
}

// block is the module, or the body of a function or a class.
type block struct {
	scan.Range
	indent int
	class  bool
	// elsewhere maps the names of global and nonlocal statements to the block that owns them.
	elsewhere map[string]*block
	outer     *block
}

// statement is a simple statement, or the heading of a compound one without its colon.
type statement struct {
	scan.Range
	in *block
	// body is the block that a def or class opens.
	body *block
}

// statements divides the file, and gives each function and class its range.
func (s *scanner) statements(source string) []statement {
	var found []statement
	current := &block{Range: s.Inside(-1), indent: -1}
	indent := 0
	lineEnds := s.Ends(func(i int) bool { return s.Tokens[i].Newline || s.Is(i, ";") })
	for i := 0; i < len(s.Tokens); {
		if start := s.Tokens[i].Start; s.Tokens[i].Newline {
			indent = start - strings.LastIndexAny(source[:start], "\n\f") - 1
			for ; current.indent >= indent; current = current.outer {
				current.To = i
			}
		}
		next := statement{Range: scan.Range{From: i, To: lineEnds[s.Skip(i)]}, in: current}
		if s.Is(i, ";") {
			next.To = i + 1
		}
		i = next.To
		if s.Is(next.From, compoundWords...) && (!s.Is(next.From, "case") || !s.Is(next.From+1, ":", "=", ".")) {
			next.To = s.Find(next.Range, ":")
			i = min(i, next.To+1)
		}
		if s.Is(next.From, "async") && next.Len() > 1 {
			next.From++
		}
		if s.Is(next.From, "def", "class") {
			body := scan.Range{From: i, To: len(s.Tokens)}
			current = &block{Range: body, indent: indent, class: s.Is(next.From, "class"), outer: current}
			next.body = current
		}
		found = append(found, next)
	}
	return found
}

// owner returns the block in which a name that is assigned here lives.
func (b *block) owner(name string) *block {
	if other := b.elsewhere[name]; other != nil {
		return other
	}
	return b
}

// share notes a name of a global or nonlocal statement.
func (b *block) share(name string, global bool) {
	owner := b
	for steps := 0; owner.outer != nil && (global || owner == b || owner.class) && steps < scan.MaxNesting; steps++ {
		owner = owner.outer
	}
	if b.elsewhere == nil {
		b.elsewhere = map[string]*block{}
	}
	b.elsewhere[name] = owner
}
