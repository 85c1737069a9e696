package search

import (
	"context"
	"math"
	"path"
	"slices"
	"sync"

	"adrcheck/internal/parallel"
	"adrcheck/internal/textfile"
	"adrcheck/model"
	"adrcheck/parse"
)

// maxFileSize leaves out generated files, which would match every sentence.
const maxFileSize = 1 << 20

// hit is one occurrence of a term in a candidate.
type hit struct {
	offset, term int32
}

// candidate is something that could be a check: a file, a task in one, or a declared check.
type candidate struct {
	ref, path string
	line      int
	sort      Sort
	text      string
	// start is where the check begins in the text.
	start int
	// readsTree is true when it inspects the repository, and false when it tries examples.
	readsTree func() bool
	// architectural is true for a test that exists to keep rules of structure.
	architectural bool
	// words is its length; hits are in the order of the text.
	words int
	hits  []hit
	// inName holds the terms of its own name.
	inName []int32
	// cites holds the paths of the records that it mentions.
	cites []string
	tests func() []testCase
}

// posting says how often a candidate holds a term.
type posting struct {
	candidate, count int32
}

// index holds the candidates of a tree, for the terms of some queries.
type index struct {
	candidates []*candidate
	postings   [][]posting
	meanWords  float64
}

func buildIndex(ctx context.Context, in Input, terms vocabulary) (*index, error) {
	files := in.Tree.Files()
	found := make([][]*candidate, len(files))
	reader := newTermReader(terms, in.Records)
	err := parallel.Each(ctx, in.Jobs, len(files), func(i int) {
		found[i] = readCandidates(in.Tree, files[i])
		for _, c := range found[i] {
			reader.read(c)
		}
	})
	if err != nil {
		return nil, err
	}
	x := &index{candidates: slices.Concat(found...), postings: make([][]posting, len(terms))}
	for _, check := range in.Declared {
		c := &candidate{
			ref: check.ID, path: check.Path, line: check.Line, text: check.ID + "\n" + check.Text,
			sort: Configured, readsTree: func() bool { return check.Static },
		}
		reader.read(c)
		x.candidates = append(x.candidates, c)
	}
	for i, c := range x.candidates {
		x.meanWords += float64(c.words) / float64(len(x.candidates))
		for _, h := range c.hits {
			list := x.postings[h.term]
			if last := len(list) - 1; last >= 0 && list[last].candidate == int32(i) {
				list[last].count++
			} else {
				x.postings[h.term] = append(list, posting{candidate: int32(i), count: 1})
			}
		}
	}
	return x, nil
}

// readCandidates returns the checks that a file could hold. One that cannot be read only costs a suggestion.
func readCandidates(tree model.Tree, file string) []*candidate {
	sort := sortOf(file)
	if sort == "" {
		return nil
	}
	data, err := tree.ReadFile(file)
	if err != nil || len(data) > maxFileSize {
		return nil
	}
	text := string(textfile.UTF8(data))
	whole := &candidate{ref: file, path: file, line: 1, sort: sort, text: text, readsTree: always}
	switch sort {
	case Task:
		return tasksIn(file, text)
	case Test:
		whole.tests = sync.OnceValue(func() []testCase { return testsIn(file, text) })
		if !parse.IsTestFile(file) {
			// The product's own code comes first, and is no check.
			tests := whole.tests()
			if len(tests) == 0 {
				return nil
			}
			whole.start = tests[0].offset
		}
		whole.architectural = isArchitectural(file, text)
		whole.readsTree = sync.OnceValue(func() bool { return whole.architectural || readsTree(text[whole.start:]) })
	}
	return []*candidate{whole}
}

func always() bool { return true }

// name is what people call a candidate: a file's last part, or the reference of anything else.
func (c *candidate) name() string {
	if c.ref == c.path {
		return path.Base(c.path)
	}
	return c.ref
}

// rarity is the inverse document frequency of BM25. The imagined files keep it steady in a small tree.
func (x *index) rarity(term int32) float64 {
	const imagined = 20
	// A word that no candidate has says no more about them than a word that a few have.
	holders := float64(max(len(x.postings[term]), 2))
	return math.Log(1 + (float64(len(x.candidates))+imagined-holders+0.5)/(holders+0.5))
}
