package detect

import (
	"adrcheck/parse/internal/english"
	"adrcheck/parse/internal/scorer"
)

// bag is a stretch of text whose words count as features wherever in it they stand.
type bag uint8

const (
	sentenceWords bag = iota
	sentenceClasses
	sentenceMoods
	clauseClasses
	headingWords
	headingClasses
	cueKinds
	setWords
	setClasses
)

// maxHeadings is how many of the innermost headings are looked at.
const maxHeadings = 2

// window is how many tokens after a cue can describe its set.
const window = 4

// Bias is the feature that every sentence has.
const Bias scorer.Feature = 1

func mix(h scorer.Feature, s symbol) scorer.Feature {
	h = (h ^ scorer.Feature(s)) * 0x9e3779b1
	return h ^ h>>15
}

func (b bag) feature(s symbol) scorer.Feature { return mix(scorer.Feature(b+1)<<16, s) }

// featureList collects features, each with its ground.
type featureList struct {
	features []scorer.Feature
	grounds  []ground
	// seen holds the last feature of a bag to have fallen on each slot, so that a repeated word counts once.
	seen [256]scorer.Feature
}

func (l *featureList) reset() {
	l.features, l.grounds = l.features[:0], l.grounds[:0]
	clear(l.seen[:])
}

func (l *featureList) add(g ground, f scorer.Feature) {
	l.features, l.grounds = append(l.features, f), append(l.grounds, g)
}

func (l *featureList) addOnce(g ground, f scorer.Feature) {
	if slot := &l.seen[uint8(f)]; *slot != f {
		*slot = f
		l.add(g, f)
	}
}

// addTemplates adds the feature of each template whose facts all apply.
func (l *featureList) addTemplates(templates *[groundCount][]template, f *facts) {
	for g := range templates {
		for _, t := range templates[g] {
			h, applies := scorer.Feature(0), true
			for _, name := range t {
				h, applies = mix(h+scorer.Feature(name+1)<<24, f[name]), applies && f[name] != 0
			}
			if applies {
				l.add(ground(g), h)
			}
		}
	}
}

func (l *featureList) addWords(g ground, b bag, s *english.Sentence) {
	for i := range s.Tokens {
		if t := &s.Tokens[i]; !t.Sign() && t.Tag != english.Determiner {
			l.addOnce(g, b.feature(t.Lemma))
		}
	}
}

// sharedFeatures lists the features of the whole sentence. It comes before cueFeatures.
func (r *reading) sharedFeatures() *featureList {
	s, l := &r.parsed, &r.list
	r.describeSentence(&r.facts)
	l.reset()
	l.add(groundCount, Bias)
	l.addTemplates(&sentenceTemplates, &r.facts)
	l.addWords(byWording, sentenceWords, s)
	for i := range s.Tokens {
		l.addOnce(byWording, sentenceClasses.feature(s.Tokens[i].Class))
	}
	for i := range s.Clauses {
		l.addOnce(byClause, sentenceMoods.feature(number(s.Clauses[i].Mood)))
	}
	for _, c := range r.cues {
		l.addOnce(byCue, cueKinds.feature(c.kind))
	}
	for up := range min(len(r.Headings), maxHeadings) {
		heading := &r.headings[up]
		if text := r.Headings[len(r.Headings)-1-up]; heading.Text != text {
			heading.Skim(text)
		}
		for i := range heading.Tokens {
			l.addOnce(byPlace, headingClasses.feature(heading.Tokens[i].Class))
		}
		if up == 0 {
			l.addWords(byPlace, headingWords, heading)
		}
	}
	return l
}

// cueFeatures lists the features of one cue, and leaves its facts in r.facts.
func (r *reading) cueFeatures(c cue) *featureList {
	s, l := &r.parsed, &r.list
	r.describeCue(&r.facts, c)
	l.reset()
	l.addTemplates(&cueTemplates, &r.facts)
	for i, head := c.at+1, setOf(s, c); i <= head && i <= c.at+window; i++ {
		l.addOnce(bySet, setWords.feature(s.At(i).Lemma))
		l.addOnce(bySet, mix(setClasses.feature(s.At(i).NounClass()), number(c.family)))
	}
	for i := s.ClauseOf(c.at).Start; i < len(s.Tokens); i++ {
		if t := &s.Tokens[i]; t.Clause == s.Tokens[c.at].Clause && (t.Content() || t.Tag == english.Adverb) {
			l.addOnce(byWording, mix(clauseClasses.feature(t.Class), number(c.family)))
		}
	}
	return l
}
