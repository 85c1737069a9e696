// Package suggest proposes a check for a sentence: one that the repository has, or a guard drafted from the
// sentence and run at once. It starts no program and writes nothing, and its answers change no verdict.
package suggest

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"adrcheck/internal/engine"
	"adrcheck/internal/suggest/draft"
	"adrcheck/internal/suggest/search"
	"adrcheck/model"
)

// Suggestion is the answer for one sentence.
type Suggestion struct {
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Text   string `json:"text"`
	// Claim is the id of the sentence's claim, or "".
	Claim string `json:"claim"`
	// PinnedBy holds the references that the claim names already.
	PinnedBy []string `json:"pinned_by,omitempty"`
	// Existing is best first, and never nil.
	Existing []search.Check `json:"existing"`
	// Draft is nil when no guard could be drafted with confidence.
	Draft *draft.Draft `json:"draft,omitempty"`

	// gated is true for a claim that fails the gate while it has no pin.
	gated bool
}

// Refuted reports whether the drafted guard has a counterexample.
func (s Suggestion) Refuted() bool { return s.Draft != nil && s.Draft.Outcome == model.Fail }

// Place is where a sentence starts, as FILE:LINE:COLUMN.
func (s Suggestion) Place() string { return fmt.Sprintf("%s:%d:%d", s.Path, s.Line, s.Column) }

// Place is a line of a record. Column is 0 for every sentence that starts on it.
type Place struct {
	Path         string
	Line, Column int
}

// Request says which sentences to answer for.
type Request struct {
	// Places are answered whether or not anything is found, and whether or not they are claims.
	Places []Place
	// NoWeak leaves out the weak matches that a place is otherwise offered.
	NoWeak bool
	// Records are searched for the sentences that something can be offered for.
	Records []string
	Jobs    int
	// Progress, which may be nil, is told of each stage as it starts.
	Progress func(done, total int, stage string)
}

// Find returns the suggestions for the records of facts, those most worth acting on first.
func Find(ctx context.Context, project *engine.Project, facts *engine.Facts, req Request) ([]Suggestion, error) {
	const stages = 3
	progress := req.Progress
	if progress == nil {
		progress = func(int, int, string) {}
	}
	progress(0, stages, "reading the sentences")
	targets, err := selectTargets(ctx, facts, req)
	if err != nil {
		return nil, err
	}
	progress(1, stages, "drafting guards and running them")
	if err := addDrafts(ctx, project, targets); err != nil {
		return nil, err
	}
	progress(2, stages, "searching tests, lint rules and scripts")
	if err := addExisting(ctx, facts, targets, req); err != nil {
		return nil, err
	}
	suggestions := []Suggestion{}
	for _, t := range targets {
		if t.asked || t.Draft != nil || len(t.Existing) > 0 {
			suggestions = append(suggestions, t.Suggestion)
		}
	}
	slices.SortStableFunc(suggestions, func(a, b Suggestion) int { return cmp.Compare(b.worth(), a.worth()) })
	return suggestions, nil
}

// worth puts a false sentence first, above all one that its own test misses, and then what is surest to pin one.
func (s Suggestion) worth() float64 {
	const missed, refuted, gated, drafted = 300, 200, 10, 1.0
	switch {
	case s.Refuted() && len(s.PinnedBy) > 0:
		return missed
	case s.Refuted():
		return refuted
	}
	worth := 0.0
	if s.Draft != nil {
		worth = drafted
	}
	if len(s.Existing) > 0 {
		worth = max(worth, s.Existing[0].Score)
	}
	if s.gated {
		worth += gated
	}
	return worth
}
