package detect_test

import (
	"os"
	"testing"

	"adrcheck/parse/internal/detect"
	"adrcheck/parse/internal/train/invented"
)

// The floors stand a little below what the shipped model reaches, so that a retraining may differ by
// chance. A model that no longer fits the grammar's word classes or the input's features falls below them.
func TestTheShippedModelOnUnseenSentences(t *testing.T) {
	const file = "testdata/unseen.txt"
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	examples, err := invented.Read(file, string(text))
	if err != nil {
		t.Fatal(err)
	}
	for _, level := range []struct {
		kind, confidence  string
		precision, recall float64
	}{
		{detect.Universal, detect.High, 0.93, 0.65},
		{detect.Universal, "", 0.82, 0.9},
		{detect.Behaviour, "", 0.8, 0.7},
	} {
		var flagged, wanted, right float64
		for _, e := range examples {
			j := detect.Judge(e.Sentence)
			found := j.Kind == level.kind && (level.confidence == "" || j.Confidence == level.confidence)
			switch {
			case found && e.Kind == level.kind:
				flagged, wanted, right = flagged+1, wanted+1, right+1
			case found:
				flagged++
			case e.Kind == level.kind:
				wanted++
			}
		}
		t.Logf("%s %s: %.0f right of %.0f flagged, %.0f labelled", level.confidence, level.kind, right, flagged, wanted)
		if right == 0 || right/flagged < level.precision || right/wanted < level.recall {
			t.Errorf("want a precision of %.2f and a recall of %.2f", level.precision, level.recall)
		}
	}
}
