package scan

import (
	"slices"
	"strings"
)

// MaxMembers bounds the parts of a dotted name, and the constants that one value is followed through.
const MaxMembers = 32

// MaxPathBytes bounds an imported path, so that a chain of aliases cannot grow without end.
const MaxPathBytes = 1024

// Name is a dotted reference, such as cp.spawn.
type Name struct {
	Written string
	// Resolved has the import in place of the first part, or is "" when that part is a local.
	Resolved string
	// Loose lets the last part alone match a name that is watched without a module.
	Loose bool
}

// Dot returns the name of a member.
func (n Name) Dot(member string) Name {
	n.Written += "." + member
	if n.Resolved != "" {
		n.Resolved += "." + member
	}
	return n
}

// Watch matches names against a query.
type Watch struct {
	Query
	// module is the query's module as the language resolves it.
	module string
	// calls and methods map a dotted name to its spelling in the query.
	calls, methods map[string]string
	// leads holds each watched call, and each path on the way to one.
	leads map[string]bool
	// wildcards are the modules of concern from which the file imports everything.
	wildcards []string
}

// NewWatch returns the watch for a query whose module the language resolves to module.
func NewWatch(query Query, module string) *Watch {
	w := &Watch{
		Query: query, module: module, calls: map[string]string{}, methods: map[string]string{},
		leads: map[string]bool{},
	}
	for _, call := range query.Calls {
		name := Dotted(call)
		switch {
		case strings.HasPrefix(name, "."):
			w.methods[name[1:]] = call
		case module != "":
			w.calls[module+"."+name] = call
			// The call may repeat the module's last part, as exec.Command does for os/exec.
			last := module[strings.LastIndexAny(module, "./")+1:]
			w.calls[module+"."+strings.TrimPrefix(name, last+".")] = call
		default:
			w.calls[name] = call
		}
	}
	for name := range w.calls {
		for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '.') {
			w.leads[name[:end]] = true
		}
	}
	return w
}

// Dotted spells a name of any language with dots, and without a macro's "!".
func Dotted(name string) string {
	for _, separator := range [...]string{"::", "->", `\`} {
		name = strings.ReplaceAll(strings.TrimPrefix(name, `\`), separator, ".")
	}
	return strings.TrimSuffix(name, "!")
}

// Match returns the watched call that a name refers to, or "".
func (w *Watch) Match(name Name) string {
	if w.module != "" {
		return w.calls[name.Resolved]
	}
	if call := w.calls[name.Written]; call != "" {
		return call
	}
	// One bare part matches only a function that was imported by itself, under whatever name:
	// pty.spawn is not spawn.
	bare := name.Loose || !strings.Contains(name.Written, ".")
	for tail := name.Resolved; tail != ""; tail = dropFirst(tail) {
		if call := w.calls[tail]; call != "" && (bare || strings.Contains(tail, ".")) {
			return call
		}
	}
	return ""
}

// Method returns the watched method, written ".name", that a member is, or "".
func (w *Watch) Method(member string) string { return w.methods[member] }

// IsModule reports whether a name is the watched module itself.
func (w *Watch) IsModule(name Name) bool { return w.module != "" && name.Resolved == w.module }

// Concerns reports whether an imported path is a watched call or leads to one.
func (w *Watch) Concerns(path string) bool {
	for path != "" && !w.leads[path] && w.module == "" {
		path = dropFirst(path)
	}
	return w.leads[path]
}

// dropFirst returns a path without its first part.
func dropFirst(path string) string {
	if i := strings.IndexAny(path, "./"); i >= 0 {
		return path[i+1:]
	}
	return ""
}

// ImportAll notes that the file imports every name of a module.
func (w *Watch) ImportAll(module string) {
	if w.Concerns(module) && len(w.wildcards) < MaxMembers && !slices.Contains(w.wildcards, module) {
		w.wildcards = append(w.wildcards, module)
	}
}

// Name returns what a word at a token stands for. One that is not declared, and that no wildcard
// import can have brought, stands for itself.
func (w *Watch) Name(scopes *Scopes, word string, at int) Name {
	if binding := scopes.Lookup(word, at); binding != nil {
		return Name{Written: word, Resolved: binding.Path, Loose: binding.Loose}
	}
	return w.Undeclared(word)
}

// Undeclared is Name for a word that the file does not declare.
func (w *Watch) Undeclared(word string) Name {
	for _, module := range w.wildcards {
		if path := module + "." + word; w.Concerns(path) {
			return Name{Written: word, Resolved: path}
		}
	}
	return Name{Written: word, Resolved: word}
}
