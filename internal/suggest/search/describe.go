package search

import (
	"cmp"
	"slices"
	"strings"
)

// describe names the check, down to the test inside the file, and says why it is offered.
func (r *ranking) describe(f fit) Check {
	check := Check{Ref: f.ref, Path: f.path, Line: f.line, Sort: f.sort, ReadsTree: f.readsTree(), Score: f.score()}
	hits := r.hitsIn(f.candidate)
	if f.ref == f.path {
		offset := f.passage
		if test, found := r.bestTest(f, hits); found {
			check.Ref, offset = f.path+"::"+test.name, test.offset
		}
		check.Line = 1 + strings.Count(f.text[:offset], "\n")
	}
	reasons := []string{f.what()}
	switch {
	case f.namedNear > 0:
		reasons = append(reasons, "this paragraph names it")
	case f.enforcing > 0:
		reasons = append(reasons, "the record calls it a check")
	case f.named > 0:
		reasons = append(reasons, "the record names it")
	}
	if f.cited > 0 {
		reasons = append(reasons, "it cites the record")
	}
	if shared := r.sharedWords(hits); len(shared) > 0 {
		reasons = append(reasons, "it mentions "+strings.Join(shared, ", "))
	}
	if check.Weak() {
		reasons = append(reasons, "a weak match")
	}
	check.Why = strings.Join(reasons, "; ")
	return check
}

func (c *candidate) what() string {
	switch c.sort {
	case Test:
		if c.readsTree() {
			return "a test that reads the tree"
		}
		return "a test of examples, which new code can bypass"
	case Lint:
		return "a lint rule over the tree"
	case Pipeline:
		return "a CI pipeline"
	case Configured:
		return "a declared check"
	default:
		return "a " + string(c.sort)
	}
}

// bestTest returns the test that holds most of the sentence, with its title counted twice. It finds none
// when the words lie mostly outside the tests, and then the file as a whole is the check.
func (r *ranking) bestTest(f fit, hits []hit) (best testCase, found bool) {
	if f.tests == nil {
		return best, false
	}
	tests := f.tests()
	most := f.inPassage / 2
	for i, test := range tests {
		end := len(f.text)
		if i+1 < len(tests) {
			end = tests[i+1].offset
		}
		titleEnd := test.offset + len(test.name) + len("func Test(")
		weights := make([]float64, len(r.terms))
		from, _ := slices.BinarySearchFunc(hits, test.offset, func(h hit, at int) int { return int(h.offset) - at })
		for _, h := range hits[from:] {
			if int(h.offset) >= end {
				break
			}
			weight := r.terms[h.term].weight
			if int(h.offset) < titleEnd {
				weight *= 2
			}
			weights[h.term] = max(weights[h.term], weight)
		}
		share := 0.0
		for _, weight := range weights {
			share += weight
		}
		// A backtick cannot stand in a code span.
		if share > most && !strings.ContainsAny(test.name, "`\n") {
			best, most, found = test, share, true
		}
	}
	return best, found
}

// sharedWords returns the sentence's weightiest words among the hits.
func (r *ranking) sharedWords(hits []hit) []string {
	const most = 4
	var shared []term
	for slot, t := range r.terms {
		if t.word != "" && slices.ContainsFunc(hits, func(h hit) bool { return int(h.term) == slot }) {
			shared = append(shared, t)
		}
	}
	slices.SortStableFunc(shared, func(a, b term) int { return cmp.Compare(b.weight, a.weight) })
	var spelt []string
	for _, t := range shared[:min(len(shared), most)] {
		spelt = append(spelt, t.word)
	}
	return spelt
}
