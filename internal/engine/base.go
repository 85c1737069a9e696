package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"adrcheck/checks"
	"adrcheck/internal/baseline"
	"adrcheck/internal/config"
	"adrcheck/internal/discover"
	"adrcheck/internal/history"
	"adrcheck/internal/plan"
	"adrcheck/internal/repo"
	"adrcheck/model"
)

// BaseRequest names what a change is compared with.
type BaseRequest struct {
	Rev string
	// Head is the commit under review, when a CI service names it.
	Head string
	// MergeCommit says that HEAD may be a merge of Head into its target. Its first parent is then
	// the base, since Rev can be stale.
	MergeCommit bool
}

// findBase returns the merge base, or nil without a request.
func (p *Project) findBase(ctx context.Context, req *BaseRequest) (*model.Base, error) {
	if req == nil {
		return nil, nil
	}
	if !p.Tree.InGit {
		return nil, fmt.Errorf("--base: %s is not in a git repository", p.Tree.Dir)
	}
	git, rev := p.Tree.Git, req.Rev
	head, err := git.Commit(ctx, "HEAD")
	if err == nil && head == "" {
		err = errors.New("this repository has no commit yet")
	}
	if err == nil && req.MergeCommit {
		var parents []string
		if parents, err = git.Parents(ctx); len(parents) == 2 && parents[1] == req.Head {
			rev = parents[0]
		}
	}
	var commit string
	if err == nil {
		commit, err = git.MergeBase(ctx, rev)
	}
	if err != nil {
		return nil, fmt.Errorf("--base: %w", err)
	}
	return &model.Base{Commit: commit, Head: cmp.Or(req.Head, head)}, nil
}

// baseConfig returns the configuration at the base. One that cannot be read counts as none, so
// that the change that mends it can pass.
func (p *Project) baseConfig(tree model.Tree) *config.Config {
	path := p.configPath()
	if repo.Outside(path) {
		return p.Config
	}
	data, err := tree.ReadFile(path)
	var cfg *config.Config
	if err == nil {
		cfg, err = config.Parse(path, data)
	}
	if err == nil {
		return cfg
	}
	if !errors.Is(err, fs.ErrNotExist) {
		p.opts.Warn(fmt.Sprintf("the base's configuration is taken as empty: %v", err))
	}
	return &config.Config{}
}

// assessBase judges the base by today's rules and static checks, and starts no program.
// Its records are linked to the checks that it had, so that a pin which this change kills by
// removing a check is not taken for an old finding.
func (p *Project) assessBase(ctx context.Context, tree *repo.WorkTree, head *assessment, req Request) (*assessment, error) {
	cfg := p.baseConfig(tree)
	today, _ := p.discover(tree, p.Config)
	then, _ := p.discover(tree, cfg)
	candidates := slices.Concat(today, then)
	for _, record := range head.Input.Documents {
		if repo.Has(tree, record.Path) {
			candidates = append(candidates, discover.Candidate{Path: record.Path})
		}
	}
	whole := Request{JUnit: req.JUnit}
	facts, err := p.read(ctx, tree, cfg, distinct(sourcesOf(candidates, tree.ReadFile)), whole)
	if err != nil {
		return nil, err
	}
	// With a damaged baseline, each of today's entries must show that it is old debt.
	entries, err := readBaseline(tree)
	if err != nil {
		p.opts.Warn(fmt.Sprintf("the base's baseline is taken as empty: %v", err))
	}
	var runs []plan.Run
	for _, check := range facts.Checks {
		runs = append(runs, plan.Run{Check: check, Result: checks.Result{Outcome: checks.NotRun}})
	}
	base, err := p.judge(ctx, facts, runs, history.NewLedger(entries, facts.gone), whole)
	if err != nil {
		return nil, err
	}
	base.Runs = nil
	static := p.static.Next(tree)
	for _, run := range head.Runs {
		if run.Spec.Kind.Static() {
			base.Runs = append(base.Runs, plan.Run{Check: run.Check, Result: static.Run(ctx, run.Spec)})
		}
	}
	return base, context.Cause(ctx)
}

// compareWithBase also returns the severities for the rules that are still to run. Those that judge
// a change are not the change's to lower.
func (p *Project) compareWithBase(
	ctx context.Context, head *assessment, req Request,
) (past history.Comparison, levels severities, err error) {
	tree, err := p.Tree.At(ctx, req.baseCommit, config.FileName, baseline.FileName)
	if err != nil {
		return past, nil, fmt.Errorf("--base: %w", err)
	}
	defer func() {
		if readErr := tree.Close(); err == nil && readErr != nil {
			err = fmt.Errorf("--base: cannot read %s: %w", req.baseCommit, readErr)
		}
	}()
	base, err := p.assessBase(ctx, tree.WorkTree, head, req)
	if err != nil {
		return past, nil, err
	}
	levels = maps.Clone(head.Input.Severities)
	for _, rule := range head.Rules {
		if rule.SeverityFromBase {
			levels[rule.ID] = base.Config.Severity(rule.ID, rule.Severity)
		}
	}
	return history.Compare(&head.State, &base.State, p.baseSeverities(base)), levels, context.Cause(ctx)
}

// baseSeverities compiles the base's own policies, without running them, to learn which rules it had.
func (p *Project) baseSeverities(base *assessment) severities {
	if set, err := p.loadPolicies(base.Tree, base.Config); err == nil {
		return severitiesOf(set.Rules(), base.Config)
	}
	builtIn := slices.DeleteFunc(slices.Clone(base.Rules), byUser)
	return severitiesOf(builtIn, base.Config)
}
