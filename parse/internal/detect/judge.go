package detect

import (
	_ "embed"
	"math"
	"sync"

	"adrcheck/parse/internal/scorer"
)

// The kinds of claim and the levels of confidence.
const (
	Universal = "universal"
	Behaviour = "behaviour"
	High      = "high"
	Likely    = "likely"
)

// The least scores of each judgement, chosen by cross-validation. See docs/claims.md.
const (
	highScore      = 1400
	likelyScore    = -1000
	behaviourScore = -600
)

// weights is written by ../train.
//
//go:embed weights.bin
var weights []byte

var shippedModel = sync.OnceValue(func() *scorer.Model {
	m, err := scorer.Decode(weights)
	if err != nil {
		panic(err) // the build is broken, whatever the input
	}
	return m
})

// Judge says whether the sentence is a claim. It is safe for concurrent use.
func Judge(s Sentence) Judgement { return JudgeBy(shippedModel(), s) }

// JudgeBy is Judge with other weights, for cross-validation.
func JudgeBy(m *scorer.Model, s Sentence) Judgement {
	r := readings.Get().(*reading)
	defer readings.Put(r)
	if !r.read(s) {
		return Judgement{Scoped: r.scoped}
	}
	return r.judge(r.weigh(m))
}

// verdict is what the rules and the scorer make of a sentence's cues.
type verdict struct {
	score scorer.Score
	// cue is the one in a plain form, or else the one that is most like a universal claim.
	cue  cue
	form plainForm
}

func (r *reading) weigh(m *scorer.Model) verdict {
	shared := m.Sum(r.sharedFeatures().features...)
	v := verdict{score: scorer.Score{Universal: math.MinInt32, Behaviour: math.MinInt32}}
	for _, c := range r.cues {
		score := shared.Plus(m.Sum(r.cueFeatures(c).features...))
		switch {
		case v.form != notPlain:
		case r.facts[plain] != 0 && r.isBrief():
			v.cue, v.form = c, plainFormOf(&r.parsed, c)
		case score.Universal > v.score.Universal:
			v.cue = c
		}
		v.score = scorer.Score{Universal: max(v.score.Universal, score.Universal), Behaviour: max(v.score.Behaviour, score.Behaviour)}
	}
	return v
}

func (r *reading) judge(v verdict) Judgement {
	j := Judgement{Scoped: r.scoped}
	switch {
	case v.form != notPlain, v.score.Universal >= highScore && !r.Quoted:
		j.Kind, j.Confidence = Universal, High
	case v.score.Universal >= likelyScore, r.Criterion && r.opensWithQuantifier():
		j.Kind, j.Confidence = Universal, Likely
	case v.score.Behaviour >= behaviourScore:
		j.Kind, j.Confidence = Behaviour, Likely
	}
	return j
}

// opensWithQuantifier reports whether the sentence is "Each X ..." or the like, in the present.
func (r *reading) opensWithQuantifier() bool {
	c, main := r.cues[0], mainClause(&r.parsed)
	return c.family == total && c.at == main.Start && main.Subject > c.at && isOpenSet(&r.parsed, c.at, main.Subject) &&
		(parts.Has(r.parsed.At(main.Subject).Class) || guardable.Has(r.parsed.At(main.Subject).Class) || protections.Has(r.parsed.At(main.Verb).Class))
}
