package engine

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"adrcheck/internal/baseline"
	"adrcheck/internal/history"
	"adrcheck/internal/plan"
	"adrcheck/internal/repo"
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
	// Focus, if set, stands in for Paths.
	Focus *Focus
	// Results, if set, keeps what tests and commands answer. Under NoExec it answers for them.
	Results *Results

	// base is the merge base, once it is open.
	base *revision
	// onlyRatchets leaves out the checks that have no part in the baseline.
	onlyRatchets bool
}

func (r Request) partial() bool { return len(r.Paths) > 0 || r.Focus != nil }

// Check is the gate: it returns the report for a request.
func (p *Project) Check(ctx context.Context, req Request) (report *model.Report, err error) {
	// A missing base is found out before any test runs.
	summary, err := p.findBase(ctx, req.Base)
	if err != nil {
		return nil, err
	}
	if summary != nil {
		if req.base, err = p.openBase(ctx, summary.Commit); err != nil {
			return nil, err
		}
		defer func() { err = cmp.Or(err, req.base.close()) }()
	}
	head, err := p.assess(ctx, req)
	if err != nil {
		return nil, err
	}
	past, severities := history.Comparison{}, head.Input.Severities
	if summary == nil {
		past.Stale = head.Stale()
	} else {
		past, severities = p.compareWithBase(head)
		summary.Fixed = past.Fixed
	}
	head.evaluation.SetHistory(past.History)
	rest, err := head.findings(ctx, severities, func(rule policies.Rule) bool { return rule.BaselineKey == "" })
	if err != nil {
		return nil, err
	}
	isOpen := func(f *history.Finding) bool { return !head.Ledger.Excuses(f) && !past.Old[f] }
	prose := history.ThinDeadPins(ctx, p.Tree, p.opts.Jobs, head.Prose, isOpen)
	report = p.report(head, slices.Concat(prose, rest), past)
	report.Base = summary
	return report, nil
}

// UpdateBaseline prunes the baseline. It admits new entries with add, or when there is no baseline yet.
func (p *Project) UpdateBaseline(ctx context.Context, noExec, add bool) (*history.Update, error) {
	a, err := p.assess(ctx, Request{NoExec: noExec, onlyRatchets: true})
	if err != nil {
		return nil, err
	}
	update := a.Update(add)
	if update.Pruned == 0 || update.Added+update.Refused == 0 || !p.Tree.InGit {
		return update, nil
	}
	// What went and what came may be the same debt, moved since the baseline was last committed.
	commit, _ := p.Tree.Git.LastChange(ctx, baseline.FileName) // without git's help, nothing has moved
	if commit == "" {
		return update, nil
	}
	then, err := p.openBase(ctx, commit)
	if err != nil {
		return nil, err
	}
	a.Follow(then.diff)
	return a.Update(add), then.close()
}

// assessment is a tree judged as far as the baseline.
type assessment struct {
	history.State
	evaluation *policies.Evaluation
	// base is nil unless the tree is compared with one.
	base *assessment
}

// assess reads the project's tree, runs the checks and applies the baseline.
func (p *Project) assess(ctx context.Context, req Request) (*assessment, error) {
	facts, err := p.Read(ctx, req)
	if err != nil {
		return nil, err
	}
	entries, err := readBaseline(p.Tree)
	if err != nil {
		return nil, err
	}
	ledger := history.NewLedger(entries, facts.gone)
	var base *assessment
	// The base shares files with the work tree, so it is read before a program can change them.
	if req.base != nil {
		if base, err = p.assessBase(ctx, facts, req); err != nil {
			return nil, err
		}
		ledger.Against(&base.State, req.base.diff, p.Config)
	}
	runs, err := p.runChecks(ctx, facts.Checks, req)
	if err != nil {
		return nil, err
	}
	a, err := p.judge(ctx, facts, runs, ledger, req)
	if err != nil {
		return nil, err
	}
	a.base = base
	return a, nil
}

// judge gives the claims their verdicts, and runs the rules whose findings can be old debt.
func (p *Project) judge(
	ctx context.Context, facts *Facts, runs []plan.Run, ledger *history.Ledger, req Request,
) (*assessment, error) {
	set, err := p.Policies()
	if err != nil {
		return nil, err
	}
	a := &assessment{State: history.State{
		Content: facts.Content,
		Tree:    facts.Tree, Config: facts.Config, Rules: set.Rules(), Runs: runs, Ledger: ledger,
		Documents: map[string]model.Document{}, JUnit: len(req.JUnit) > 0,
		Unread: func(file string) bool { return unread(facts.Tree, file) },
	}}
	for _, record := range facts.Records {
		a.Documents[record.Path] = record.Document
	}
	a.Input = model.Input{
		Version: model.Version, Today: p.today, Severities: severitiesOf(set.Rules(), p.Config),
		Run:       model.Run{Config: p.configPath(), Baseline: baseline.FileName, Partial: req.partial()},
		Documents: facts.Records, Claims: slices.Clone(facts.Claims), Checks: ledger.MatchViolations(runs),
		Unreadable: facts.Unreadable, BadDirectives: slices.Concat(facts.BadDirectives, idleAllowances(runs)),
	}
	if req.base != nil {
		a.Input.Run.Base = req.base.commit
	}
	a.Uncompared = p.markNarrow(ctx, facts, runs, a.Input.Claims)
	if err := set.Judge(ctx, &a.Input); err != nil {
		return nil, err
	}
	a.evaluation = set.Evaluate(&a.Input)
	a.Prose, err = a.findings(ctx, a.Input.Severities, func(rule policies.Rule) bool { return rule.BaselineKey != "" })
	ledger.MatchProse(a.Prose)
	return a, err
}

// readBaseline returns the entries of a tree's baseline, or nil when it has none.
func readBaseline(tree *repo.WorkTree) ([]baseline.Entry, error) {
	if !tree.Exists(baseline.FileName) {
		return nil, nil
	}
	data, err := tree.ReadFile(baseline.FileName)
	if err != nil {
		return nil, fmt.Errorf("%s: cannot read the baseline: %w", baseline.FileName, err)
	}
	return baseline.Parse(data)
}
