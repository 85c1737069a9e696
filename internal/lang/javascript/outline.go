package javascript

import (
	"slices"

	"adrcheck/internal/lang"
	"adrcheck/internal/lang/scan"
)

// declarationModifiers may stand before a function, a class, a member or a variable.
var declarationModifiers = []string{
	"export", "default", "declare", "abstract", "async", "function", "*", "static", "public", "private", "protected",
	"override", "readonly", "get", "set", "const", "let", "var",
}

func readOutline(file, source string) (lang.Outline, error) {
	s, l, err := prepare(file, source, scan.Query{})
	if err != nil {
		return lang.Outline{}, err
	}
	for i, token := range s.Tokens {
		switch {
		case token.Kind == scan.Word && !s.has(i, settled) && s.loaderCall(i) >= 0:
			argument := s.loaderCall(i)
			s.noteImport(i, s.unwrap(scan.Range{From: argument, To: argument + 1}).From)
		case s.has(i, inType) || token.Kind != scan.Word && token.Kind != scan.Open:
		case token.Text == "(":
			s.noteFunction(i)
		case token.Kind == scan.Word && s.Is(i+1, "=>"):
			s.noteValue(lang.Function, i, s.arrowEnd(i+1))
		case token.Text == "class" && !isMember(s.Tokens, i):
			s.noteClass(i)
		}
	}
	return lang.Outline{
		Comments: l.Comments, Strings: slices.Concat(s.Strings(), l.Texts),
		Declarations: s.declarations, Imports: s.imports,
	}.Sorted(), nil
}

func (s *scanner) noteClass(keyword int) {
	body := s.stepTo(keyword+1, "{")
	switch {
	case !s.has(body, declaresMembers):
	case s.Kind(keyword+1) == scan.Word && !s.Is(keyword+1, infixWords...):
		s.noteDeclaration(lang.Class, keyword+1, keyword, s.Skip(body))
	default:
		s.noteValue(lang.Class, keyword, s.Skip(body))
	}
}

// noteFunction notes the function, if there is one, whose parameters start at open.
func (s *scanner) noteFunction(open int) {
	end, after, first := s.functionEnd(open), s.Skip(open), open
	if end <= after {
		return
	}
	if s.Is(open-1, ">") && s.At(open-1).Pair >= 0 {
		first = s.At(open - 1).Pair
	}
	name := first - 1
	inMembers := s.has(s.At(open).Parent, declaresMembers|objectBrace)
	isName := s.keyName(name) != "" && (inMembers || s.At(name).Operand)
	switch {
	case s.Is(name, "*") && s.Is(name-1, "function"):
		s.noteValue(lang.Function, name-1, end)
	case s.Is(name, "function") && (!inMembers || !s.startsMember(name) || s.Is(name-1, "async")):
		s.noteValue(lang.Function, name, end)
	case s.Is(name, "catch") && !inMembers:
	case !s.Is(after, "=>") && isName && s.definesFunction(name, open):
		s.noteDeclaration(lang.Function, name, name, end)
	default:
		s.noteValue(lang.Function, first, end)
	}
}

// noteValue notes a function or class without a name of its own, if it is assigned to one.
func (s *scanner) noteValue(kind lang.DeclarationKind, first, end int) {
	if s.Is(first-1, "async") {
		first--
	}
	mark, parent := first-1, s.At(first).Parent
	name := mark - 1
	switch {
	case s.Is(mark, "default"):
		s.noteDeclaration(kind, mark, mark, end)
	case s.Is(mark, ":") && s.Is(parent, "{") && s.Is(name-1, "{", ",") && s.keyName(name) != "":
		s.noteDeclaration(kind, name, name, end)
	case s.Is(mark, "=") && !s.Is(parent, "("):
		for s.has(name, inType) || s.Is(name, "?", "!") {
			name--
		}
		if s.Kind(name) == scan.Word {
			s.noteDeclaration(kind, name, s.dottedStart(name), end)
		}
	}
}

func (s *scanner) noteDeclaration(kind lang.DeclarationKind, name, first, end int) {
	whole := scan.Range{From: s.declarationStart(first), To: min(end, len(s.Tokens))}
	s.declarations = append(s.declarations, lang.Declaration{
		Kind: kind, Name: s.At(name).Text, Span: s.Span(whole), NameSpan: s.At(name).Span,
	})
}

// declarationStart steps back over modifiers and decorators.
func (s *scanner) declarationStart(i int) int {
	for range maxTypeSteps {
		last := i - 1
		if s.Is(last, ")") {
			last = s.At(last).Pair - 1
		}
		switch decorator := s.dottedStart(last) - 1; {
		case s.Is(decorator, "@"):
			i = decorator
		case s.Is(i-1, declarationModifiers...) && !isMember(s.Tokens, i-1) && !s.At(i).Newline:
			i--
		default:
			return i
		}
	}
	return i
}

// dottedStart returns the a of a.b.c, given the c.
func (s *scanner) dottedStart(i int) int {
	for steps := 0; s.Is(i-1, ".") && s.Kind(i-2) == scan.Word && steps < scan.MaxMembers; steps++ {
		i -= 2
	}
	return i
}
