// Package search ranks the checks that a repository already has for a sentence: its tests, lint rules, scripts,
// tasks and declared checks. It goes by shared words, and by what the record and the check say of each other.
package search

import (
	"cmp"
	"context"
	"slices"

	"adrcheck/internal/parallel"
	"adrcheck/model"
)

// Input is a repository, and the sentences to find checks for.
type Input struct {
	Tree     model.Tree
	Records  []Record
	Declared []Declared
	Queries  []Query
	Jobs     int
}

// Record is a decision record that queries come from.
type Record struct {
	Path, ID, Text string
	// AboutChecking holds its sentences that speak of checking something.
	AboutChecking []string
}

// Declared is a check of the configuration, which stands in the file Path.
type Declared struct {
	ID, Path string
	Line     int
	// Text is its keys and values.
	Text   string
	Static bool
}

// Query is a sentence, with its code in backticks.
type Query struct {
	Text string
	// Record indexes Input.Records.
	Record int
	// Context is the title, heading and lead-in, and Paragraph the sentence with its neighbours.
	Context, Paragraph string
	// Asked is true when someone wants an answer for this very sentence, and so would look at a weak match too.
	Asked bool
}

// Sort is what an existing check is.
type Sort string

// The sorts.
const (
	Test       Sort = "test"
	Lint       Sort = "lint"
	Script     Sort = "script"
	Task       Sort = "task"
	Pipeline   Sort = "pipeline"
	Configured Sort = "check"
)

// Check is something in the repository that may check a sentence.
type Check struct {
	// Ref is what a pin would name.
	Ref  string `json:"ref"`
	Path string `json:"path"`
	Line int    `json:"line"`
	Why  string `json:"why"`
	Sort Sort   `json:"kind"`
	// ReadsTree is true when it inspects the repository, and false when it tries examples of its own.
	ReadsTree bool `json:"reads_tree"`
	// Score says how well it fits. About 1 is a good fit.
	Score float64 `json:"-"`
}

const (
	// shortlist is how many candidates are read closely for each sentence, and offered how many are given.
	shortlist, offered = 20, 3
	// minScore is the least that is volunteered. Below it, most first choices only share a subject with the sentence.
	minScore = 0.8
	// On request, less will do: least for a test of the architecture, which words its rules in its library's terms,
	// and most for a test of examples, of which there are so many that some always share a few words.
	minArchitectural, minOfTree, minOfExamples = 0.2, 0.33, 0.5
	// minShare drops a runner-up that is far behind the best.
	minShare = 0.7
)

// Find returns the best checks for each query, best first. Where none fits well, it returns none.
func Find(ctx context.Context, in Input) ([][]Check, error) {
	vocabulary := vocabulary{}
	terms := make([][]term, len(in.Queries))
	for i, q := range in.Queries {
		terms[i] = vocabulary.read(q)
	}
	x, err := buildIndex(ctx, in, vocabulary)
	if err != nil {
		return nil, err
	}
	names := newCandidateNames(x.candidates)
	ties := newTies(x, names, in.Records)
	matches := make([][]Check, len(in.Queries))
	err = parallel.Each(ctx, in.Jobs, len(in.Queries), func(i int) {
		q := in.Queries[i]
		r := newRanking(x, terms[i], ties[q.Record], names.in(q.Paragraph))
		r.literals = literals(q.Text)
		matches[i] = r.best(q.Asked)
	})
	return matches, err
}

// Weak reports whether the check fits too poorly to be volunteered.
func (c Check) Weak() bool { return c.Score < minScore }

func (c *candidate) leastScore(asked bool) float64 {
	switch {
	case !asked:
		return minScore
	case c.architectural:
		return minArchitectural
	case c.readsTree():
		return minOfTree
	}
	return minOfExamples
}

func (r *ranking) best(asked bool) []Check {
	fits := r.byWords()
	for i := range fits {
		r.readClosely(&fits[i])
	}
	slices.SortStableFunc(fits, func(a, b fit) int { return cmp.Compare(b.score(), a.score()) })
	var matches []Check
	for _, f := range fits[:min(len(fits), offered)] {
		if f.score() >= max(f.leastScore(asked), minShare*fits[0].score()) {
			matches = append(matches, r.describe(f))
		}
	}
	return matches
}
