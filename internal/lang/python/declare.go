package python

import "adrcheck/internal/lang/scan"

var augmentedAssignments = []string{"+=", "-=", "*=", "/=", "//=", "%=", "**=", ">>=", "<<=", "&=", "|=", "^=", "@="}

// declare finds the names that a statement binds.
func (s *scanner) declare(st statement) {
	switch s.Text(st.From) {
	case "import":
		s.importModules(st)
		return
	case "from":
		s.importNames(st)
		return
	case "global", "nonlocal":
		for _, name := range s.Split(scan.Range{From: st.From + 1, To: st.To}) {
			st.in.share(s.Text(name.From), s.Is(st.From, "global"))
		}
		s.settle(st.Range)
	case "def":
		s.assign(st.From+1, st.in)
		if open := s.Find(st.Range, "("); open < st.To {
			s.parameters(s.Inside(open), st.body.Range)
			s.annotate(scan.Range{From: s.Skip(open), To: st.To})
		}
	case "class":
		s.assign(st.From+1, st.in)
	case "match", "case":
		// These are keywords only where they head a block.
		if s.Is(st.To-1, ":") || s.Is(st.To, ":") {
			s.settled[st.From] = true
		} else {
			s.assignment(st)
		}
	default:
		s.assignment(st)
	}
	for i := st.From; i < st.To; i++ {
		s.declareWithin(i, st)
	}
}

// declareWithin finds the names that are bound in the middle of a statement.
func (s *scanner) declareWithin(i int, st statement) {
	switch parent := s.At(i).Parent; {
	case s.Is(i-1, "as") && !s.Is(i+1, "(", "[", ".") || s.Is(i+1, ":="):
		s.assign(i, st.in)
	case s.Is(i, "for"):
		s.targets(scan.Range{From: i + 1, To: s.headingEnd(i, "in")}, func(name int) {
			if parent < 0 {
				s.assign(name, st.in)
			} else {
				s.bind(name, s.Inside(parent))
			}
		})
	case s.Is(i, "lambda"):
		if colon := s.headingEnd(i, ":"); s.Is(colon, ":") {
			s.parameters(scan.Range{From: i + 1, To: colon}, scan.Range{From: colon, To: s.ends[colon]})
		}
	}
}

// headingEnd finds the token that ends the names after "for" or "lambda", or else the next of these.
func (s *scanner) headingEnd(keyword int, end string) int {
	return s.Find(scan.Range{From: keyword + 1, To: s.Inside(s.At(keyword).Parent).To}, end, "for", "lambda")
}

func (s *scanner) assignment(st statement) {
	rest := scan.Range{From: st.From, To: s.Find(st.Range, "lambda")}
	if s.Is(st.From, compoundWords...) && !s.Is(st.From+1, "=") {
		return
	}
	if s.Kind(st.From) == scan.Word && s.Is(st.From+1, augmentedAssignments...) {
		s.assign(st.From, st.in)
	}
	for mark := s.Find(rest, "=", ":"); mark < rest.To; mark = s.Find(rest, "=") {
		target := scan.Range{From: rest.From, To: mark}
		if s.Is(mark, ":") {
			equals := s.Find(rest, "=")
			s.annotate(scan.Range{From: mark, To: equals})
			mark = equals
		}
		rest.From = mark + 1
		s.targets(target, func(name int) {
			if binding := s.assign(name, st.in); binding != nil && target.Len() == 1 {
				binding.Value = scan.Range{From: rest.From, To: st.To}
			}
		})
	}
}

// targets visits the plain names among the targets of an assignment.
func (s *scanner) targets(r scan.Range, visit func(name int)) {
	for _, part := range s.Split(r) {
		if s.Is(part.From, "*") {
			part.From++
		}
		switch {
		case s.Skip(part.From) != part.To:
		case s.Kind(part.From) == scan.Word:
			visit(part.From)
		case s.Kind(part.From) == scan.Open:
			s.targets(s.Inside(part.From), visit)
		}
	}
}

func (s *scanner) parameters(list, scope scan.Range) {
	for _, part := range s.Split(list) {
		if s.Is(part.From, "*", "**") {
			part.From++
		}
		if part.Len() > 0 && s.Kind(part.From) == scan.Word {
			s.bind(part.From, scope)
			s.annotate(scan.Range{From: part.From, To: s.Find(part, "=")})
		}
	}
}

// assign declares a name in its block. One in a class is no variable for the methods, and is kept apart.
func (s *scanner) assign(name int, in *block) *scan.Binding {
	if s.Kind(name) != scan.Word {
		return nil
	}
	if in = in.owner(s.Text(name)); in.class {
		s.settled[name] = true
		if key := (attribute{in, s.Text(name)}); s.attributes[key] == 0 {
			s.attributes[key] = name
		}
		return nil
	}
	return s.bind(name, in.Range)
}

func (s *scanner) bind(name int, scope scan.Range) *scan.Binding {
	s.settled[name] = true
	return s.scopes.Declare(s.Text(name), scope)
}

func (s *scanner) settle(r scan.Range) {
	for i := r.From; i < r.To; i++ {
		s.settled[i] = true
	}
}

// annotate marks the tokens of a type.
func (s *scanner) annotate(r scan.Range) {
	for i := r.From; i < r.To && !s.inType[i]; i++ {
		s.inType[i] = true
	}
}
