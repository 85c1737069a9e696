// Package forbid is the kind of check that says that something appears nowhere, or only in some places.
package forbid

import (
	"adrcheck/internal/kind"
	"adrcheck/internal/kind/uses"
)

// Kind is kind: forbid.
var Kind = &kind.Kind{
	Name: "forbid", Doc: "calls, imports or text appear nowhere",
	Keys: []kind.Key{
		kind.Files, kind.Except, uses.Module, uses.Calls, uses.Imports, uses.Allow, uses.Transitive,
		{Name: "pattern", Type: kind.Regexp, Doc: "An RE2 regular expression that may not match."},
	},
	OneOf:    []string{"calls", "imports", "pattern"},
	Validate: uses.Validate, Run: run, Break: mutations,
}

func run(pass *kind.Pass) (kind.Report, error) {
	if pass.Has("pattern") {
		return runPattern(pass), nil
	}
	return uses.Forbid(pass, advice(pass))
}

func mutations(pass *kind.Pass, before kind.Report) [][]kind.Mutation {
	if pass.Has("pattern") {
		return [][]kind.Mutation{breakPattern(pass, before)}
	}
	return uses.AddEach(pass, before)
}

func advice(pass *kind.Pass) string { return uses.Advice(pass) }
