package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"adrcheck/checks"
	"adrcheck/internal/repo"
	"adrcheck/model"
)

func (p *Project) executor(req Request) *checks.Executor {
	reports := make([]string, len(req.JUnit))
	for i, glob := range req.JUnit {
		if reports[i] = p.fromRoot(glob); repo.Outside(reports[i]) {
			reports[i] = p.onDisk(reports[i])
		}
	}
	return &checks.Executor{
		Root: p.Tree.Dir, Tree: p.Tree, Env: p.opts.Env, Jobs: p.opts.Jobs,
		JUnit: reports, NoExec: req.NoExec, NoExecReason: req.Withheld, Progress: p.opts.Progress,
	}
}

// runChecks gets the result of each run that wanted accepts; the others are not run.
func (p *Project) runChecks(ctx context.Context, s *snapshot, req Request, wanted func(*checkRun) bool) error {
	var started []*checkRun
	var specs []checks.Spec
	for _, run := range s.runs {
		switch {
		case !wanted(run):
			run.result = checks.Result{Outcome: checks.NotRun, Reason: "this command has no need of it"}
		case run.spec.Kind.Static():
			run.result = p.runStatic(ctx, run.spec)
		default:
			started, specs = append(started, run), append(specs, run.spec)
		}
	}
	// Even with nothing to run, a --junit glob that finds no report is an error.
	if len(specs) > 0 || len(req.JUnit) > 0 {
		results, err := p.executor(req).Run(ctx, specs)
		if err != nil {
			return err
		}
		for i, run := range started {
			run.result = results[i]
			run.withheld = req.Withheld != "" && run.result.Reason == req.Withheld
		}
	}
	return context.Cause(ctx)
}

// runStatic gives no answer for a check whose globs reach into a folder that could not be listed.
func (p *Project) runStatic(ctx context.Context, spec checks.Spec) checks.Result {
	result := checks.RunStatic(ctx, p.Tree, spec, p.opts.Jobs)
	for _, folder := range p.Tree.Unlisted() {
		reaches := func(glob string) bool {
			base, _ := doublestar.SplitPattern(glob)
			return base == "." || strings.HasPrefix(folder.Dir+"/", base+"/") || strings.HasPrefix(base, folder.Dir+"/")
		}
		if slices.ContainsFunc(spec.Files, reaches) {
			result.Outcome, result.Reason = checks.NoAnswer, fmt.Sprintf("cannot list the folder %s: %v", folder.Dir, folder.Cause)
		}
	}
	return result
}

// describe returns the run as the report has it. baselined is parallel to its violations, or nil.
func (r *checkRun) describe(baselined []bool) model.Check {
	result := r.result
	check := model.Check{
		ID: r.spec.ID, Kind: string(r.spec.Kind), Outcome: model.Outcome(result.Outcome),
		Subjects: result.Subjects, Scope: result.Scope, Reason: result.Reason, Output: result.Output, Reproduce: result.Reproduce,
		Violations: make([]model.Violation, len(result.Violations)), Claims: slices.Clone(r.explicit), Withheld: r.withheld,
	}
	for _, id := range r.cited {
		if !slices.Contains(r.explicit, id) {
			check.Claims = append(check.Claims, id)
		}
	}
	if c := r.declared; c != nil {
		check.Declared, check.Line, check.Ratchet, check.Due = true, c.Line, c.Ratchet, c.Due
	}
	for i, v := range result.Violations {
		check.Violations[i] = model.Violation{
			Path: v.Path, Line: max(v.Line, 1), Column: v.Column, Message: v.Message, Undecided: v.Undecided,
			Baselined: baselined != nil && baselined[i],
		}
	}
	for _, a := range result.Allowances {
		check.Allowances = append(check.Allowances, model.Allowance{Path: a.Path, Line: a.Line, Reason: a.Reason, Debt: a.Debt})
	}
	switch {
	case check.Outcome == model.Fail && len(baselined) > 0 && !slices.Contains(baselined, false):
		check.Outcome, check.Output, check.Reproduce = model.Debt, "", ""
	case check.Outcome == model.Pass && r.debt != "":
		check.Outcome, check.Reason = model.Debt, "it passes only through debt of its own: "+r.debt
	}
	return check
}

func idleAllowances(runs []*checkRun) []model.Problem {
	var problems []model.Problem
	for _, run := range runs {
		for _, site := range run.result.IdleAllowances {
			problems = append(problems, model.Problem{
				Path: site.Path, Line: site.Line, Column: max(site.Column, 1),
				Message: fmt.Sprintf("this adrcheck:allow overrules nothing, since %s has no objection here; remove it", run.spec.ID),
			})
		}
	}
	return problems
}
