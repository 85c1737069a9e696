package report

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"

	"adrcheck/model"
)

const (
	// minGutter is the width of the column of line numbers.
	minGutter = 5
	// maxRestated bounds the restatements that are spelled out under one finding.
	maxRestated = 5
	// quoteLength is how much of a claim is quoted where it is not the subject.
	quoteLength = 80
)

// textReport prints findings for people.
type textReport struct {
	*view
	terminal
	// explained holds the checks whose output has been printed.
	explained map[string]bool
	source    layout
}

func newTextReport(out *bufio.Writer, v *view) *textReport {
	return &textReport{view: v, terminal: terminal{out, v.Color}, explained: map[string]bool{}}
}

func writeText(out *bufio.Writer, v *view) error {
	t := newTextReport(out, v)
	shown, hidden := v.textEntries()
	for _, e := range shown {
		t.finding(e)
		t.line()
	}
	t.notShown(hidden)
	t.summary()
	return nil
}

func (v *view) textEntries() (shown, hidden []entry) {
	if v.All {
		return v.singleEntries(), nil
	}
	return v.choose(v.foldedEntries())
}

func (t *textReport) finding(e entry) {
	color := severityStyles[e.Severity]
	t.line(piece{bold, place(e.Path, e.Line, e.Column) + ": "}, piece{color, string(e.Severity) + ": "},
		piece{normal, e.Message + " "}, piece{faint, "[" + e.Rule + "]"})

	number := strconv.Itoa(e.Line)
	gutter := strings.Repeat(" ", max(minGutter, len(number)))
	if source := t.source.excerptOf(e.Finding); source.text != "" {
		t.line(piece{faint, gutter[len(number):] + number + " │ "}, piece{normal, source.text})
		if source.carets != "" {
			t.line(piece{faint, gutter + " │ "}, piece{color, source.carets})
		}
	}
	for _, hint := range e.Hints {
		t.note(gutter, hint)
	}
	if s := e.Suggestion; s != nil {
		t.note(gutter, joinNonEmpty("\n", "suggested: "+s.Text, s.Command))
	}
	for i, f := range e.restated {
		if i == maxRestated {
			t.note(gutter, "and in "+plural(len(e.restated)-i, "more place"))
			break
		}
		t.note(gutter, fmt.Sprintf(`restated on line %d: "%s"`, f.Line, clip(t.claimByID[f.Claim].Text, quoteLength)))
	}
	if check := t.checkByID[e.Check]; check != nil {
		t.explain(gutter, check)
	}
}

func (t *textReport) note(gutter, text string) {
	mark := " = "
	for _, line := range lines(text) {
		t.line(piece{faint, gutter + mark}, piece{normal, line})
		mark = "   "
	}
}

// explain prints what a failed check's program said and how to run it again, once for each check.
func (t *textReport) explain(gutter string, c *model.Check) {
	if t.explained[c.ID] || !troubled(c) {
		return
	}
	t.explained[c.ID] = true
	if output := lines(c.Output); len(output) > 0 {
		t.note(gutter, "output of "+c.ID+":")
		for _, line := range output {
			t.line(piece{faint, gutter + "   │ "}, piece{normal, line})
		}
	}
	if c.Reproduce != "" {
		t.note(gutter, "to reproduce: "+c.Reproduce)
	}
}

func troubled(c *model.Check) bool { return c.Outcome == model.Fail || c.Outcome == model.NoAnswer }

// lines splits text, without the blank lines around it and with its tabs as spaces.
func lines(text string) []string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	text = strings.TrimLeft(strings.TrimRight(text, " \t\r\n"), "\n")
	if text == "" {
		return nil
	}
	return strings.Split(strings.ReplaceAll(text, "\t", strings.Repeat(" ", tabWidth)), "\n")
}
