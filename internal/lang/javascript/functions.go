package javascript

import "adrcheck/internal/lang/scan"

// declareParameters declares what stands in the parentheses, if a function follows them.
func (s *scanner) declareParameters(open int) {
	end := s.functionEnd(open)
	if end < 0 {
		return
	}
	s.markAnnotation(s.Skip(open))
	for _, part := range s.Split(s.Inside(open)) {
		target := part.From
		for target < part.To && s.Is(target, "@", ".") {
			if target += 2; s.Is(target, "(") {
				target = s.Skip(target)
			}
		}
		isModifier := func(i int) bool {
			return s.Is(i, "public", "private", "protected", "readonly", "override") && s.Kind(i+1) == scan.Word
		}
		for target < part.To && (s.Is(target, "...") || isModifier(target)) {
			target++
		}
		if target < part.To {
			s.markAnnotation(s.Skip(target))
			scope := scan.Range{From: open, To: end}
			s.walkPattern(target, nil, func(name int, _ []string) { s.declareName(name, scope) })
		}
	}
}

// functionEnd returns the end of the function whose parameters start at open, or -1 if they are none.
func (s *scanner) functionEnd(open int) int {
	after, name := s.Skip(open), open-1
	if s.Is(after, "=>") {
		return s.arrowEnd(after)
	}
	signature := s.has(s.At(open).Parent, declaresMembers) || s.Is(name-1, "function")
	if !s.Is(after, "{", ":") && !signature || s.has(after, declaresMembers) {
		return -1
	}
	if s.Is(name, ">", "]") && s.At(name).Pair >= 0 {
		if name = s.At(name).Pair; s.Is(name, "<") {
			name--
		}
	}
	inMembers := s.has(s.At(open).Parent, declaresMembers|objectBrace)
	switch {
	case s.Is(name, "function", "catch") && !isMember(s.Tokens, name), s.Is(name, "*") && s.Is(name-1, "function"):
	case (inMembers || !s.Is(name, "switch", "await") && s.At(after-1).Operand) &&
		(s.keyName(name) != "" || s.Is(name, "[")) && (inMembers || s.At(name).Operand) &&
		s.definesFunction(name, open):
	case s.Is(after, ":") && (!s.At(name).Operand || s.Is(name, "async")) && !s.Is(name, "?", "case"):
		if arrow := s.stepTo(after, "=>", ","); s.Is(arrow, "=>") && arrow < s.ends[after] {
			return s.arrowEnd(arrow)
		}
		return -1
	default:
		return -1
	}
	return s.blockEnd(after, !s.Is(name, "catch") || inMembers)
}

// blockEnd steps over a return type to a function's body. A signature without one ends where it is.
func (s *scanner) blockEnd(after int, function bool) int {
	body := after
	typeFollows := func(i int) bool {
		return !s.At(i).Operand && !s.Is(i, "void") || s.Is(i, "is", "readonly", "keyof")
	}
	for steps := 0; !s.Is(body, "{") || body > after && typeFollows(body-1); steps++ {
		body = s.Skip(body)
		pastEnd := body > s.ends[after] || body == s.ends[after] && !s.Is(body, "{")
		if steps == maxTypeSteps || pastEnd {
			return after
		}
	}
	if function {
		s.roles[body] |= functionBody
	}
	return s.Skip(body)
}
