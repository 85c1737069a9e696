package detect

import (
	"cmp"
	"fmt"
	"slices"

	"adrcheck/parse/internal/english"
	"adrcheck/parse/internal/scorer"
)

// An explanation names at most maxWords words, and nothing that moves the score by less than noticeable.
const (
	maxWords   = 4
	noticeable = scorer.Unit / 4
)

func (neural) Explain(sentences []Sentence, i int) Explanation {
	var r reading
	r.read(&sentences[i])
	e := Explanation{Judgement: r.judge()}
	if r.veto != asserted {
		if e.Reasons = []string{string(r.veto)}; r.vetoed != english.None {
			e.Words = []string{r.parsed.Span(r.vetoed, r.vetoed)}
		}
		return e
	}
	form, c := r.plainForm(e.Kind == Universal)
	if form != notPlain && e.Confidence == High {
		e.Words, e.Reasons = r.wordsOfForm(c), []string{fmt.Sprintf("it has the plain form %q", form)}
		return e
	}
	r.encode()
	// A part weighs what the score loses when the part is left out.
	tokens, whole := r.input.tokens, model().Score(r.input.tokens)
	weight := func(from, to int) int32 {
		without := model().Score(slices.Delete(slices.Clone(tokens), from, to))
		if e.Kind == Behaviour {
			return whole.Behaviour - without.Behaviour
		}
		return whole.Universal - without.Universal
	}
	e.Words, e.Reasons = r.weightiestWords(weight), []string{r.summary(e.Judgement, whole)}
	for _, part := range []struct {
		name     string
		from, to int
	}{{"heading", 1, r.input.leadIn}, {"lead-in", r.input.leadIn, r.input.sentence}} {
		switch w := weight(part.from, part.to); {
		case w >= noticeable && e.Kind != "":
			e.Reasons = append(e.Reasons, "its "+part.name+" speaks for it")
		case w <= -noticeable:
			e.Reasons = append(e.Reasons, "its "+part.name+" speaks against it")
		}
	}
	return e
}

// summary puts the model's judgement into words.
func (r *reading) summary(j Judgement, score scorer.Score) string {
	switch {
	case j.Kind == Behaviour:
		return "it promises what one mechanism does, not what a whole set of code does"
	case j.Confidence == High:
		return "it reads as a rule for a whole set of code"
	case j.Kind == Universal && score.Universal < model().Likely:
		return "it says one thing of each member of a set"
	case j.Kind == Universal:
		return "it may be a rule for a whole set of code"
	case len(r.cues) == 0:
		return "it does not read as a rule, and has no word such as every, all, no, only, never or must"
	}
	return "it does not read as a rule for a whole set of code"
}

// weightiestWords returns the words that do most to make the sentence a claim, with neighbours joined.
func (r *reading) weightiestWords(weight func(from, to int) int32) []string {
	first := r.input.sentence
	weights := make([]int32, len(r.input.tokens)-first)
	var chosen []int
	for i := range weights {
		if weights[i] = weight(first+i, first+i+1); weights[i] >= noticeable && !r.parsed.At(i).Sign() {
			chosen = append(chosen, i)
		}
	}
	slices.SortStableFunc(chosen, func(a, b int) int { return cmp.Compare(weights[b], weights[a]) })
	chosen = chosen[:min(len(chosen), maxWords)]
	slices.Sort(chosen)
	var phrases []string
	for start, end := 0, 1; start < len(chosen); end++ {
		if end == len(chosen) || chosen[end] > chosen[end-1]+1 {
			phrases, start = append(phrases, r.parsed.Span(chosen[start], chosen[end-1])), end
		}
	}
	return phrases
}

// wordsOfForm returns the cue with the phrase that it opens, and its clause's verb.
func (r *reading) wordsOfForm(c cue) []string {
	s := &r.parsed
	clause, last := s.ClauseOf(c.at), c.at
	if head := setOf(s, c); head > c.at && (clause.Finite == english.None || head < clause.Finite || c.at > clause.Verb) {
		last = head
	}
	switch {
	case clause.Finite == english.None:
		return []string{s.Span(c.at, last)}
	case last < clause.Finite-1 || last < clause.Finite && last > c.at:
		return []string{s.Span(c.at, last), s.Span(clause.Finite, clause.Verb)}
	case c.at > clause.Verb:
		return []string{s.Span(clause.Finite, clause.Verb), s.Span(c.at, last)}
	}
	return []string{s.Span(min(c.at, clause.Finite), max(last, clause.Verb))}
}
