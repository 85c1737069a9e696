// Package draft turns the rule that a sentence states into a static check for one repository, and runs it.
// It abstains where a name does not resolve, and where the record may allow what the check would blame.
package draft

import (
	"context"
	"slices"
	"strings"
	"sync"

	"adrcheck/internal/suggest/rule"
	"adrcheck/model"
)

// Record is what drafting needs of a decision record.
type Record struct {
	Path, Text string
	// AppliesTo holds the globs of the code that its front matter says it governs.
	AppliesTo []string
	Sentences []Sentence
}

// Sentence is a sentence of a record, with its code in backticks.
type Sentence struct {
	Text, Heading, LeadIn string
	// Block is the same for the sentences of one paragraph, item or cell.
	Block   int
	EndLine int
}

// Request names a sentence to draft a check for.
type Request struct {
	Record   *Record
	Sentence int
}

// Result is what a check found.
type Result struct {
	Outcome    model.Outcome     `json:"outcome"`
	Scope      string            `json:"scope"`
	Violations []model.Violation `json:"violations"`
	Subjects   int               `json:"-"`
}

// Runner runs a check on the tree. One that is not valid has no answer.
type Runner func(ctx context.Context, check Check) Result

// Draft is a check for a sentence, with what it finds today.
type Draft struct {
	ID    string `json:"id"`
	Check Check  `json:"check"`
	// Covers says what the check stands for: the words of the sentence, which may be one clause of several,
	// or those of its bans that name a module.
	Covers string `json:"covers"`
	Result
}

// drafter drafts for one sentence.
type drafter struct {
	*layout
	record   *Record
	sentence int
}

// attempt is one check that could stand for a rule.
type attempt struct {
	rule  rule.Rule
	check Check
	// sure is true when the record leaves no doubt of what the check should read.
	sure bool
	// homes are the places where the sentence allows what it bans. They are left out after the first run,
	// with those that the record allows elsewhere, and then exempted is true.
	homes    []string
	exempted bool
}

// All returns a draft, or nil, for each request.
func All(ctx context.Context, tree model.Tree, requests []Request, run Runner) ([]*Draft, error) {
	drafts := make([]*Draft, len(requests))
	shared := sync.OnceValue(func() *layout { return newLayout(tree) })
	for i, request := range requests {
		s := request.Record.Sentences[request.Sentence]
		if rules := rule.ReadItem(s.LeadIn, s.Text); len(rules) > 0 {
			d := &drafter{layout: shared(), record: request.Record, sentence: request.Sentence}
			drafts[i] = d.best(ctx, rules, run)
		}
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
	}
	return drafts, nil
}

// best returns the first attempt that has a counterexample, or else the first that passes, or nil.
func (d *drafter) best(ctx context.Context, rules []rule.Rule, run Runner) *Draft {
	var passing *Draft
	for _, r := range rules {
		for _, a := range d.attempts(r) {
			a, result := d.try(ctx, a, run)
			if result.Outcome == model.Fail && len(result.Violations) > 0 && d.mayAccuse(a, result) {
				return d.offer(a, result)
			}
			if result.Outcome == model.Pass && passing == nil {
				passing = d.offer(a, result)
			}
		}
	}
	return passing
}

// try runs an attempt, and runs it again without the places that the record exempts.
func (d *drafter) try(ctx context.Context, a attempt, run Runner) (attempt, Result) {
	result := run(ctx, a.check)
	places, ok := d.exempt(a, result)
	switch {
	case !ok:
		return a, Result{Outcome: model.NoAnswer}
	case len(places) == 0:
		return a, result
	}
	a.check.Except, a.exempted = slices.Concat(a.check.Except, places), true
	return a, run(ctx, a.check)
}

func (d *drafter) offer(a attempt, result Result) *Draft {
	result.Violations = d.productFirst(result.Violations)
	return &Draft{ID: a.id(), Check: a.check, Covers: a.covers(), Result: result}
}

func (a attempt) covers() string {
	if !a.rule.Partial {
		return a.rule.Words
	}
	names := make([]string, len(a.rule.Objects))
	for i, name := range a.rule.Objects {
		names[i] = name.Text
	}
	return "the ban on " + strings.Join(names, ", ")
}
