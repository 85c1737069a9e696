package engine

import (
	"context"

	"adrcheck/checks"
	"adrcheck/internal/narrow"
	"adrcheck/internal/plan"
	"adrcheck/model"
)

// markNarrow marks the claims that say more than their checks look at, in the work tree or at the base.
// It returns those of which that cannot be told.
func (p *Project) markNarrow(ctx context.Context, facts *Facts, runs []plan.Run, claims []model.Claim) []model.Claim {
	if len(runs) == 0 {
		return nil
	}
	static := p.static
	if facts.Tree != p.Tree {
		static = static.Next(facts.Tree)
	}
	finder := narrow.Finder{
		Tree: facts.Tree, Records: facts.Content, Runs: runs,
		Run:    func(spec checks.Spec) checks.Result { return static.Run(ctx, spec) },
		Unread: func(file string) bool { return unread(facts.Tree, file) },
	}
	return finder.Mark(claims)
}
