package engine

import (
	"context"
	"fmt"
	"slices"

	"adrcheck/checks"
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
	s := &snapshot{tree: p.Tree, config: p.Config}
	s.input = model.Input{Version: model.Version, Today: p.opts.Today, Claims: []model.Claim{}}
	j, err := p.newJudge(s, Request{})
	if err != nil {
		return nil, err
	}
	for i := range p.Config.Checks {
		if c := &p.Config.Checks[i]; len(ids) == 0 || slices.Contains(ids, c.ID) {
			run := &checkRun{spec: specOf(c), declared: c}
			proof, err := p.prove(ctx, run.spec, noExec)
			if err != nil {
				return nil, err
			}
			// The outcome is that of a run on the work tree, and there was none.
			run.result.Outcome = checks.NotRun
			check := run.describe(nil)
			check.Proof = &model.Proof{Outcome: string(proof.Outcome), Detail: proof.Detail}
			s.input.Checks = append(s.input.Checks, check)
		}
	}
	findings, err := j.findings(ctx, j.set.Evaluate(&s.input), func(rule policies.Rule) bool {
		return rule.ID == "toothless-check" || rule.ID == "broken-check"
	})
	if err != nil {
		return nil, err
	}
	return p.report(s, j, findings), nil
}

func (p *Project) prove(ctx context.Context, spec checks.Spec, noExec bool) (checks.Proof, error) {
	if spec.Kind.Static() {
		return checks.ProveStatic(ctx, p.Tree, spec, p.opts.Jobs), context.Cause(ctx)
	}
	return p.executor(Request{NoExec: noExec}).Prove(ctx, spec)
}
