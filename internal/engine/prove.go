package engine

import (
	"context"
	"fmt"
	"slices"

	"adrcheck/checks"
	"adrcheck/internal/history"
	"adrcheck/internal/plan"
	"adrcheck/internal/typo"
	"adrcheck/model"
	"adrcheck/policies"
)

// Prove tries to make the named checks fail, or all the declared ones. Its report has no records.
func (p *Project) Prove(ctx context.Context, ids []string, noExec bool) (*model.Report, error) {
	var declared []string
	for _, c := range p.Config.Checks {
		declared = append(declared, c.ID)
	}
	if len(declared) == 0 {
		return nil, fmt.Errorf("%s declares no check, so there is nothing to prove", p.configPath())
	}
	for _, id := range ids {
		if !slices.Contains(declared, id) {
			return nil, fmt.Errorf("%s declares no check %q; %s", p.configPath(), id, typo.Advice(id, declared))
		}
	}
	// With no facts, this sets up the rules and finds nothing.
	a, err := p.judge(ctx, &Facts{Plan: plan.Plan{Claims: []model.Claim{}}}, nil, history.NewLedger(nil, nil), Request{})
	if err != nil {
		return nil, err
	}
	for _, planned := range plan.Make(p.Tree, p.Config, nil, nil, plan.Options{}).Checks {
		if len(ids) > 0 && !slices.Contains(ids, planned.Spec.ID) {
			continue
		}
		proof, err := p.prove(ctx, planned.Spec, noExec)
		if err != nil {
			return nil, err
		}
		// The outcome is that of a run on the work tree, and there was none.
		check := plan.Run{Check: planned, Result: checks.Result{Outcome: checks.NotRun}}.Describe(nil)
		check.Proof = &model.Proof{Outcome: string(proof.Outcome), Detail: proof.Detail}
		a.Input.Checks = append(a.Input.Checks, check)
	}
	set, _ := p.Policies() // judge has reported any error
	a.evaluation = set.Evaluate(&a.Input)
	findings, err := a.findings(ctx, a.Input.Severities, func(rule policies.Rule) bool { return rule.JudgesProofs })
	if err != nil {
		return nil, err
	}
	return p.report(a, findings, history.Comparison{}), nil
}

func (p *Project) prove(ctx context.Context, spec checks.Spec, noExec bool) (checks.Proof, error) {
	if spec.Kind.Static() {
		if reason := p.unlistedFiles(spec); reason != "" {
			return checks.Proof{Outcome: checks.Inconclusive, Detail: reason}, nil
		}
		claims, err := p.pinnedTo(ctx, spec)
		if err != nil {
			return checks.Proof{}, err
		}
		return p.static.Prove(ctx, spec, claims...), context.Cause(ctx)
	}
	return p.executor(Request{NoExec: noExec}).Prove(ctx, spec)
}

// pinnedTo reads the records only for a check that needs its claims.
func (p *Project) pinnedTo(ctx context.Context, spec checks.Spec) ([]model.Claim, error) {
	if !spec.Kind.ReadsClaims() {
		return nil, nil
	}
	facts, err := p.Read(ctx, Request{})
	if err != nil {
		return nil, err
	}
	for _, check := range facts.Checks {
		if check.Spec.ID == spec.ID {
			return check.Pinned, nil
		}
	}
	return nil, nil
}
