package search

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// ties holds what a record and the candidates say of each other, by candidate, each from 0 to 1.
type ties struct {
	named, enforces, cites map[int]float64
}

func newTies(x *index, names candidateNames, records []Record) []ties {
	citers := map[string][]int{}
	for i, c := range x.candidates {
		for _, record := range c.cites {
			citers[record] = append(citers[record], i)
		}
	}
	all := make([]ties, len(records))
	for i, record := range records {
		all[i] = ties{named: names.in(record.Text), cites: map[int]float64{}}
		all[i].enforces = names.in(strings.Join(record.AboutChecking, " "))
		for c := range all[i].enforces {
			// Of several, each is less likely to be this sentence's.
			all[i].enforces[c] /= float64(len(all[i].enforces))
		}
		for _, c := range citers[record.Path] {
			// A file that cites many records is about none of them in particular.
			all[i].cites[c] = min(1, math.Sqrt(2/float64(len(x.candidates[c].cites))))
		}
	}
	return all
}

// fit is the evidence that a candidate checks a sentence. Each part runs from 0 to 1.
type fit struct {
	*candidate
	// inFile, inPassage and inTitle are the shares of the sentence's terms in all of it, in its best passage
	// and in its name.
	inFile, inPassage, inTitle float64
	// verbatim is the share of the sentence's literals that it holds as they are written.
	verbatim float64
	// namedNear, named and cited say that the paragraph names it, that the record does, and that it cites the record.
	namedNear, named, cited float64
	// enforcing says that the record calls it a check of its rules, which holds even if they share no word.
	enforcing float64
	// passage is where the best passage starts.
	passage int
}

func (f fit) score() float64 { return f.evidence() * f.prior() }

func (f fit) evidence() float64 {
	words := 0.6*f.inFile + 0.4*f.inPassage + 0.3*f.inTitle + 0.15*f.verbatim
	// Ties say that it checks something in this record, and the words whether that is this sentence.
	tie := 0.25*f.namedNear + 0.3*max(f.named, f.cited) + 0.05*min(f.named, f.cited)
	return words + max(tie*min(1, 0.5+2*words), 0.55*f.enforcing)
}

const maxPrior = 1.35

// prior prefers what can see a new counterexample to what tries examples of its own.
func (c *candidate) prior() float64 {
	switch {
	case (c.sort == Script || c.sort == Task) && !namedAsCheck(c.name()), c.sort == Pipeline:
		return 0.9
	case c.architectural:
		return maxPrior
	case c.readsTree():
		return 1.25
	}
	return 1
}

// ranking scores the candidates for one sentence.
type ranking struct {
	*index
	ties
	near     map[int]float64
	terms    []term
	literals []string
	// slot maps a term's id to its place in terms, whose weights include their rarity and sum to 1.
	slot map[int32]int
}

// minMass is the weight of two rare words. A sentence with less is too vague to be matched in full.
const minMass = 10

func newRanking(x *index, terms []term, t ties, near map[int]float64) *ranking {
	r := &ranking{index: x, ties: t, near: near, terms: slices.Clone(terms), slot: map[int32]int{}}
	mass := 0.0
	for i, t := range terms {
		r.slot[t.id] = i
		r.terms[i].weight *= x.rarity(t.id)
		mass += r.terms[i].weight
	}
	for i := range r.terms {
		r.terms[i].weight /= max(mass, minMass)
	}
	return r
}

// byWords returns the shortlist, by BM25 over whole candidates and by their ties.
func (r *ranking) byWords() []fit {
	const saturation, lengthEffect = 1.2, 0.75
	shares := make([]float64, len(r.candidates))
	for _, t := range r.terms {
		for _, p := range r.postings[t.id] {
			length := 1 - lengthEffect + lengthEffect*float64(r.candidates[p.candidate].words)/r.meanWords
			shares[p.candidate] += t.weight * float64(p.count) / (float64(p.count) + saturation*length)
		}
	}
	type entry struct {
		fit
		score float64
	}
	var top []entry
	for i, share := range shares {
		if share == 0 && r.named[i] == 0 {
			continue
		}
		f := fit{candidate: r.candidates[i], inFile: share, inPassage: share}
		f.namedNear, f.named, f.cited = r.near[i], r.named[i], r.cites[i]
		f.enforcing = r.enforces[i]
		if len(top) == shortlist && f.evidence()*maxPrior <= top[shortlist-1].score {
			continue
		}
		if score := f.score(); len(top) < shortlist || score > top[shortlist-1].score {
			top = append(top, entry{f, score})
			slices.SortStableFunc(top, func(a, b entry) int { return cmp.Compare(b.score, a.score) })
			top = top[:min(len(top), shortlist)]
		}
	}
	fits := make([]fit, len(top))
	for i, e := range top {
		fits[i] = e.fit
	}
	return fits
}

// passageSize is about one test or one rule, in bytes.
const passageSize = 700

// readClosely finds the passage of a candidate that holds most of the sentence.
func (r *ranking) readClosely(f *fit) {
	f.inPassage = 0
	for i, t := range r.terms {
		if slices.Contains(f.inName, t.id) {
			f.inTitle += r.terms[i].weight
		}
	}
	for _, literal := range r.literals {
		if strings.Contains(f.text, literal) {
			f.verbatim += 1 / float64(len(r.literals))
		}
	}
	hits := r.hitsIn(f.candidate)
	counts := make([]int, len(r.terms))
	share, first := 0.0, 0
	for _, h := range hits {
		if counts[h.term]++; counts[h.term] == 1 {
			share += r.terms[h.term].weight
		}
		for ; h.offset-hits[first].offset > passageSize; first++ {
			left := hits[first].term
			if counts[left]--; counts[left] == 0 {
				share -= r.terms[left].weight
			}
		}
		const roundoff = 1e-9
		if share > f.inPassage+roundoff {
			f.inPassage, f.passage = share, int(hits[first].offset)
		}
	}
}

// hitsIn returns a candidate's hits of this sentence's terms, each with the term's place in r.terms.
func (r *ranking) hitsIn(c *candidate) []hit {
	var hits []hit
	for _, h := range c.hits {
		if slot, wanted := r.slot[h.term]; wanted {
			hits = append(hits, hit{offset: h.offset, term: int32(slot)})
		}
	}
	return hits
}
