// Package forbid is the kind of check that says that something appears nowhere, or only in some places.
package forbid

import (
	"slices"

	"adrcheck/internal/kind"
	"adrcheck/internal/kind/uses"
)

// Kind is kind: forbid.
var Kind = &kind.Kind{
	Name: "forbid", Doc: "calls, imports, dependencies, text, keys or files appear nowhere",
	Keys: []kind.Key{
		files(), kind.Except, uses.Module, uses.Calls, uses.Imports,
		{
			Name: "dependencies", Type: kind.List, Weakens: kind.Shrunk, Check: uses.Imports.Check,
			Doc: "The packages that no manifest may depend on, as globs.",
		},
		allow(), uses.Transitive,
		{
			Name: "ignore_dev", Type: kind.Flag, With: []string{"dependencies"}, Weakens: kind.Set,
			Doc: "Leave out the dependencies that only tests, builds or tools need.",
		},
		{Name: "pattern", Type: kind.Regexp, Doc: "An RE2 regular expression that may not match."},
		kind.In("pattern"), kind.DataKey, kind.Equals, kind.Matches,
		{Name: "paths", Type: kind.Globs, Weakens: kind.Shrunk, Doc: "Globs that no file's path may match."},
		{
			Name: "at_most", Type: kind.Limit, With: []string{"calls", "imports", "pattern"}, Weakens: kind.Widened,
			Doc: "How many sites there may be in all; none by default.",
		},
	},
	OneOf:    []string{"calls", "imports", "dependencies", "pattern", "key", "paths"},
	Validate: validate, Run: run, Break: mutations,
}

func files() kind.Key {
	key := kind.Files
	key.Unless = "paths"
	return key
}

func allow() kind.Key {
	key := uses.Allow
	key.With, key.Weakens = slices.Concat(key.With, []string{"dependencies"}), kind.Grown
	return key
}

func validate(s kind.Settings) error {
	if s.Has("paths") && s.Has("files") {
		return kind.Faultf("files", "files does not go with paths, whose globs say where to look")
	}
	if err := kind.ValidateDataKey(s); err != nil {
		return err
	}
	return uses.Validate(s)
}

// subject is one sort of thing that can be forbidden.
type subject struct {
	run       func(*kind.Pass) (kind.Report, error)
	mutations func(*kind.Pass, kind.Report) [][]kind.Mutation
}

func subjectOf(s kind.Settings) subject {
	switch {
	case s.Has("pattern"):
		return subject{runPattern, breakPattern}
	case s.Has("dependencies"):
		return subject{runDependencies, breakDependencies}
	case s.Has("key"):
		return subject{runKey, breakKey}
	case s.Has("paths"):
		return subject{runPaths, breakPaths}
	}
	return subject{runUses, uses.AddEach}
}

func runUses(pass *kind.Pass) (kind.Report, error) { return uses.Forbid(pass, uses.Advice(pass)) }

// find returns every site, however many there may be.
func find(pass *kind.Pass) (kind.Report, error) {
	report, err := subjectOf(pass.Settings).run(pass)
	if err != nil {
		return report, err
	}
	return pass.ExceptFunctions(report)
}

func run(pass *kind.Pass) (kind.Report, error) {
	if !pass.Has("at_most") {
		return subjectOf(pass.Settings).run(pass)
	}
	report, err := find(pass)
	return applyLimit(pass, report), err
}

func mutations(pass *kind.Pass, before kind.Report) [][]kind.Mutation {
	if pass.Has("at_most") {
		return breakLimit(pass)
	}
	return subjectOf(pass.Settings).mutations(pass, before)
}
