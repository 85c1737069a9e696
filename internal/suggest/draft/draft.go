// Package draft turns the rule that a sentence states into a static check for one repository, and runs it.
// It abstains where a name does not resolve, and where the record may allow what the check would blame.
package draft

import (
	"context"
	"slices"
	"strings"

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

// Runner runs checks on the tree. One that is not valid has no answer.
type Runner func(ctx context.Context, checks []Check) ([]Result, error)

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

	drafter *drafter
	request int
}

// All returns a draft, or nil, for each request. It runs the checks in two batches, so that files are read twice at most.
func All(ctx context.Context, tree model.Tree, requests []Request, run Runner) ([]*Draft, error) {
	attempts, err := plan(ctx, tree, requests)
	if err != nil {
		return nil, err
	}
	results, err := run(ctx, checksOf(attempts))
	if err != nil {
		return nil, err
	}
	var again []int
	for i := range attempts {
		a := &attempts[i]
		places, ok := a.drafter.exempt(*a, results[i])
		if !ok {
			results[i].Outcome = model.NoAnswer
		} else if len(places) > 0 {
			a.check.Except, a.exempted = slices.Concat(a.check.Except, places), true
			again = append(again, i)
		}
	}
	second := make([]Check, len(again))
	for n, i := range again {
		second[n] = attempts[i].check
	}
	rerun, err := run(ctx, second)
	if err != nil {
		return nil, err
	}
	for n, i := range again {
		results[i] = rerun[n]
	}
	return choose(len(requests), attempts, results), nil
}

func plan(ctx context.Context, tree model.Tree, requests []Request) ([]attempt, error) {
	var attempts []attempt
	var l *layout
	for i, request := range requests {
		s := request.Record.Sentences[request.Sentence]
		for _, r := range rule.ReadItem(s.LeadIn, s.Text) {
			if l == nil {
				l = newLayout(tree)
			}
			d := &drafter{layout: l, record: request.Record, sentence: request.Sentence}
			for _, a := range d.attempts(r) {
				a.drafter, a.request = d, i
				attempts = append(attempts, a)
			}
		}
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
	}
	return attempts, nil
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

func checksOf(attempts []attempt) []Check {
	checks := make([]Check, len(attempts))
	for i, a := range attempts {
		checks[i] = a.check
	}
	return checks
}

// choose gives each request its first attempt that has a counterexample, or else its first that passes.
func choose(requests int, attempts []attempt, results []Result) []*Draft {
	drafts := make([]*Draft, requests)
	for i, a := range attempts {
		result, chosen := results[i], drafts[a.request]
		accuses := result.Outcome == model.Fail && len(result.Violations) > 0 && a.drafter.mayAccuse(a, result)
		if result.Outcome == model.Pass && chosen == nil || accuses && (chosen == nil || chosen.Outcome == model.Pass) {
			result.Violations = a.drafter.productFirst(result.Violations)
			drafts[a.request] = &Draft{ID: a.id(), Check: a.check, Covers: a.covers(), Result: result}
		}
	}
	return drafts
}
