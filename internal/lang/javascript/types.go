package javascript

import "adrcheck/internal/lang/scan"

// typePrefixes may stand before a type.
var typePrefixes = []string{
	"|", "&", "-", "keyof", "typeof", "readonly", "unique", "new", "abstract", "asserts", "infer",
}

// markTypes marks the tokens of TypeScript's types, in which a name hands nothing on.
// It follows declare, which finds the colons that annotate variables, parameters and results.
func (s *scanner) markTypes() {
	for i := 0; i < len(s.Tokens); i++ {
		if kind := s.Tokens[i].Kind; kind != scan.Word && kind != scan.Punct {
			continue
		}
		end := i
		named := s.Kind(i+1) == scan.Word && !s.At(i+1).Newline
		switch {
		case isMember(s.Tokens, i):
		case s.Is(i, "<") && s.Tokens[i].Pair > i:
			end = s.Skip(i)
		case s.has(i, annotates), s.Is(i, ":") && s.annotatesField(i):
			end = s.typeEnd(i + 1)
		case s.Is(i, "as", "satisfies", "implements") && s.At(i-1).Operand && !s.Tokens[i].Newline:
			end = s.typeEnd(i + 1)
		case s.Is(i, "interface") && named:
			if body := s.stepTo(i, "{"); body >= 0 {
				end = s.Skip(body)
			}
		case s.Is(i, "type") && named && s.Is(i+2, "=", "<"):
			if equals := s.stepTo(i, "="); equals >= 0 {
				end = s.typeEnd(equals + 1)
			}
		case s.Is(i, "declare") && s.Is(i+1, "module", "global", "namespace") && named:
			end = i + 2
		}
		for at := i; at < min(end, len(s.Tokens)); at++ {
			s.roles[at] |= inType
		}
		i = max(i, end-1)
	}
}

// annotatesField reports whether a colon follows the name of a class's field.
func (s *scanner) annotatesField(colon int) bool {
	name := colon - 1
	if s.Is(name, "?", "!") {
		name--
	}
	return s.has(s.At(colon).Parent, declaresMembers) && s.Kind(name) == scan.Word && s.startsMember(name)
}

// typeEnd returns the token after the type that starts at i.
func (s *scanner) typeEnd(i int) int {
	for conditions := 0; ; i++ {
		for s.Is(i, typePrefixes...) || s.Is(i, "<") && s.At(i).Pair > i {
			i = s.Skip(i)
		}
		if kind := s.Kind(i); kind == scan.Punct || kind == scan.Close {
			return i
		}
		parameters := s.Is(i, "(") && (s.Is(i+1, ")", "...") || s.Is(s.Skip(i+1), ":", "?", ","))
		i = s.typeSuffixEnd(s.Skip(i))
		switch {
		case s.Is(i, "|", "&", "is"), s.Is(i, "=>") && parameters, s.Is(i, "?") && conditions > 0:
		case s.Is(i, "extends"):
			conditions++
		case s.Is(i, ":") && conditions > 0:
			conditions--
		default:
			return i
		}
	}
}

// typeSuffixEnd steps over members, type arguments, indexes and the argument of import("x").
func (s *scanner) typeSuffixEnd(i int) int {
	for {
		switch {
		case s.Is(i, ".") && s.Kind(i+1) == scan.Word:
			i += 2
		case s.Is(i, "[", "<") && s.At(i).Pair > i && !s.At(i).Newline, s.Is(i, "(") && s.Is(i-1, "import"):
			i = s.Skip(i)
		default:
			return i
		}
	}
}
