package engine

import (
	"context"
	"fmt"
	"slices"

	"adrcheck/internal/baseline"
	"adrcheck/internal/fix"
	"adrcheck/internal/history"
	"adrcheck/model"
)

// Mending is the edits that follow git's renames, ready to be written.
type Mending struct {
	Edits []fix.Edit
	// Files holds the new content of each edited record.
	Files []MendedFile
	// Baseline is the new baseline, or nil if no sentence with an entry was rewritten.
	Baseline []byte
	// Left counts the dead citations that no rename explains.
	Left int
}

// MendedFile is a record with its citations rewritten.
type MendedFile struct {
	Path    string
	Content []byte
}

// PlanFixes works out every edit before any is written, so that a fault changes nothing.
func (p *Project) PlanFixes(ctx context.Context) (*Mending, error) {
	if !p.Tree.InGit {
		return nil, fmt.Errorf("%s is not in a git repository, and only git knows what was renamed", p.Tree.Dir)
	}
	facts, err := p.Read(ctx, Request{})
	if err != nil {
		return nil, err
	}
	for _, problem := range facts.Unreadable {
		p.opts.Warn(fmt.Sprintf("%s:%d: %s", problem.Path, problem.Line, problem.Message))
	}
	m := &Mending{Left: countDead(facts.Records, nil)}
	if m.Left == 0 {
		return m, nil
	}
	if m.Edits, err = p.FollowRenames(ctx, facts); err != nil {
		return nil, err
	}
	edits := map[string][]fix.Edit{}
	for _, edit := range m.Edits {
		edits[edit.Path] = append(edits[edit.Path], edit)
	}
	m.Left = countDead(facts.Records, edits)
	for _, record := range facts.Records {
		if len(edits[record.Path]) == 0 {
			continue
		}
		content, err := fix.Apply(facts.Content[record.Path], edits[record.Path])
		if err != nil {
			return nil, err
		}
		m.Files = append(m.Files, MendedFile{Path: record.Path, Content: content})
	}
	m.Baseline, err = p.followInBaseline(ctx, m.Files)
	return m, err
}

// followInBaseline returns the baseline with the entries of the rewritten sentences, or nil if it has none.
func (p *Project) followInBaseline(ctx context.Context, files []MendedFile) ([]byte, error) {
	if len(files) == 0 || !p.Tree.Exists(baseline.FileName) {
		return nil, nil
	}
	buffers := map[string][]byte{}
	for _, file := range files {
		buffers[file.Path] = file.Content
	}
	mended, err := p.Load(p.Tree.Overlay(buffers))
	if err != nil {
		return nil, err
	}
	before, err := p.assess(ctx, Request{NoExec: true})
	if err != nil {
		return nil, err
	}
	after, err := mended.assess(ctx, Request{NoExec: true})
	if err != nil {
		return nil, err
	}
	return history.Rewritten(&before.State, &after.State), nil
}

// FollowRenames returns the edits that mend the dead citations of some records. Outside git there are none.
func (p *Project) FollowRenames(ctx context.Context, facts *Facts) ([]fix.Edit, error) {
	if !p.Tree.InGit {
		return nil, nil
	}
	renames, err := p.Tree.Git.Renames(ctx, p.Tree)
	if err != nil {
		return nil, err
	}
	return fix.Plan(p.Tree, facts.Records, renames)
}

func countDead(records []model.Record, edits map[string][]fix.Edit) (dead int) {
	for _, record := range records {
		for _, c := range record.Citations {
			reliedOn := !record.At(c.Line).Retired() && (c.Present || len(c.Claims) > 0)
			mends := func(e fix.Edit) bool { return e.Line >= c.Line && e.Line <= c.EndLine }
			if reliedOn && !c.Exists && !slices.ContainsFunc(edits[record.Path], mends) {
				dead++
			}
		}
	}
	return dead
}
