package scan

import (
	"cmp"
	"slices"
	"sort"
)

// Binding is what a name means within a range of tokens.
type Binding struct {
	// Path is what the name was imported as, such as "child_process.spawn", or "" for a local.
	Path string
	// Loose is handed on to each Name that starts with this one.
	Loose bool
	// Value is the initial value of a constant, or empty.
	Value Range

	declarations int
	scope        Range
	outer        *Binding
}

// Constant returns the value of a name that is declared just once in its scope, as a constant.
func (b *Binding) Constant() (Range, bool) {
	if b == nil || b.declarations != 1 || b.Value.Len() <= 0 {
		return Range{}, false
	}
	return b.Value, true
}

type scopedName struct {
	name  string
	scope Range
}

// Scopes holds a file's names. Every name is declared before any is looked up.
type Scopes struct {
	bindings map[scopedName]*Binding
	byName   map[string][]*Binding
	linked   bool
}

// Declare returns the binding of a name in a scope, which is new unless it was declared there before.
func (s *Scopes) Declare(name string, scope Range) *Binding {
	if s.bindings == nil {
		s.bindings, s.byName = map[scopedName]*Binding{}, map[string][]*Binding{}
	}
	binding := s.bindings[scopedName{name, scope}]
	if binding == nil {
		binding = &Binding{scope: scope}
		s.bindings[scopedName{name, scope}] = binding
		s.byName[name] = append(s.byName[name], binding)
	}
	binding.declarations++
	return binding
}

// Lookup returns the innermost binding of a name at a token, or nil.
func (s *Scopes) Lookup(name string, at int) *Binding {
	if !s.linked {
		s.link()
	}
	bindings := s.byName[name]
	i := sort.Search(len(bindings), func(i int) bool { return bindings[i].scope.From > at })
	if i == 0 {
		return nil
	}
	binding := bindings[i-1]
	for steps := 0; binding != nil && binding.scope.To <= at; steps++ {
		if binding = binding.outer; steps > MaxNesting {
			return nil
		}
	}
	return binding
}

// link sorts each name's bindings, and points each at the one that encloses it.
func (s *Scopes) link() {
	s.linked = true
	for _, bindings := range s.byName {
		slices.SortFunc(bindings, func(a, b *Binding) int {
			return cmp.Or(cmp.Compare(a.scope.From, b.scope.From), cmp.Compare(b.scope.To, a.scope.To))
		})
		var outer *Binding
		for _, binding := range bindings {
			for outer != nil && outer.scope.To <= binding.scope.From {
				outer = outer.outer
			}
			binding.outer, outer = outer, binding
		}
	}
}
