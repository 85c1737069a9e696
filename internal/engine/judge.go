package engine

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"adrcheck/internal/baseline"
	"adrcheck/internal/config"
	"adrcheck/internal/history"
	"adrcheck/model"
	"adrcheck/policies"
)

// severities holds the severity of each rule, by id.
type severities = map[string]model.Severity

func severitiesOf(rules []policies.Rule, cfg *config.Config) severities {
	levels := make(severities, len(rules))
	for _, rule := range rules {
		levels[rule.ID] = cfg.Severity(rule.ID, rule.Severity)
	}
	return levels
}

// findings runs those of the rules that are not off and that wanted accepts.
func (a *assessment) findings(
	ctx context.Context, levels severities, wanted func(policies.Rule) bool,
) ([]*history.Finding, error) {
	var all []*history.Finding
	for _, rule := range a.Rules {
		if !wanted(rule) || levels[rule.ID] == model.Off {
			continue
		}
		found, err := a.evaluation.Findings(ctx, rule)
		if err != nil {
			return nil, err
		}
		for _, f := range found {
			f.Severity = lower(levels[rule.ID], f.Severity)
			if graded := a.grade(rule, f); graded != nil {
				all = append(all, graded)
			}
		}
	}
	return sorted(all), nil
}

// grade lowers a finding in a proposal, and returns nil for one in a retired record.
func (a *assessment) grade(rule policies.Rule, f policies.Finding) *history.Finding {
	document, inRecord := a.Documents[f.Path]
	document = document.At(f.Line)
	graded := &history.Finding{Finding: f, Proposed: inRecord && !document.InForce() && !rule.AnyStatus}
	if graded.Proposed {
		if document.Retired() {
			return nil
		}
		graded.Severity = lower(f.Severity, model.Warning)
	}
	if rule.BaselineKey != "" {
		graded.Entry = new(baseline.ForProse(rule.BaselineKey, f.Path, cmp.Or(f.Key, f.Message)))
	}
	return graded
}

// lower returns severity, but no more than the ceiling, if there is one.
func lower(severity, ceiling model.Severity) model.Severity {
	if ceiling != "" && ceiling.Rank() < severity.Rank() {
		return ceiling
	}
	return severity
}

func sorted(findings []*history.Finding) []*history.Finding {
	return slices.SortedStableFunc(slices.Values(findings), func(a, b *history.Finding) int {
		if order := cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line, a.Column-b.Column); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message), cmp.Compare(a.Check, b.Check))
	})
}
