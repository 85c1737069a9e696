package engine

import (
	"context"
	"io"

	"adrcheck/internal/baseline"
	"adrcheck/model"
	"adrcheck/policies"
)

// Request says what to check, and how.
type Request struct {
	// Paths names records or folders, relative to the working folder; "-" is Stdin, which is
	// reported as StdinPath. With none, all the project's records are checked.
	Paths     []string
	Stdin     io.Reader
	StdinPath string
	NoExec    bool
	// Withheld is the reason for NoExec, when it is not the user's own choice.
	Withheld string
	// JUnit holds globs of test reports, relative to the working folder.
	JUnit []string
	Base  *BaseRequest
}

func (r Request) partial() bool { return len(r.Paths) > 0 }

// assessment is a tree judged as far as the baseline: its verdicts, and the findings about its prose.
type assessment struct {
	*snapshot
	judge      *judge
	evaluation *policies.Evaluation
	prose      []*finding
	ledger     *ledger
}

// assess reads the work tree, runs the checks that wanted accepts and applies the baseline.
func (p *Project) assess(ctx context.Context, req Request, wanted func(*checkRun) bool) (*assessment, error) {
	s, err := p.readHead(ctx, req)
	if err != nil {
		return nil, err
	}
	ledger, err := p.readLedger()
	if err != nil {
		return nil, err
	}
	s.runs = s.plan(req)
	if err := p.runChecks(ctx, s, req, wanted); err != nil {
		return nil, err
	}
	s.input.Checks = ledger.markViolations(s)
	s.input.BadDirectives = append(s.input.BadDirectives, idleAllowances(s.runs)...)
	a, err := p.judgeProse(ctx, s, req)
	if err != nil {
		return nil, err
	}
	a.ledger = ledger
	ledger.excuseProse(a)
	return a, nil
}

// judgeProse gives the claims their verdicts, and runs the rules whose findings can be old debt.
func (p *Project) judgeProse(ctx context.Context, s *snapshot, req Request) (*assessment, error) {
	j, err := p.newJudge(s, req)
	if err != nil {
		return nil, err
	}
	if err := j.set.Judge(ctx, &s.input); err != nil {
		return nil, err
	}
	a := &assessment{snapshot: s, judge: j, evaluation: j.set.Evaluate(&s.input)}
	a.prose, err = j.findings(ctx, a.evaluation, func(rule policies.Rule) bool { return rule.BaselineKey != "" })
	return a, err
}

// Check is the gate: it returns the report for a request.
func (p *Project) Check(ctx context.Context, req Request) (*model.Report, error) {
	// A missing base is found out before any test runs.
	base, err := p.findBase(ctx, req.Base)
	if err != nil {
		return nil, err
	}
	head, err := p.assess(ctx, req, func(*checkRun) bool { return true })
	if err != nil {
		return nil, err
	}
	history := model.History{Stale: head.ledger.stale(head, req)}
	if base != nil {
		if err := p.compareWithBase(ctx, head, req, base, &history); err != nil {
			return nil, err
		}
	}
	head.evaluation.SetHistory(history)
	rest, err := head.judge.findings(ctx, head.evaluation, func(rule policies.Rule) bool { return rule.BaselineKey == "" })
	if err != nil {
		return nil, err
	}
	report := p.report(head.snapshot, head.judge, append(head.prose, rest...))
	report.Base = base
	return report, nil
}

func (p *Project) run(req Request) model.Run {
	run := model.Run{Config: p.configPath(), Baseline: baseline.FileName, Partial: req.partial()}
	if req.Base != nil {
		run.Base = req.Base.commit
	}
	return run
}
