package engine

import (
	"slices"
	"strings"

	"adrcheck/internal/baseline"
	"adrcheck/internal/compare"
	"adrcheck/internal/config"
	"adrcheck/model"
	"adrcheck/policies"
)

// changes gathers what differs from the base in the configuration, the records and the allowances.
func (p *Project) changes(head, base *assessment, req Request) []model.Change {
	then := compare.Side{Config: expandPresets(base.config), Records: base.input.Documents, Claims: base.input.Claims, Severities: baseSeverities(head, base)}
	// Not the judge's own severities, some of which are the base's by now.
	asked := severitiesOf(head.judge.set.Rules(), p.Config)
	today := compare.Side{Config: expandPresets(p.Config), Records: head.input.Documents, Claims: head.input.Claims, Severities: asked}
	changes := compare.Changes(then, today, compare.Tree{
		ConfigPath: p.configPath(), Files: p.Tree.Files(), Unchanged: base.unchanged(p.Tree.ReadFile),
		Skipped: func(path string) bool {
			return req.partial() || slices.ContainsFunc(head.input.Unreadable, func(problem model.Problem) bool { return problem.Path == path })
		},
	})
	eachStatic(head, base, func(today, then *checkRun) {
		for i, match := range baseline.Match(then.allowanceEntries(), today.allowanceEntries(), head.gone).Current {
			if a := today.result.Allowances[i]; match == baseline.Unmatched {
				changes = append(changes, model.Change{Subject: "allowance", Name: today.spec.ID, After: a.Reason, Path: a.Path, Line: a.Line})
			}
		}
	})
	return changes
}

// baseSeverities compiles the base's own policies, without running them, to learn which rules it had.
func baseSeverities(head, base *assessment) map[string]model.Severity {
	if len(base.config.Policies) > 0 {
		if loaded, err := loadPolicies(base.tree, base.config); err == nil {
			return severitiesOf(loaded.Rules(), base.config)
		}
	}
	builtIn := slices.DeleteFunc(slices.Clone(head.judge.set.Rules()), func(rule policies.Rule) bool { return rule.Path != "" })
	return severitiesOf(builtIn, base.config)
}

// expandPresets returns a copy in which each call check says in full what it looks for.
func expandPresets(cfg *config.Config) *config.Config {
	expanded := *cfg
	expanded.Checks = slices.Clone(cfg.Checks)
	for i := range expanded.Checks {
		c := &expanded.Checks[i]
		spec := specOf(c).Expanded()
		c.Preset, c.Module, c.Calls, c.Option, c.MustBe = spec.Preset, strings.TrimPrefix(spec.Module, "node:"), spec.Calls, spec.Option, spec.MustBe
	}
	return &expanded
}
