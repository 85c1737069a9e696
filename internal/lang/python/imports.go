package python

import (
	"path"
	"strings"

	"adrcheck/internal/lang"
	"adrcheck/internal/lang/scan"
)

// importModules reads "import a.b, c as d".
func (s *scanner) importModules(st statement) {
	s.settle(st.Range)
	for _, part := range s.Split(scan.Range{From: st.From + 1, To: st.To}) {
		as := s.Find(part, "as")
		module := s.joined(scan.Range{From: part.From, To: as})
		s.noteImport(scan.Range{From: st.From, To: part.To}, module)
		if as < part.To {
			s.bindImport(part.To-1, st.in, module)
		} else {
			s.bindImport(part.From, st.in, s.Text(part.From))
		}
	}
}

// importNames reads "from a import b, c as d".
func (s *scanner) importNames(st statement) {
	s.settle(st.Range)
	keyword := s.Find(st.Range, "import")
	written := s.joined(scan.Range{From: st.From + 1, To: keyword})
	modules := s.spellings(written)
	list := scan.Range{From: keyword + 1, To: st.To}
	if list.Len() > 0 && s.Is(list.From, "(") {
		list = s.Inside(list.From)
	}
	whole := lang.Import{Span: s.Span(st.Range), Name: written, Content: "import " + written, Spellings: modules}
	s.imports = append(s.imports, whole)
	for _, part := range s.Split(list) {
		paths := make([]string, len(modules))
		for i, module := range modules {
			paths[i] = strings.TrimPrefix(module+"."+s.Text(part.From), ".")
			if s.Is(part.From, "*") {
				s.watch.ImportAll(module)
			} else {
				s.bindImport(part.To-1, st.in, paths[i])
			}
		}
		name := s.Text(part.From)
		s.imports = append(s.imports, lang.Import{
			Span: whole.Span, Name: memberName(written, name), Content: whole.Content + " " + name,
			Spellings: paths, Through: &whole,
		})
	}
}

func memberName(module, name string) string {
	if strings.HasSuffix(module, ".") {
		return module + name
	}
	return module + "." + name
}

// spellings returns the absolute names that a module may have. For a relative import any folder
// above it could be the one on Python's search path.
func (s *scanner) spellings(module string) []string {
	rest := strings.TrimLeft(module, ".")
	if rest == module {
		return []string{module}
	}
	folder := s.path
	for range len(module) - len(rest) {
		folder = path.Dir(folder)
	}
	parts := strings.Split(path.Join(folder, rest), "/")
	if parts[0] == "." {
		return []string{""}
	}
	names := make([]string, len(parts))
	for i := range parts {
		names[i] = strings.Join(parts[i:], ".")
	}
	return names
}

// joined returns a dotted name as one text. Two words with no dot between them do not make one.
func (s *scanner) joined(r scan.Range) string {
	var name strings.Builder
	for i := r.From; i < r.To && name.Len() < scan.MaxPathBytes; i++ {
		if i > r.From && !strings.HasSuffix(s.Text(i-1), ".") && !strings.HasPrefix(s.Text(i), ".") {
			name.WriteByte(' ')
		}
		name.WriteString(s.Text(i))
	}
	return name.String()
}

// bindImport keeps a watched meaning when a name has several, as after try and except.
func (s *scanner) bindImport(name int, in *block, imported string) {
	binding := s.bind(name, in.owner(s.Text(name)).Range)
	if !s.watch.Concerns(binding.Path) {
		binding.Path = imported
	}
}

func (s *scanner) noteImport(r scan.Range, module string) {
	s.imports = append(s.imports, lang.Import{Span: s.Span(r), Name: module, Content: "import " + module})
}
