package suggest

import (
	"context"
	"slices"

	"adrcheck/checks"
	"adrcheck/internal/engine"
	"adrcheck/internal/suggest/draft"
	"adrcheck/model"
)

// addDrafts gives each target the guard that can be drafted from it.
func addDrafts(ctx context.Context, project *engine.Project, targets []*target) error {
	requests := make([]draft.Request, len(targets))
	for i, t := range targets {
		requests[i] = draft.Request{Record: t.record, Sentence: t.sentence}
	}
	drafts, err := draft.All(ctx, project.Tree, requests, runner(project))
	if err != nil {
		return err
	}
	for i, t := range targets {
		if d := drafts[i]; d != nil && (t.asked || t.addsTo(ctx, project, d)) {
			t.Draft = d
		}
	}
	return context.Cause(ctx)
}

// addsTo reports whether a draft says more than the explicit pins of a claim do.
func (t *target) addsTo(ctx context.Context, project *engine.Project, d *draft.Draft) bool {
	if t.claim == nil {
		return true
	}
	unseen, pinned := d.Violations, false
	for _, pin := range t.claim.Pins {
		pinned = pinned || pin.Exists && pin.Strength == model.ExplicitPin
		if check := project.Config.Check(pin.Check); check != nil && check.Kind.Static() && len(unseen) > 0 {
			seen := project.RunStatic(ctx, check.Spec).Violations
			unseen = slices.DeleteFunc(slices.Clone(unseen), func(v model.Violation) bool {
				return slices.ContainsFunc(seen, func(s checks.Violation) bool { return s.Path == v.Path && s.Line == v.Line })
			})
		}
	}
	return !pinned || len(unseen) > 0
}
