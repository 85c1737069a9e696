package suggest

import (
	"context"
	"path/filepath"
	"slices"

	"adrcheck/internal/engine"
	"adrcheck/internal/repo"
	"adrcheck/model"
)

// maxAnnotated keeps the gate quick where hundreds of findings are listed. `adrcheck suggest` is for those.
const maxAnnotated = 20

// Annotate returns a report's findings, with the best suggestion on each that is wanted and is about an unpinned claim.
// When there is none, it does no work.
func Annotate(ctx context.Context, project *engine.Project, r *model.Report, wanted []int) ([]model.Finding, error) {
	req := Request{NoWeak: true}
	var paths []string
	for _, i := range wanted {
		f := r.Findings[i]
		unpinned := func(c model.Claim) bool { return c.ID == f.Claim && c.Verdict == model.Unpinned && len(c.Pins) == 0 }
		if len(paths) < maxAnnotated && f.Claim != "" && slices.ContainsFunc(r.Claims, unpinned) && repo.Has(project.Tree, f.Path) {
			req.Places = append(req.Places, Place{Path: f.Path, Line: f.Line, Column: f.Column})
			paths = append(paths, filepath.Join(project.Tree.Dir, filepath.FromSlash(f.Path)))
		}
	}
	if len(paths) == 0 {
		return r.Findings, nil
	}
	facts, err := project.Read(ctx, engine.Request{Paths: slices.Compact(slices.Sorted(slices.Values(paths)))})
	if err != nil {
		return nil, err
	}
	found, err := Find(ctx, project, facts, req)
	if err != nil {
		return nil, err
	}
	findings := slices.Clone(r.Findings)
	for _, s := range found {
		choices := s.Choices()
		for _, i := range wanted {
			if len(choices) > 0 && s.Claim != "" && findings[i].Claim == s.Claim {
				findings[i].Suggestion = &model.Suggestion{Text: choices[0].Label, Command: s.Command(choices[0])}
			}
		}
	}
	return findings, nil
}
