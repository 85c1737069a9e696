package javascript

import "adrcheck/internal/lang/scan"

// declarator is one "target = value" of a declaration.
type declarator struct {
	target   int
	value    scan.Range
	exported bool
}

// declare finds every name that the file declares, with its scope.
func (s *scanner) declare() {
	for i, token := range s.Tokens {
		switch text := s.Text(i); {
		case text == "(":
			s.declareParameters(i)
		case token.Kind != scan.Word || isMember(s.Tokens, i) || s.has(i, settled):
		case s.Is(i+1, "=>") && (!s.Is(i-1, ":") || !s.Is(i-2, ")")):
			s.declareName(i, scan.Range{From: i, To: s.arrowEnd(i + 1)})
		case text == "const" || text == "let" || text == "var":
			if !s.Is(i-1, "as", "<") {
				s.declareVariables(i)
			}
		case text == "function" || text == "class":
			s.declareFunction(i)
		case text == "import" || text == "export":
			s.moduleStatement(i)
		}
	}
}

func (s *scanner) declareName(i int, scope scan.Range) *scan.Binding {
	s.roles[i] |= settled
	binding := s.scopes.Declare(s.Text(i), scope)
	s.declared[i] = binding
	return binding
}

// declareFunction declares the name of a function or class. That of an expression is seen only inside it.
func (s *scanner) declareFunction(keyword int) {
	name, first := keyword+1, keyword
	if s.Is(name, "*") {
		name++
	}
	if s.Kind(name) != scan.Word || s.Is(name, infixWords...) {
		return
	}
	if s.Is(first-1, "async") {
		first--
	}
	scope := s.Inside(s.At(keyword).Parent)
	if !s.startsMember(first) && !s.Is(first-1, "default") {
		scope = scan.Range{From: name, To: s.ends[name+1]}
	}
	s.declareName(name, scope)
}

func (s *scanner) declareVariables(keyword int) {
	scope := s.variableScope(keyword)
	for target := keyword + 1; (s.Kind(target) == scan.Word || s.Is(target, "{", "[")) && !s.has(target, settled); {
		after := s.Skip(target)
		end := s.ends[after]
		if end != after && !s.Is(after, "=", ":", "!", "of", "in") {
			return
		}
		s.walkPattern(target, nil, func(name int, _ []string) { s.declareName(name, scope) })
		s.roles[target] |= settled
		s.markAnnotation(after)
		if equals := s.stepTo(after, "=", "of", "in", ","); s.Is(equals, "=") && equals < end {
			value := scan.Range{From: equals + 1, To: end}
			s.declarators = append(s.declarators, declarator{target, value, s.Is(keyword-1, "export")})
			if s.Is(keyword, "const") && s.Kind(target) == scan.Word {
				s.declared[target].Value = value
			}
		}
		if !s.Is(end, ",") {
			return
		}
		target = end + 1
	}
}

// markAnnotation marks the colon, if there is one, that follows a declared name or parameters.
func (s *scanner) markAnnotation(i int) {
	if s.Is(i, "?", "!") {
		i++
	}
	if s.Is(i, ":") {
		s.roles[i] |= annotates
	}
}

func (s *scanner) variableScope(keyword int) scan.Range {
	parent := s.At(keyword).Parent
	if s.Is(keyword, "var") {
		for parent >= 0 && !s.has(parent, functionBody) {
			parent = s.At(parent).Parent
		}
	} else if s.Is(parent, "(") {
		return scan.Range{From: parent, To: s.bodyEnd(s.Skip(parent))}
	}
	return s.Inside(parent)
}

// bodyEnd returns the end of the block or expression that starts at i.
func (s *scanner) bodyEnd(i int) int {
	if s.Is(i, "{") {
		return s.Skip(i)
	}
	return s.ends[min(i, len(s.Tokens))]
}

func (s *scanner) arrowEnd(arrow int) int {
	if s.Is(arrow+1, "{") {
		s.roles[arrow+1] |= functionBody
	}
	return s.bodyEnd(arrow + 1)
}

// walkPattern visits each name that a pattern binds, with the keys that lead to it.
// A key that cannot be read is "".
func (s *scanner) walkPattern(i int, keys []string, visit func(name int, keys []string)) {
	if s.Kind(i) == scan.Word {
		visit(i, keys)
	}
	if !s.Is(i, "{", "[") {
		return
	}
	for _, part := range s.Split(s.Inside(i)) {
		target, key := part.From, ""
		if s.Is(target, "...") {
			s.walkPattern(target+1, keys, visit)
			continue
		}
		if s.Is(i, "{") {
			key = s.keyName(target)
			if colon := s.Skip(target); s.Is(colon, ":") {
				target = colon + 1
			}
		}
		s.walkPattern(target, append(keys, key), visit)
	}
}

// keyName reads a key that is a word, a string or a string in brackets, and else returns "".
func (s *scanner) keyName(i int) string {
	if s.Is(i, "[") && s.Kind(i+1) == scan.String && s.Is(i+2, "]") {
		i++
	}
	if kind := s.Kind(i); kind == scan.Word || kind == scan.String || kind == scan.Number {
		return s.At(i).Text
	}
	return ""
}
