package plan

import (
	"adrcheck/checks"
	"adrcheck/internal/config"
)

// SpecOf returns what a declared check runs.
func SpecOf(c *config.Check) checks.Spec {
	spec := checks.Spec{
		ID: c.ID, Kind: checks.Kind(c.Kind), Files: c.Files, Except: c.Except,
		Preset: c.Preset, Module: c.Module, Option: c.Option, MustBe: c.MustBe,
		Calls: c.Calls, Imports: c.Imports, Pattern: c.Pattern,
		Contains: c.Contains, Sibling: c.Sibling, Key: c.Key, Equals: c.Equals,
		Runner: c.Runner, Tests: c.Tests, Run: c.Run, Output: c.Output,
		Launch: checks.Launch(c.Launch),
	}
	for _, edit := range c.Breaks {
		spec.Breaks = append(spec.Breaks, checks.Break(edit))
	}
	return spec
}
