package detect

import (
	_ "embed"
	"slices"
	"sync"

	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/scorer"
)

// The kinds of claim and the levels of confidence.
const (
	Universal = "universal"
	Behaviour = "behaviour"
	High      = "high"
	Likely    = "likely"
)

// weights is written by ../train.
//
//go:embed weights.bin
var weights string

var model = sync.OnceValue(func() *scorer.Model {
	m, err := scorer.Decode(weights)
	if err != nil {
		panic(err) // the build is broken, whatever the input
	}
	return m
})

// Ruling is what the grammar says of a sentence, whatever the model's score. Training chooses the
// thresholds with it in view.
type Ruling struct {
	// Vetoed is true for a sentence that its record does not assert.
	Vetoed bool `json:"vetoed"`
	// Cued is true if it asserts a word such as "every". A behaviour claim needs one.
	Cued bool `json:"cued"`
	// Doubtful keeps the score from making it high.
	Doubtful bool `json:"doubtful"`
	// Plain makes it high and Bare at least likely.
	Plain bool `json:"plain"`
	Bare  bool `json:"bare"`
	// NearlyPlain makes it high if the model makes it likely.
	NearlyPlain bool `json:"nearly_plain"`
}

func (r *reading) ruling() Ruling {
	if r.veto != asserted {
		return Ruling{Vetoed: true}
	}
	if cued, doubtful := len(r.cues) > 0, r.isAmongTroubles(); doubtful || !cued {
		return Ruling{Cued: cued, Doubtful: doubtful}
	}
	form, _ := r.plainForm(false)
	nearForm, _ := r.plainForm(true)
	return Ruling{
		Cued: true, Doubtful: !slices.ContainsFunc(r.cues, r.namesOpenSet),
		Plain: form != notPlain, NearlyPlain: nearForm != notPlain, Bare: r.Block != prose.Cell && r.isBare(r.cues[0]),
	}
}

// plainForm returns the form that makes the sentence a claim, if any does, with its cue.
func (r *reading) plainForm(likely bool) (plainForm, cue) {
	for _, c := range r.cues {
		if form := plainFormOf(&r.parsed, c); r.decidedBy(form, c, likely) {
			return form, c
		}
		if r.isBareRule(c) {
			return everyDoes, c
		}
	}
	return notPlain, cue{}
}

// neural is the Classifier of the shipped model.
type neural struct{}

func (neural) Classify(sentences []Sentence) []Judgement {
	var r reading
	judgements := make([]Judgement, len(sentences))
	for i := range sentences {
		r.read(&sentences[i])
		judgements[i] = r.judge()
	}
	return judgements
}

// judge must agree with levels in ../train/thresholds.py.
func (r *reading) judge() Judgement {
	j := Judgement{Scoped: isScoped(&r.parsed)}
	if r.veto != asserted {
		return j
	}
	m, ruling := model(), r.ruling()
	if ruling.Plain {
		j.Kind, j.Confidence = Universal, High
		return j
	}
	r.encode()
	score := m.Score(r.input.tokens)
	switch likely, sure := score.Universal >= m.Likely, score.Universal >= m.High; {
	case ruling.NearlyPlain && likely, sure && !ruling.Doubtful:
		j.Kind, j.Confidence = Universal, High
	case ruling.Bare, likely:
		j.Kind, j.Confidence = Universal, Likely
	case ruling.Cued && score.Behaviour >= m.Behaviour:
		j.Kind, j.Confidence = Behaviour, Likely
	}
	return j
}
