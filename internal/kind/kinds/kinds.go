// Package kinds lists the kinds of check.
package kinds

import (
	"slices"

	"adrcheck/internal/kind"
	"adrcheck/internal/kind/call"
	"adrcheck/internal/kind/each"
	"adrcheck/internal/kind/forbid"
	"adrcheck/internal/kind/program"
	"adrcheck/internal/kind/rego"
	"adrcheck/internal/kind/same"
	"adrcheck/internal/kind/value"
)

// All returns every kind.
func All() []*kind.Kind {
	return []*kind.Kind{
		call.Kind,
		forbid.Kind,
		each.Kind,
		same.Kind,
		value.Kind,
		rego.Kind,
		program.Test,
		program.Command,
	}
}

// Named returns the kind of that name, or nil.
func Named(name string) *kind.Kind {
	for _, k := range All() {
		if k.Name == name {
			return k
		}
	}
	return nil
}

// Keys returns every key that a check may have, once. The named kind's own version of a key wins.
func Keys(name string) []kind.Key {
	keys := []kind.Key{{Name: "kind"}}
	for _, k := range append([]*kind.Kind{Named(name)}, All()...) {
		if k == nil {
			continue
		}
		for _, key := range k.Keys {
			if !slices.ContainsFunc(keys, func(known kind.Key) bool { return known.Name == key.Name }) {
				keys = append(keys, key)
			}
		}
	}
	return append(keys, kind.Debt...)
}
