package rust

import (
	"strings"

	"adrcheck/internal/lang"
	"adrcheck/internal/lang/scan"
)

// use is one name that a use declaration, an extern crate or a type alias brings into scope.
type use struct {
	// keyword starts the declaration, and last ends this name's part of it.
	keyword, last int
	path          string
	// binding is nil for a wildcard.
	binding *scan.Binding
}

// declare finds every name that the file declares, with its scope.
func (s *scanner) declare() {
	for i := 0; i < len(s.Tokens); i++ {
		scope := s.Inside(s.At(i).Parent)
		switch word := s.Text(i); {
		case word == "#" && (s.Is(i+1, "[") || s.Is(i+1, "!") && s.Is(i+2, "[")):
			i = s.settle(i, s.Skip(s.Find(scan.Range{From: i, To: i + 3}, "["))) - 1
		case s.Is(i-1, "."):
		case word == "use" && !s.Is(i+1, "<"):
			s.useTree(i, scan.Range{From: i + 1, To: s.ends[i]}, "")
			i = s.settle(i, s.ends[i]) - 1
		case word == "extern" && s.Is(i+1, "crate"):
			s.useTree(i, scan.Range{From: i + 2, To: s.ends[i]}, "")
			i = s.settle(i, s.ends[i]) - 1
		case word == "let":
			s.declareLet(i, scope)
		case s.Kind(i+1) != scan.Word:
		case word == "type" && s.Is(s.skipAngles(i+2), "="):
			s.settled[i+1] = true
			_, path := s.path(s.skipAngles(i+2) + 1)
			s.uses = append(s.uses, use{i, i + 1, strings.Join(path, "."), s.items.Declare(s.Text(i+1), scope)})
		case word == "fn":
			s.declareFunction(i+1, scope)
		case word == "const" && s.Is(i+2, ":"):
			s.settled[i+1] = true
			equals := s.Find(scan.Range{From: i, To: min(s.ends[i], i+maxTypeTokens)}, "=")
			s.values.Declare(s.Text(i+1), scope).Value = scan.Range{From: equals + 1, To: s.ends[i]}
		case word == "struct" || word == "enum" || word == "trait":
			s.settled[i+1] = true
			s.items.Declare(s.Text(i+1), scope)
		case word == "mod":
			s.settled[i+1] = true
		}
	}
}

func (s *scanner) settle(from, to int) int {
	for i := from; i < to; i++ {
		s.settled[i] = true
	}
	return to
}

// declareLet declares a plain variable, which is seen from the end of its statement.
func (s *scanner) declareLet(keyword int, scope scan.Range) {
	name := keyword + 1
	if s.Is(name, "mut") {
		name++
	}
	if s.Kind(name) == scan.Word && s.Is(name+1, "=", ":", ";") {
		s.settled[name] = true
		s.values.Declare(s.Text(name), scan.Range{From: s.ends[name], To: scope.To})
	}
}

// declareFunction declares a function's parameters, and the function unless it is a method.
func (s *scanner) declareFunction(name int, scope scan.Range) {
	s.settled[name] = true
	if scope.From == 0 || s.Is(scope.From-3, "mod") {
		s.values.Declare(s.Text(name), scope)
	}
	open := s.skipAngles(name + 1)
	body := s.Find(scan.Range{From: open, To: min(s.ends[name], open+maxSignatureTokens)}, "{", "fn")
	if !s.Is(open, "(") || !s.Is(body, "{") {
		return
	}
	for _, part := range s.Split(s.Inside(open)) {
		if s.Is(part.From, "mut") {
			part.From++
		}
		if s.Is(part.From+1, ":") {
			s.values.Declare(s.Text(part.From), s.Inside(body))
		}
	}
}

// useTree reads a tree such as a::{self, b as c, d::*}, below a prefix.
func (s *scanner) useTree(keyword int, tree scan.Range, prefix string) {
	end, parts := tree.From, []string{}
	if s.Is(end, "::") {
		end++
	}
	if s.Kind(end) == scan.Word {
		end, parts = s.path(end)
	}
	path := strings.Trim(prefix+"."+strings.Join(parts, "."), ".")
	if s.Is(end, "::") {
		end++
	}
	switch {
	case len(path) > scan.MaxPathBytes:
	case s.Is(end, "{"):
		for _, branch := range s.Split(s.Inside(end)) {
			s.useTree(keyword, branch, path)
		}
	case s.Is(end, "*"):
		s.uses = append(s.uses, use{keyword, end, path, nil})
	case tree.Len() > 0:
		path = strings.TrimSuffix(path, ".self")
		name := path[strings.LastIndexByte(path, '.')+1:]
		if s.Is(end, "as") {
			name = s.Text(end + 1)
		}
		s.uses = append(s.uses, use{keyword, tree.To - 1, path, s.items.Declare(name, s.Inside(s.At(keyword).Parent))})
	}
}

// followUses gives each use its full path, which may start with another.
func (s *scanner) followUses() {
	for _, u := range s.uses {
		if u.binding != nil && !s.watch.Concerns(u.binding.Path) {
			u.binding.Path = u.path
		}
	}
	for _, u := range s.uses {
		path := u.path
		head, _, _ := strings.Cut(path, ".")
		other := s.items.Lookup(head, u.keyword)
		if other != nil && other != u.binding && other.Path != "" && len(other.Path) < scan.MaxPathBytes {
			path = other.Path + path[len(head):]
		}
		if u.binding == nil {
			s.watch.ImportAll(path)
		} else if u.binding.Path == u.path {
			u.binding.Path = path
		}
		if s.Is(u.keyword, "type") {
			continue
		}
		whole := scan.Range{From: u.keyword, To: u.last + 1}
		s.imports = append(s.imports, s.importOf(whole, path))
		call := s.watch.Match(scan.Name{Written: path, Resolved: path})
		if call != "" && s.Is(u.keyword-1, "pub", ")") {
			s.file.Add(scan.Site{Span: s.Span(whole), Use: scan.Escaped, Name: call, Content: "pub use " + path})
		}
	}
}

// importOf makes an import of a dotted path.
func (s *scanner) importOf(r scan.Range, path string) lang.Import {
	return lang.Import{
		Span: s.Span(r), Name: strings.ReplaceAll(path, ".", "::"), Content: "import " + path, Scope: s.modules(r.From),
	}
}
