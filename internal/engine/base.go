package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"adrcheck/checks"
	"adrcheck/internal/config"
	"adrcheck/internal/discover"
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

	commit string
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
	if err == nil {
		req.commit, err = git.MergeBase(ctx, rev)
	}
	if err != nil {
		return nil, fmt.Errorf("--base: %w", err)
	}
	if req.Head != "" {
		head = req.Head
	}
	return &model.Base{Commit: req.commit, Head: head}, nil
}

// baseConfig returns the configuration at the base. One that cannot be read counts as none, so
// that the change that mends it can pass.
func (p *Project) baseConfig(tree repo.Tree) *config.Config {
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
	if !isMissing(err) {
		p.opts.Warn(fmt.Sprintf("the base's configuration is taken as empty: %v", err))
	}
	return &config.Config{}
}

// assessBase judges the base by today's rules and static checks, and starts no program.
// Its records are linked to the checks that it had, so that a pin which this change kills by
// removing a check is not taken for an old finding.
func (p *Project) assessBase(ctx context.Context, tree repo.Tree, head *assessment, req Request) (*assessment, error) {
	cfg := p.baseConfig(tree)
	today, _ := p.discover(tree, p.Config)
	then, _ := p.discover(tree, cfg)
	candidates := slices.Concat(today, then)
	for _, record := range head.input.Documents {
		if repo.Has(tree, record.Path) {
			candidates = append(candidates, discover.Candidate{Path: record.Path})
		}
	}
	s, err := p.readRecords(ctx, tree, cfg, distinct(sourcesOf(candidates, tree.ReadFile)), false)
	if err != nil {
		return nil, err
	}
	whole := Request{JUnit: req.JUnit}
	s.input.Checks = []model.Check{}
	for _, run := range s.plan(whole) {
		run.result.Outcome = checks.NotRun
		s.input.Checks = append(s.input.Checks, run.describe(nil))
	}
	for _, run := range head.runs {
		if run.spec.Kind.Static() {
			s.runs = append(s.runs, &checkRun{spec: run.spec, declared: run.declared, result: checks.RunStatic(ctx, tree, run.spec, p.opts.Jobs)})
		}
	}
	return p.judgeProse(ctx, s, whole)
}

// compareWithBase excuses head's old findings, and fills in the history and the count of fixes.
func (p *Project) compareWithBase(ctx context.Context, head *assessment, req Request, summary *model.Base, history *model.History) (err error) {
	tree, err := p.Tree.Git.Revision(ctx, summary.Commit)
	if err != nil {
		return fmt.Errorf("--base: %w", err)
	}
	defer func() {
		if readErr := tree.Close(); err == nil && readErr != nil {
			err = fmt.Errorf("--base: cannot read %s: %w", summary.Commit, readErr)
		}
	}()
	base, err := p.assessBase(ctx, tree, head, req)
	if err != nil {
		return err
	}
	for _, rule := range head.judge.set.Rules() {
		if rule.SeverityFromBase {
			head.judge.severities[rule.ID] = base.config.Severity(rule.ID, rule.Severity)
		}
	}
	summary.Fixed = excuseOldProse(head, base, req) + fixedViolations(head, base)
	markRemoved(head, base)
	history.Added = p.addedEntries(head, base, req)
	history.Changes = p.changes(head, base, req)
	return context.Cause(ctx)
}
