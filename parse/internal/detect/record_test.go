package detect

import (
	"slices"
	"strings"
	"testing"

	"adrcheck/parse/internal/english"
	"adrcheck/parse/internal/scorer"
)

// among judges the first sentence in a record that also has the others, several times over.
func among(text string, others ...string) (*Record, Sentence) {
	s := placed("decision", text)
	r := new(Record)
	r.Add(s)
	for _, other := range slices.Repeat(others, 4) {
		r.Add(placed("decision", other))
	}
	return r, s
}

var (
	rules = []string{"Every handler is authenticated.", "No module imports `db`.", "All tests must use the fake clock."}
	talk  = []string{"No extra work is needed.", "There are no other options.", "Each option has a cost for users."}
)

func TestARecordsToneDecidesADoubtfulSentence(t *testing.T) {
	const doubtful = "Each entry in the list has a short label."
	strict, s := among(doubtful, rules...)
	loose, _ := among(doubtful, talk...)
	if strict.Judge(0).Kind != Universal || loose.Judge(0).Kind == Universal {
		t.Errorf("among rules it is %+v, and among talk %+v", strict.Judge(0), loose.Judge(0))
	}
	if e := strict.Explain(s); e.Judgement != strict.Judge(0) || !slices.Contains(e.Reasons, "its record states many rules") {
		t.Errorf("explained as %+v", e)
	}
}

func TestToneOverrulesNeitherAPlainFormNorAVeto(t *testing.T) {
	if r, _ := among("Every widget is bounded.", talk...); r.Judge(0).Confidence != High {
		t.Errorf("a plain form is %+v", r.Judge(0))
	}
	if r, _ := among("Not every spawn is bounded.", rules...); r.Judge(0).Kind != "" {
		t.Errorf("a denial is %+v", r.Judge(0))
	}
}

func TestTheGateLetsEveryCueThrough(t *testing.T) {
	texts := []string{"It does not", "It is not allowed", "It doesn’t", "(ALL)", "x,only"}
	for _, group := range cueWords {
		texts = append(texts, slices.DeleteFunc(slices.Clone(group.words), func(w string) bool { return w == "not" })...)
	}
	var parsed english.Sentence
	for _, text := range texts {
		if parsed.Parse(text); !survey(text).cued() || len(findCues(nil, &parsed)) == 0 {
			t.Errorf("%q has no cue", text)
		}
	}
	for _, text := range []string{"", "It is not small", "a read-only install", "notably_all nothings", strings.Repeat("é", 9)} {
		if survey(text).cued() {
			t.Errorf("%q passes the gate", text)
		}
	}
	if signGate.states > len(signGate.next) {
		t.Errorf("the gate needs %d states", signGate.states)
	}
}

func TestALongSentenceNeedsAStrongOrAnEarlyCue(t *testing.T) {
	reason := ", because" + strings.Repeat(" the domain stays apart from the vendor and", 5) + " its releases."
	for text, weighed := range map[string]bool{
		"No module imports the driver" + reason:                                 true,
		"The launcher of the test suite sets a timeout on every spawn" + reason: true,
		"The launcher of the test suite sets a timeout on each spawn" + reason:  false,
		"The launcher of the test suite sets a timeout on each spawn.":          true,
	} {
		if e := Explain(placed("decision", text)); (e.Reasons[0] != string(faint)) != weighed {
			t.Errorf("%q is explained as %+v", text, e)
		}
	}
}

// A template or a word class that changed since the last training run has features of no weight.
func TestTheShippedWeightsKnowTodaysFeatures(t *testing.T) {
	seen := Observe(placed("decision item", "Every handler must validate the request."))
	features := slices.Concat(seen.Shared, seen.Cues[0])
	unknown := 0
	for _, f := range features {
		unknown += flag(shippedModel().Sum(f) == scorer.Score{})
	}
	if unknown*10 > len(features) {
		t.Errorf("%d of %d features have no weight: retrain as docs/claims.md says", unknown, len(features))
	}
}
