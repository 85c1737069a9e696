package detect

import (
	"cmp"
	"fmt"
	"slices"

	"adrcheck/parse/internal/english"
	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/scorer"
)

// The most reasons that are given, and the least weight that makes one worth giving.
const (
	maxReasons  = 4
	reasonScore = scorer.Unit / 8
)

// Explain judges a sentence as Judge does, and gives the grounds.
func Explain(s Sentence) Explanation {
	var r Record
	r.Add(s)
	return r.Explain(s)
}

// Explain gives the judgement of a sentence that was added, with its grounds.
func (r *Record) Explain(s Sentence) Explanation {
	var read reading
	if !read.read(s) {
		e := Explanation{Judgement: Judgement{Scoped: read.scoped}, Reasons: []string{string(read.veto)}}
		if read.vetoed != english.None {
			e.Words = []string{read.parsed.Span(read.vetoed, read.vetoed)}
		}
		return e
	}
	v := read.weigh(r.model())
	e := Explanation{Judgement: r.judge(v), Words: read.tellingWords(read.best)}
	switch {
	case v.plain:
		e.Reasons = []string{fmt.Sprintf("it has the plain form %q", cmp.Or(plainFormOf(&read.parsed, read.best), everyDoes))}
	case v.sweeping && e.Confidence == Likely:
		e.Reasons = []string{"it says one thing of each member of a set"}
	case e.Kind == Behaviour:
		e.Reasons = []string{"it promises what one mechanism does, not what a whole set of code does"}
	}
	e.Reasons = append(e.Reasons, read.reasons(r.model(), r.tone(v), e.Kind == Universal)...)
	if len(e.Reasons) == 0 {
		e.Reasons = []string{"nothing in it weighs much either way"}
	}
	e.Reasons = e.Reasons[:min(len(e.Reasons), maxReasons)]
	return e
}

// tellingWords returns the cue with the phrase that it opens, and its clause's verb.
func (r *reading) tellingWords(c cue) []string {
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

// reasons describes the grounds that speak for a universal claim, or against one, weightiest first.
func (r *reading) reasons(m *scorer.Model, tone int32, inFavour bool) []string {
	sign := int32(2*flag(inFavour) - 1)
	var weight [groundCount + 1]int32 // the last is the bias's
	weight[byRecord] = sign * tone
	tally := func(l *featureList) {
		for i, f := range l.features {
			weight[l.grounds[i]] += sign * m.Sum(f).Universal
		}
	}
	tally(r.sharedFeatures())
	tally(r.cueFeatures(r.best))
	var grounds []ground
	for g := range groundCount {
		if weight[g] >= reasonScore {
			grounds = append(grounds, g)
		}
	}
	slices.SortStableFunc(grounds, func(a, b ground) int { return cmp.Compare(weight[b], weight[a]) })
	var reasons []string
	for _, g := range grounds {
		reason := r.describe(g, r.best)
		switch {
		case g == byWording:
			reason = r.describeWording(m, sign)
		case g == byRecord && inFavour:
			reason = "its record states many rules"
		case g == byRecord:
			reason = "its record states few rules"
		}
		if reason != "" {
			reasons = append(reasons, reason)
		}
	}
	return reasons
}

// describe puts what is known of a cue in one respect into words, if there is anything to say.
func (r *reading) describe(g ground, c cue) string {
	s := &r.parsed
	clause, head := s.ClauseOf(c.at), setOf(s, c)
	switch g {
	case byCue:
		return fmt.Sprintf("%q %s", s.Span(c.at, c.at), placePhrases[placeOf(s, c.at)])
	case bySet:
		return r.describeWord("it speaks of", head)
	case bySubject:
		if clause.Subject != head {
			return r.describeWord("its subject is", clause.Subject)
		}
	case byVerb:
		return r.describeWord("its predicate is", clause.Verb)
	case byClause:
		return fmt.Sprintf("%q stands in %s that %s", s.Span(c.at, c.at), standingPhrases[standingOf(s, clause)], moodPhrases[clause.Mood])
	case byPlace:
		if n := len(r.Headings); n > 0 && r.Block != prose.Heading {
			return fmt.Sprintf("it stands under %q", r.Headings[n-1])
		}
	default:
	}
	return ""
}

func (r *reading) describeWord(opening string, i int) string {
	if i == english.None {
		return ""
	}
	text := fmt.Sprintf("%s %q", opening, r.parsed.Span(i, i))
	for _, p := range classPhrases {
		if sym(p.class) == r.parsed.At(i).Class {
			return text + ", " + p.phrase
		}
	}
	return text
}

// describeWording names the word that weighs most in the given direction.
func (r *reading) describeWording(m *scorer.Model, sign int32) string {
	best, most := english.None, int32(0)
	for i := range r.parsed.Tokens {
		t := &r.parsed.Tokens[i]
		if w := sign * m.Sum(sentenceWords.feature(t.Lemma), sentenceClasses.feature(t.Class)).Universal; w > most && t.Content() {
			best, most = i, w
		}
	}
	switch {
	case best == english.None:
		return ""
	case sign > 0:
		return fmt.Sprintf("words such as %q are usual in rules", r.parsed.Span(best, best))
	}
	return fmt.Sprintf("words such as %q are unusual in rules", r.parsed.Span(best, best))
}
