package parse

import (
	"fmt"
	"slices"
)

// Explanation says why a sentence is or is not a claim.
type Explanation struct {
	Text         string
	Line, Column int
	// Kind and Confidence are empty for a sentence that is no claim.
	Kind, Confidence string
	Scoped           bool
	// Words are those that make it a claim, or that nearly did.
	Words []string
	// Reasons are short phrases, weightiest first.
	Reasons []string
}

var vetoReasons = [...]string{
	untickedBox:  "its box is not ticked, so it is only a proposal",
	amendedQuote: "it repeats the words that this record amends in another",
	pinSentence:  `a "Pinned by" sentence speaks of the claim before it`,
}

// Explain explains each sentence that touches a line of a record. Its errors are those of Parse.
func Explain(path string, data []byte, line int) ([]Explanation, error) {
	r, err := read(path, data, nil)
	if err != nil {
		return nil, err
	}
	var found []Explanation
	for i := range r.doc.Sentences {
		if s := &r.doc.Sentences[i]; r.doc.Source.Line(s.Start) <= line && line <= r.doc.Source.Line(s.End-1) {
			found = append(found, r.explain(i))
		}
	}
	return found, nil
}

func (r *reading) explain(sentence int) Explanation {
	n, passage := &r.notes[sentence], r.passage(sentence)
	judged := r.classifier.Explain(r.doc.Sentences, sentence)
	e := Explanation{Text: passage.Text, Line: passage.Line, Column: passage.Column, Scoped: n.scoped,
		Words: judged.Words}
	if n.kind != "" {
		e.Kind, e.Confidence = n.kind, n.confidence
	}
	switch {
	case n.byPin:
		e.Reasons = []string{"an explicit pin makes any sentence a claim"}
	case n.veto != noVeto:
		e.Reasons = []string{vetoReasons[n.veto]}
	default:
		e.Reasons = slices.Clone(judged.Reasons)
	}
	for _, pin := range n.pins {
		if c := &r.record.Citations[pin.Citation]; pin.Explicit {
			e.Reasons = append(e.Reasons, fmt.Sprintf("it has an explicit pin to `%s` on line %d", c.Text, c.Line))
		} else if c.Sure {
			e.Reasons = append(e.Reasons, fmt.Sprintf("line %d cites `%s` for it", c.Line, c.Text))
		}
	}
	if n.waiver != "" {
		e.Reasons = append(e.Reasons, "it is waived: "+n.waiver)
	}
	return e
}
