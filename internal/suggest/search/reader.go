package search

import (
	"slices"
	"sync"
)

// termReader finds the vocabulary's terms in candidates. It stems each distinct word once.
type termReader struct {
	terms   vocabulary
	records recordNames
	seen    sync.Map
	// openings marks how the terms begin. Most words have no part that begins so, and need no stemming.
	openings [1 << 15]bool
}

func newTermReader(terms vocabulary, records []Record) *termReader {
	r := &termReader{terms: terms, records: newRecordNames(records)}
	for text := range terms {
		r.openings[opening(text)] = true
		// The third letter of a short term may be stemming's, as in tri for try, or belong to the next part.
		for third := 0; len(text) <= 3 && third < 32; third++ {
			r.openings[opening(text)&^31|third] = true
		}
	}
	return r
}

// opening numbers the first three letters of a word, in either case.
func opening(word string) (n int) {
	for i := range 3 {
		if n <<= 5; i < len(word) {
			n |= int(word[i] & 31)
		}
	}
	return n
}

func (r *termReader) mayHoldTerm(word string) bool {
	for i := range len(word) {
		startsPart := i == 0 || word[i-1] == '_' || 'A' <= word[i] && word[i] <= 'Z'
		if startsPart && r.openings[opening(word[i:])] {
			return true
		}
	}
	return false
}

func (r *termReader) idsOf(word string) []int32 {
	if !r.mayHoldTerm(word) {
		return nil
	}
	if ids, ok := r.seen.Load(word); ok {
		return ids.([]int32)
	}
	var ids []int32
	texts, split := termsOf(word), parts(word)
	// A record may write as one word what a long name has as two: inheritdoc in HasInheritDoc.
	for i := 1; len(split) > 2 && i < len(split); i++ {
		texts = append(texts, split[i-1]+split[i])
	}
	for _, text := range texts {
		if id, wanted := r.terms[text]; wanted {
			ids = append(ids, id)
		}
	}
	r.seen.Store(word, ids)
	return ids
}

// read fills in what a candidate's text holds.
func (r *termReader) read(c *candidate) {
	for _, word := range words(c.name()) {
		for _, id := range r.idsOf(word) {
			c.inName, c.hits = append(c.inName, id), append(c.hits, hit{offset: int32(c.start), term: id})
		}
	}
	cites := slices.Clone(r.records[stem(c.path)])
	for offset, word := range words(c.text[c.start:]) {
		c.words++
		if isDigit(word[0]) {
			cites = append(cites, r.records.citedAt(c.text, c.start+offset, word)...)
		}
		for _, id := range r.idsOf(word) {
			c.hits = append(c.hits, hit{offset: int32(c.start + offset), term: id})
		}
	}
	c.cites = slices.Compact(slices.Sorted(slices.Values(cites)))
}
