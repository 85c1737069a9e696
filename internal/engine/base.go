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
	"adrcheck/internal/compare"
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

// revision is a commit that is open for a comparison with the work tree.
type revision struct {
	commit string
	tree   *repo.Revision
	diff   *history.Diff
}

func (p *Project) openBase(ctx context.Context, commit string) (*revision, error) {
	tree, err := p.Tree.At(ctx, commit, config.FileName, baseline.FileName)
	if err != nil {
		return nil, fmt.Errorf("cannot compare with %s: %w", commit, err)
	}
	return &revision{commit: commit, tree: tree, diff: history.NewDiff(tree, p.Tree)}, nil
}

func (r *revision) close() error {
	if err := r.tree.Close(); err != nil {
		return fmt.Errorf("cannot read %s: %w", r.commit, err)
	}
	return nil
}

// assessBase judges the base by today's rules and static checks, and starts no program.
// Its records are linked to the checks that it had, so that a pin which this change kills by
// removing a check is not taken for an old finding.
func (p *Project) assessBase(ctx context.Context, head *Facts, req Request) (*assessment, error) {
	tree := req.base.tree.WorkTree
	cfg := p.baseConfig(tree)
	candidates, _ := p.discover(tree, p.Config)
	if !compare.SameRecords(cfg, p.Config) {
		then, _ := p.discover(tree, cfg)
		candidates = append(candidates, then...)
	}
	for _, record := range head.Records {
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
	return p.judge(ctx, facts, p.runAtBase(ctx, facts, head), history.NewLedger(entries, facts.gone), whole)
}

// runAtBase runs today's static checks on the base's files. The base's other checks are not run.
func (p *Project) runAtBase(ctx context.Context, base, head *Facts) []plan.Run {
	runs := make([]plan.Run, len(base.Checks))
	for i, check := range base.Checks {
		runs[i] = plan.Run{Check: check, Result: checks.Result{Outcome: checks.NotRun}}
	}
	static := p.static.Next(base.Tree)
	for _, today := range head.Checks {
		if !today.Spec.Kind.Static() {
			continue
		}
		at := slices.IndexFunc(runs, func(run plan.Run) bool { return run.Spec.ID == today.Spec.ID })
		if at < 0 {
			at, runs = len(runs), append(runs, plan.Run{Check: &plan.Check{Declared: today.Declared}})
		}
		check := *runs[at].Check
		check.Spec = compare.AtBase(today.Declared, base.Config, p.Config, base.Tree.Files(), p.Tree.Files())
		runs[at] = plan.Run{Check: &check, Result: static.Run(ctx, check.Spec, check.Pinned...)}
	}
	return runs
}

// compareWithBase also returns the severities for the rules that are still to run. Those that judge
// a change are not the change's to lower.
func (p *Project) compareWithBase(head *assessment) (history.Comparison, severities) {
	base, levels := head.base, maps.Clone(head.Input.Severities)
	for _, rule := range head.Rules {
		if rule.SeverityFromBase {
			levels[rule.ID] = base.Config.Severity(rule.ID, rule.Severity)
		}
	}
	// The base's own policies are compiled, and not run, to learn which rules it had.
	rules := slices.DeleteFunc(slices.Clone(head.Rules), byUser)
	if len(base.Config.Policies) > 0 {
		if set, err := p.loadPolicies(base.Tree, base.Config); err == nil {
			rules = set.Rules()
		}
	}
	return history.Compare(&head.State, severitiesOf(rules, base.Config)), levels
}
