package javascript

import (
	"path"
	"slices"
	"strings"

	"adrcheck/internal/lang"
	"adrcheck/internal/lang/scan"
)

// nodeModules are Node's own modules that are commonly imported without "node:".
var nodeModules = []string{
	"assert", "child_process", "cluster", "crypto", "dgram", "dns", "fs", "fs/promises", "http", "http2", "https",
	"net", "os", "path", "process", "readline", "timers", "tls", "url", "util", "vm", "worker_threads", "zlib",
}

// moduleKey makes the spellings of one module alike.
func moduleKey(specifier string) string {
	specifier = strings.TrimPrefix(specifier, "node:")
	if !strings.Contains(specifier, "/") {
		return specifier
	}
	if extension := path.Ext(specifier); slices.Contains(extensions, extension) {
		specifier = strings.TrimSuffix(specifier, extension)
	}
	return strings.TrimSuffix(specifier, "/index")
}

// fromRoot turns a relative specifier into a path from the root.
func (s *scanner) fromRoot(specifier string) string {
	if strings.HasPrefix(specifier, ".") {
		return path.Join(path.Dir(s.path), specifier)
	}
	return specifier
}

// moduleName returns the name of the module that the string at i specifies.
func (s *scanner) moduleName(i int) scan.Name {
	specifier := s.At(i).Text
	builtin := strings.HasPrefix(specifier, "node:") || slices.Contains(nodeModules, specifier)
	if !strings.HasPrefix(s.watch.Module, ".") && moduleKey(specifier) != moduleKey(s.watch.Module) {
		specifier = s.fromRoot(specifier)
	}
	return scan.Name{Written: "require()", Resolved: moduleKey(specifier), Loose: builtin}
}

// member is Name.Dot, where a module's default export stands for the module.
func member(name scan.Name, key string) scan.Name {
	if key == "default" {
		return name
	}
	return name.Dot(key)
}

// noteImport notes an import, from the token first to its specifier.
func (s *scanner) noteImport(first, specifier int) {
	written := s.At(specifier).Text
	bare := strings.TrimPrefix(written, "node:")
	resolved := s.fromRoot(bare)
	s.imports = append(s.imports, lang.Import{
		Span: s.Span(scan.Range{From: first, To: max(first, specifier) + 1}), Name: written, Content: "import " + bare,
		Spellings: []string{written, resolved, moduleKey(resolved)},
	})
}

// moduleStatement reads the statement at the keyword import or export, if it names a module.
func (s *scanner) moduleStatement(keyword int) {
	if s.Is(keyword, "import") && s.Is(keyword+2, "=") && s.Kind(keyword+1) == scan.Word {
		scope := s.Inside(s.At(keyword).Parent)
		s.declareName(keyword+1, scope)
		value := scan.Range{From: keyword + 3, To: s.ends[keyword+3]}
		s.declarators = append(s.declarators, declarator{keyword + 1, value, false})
		return
	}
	specifier := s.specifierOf(keyword)
	if specifier < 0 {
		return
	}
	s.noteImport(keyword, specifier)
	for i := keyword; i < specifier; i++ {
		s.roles[i] |= settled
	}
	if s.Is(keyword+1, "type") && !s.Is(keyword+2, ",") && keyword+3 < specifier {
		return
	}
	module := s.moduleName(specifier)
	for _, clause := range s.Split(scan.Range{From: keyword + 1, To: specifier - 1}) {
		if !s.Is(clause.From, "{") {
			s.bindImport(keyword, clause, module)
			continue
		}
		for _, part := range s.Split(s.Inside(clause.From)) {
			// "a" and "a as b" are values; with "type" before them they have an even length.
			if part.Len()%2 == 1 {
				s.bindImport(keyword, part, member(module, s.keyName(part.From)))
			}
		}
	}
}

// specifierOf returns the string that ends an import or a re-export, or -1.
func (s *scanner) specifierOf(keyword int) int {
	if s.Is(keyword, "import") && s.Kind(keyword+1) == scan.String {
		return keyword + 1
	}
	// The longest clause is: type a , * as b from.
	for i, steps := keyword+1, 0; steps < 8; i, steps = s.Skip(i), steps+1 {
		if s.Is(i, "from") && s.Kind(i+1) == scan.String {
			return i + 1
		}
		if s.Kind(i) != scan.Word && !s.Is(i, "{", "*", ",") || s.Is(i, "import", "export") {
			break
		}
	}
	return -1
}

// bindImport binds the last word of a clause. What is exported again escapes instead.
func (s *scanner) bindImport(keyword int, clause scan.Range, name scan.Name) {
	if s.Is(keyword, "export") {
		s.escape(clause, name)
		return
	}
	binding := s.declareName(clause.To-1, s.Inside(s.At(keyword).Parent))
	binding.Path, binding.Loose = name.Resolved, name.Loose
}

// loaderCall returns the specifier of a call that loads a module, such as require("x"), or -1.
func (s *scanner) loaderCall(i int) int {
	open := i + 1
	switch word := s.Text(i); {
	case !s.Is(open, "("):
		return -1
	case word == "createRequire":
		open = s.Skip(open)
	case isMember(s.Tokens, i):
		if word != "getBuiltinModule" && (word != "require" || !s.Is(i-2, "module")) {
			return -1
		}
	case word != "require" && word != "import":
		value, constant := s.scopes.Lookup(word, i).Constant()
		if !constant || !s.Is(value.From, "createRequire") && !s.Is(value.From+2, "createRequire") {
			return -1
		}
	}
	if !s.Is(open, "(") || !s.Is(open+2, ")", ",") {
		return -1
	}
	argument := s.unwrap(scan.Range{From: open + 1, To: open + 2})
	if argument.Len() == 1 && s.Kind(argument.From) == scan.String {
		return open + 1
	}
	return -1
}

// followAliases binds the names of declarations such as const { spawn } = require("child_process").
func (s *scanner) followAliases() {
	for _, d := range s.declarators {
		head := d.value.From
		for s.Is(head, "await", "(") {
			head++
		}
		if s.Kind(head) != scan.Word {
			continue
		}
		ref := s.reference(head)
		whole := ref.From == d.value.From && (ref.To == d.value.To || s.Is(ref.To, "as", "satisfies"))
		stored := s.Kind(d.target) == scan.Word && !ref.loaded && s.watch.Match(ref.name) != ""
		if !whole || stored || ref.name.Resolved == "" || ref.opaque {
			continue
		}
		followed := !d.exported
		s.walkPattern(d.target, nil, func(at int, keys []string) {
			name := ref.name
			for _, key := range keys[:min(len(keys), scan.MaxMembers)] {
				name, followed = member(name, key), followed && key != ""
			}
			binding := s.declared[at]
			if binding != nil && !s.watch.Concerns(binding.Path) && len(name.Resolved) < scan.MaxPathBytes {
				binding.Path, binding.Loose = name.Resolved, name.Loose
			}
			if d.exported && len(keys) > 0 {
				s.escape(scan.Range{From: at, To: at + 1}, name)
			}
		})
		if followed || d.exported && s.Kind(d.target) != scan.Word {
			s.aliased[ref.head] = true
		}
	}
}
