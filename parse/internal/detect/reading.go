package detect

import (
	"slices"
	"strings"

	"adrcheck/parse/internal/english"
	"adrcheck/parse/internal/scorer"
)

// reading is the analysis of one sentence. Its memory serves sentence after sentence.
type reading struct {
	Sentence
	parsed english.Sentence
	// leadIn and headings are kept from one sentence to the next, which mostly has the same.
	leadIn   english.Sentence
	headings [maxHeadings]english.Sentence
	// aside holds the previous sentence while its words are looked at.
	aside  english.Sentence
	scoped bool
	// cues are those that the sentence asserts. If there are none, veto says why, and vetoed is
	// the token of the first cue that it holds, if that is known.
	cues   []cue
	veto   veto
	vetoed int

	// best is the cue that decides the sentence.
	best cue

	// facts and form are those of the cue that was described last.
	facts facts
	form  plainForm
	list  featureList
}

// read analyses a sentence, and reports whether it asserts any cue.
func (r *reading) read(s Sentence) bool { return r.readSurveyed(&s, survey(s.Text)) }

func (r *reading) readSurveyed(s *Sentence, found signs) bool {
	r.Sentence, r.cues, r.vetoed = *s, r.cues[:0], english.None
	text := s.Text
	if found&pinSign != 0 {
		text = withoutPin(text)
	}
	if r.veto, r.scoped = noCue, false; found.cued() {
		if r.veto = r.placeVeto(); r.veto == asserted && found.isFaint(text) {
			r.veto = faint
		}
	}
	if r.veto == asserted || found&newSign != 0 {
		r.parsed.Parse(text)
		r.scoped = found&scopeSign != 0 && isScoped(&r.parsed)
	}
	if r.veto != asserted {
		return false
	}
	r.veto = noCue
	for _, c := range findCues(r.cues, &r.parsed) {
		switch v := cueVeto(&r.parsed, c); {
		case v == asserted:
			r.cues = append(r.cues, c)
		case r.veto == noCue:
			r.veto, r.vetoed = v, c.at
		}
	}
	return len(r.cues) > 0
}

// pinJoints are what stands between a claim and its "pinned by", longest first.
var pinJoints = [...]string{", and is ", " and is ", ", and ", " and ", ", as ", " as ", ", ", "; ", " (", " — ", "—", " – ", " - "}

// withoutPin cuts off a closing "pinned by ...", so that naming a check changes no judgement.
func withoutPin(text string) string {
	if before, _, found := strings.Cut(text, "pinned by "); found {
		for _, joint := range pinJoints {
			if claim, ok := strings.CutSuffix(before, joint); ok {
				return claim + "."
			}
		}
	}
	return text
}

// Observation is what the scorer sees of a sentence.
type Observation struct {
	// Shared holds the features of the whole sentence, and Cues those of each cue that it asserts.
	// A sentence's score is that of the shared features plus the log of the sum of its cues' odds.
	Shared []scorer.Feature
	Cues   [][]scorer.Feature
}

// Observe returns the features of a sentence, for training. One that asserts no cue has none.
func Observe(s Sentence) Observation {
	var r reading
	if !r.read(s) {
		return Observation{}
	}
	o := Observation{Shared: slices.Clone(r.sharedFeatures().features)}
	for _, c := range r.cues {
		o.Cues = append(o.Cues, slices.Clone(r.cueFeatures(c).features))
	}
	return o
}
