package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"adrcheck/checks"
	"adrcheck/internal/glob"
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
	for i, check := range planned {
		switch runs[i].Check = check; {
		case req.onlyRatchets && !check.Ratchets():
			runs[i].Result = checks.Result{Outcome: checks.NotRun, Reason: "this command has no need of it"}
		case check.Spec.Kind.Static():
			runs[i].Result = p.RunStatic(ctx, check.Spec)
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

// RunStatic runs any static check on the project's tree. It gives no answer for one whose globs
// reach into a folder that could not be listed.
func (p *Project) RunStatic(ctx context.Context, spec checks.Spec) checks.Result {
	result := p.static.Run(ctx, spec)
	for _, folder := range p.Tree.Unlisted() {
		reaches := func(pattern string) bool {
			base, _ := glob.Split(pattern)
			return base == "." || strings.HasPrefix(folder.Dir+"/", base+"/") || strings.HasPrefix(base, folder.Dir+"/")
		}
		if slices.ContainsFunc(spec.Files, reaches) {
			result.Outcome = checks.NoAnswer
			result.Reason = fmt.Sprintf("cannot list the folder %s: %v", folder.Dir, folder.Cause)
		}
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
