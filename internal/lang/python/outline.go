package python

import (
	"adrcheck/internal/lang"
	"adrcheck/internal/lang/scan"
)

func readOutline(file, source string) (lang.Outline, error) {
	s, statements, err := follow(file, source, scan.Query{})
	if err != nil {
		return lang.Outline{}, err
	}
	outline := lang.Outline{Comments: s.file.Comments, Strings: s.Strings(), Imports: s.imports}
	decorator := -1
	for _, st := range statements {
		if s.Is(st.From, "@") {
			if decorator < 0 {
				decorator = st.From
			}
			continue
		}
		if st.body != nil && s.Kind(st.From+1) == scan.Word {
			outline.Declarations = append(outline.Declarations, s.declaration(st, decorator))
		}
		decorator = -1
	}
	return outline.Sorted(), nil
}

// declaration reads a def or a class, whose first decorator is at a token or else -1.
func (s *scanner) declaration(st statement, decorator int) lang.Declaration {
	whole, name := scan.Range{From: st.From, To: max(st.To, st.body.To)}, s.At(st.From+1)
	if decorator >= 0 {
		whole.From = decorator
	} else if s.Is(st.From-1, "async") {
		whole.From--
	}
	kind := lang.Function
	if st.body.class {
		kind = lang.Class
	}
	return lang.Declaration{Kind: kind, Name: name.Text, Span: s.Span(whole), NameSpan: name.Span}
}
