package engine

import (
	"context"
	"fmt"

	"adrcheck/checks"
	"adrcheck/internal/plan"
	"adrcheck/internal/repo"
	"adrcheck/model"
)

func (p *Project) executor(req Request) *checks.Executor {
	reports := make([]string, len(req.JUnit))
	for i, pattern := range req.JUnit {
		if reports[i] = p.fromRoot(pattern); repo.Outside(reports[i]) {
			reports[i] = p.onDisk(reports[i])
		}
	}
	return &checks.Executor{
		Root: p.Tree.Dir, Tree: p.Tree, Env: p.opts.Env, Jobs: p.opts.Jobs,
		JUnit: reports, NoExec: req.NoExec, NoExecReason: req.Withheld, Progress: p.opts.Progress,
	}
}

// runChecks returns each check with its result.
func (p *Project) runChecks(ctx context.Context, planned []*plan.Check, req Request) ([]plan.Run, error) {
	runs := make([]plan.Run, len(planned))
	var started []*plan.Run
	var specs []checks.Spec
	static := p.static
	if req.base != nil {
		static = static.Since(req.base.tree.WorkTree, req.base.diff.MovedTo)
	}
	for i, check := range planned {
		switch runs[i].Check = check; {
		// The baseline can hold a narrow pin, which takes a pinned static check to find.
		case req.onlyRatchets && !check.Ratchets() && (!check.Spec.Kind.Static() || len(check.Pinned) == 0):
			runs[i].Result = checks.Result{Outcome: checks.NotRun, Reason: "this command has no need of it"}
		case check.Spec.Kind.Static():
			runs[i].Result = p.runStatic(ctx, static, check.Spec, check.Pinned)
		default:
			started, specs = append(started, &runs[i]), append(specs, check.Spec)
		}
	}
	// Even with nothing to run, a --junit glob that finds no report is an error.
	if len(specs) > 0 || len(req.JUnit) > 0 {
		results, err := p.executor(req).Run(ctx, specs)
		if err != nil {
			return nil, err
		}
		for i, run := range started {
			run.Result, run.Withheld = results[i], req.Withheld != "" && results[i].Reason == req.Withheld
			if req.Results != nil {
				req.Results.exchange(run, !req.NoExec)
			}
		}
	}
	return runs, context.Cause(ctx)
}

// RunStatic runs any static check, to which the claims are pinned, on the project's tree. It gives
// no answer for one whose globs reach files that could not be listed.
func (p *Project) RunStatic(ctx context.Context, spec checks.Spec, claims ...model.Claim) checks.Result {
	return p.runStatic(ctx, p.static, spec, claims)
}

func (p *Project) runStatic(
	ctx context.Context, static *checks.Inspector, spec checks.Spec, claims []model.Claim,
) checks.Result {
	result := static.Run(ctx, spec, claims...)
	if reason := p.unlistedFiles(spec); reason != "" {
		result.Outcome, result.Reason = checks.NoAnswer, reason
	}
	return result
}

func idleAllowances(runs []plan.Run) (problems []model.Problem) {
	const format = "this adrcheck:allow overrules nothing, since %s has no objection here; remove it"
	for _, run := range runs {
		for _, site := range run.Result.IdleAllowances {
			problems = append(problems, model.Problem{
				Path: site.Path, Line: site.Line, Column: max(site.Column, 1), Message: fmt.Sprintf(format, run.Spec.ID),
			})
		}
	}
	return problems
}
