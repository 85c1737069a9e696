package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"adrcheck/model"
)

// WriteProofs prints what `adrcheck prove` found: the findings, and each check with its proof.
func WriteProofs(w io.Writer, r *model.Report, o Options) error {
	return render(w, writeProofs, r, o)
}

func writeProofs(out *bufio.Writer, v *view) error {
	t := newTextReport(out, v)
	for _, e := range v.singleEntries() {
		t.finding(e)
		t.line()
	}
	outcomes := []string{"proved", "toothless", "inconclusive", "unproved"}
	styles := map[string]style{"proved": green, "toothless": red, "inconclusive": red, "unproved": yellow}
	counts := map[string]int{}
	for _, check := range v.Checks {
		counts[check.Proof.Outcome]++
		t.line(piece{styles[check.Proof.Outcome], pad(check.Proof.Outcome, len("inconclusive "))},
			piece{bold, check.ID}, piece{normal, ": " + check.Proof.Detail})
	}
	var totals []string
	for _, outcome := range outcomes {
		if counts[outcome] > 0 {
			totals = append(totals, fmt.Sprintf("%d %s", counts[outcome], outcome))
		}
	}
	t.line()
	t.say(plural(len(v.Checks), "check") + ": " + strings.Join(totals, ", "))
	return nil
}
