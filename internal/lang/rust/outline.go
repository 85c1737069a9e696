package rust

import (
	"adrcheck/internal/lang"
	"adrcheck/internal/lang/scan"
)

func readOutline(_, source string) (lang.Outline, error) {
	s, err := follow(source, scan.Query{})
	if err != nil {
		return lang.Outline{}, err
	}
	outline := lang.Outline{Comments: s.file.Comments, Strings: s.Strings(), Imports: s.imports}
	implemented := map[int]string{} // from the brace of an impl to its type
	for i := range s.Tokens {
		named := s.Kind(i+1) == scan.Word && !s.Is(i-1, ".")
		switch {
		case s.Is(i, "impl") && s.startsItem(s.itemStart(i)):
			body := s.At(s.itemEnd(i) - 1).Pair
			implemented[body] = s.implementedType(scan.Range{From: s.skipAngles(i + 1), To: body})
		case named && s.Is(i, "fn") && s.Is(s.itemEnd(i)-1, "}"):
			function := s.declaration(lang.Function, i)
			function.Owner = implemented[s.At(i).Parent]
			outline.Declarations = append(outline.Declarations, function)
		case named && s.Is(i, "struct", "enum", "trait", "union") && s.startsItem(s.itemStart(i)):
			outline.Declarations = append(outline.Declarations, s.declaration(lang.Class, i))
		}
	}
	return outline.Sorted(), nil
}

func (s *scanner) declaration(kind lang.DeclarationKind, keyword int) lang.Declaration {
	name, whole := s.At(keyword+1), scan.Range{From: s.itemStart(keyword), To: s.itemEnd(keyword)}
	return lang.Declaration{Kind: kind, Name: name.Text, Span: s.Span(whole), NameSpan: name.Span}
}

// itemStart steps back from an item's keyword over its modifiers and attributes.
func (s *scanner) itemStart(i int) int {
	for {
		switch open := s.At(i - 1).Pair; {
		case s.Is(i-1, "pub", "async", "unsafe", "const", "extern", "default"):
			i--
		case s.Kind(i-1) == scan.String && s.Is(i-2, "extern"):
			i -= 2
		case s.Is(i-1, ")") && s.Is(open-1, "pub"), s.Is(i-1, "]") && s.Is(open-1, "#"):
			i = open - 1
		default:
			return i
		}
	}
}

func (s *scanner) startsItem(i int) bool { return i == 0 || s.Is(i-1, "{", "}", ";", "]", "(") }

// implementedType returns the Type of "Trait for &path::Type<T> where ...".
func (s *scanner) implementedType(heading scan.Range) (name string) {
	for i := heading.From; i < heading.To && !s.Is(i, "where"); i = max(s.Skip(i), s.skipAngles(i)) {
		if s.Kind(i) == scan.Word {
			name = s.Text(i)
		}
	}
	return name
}
