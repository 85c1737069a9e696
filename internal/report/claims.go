package report

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"adrcheck/model"
)

// record is a document with its claims.
type record struct {
	model.Document
	claims []*model.Claim
}

// records returns the documents that hold claims, in the order of the claims.
func (v *view) records() []record {
	documents := make(map[string]model.Document, len(v.Documents))
	for _, d := range v.Documents {
		documents[d.Path] = d
	}
	index := map[string]int{}
	var records []record
	for i := range v.Claims {
		c := &v.Claims[i]
		if _, seen := index[c.Path]; !seen {
			index[c.Path] = len(records)
			d := documents[c.Path]
			d.Path = c.Path
			records = append(records, record{Document: d})
		}
		r := &records[index[c.Path]]
		r.claims = append(r.claims, c)
	}
	return records
}

// pinState says in a word what stands behind a pin, and then in detail.
func (v *view) pinState(p model.Pin) (state, detail string) {
	if check := v.checkByID[p.Check]; check != nil {
		return string(check.Outcome), scopeOf(check)
	}
	switch {
	case p.Exists && p.Kind == model.RefTask && len(p.Resolved) == 0:
		return "unknown", "adrcheck does not read where it is defined"
	case p.Exists && slices.Equal(p.Resolved, []string{p.Ref}):
		return "exists", ""
	case p.Exists:
		return "exists", someOf(p.Resolved, maxNamedUnrun)
	case p.Nearest != "":
		return "missing", "the nearest name is " + p.Nearest
	default:
		return "missing", ""
	}
}

// traits describes a claim: "universal, likely, scoped".
func traits(c *model.Claim) string {
	words := []string{c.Kind}
	if c.Kind == "universal" && c.Confidence == "likely" {
		words = append(words, c.Confidence)
	}
	if c.Scoped {
		words = append(words, "scoped")
	}
	return joinNonEmpty(", ", words...)
}

func writeClaims(out *bufio.Writer, v *view) error {
	t := newTextReport(out, v)
	for _, r := range v.records() {
		t.line(piece{bold, r.Path}, piece{normal, "  " + joinNonEmpty(": ", r.Status, r.Title)})
		for _, c := range r.claims {
			t.claim(c)
		}
		t.line()
	}
	t.say(v.claimTotals())
	return nil
}

func (t *textReport) claim(c *model.Claim) {
	position := fmt.Sprintf("%*d  ", minGutter, c.Line)
	verdict := pad(string(c.Verdict), len(model.Overstated))
	t.line(piece{faint, position}, piece{verdictStyles[c.Verdict], verdict},
		piece{normal, "  " + c.Text + " "}, piece{faint, "[" + traits(c) + "]"})

	gutter := strings.Repeat(" ", len(position)+len(verdict)+1)
	for _, note := range t.claimNotes(c) {
		t.note(gutter, note)
	}
}

func (v *view) claimNotes(c *model.Claim) (notes []string) {
	for _, p := range c.Pins {
		state, detail := v.pinState(p)
		notes = append(notes, fmt.Sprintf("%s (%s pin): %s", p.Ref, p.Strength, joinNonEmpty(", ", state, detail)))
	}
	if c.Waiver != "" {
		notes = append(notes, "waived: "+c.Waiver)
	}
	if first := v.claimByID[c.Restates]; first != nil {
		notes = append(notes, fmt.Sprintf("restates line %d", first.Line))
	}
	return notes
}

// DescribeClaim returns the verdict of one of r's claims, and then a line for each pin with the scope of its check.
func DescribeClaim(r *model.Report, c *model.Claim) []string {
	return append([]string{fmt.Sprintf("%s [%s]", c.Verdict, traits(c))}, newView(r, Options{}).claimNotes(c)...)
}
