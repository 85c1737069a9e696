package detect

import (
	_ "embed"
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

// The least score of each judgement, in scorer.Units. Like the other constants here, they were
// chosen by cross-validation: high for a precision of 0.85 even without the repository that has the
// most claims, likely for the best F1.
const (
	highScore      = 2300
	likelyScore    = -1100
	behaviourScore = -300
)

// A record that states many rules means its doubtful sentences as rules too, and one that describes
// a protocol does not. Its tone is how far its other cued sentences score above the usual.
const (
	usualScore = -2500
	// lowestScore keeps one sentence that is plainly no claim from dragging down the rest.
	lowestScore = -5000
	// faintScore stands for that of a sentence whose cues are too faint to be weighed.
	faintScore = -4000
	// toneDamping is a number of usual sentences that every record is taken to have besides its own.
	toneDamping = 4
	tonePercent = 60
	// promisePercent is the share of the behaviour score that counts towards a universal claim:
	// either kind is a promise, and most sentences are none.
	promisePercent = 18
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

// linear is the Classifier of the linear model.
type linear struct{}

func (linear) Classify(sentences []Sentence) []Judgement {
	r, judgements := recordOf(sentences), make([]Judgement, len(sentences))
	for i := range judgements {
		judgements[i] = r.Judge(i)
	}
	return judgements
}

func (linear) Explain(sentences []Sentence, i int) Explanation {
	return recordOf(sentences).Explain(sentences[i])
}

func recordOf(sentences []Sentence) *Record {
	r := &Record{verdicts: make([]verdict, 0, len(sentences))}
	for _, s := range sentences {
		r.Add(s)
	}
	return r
}

// Record judges the sentences of one record, each in the light of the others. Add them all, in
// order, and then ask. The zero value is ready to use, and separate Records can be used concurrently.
type Record struct {
	// Model replaces the shipped weights, for cross-validation.
	Model *scorer.Model

	verdicts []verdict
	read     reading
	// excess sums what the cued sentences score above the usual, and cued counts them.
	excess, cued int64
}

// Judge says whether a sentence is a claim, taken alone. It is safe for concurrent use.
func Judge(s Sentence) Judgement {
	var r Record
	return r.judge(r.count(&s))
}

// Add reads the record's next sentence.
func (r *Record) Add(s Sentence) {
	r.verdicts = append(r.verdicts, r.count(&s))
}

// Judge says whether the ith sentence that was added is a claim.
func (r *Record) Judge(i int) Judgement {
	return r.judge(r.verdicts[i])
}

func (r *Record) model() *scorer.Model {
	if r.Model == nil {
		return shippedModel()
	}
	return r.Model
}

// count weighs a sentence and adds it to the tone.
func (r *Record) count(s *Sentence) verdict {
	found := survey(s.Text)
	if !found.cued() && found&newSign == 0 {
		return verdict{}
	}
	read := &r.read
	if !read.readSurveyed(s, found) {
		if read.veto == faint {
			r.excess, r.cued = r.excess+faintScore-usualScore, r.cued+1
		}
		return verdict{scoped: read.scoped}
	}
	v := read.weigh(r.model())
	r.excess, r.cued = r.excess+v.excess(), r.cued+1
	return v
}

// tone returns what the rest of the record adds to a cued sentence's score.
func (r *Record) tone(v verdict) int32 {
	return int32((r.excess - v.excess()) * tonePercent / 100 / (r.cued - 1 + toneDamping))
}

func (r *Record) judge(v verdict) Judgement {
	j := Judgement{Scoped: v.scoped}
	if !v.cued {
		return j
	}
	score := v.score.Universal + (v.score.Behaviour-usualScore)*promisePercent/100 + r.tone(v)
	switch {
	case v.plain, score >= highScore && !v.doubtful:
		j.Kind, j.Confidence = Universal, High
	case v.sweeping, score >= 0, score >= likelyScore && v.score.Behaviour < 0: // in doubt, a fair behaviour score wins
		j.Kind, j.Confidence = Universal, Likely
	case v.score.Behaviour >= behaviourScore:
		j.Kind, j.Confidence = Behaviour, Likely
	}
	return j
}
