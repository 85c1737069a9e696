package javascript

import (
	"slices"

	"adrcheck/internal/lang/scan"
)

var (
	// globalObjects hold every global as a member.
	globalObjects = []string{"globalThis", "window", "self", "global"}
	// invokers are the members through which a function is called out of sight.
	invokers = []string{"call", "apply", "bind"}
	// Around these a function is only tested or replaced.
	beforeHarmless = []string{"typeof", "!", "instanceof", "in", "delete", "void", "===", "!==", "==", "!="}
	afterHarmless  = []string{"=", "===", "!==", "==", "!=", "&&", "?", "instanceof"}
)

// reference is a name with its members, and with the parentheses and casts around it.
type reference struct {
	scan.Range
	name scan.Name
	// head is the word that holds the name's meaning: its first, or the loader's.
	head int
	// loaded is true when it starts with a call such as require("x").
	loaded bool
	// opaque is true when it goes on in a way that hides the member: x[key], f.call, import("x").then.
	opaque bool
}

// reference reads the reference that starts with the word at i.
func (s *scanner) reference(i int) reference {
	ref := reference{Range: scan.Range{From: i, To: i + 1}, head: i, name: s.watch.Name(&s.scopes, s.Text(i), i)}
	ref.name.Loose = ref.name.Loose || slices.Contains(globalObjects, ref.name.Resolved)
	s.load(&ref, i)
	for range scan.MaxMembers {
		at := ref.To
		if s.Is(at, "?.") && s.Is(at+1, "[") {
			at++
		}
		switch {
		case s.Is(at, ".", "?.") && s.Kind(at+1) == scan.Word:
			if s.Is(at+1, invokers...) && s.watch.Match(ref.name) != "" || s.Is(at+1, "then") && ref.loaded {
				ref.opaque = true
				return ref
			}
			ref.name, ref.To = member(ref.name, s.Text(at+1)), at+2
			s.load(&ref, at+1)
		case s.Is(at, "["):
			key := s.unwrap(s.Inside(at))
			if key.Len() != 1 || s.Kind(key.From) != scan.String {
				ref.opaque = !s.Is(at+1, "]")
				return ref
			}
			ref.name, ref.To = member(ref.name, s.At(key.From).Text), s.Skip(at)
		case s.Is(at, "!") && s.At(at).Operand:
			ref.To++
		case !s.widen(&ref):
			return ref
		}
	}
	return ref
}

// load makes the reference a module, if the word at i is a loader that is called with a specifier.
func (s *scanner) load(ref *reference, i int) {
	if argument := s.loaderCall(i); argument >= 0 && s.watch.Match(ref.name) == "" {
		specifier := s.unwrap(scan.Range{From: argument, To: argument + 1}).From
		ref.name, ref.To, ref.loaded = s.moduleName(specifier), s.Skip(argument-1), true
	}
}

// widen takes in what does not change the meaning: await x, (x), (x as T), (<T>x) and (0, x).
func (s *scanner) widen(ref *reference) bool {
	before := ref.From - 1
	switch {
	case s.Is(before, "await") && ref.loaded && !s.Is(ref.To, "(", "<"):
		ref.From--
		return true
	case s.Is(before, ",") && s.Is(before-1, "0"):
		before -= 2
	case s.Is(before, ">") && s.At(before).Pair >= 0:
		before = s.At(before).Pair - 1
	}
	grouping := s.Is(before, "(") && !s.At(before-1).Operand && !s.Is(before-1, "?.") && s.At(s.At(before).Pair).Operand
	if !grouping || s.At(before).Pair != ref.To && !s.isCast(scan.Range{From: ref.To, To: s.At(before).Pair}) {
		return false
	}
	ref.Range = scan.Range{From: before, To: s.Skip(before)}
	return true
}

// arguments returns the "(" of the call that follows a reference, or -1.
func (s *scanner) arguments(i int) int {
	if s.Is(i, "?.") {
		i++
	}
	if s.Is(i, "<") && s.At(i).Pair > i {
		i = s.Skip(i)
	}
	if s.Is(i, "(") {
		return i
	}
	return -1
}

// visit reports what the word at i does with a watched name.
func (s *scanner) visit(i int) {
	if isMember(s.Tokens, i) {
		if name, open := s.watch.Method(s.Text(i)), s.arguments(i+1); name != "" && open >= 0 {
			s.call(i, open, name, "")
		}
		return
	}
	if !s.Tokens[i].Operand || s.Is(i, headerWords...) || s.Is(i, "switch", "catch", "function") {
		return
	}
	ref := s.reference(i)
	name, open := s.watch.Match(ref.name), s.arguments(ref.To)
	if s.watch.IsModule(ref.name) && open >= 0 {
		name = s.defaultExport(ref.name)
	}
	switch {
	case name == "" && !s.watch.IsModule(ref.name), s.aliased[i], s.namesMember(i):
	case open >= 0 && s.has(i, inType) && (s.Is(i, "import") || s.Is(i, typePrefixes...) || s.Is(s.Skip(open), ":")):
	case open >= 0 && name != "":
		s.call(ref.From, open, name, ref.name.Resolved)
	case open < 0 && ref.name.Resolved != "" && !s.harmless(ref):
		s.escape(ref.Range, ref.name)
	}
}

// defaultExport returns the watched call that a module is when it is itself a function.
func (s *scanner) defaultExport(module scan.Name) string {
	for _, call := range s.watch.Calls {
		if call == "default" || call == module.Written || call == s.watch.Module {
			return call
		}
	}
	return ""
}

func (s *scanner) call(first, open int, name, resolved string) {
	site := s.Site(scan.Range{From: first, To: s.Skip(open)}, scan.Called, name)
	if s.watch.Option != "" {
		site.Option = s.option(open, resolved)
	}
	s.file.Add(site)
}

// escape reports a name that leaves the scanner's sight, if it is watched.
func (s *scanner) escape(r scan.Range, name scan.Name) {
	if call := s.watch.Match(name); call != "" {
		s.file.Add(s.Site(r, scan.Escaped, call))
	} else if s.watch.IsModule(name) {
		s.file.Add(s.Site(r, scan.ModuleEscaped, s.watch.Module))
	}
}

// harmless reports whether a reference that is not called is not handed on either.
func (s *scanner) harmless(ref reference) bool {
	before, after := ref.From-1, ref.To
	switch {
	case s.Is(before, "typeof") || s.has(ref.head, inType):
		return true
	case ref.opaque:
		return false
	case s.Is(before, beforeHarmless...) || s.Is(after, afterHarmless...):
		return true
	case s.Is(before, "(") && s.Is(before-1, "if") && s.Is(after, ")"):
		return true
	case s.watch.IsModule(ref.name):
		// A module is loaded for its effects, or handed over with the name of some other member.
		other := s.Is(after, ",") && s.Is(s.At(after).Parent, "(") && s.Kind(after+1) == scan.String
		forEffects := ref.loaded && s.startsMember(ref.From) && !s.Is(before, ",")
		return forEffects || other && s.watch.Match(ref.name.Dot(s.At(after+1).Text)) == ""
	}
	return false
}
