package report

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"adrcheck/model"
)

func TestHeadline(t *testing.T) {
	only := func(rule string, severity model.Severity, n int) func(*model.Report) {
		return func(r *model.Report) {
			r.Findings = nil
			flood(r, rule, severity, n, 1)
		}
	}
	for want, change := range map[string]func(*model.Report){
		"this change removes the test behind 2 claims":   func(*model.Report) {},
		"this change removes the test behind 1 claim":    func(r *model.Report) { r.Claims[4].Verdict = model.Retired },
		"this change removes the check behind 2 claims":  func(r *model.Report) { r.Claims[3].Pins[0].Kind = model.RefCheck },
		"this change removes 1 test that 1 record cites": func(r *model.Report) { r.Claims = nil },
		"this change leaves 1 claim refuted": func(r *model.Report) {
			r.Findings = []model.Finding{r.Findings[1], r.Findings[1]}
		},
		"this change adds 2 entries to the baseline": only("baseline-growth", model.Error, 2),
		"this change has 3 new violations":           only("check-violation", model.Error, 3),
		"this change weakens the gate in 1 place":    only("weakened-check", model.Warning, 1),
		"this change rewords 1 pinned claim":         only("reworded-claim", model.Notice, 1),
		"2 errors":                                   only("team-rule", model.Error, 2),
		"all clear":                                  only("unused-check", model.Notice, 1),
		"5 errors":                                   func(r *model.Report) { r.Base = nil },
	} {
		r := sample()
		change(r)
		if got, _, _ := strings.Cut(rendered(t, "markdown", r, Options{}), "\n"); got != "### adrcheck: "+want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSizeLimitKeepsTheTotals(t *testing.T) {
	r := flood(sample(), "unpinned-claim", model.Error, 1500, 40)
	for i := range 400 {
		r.Checks = append(r.Checks, model.Check{ID: fmt.Sprint("check-", i), Outcome: model.Pass, Scope: "1 test"})
	}
	for _, limit := range []int{450, 1000, 3000, 8000, 20011, 60000} {
		got := rendered(t, "markdown", r, Options{BlobURL: blobURL, MaxBytes: limit})
		if len(got) > limit || strings.Count(got, "<details>") != strings.Count(got, "</details>") {
			t.Errorf("limit %d: %d bytes:\n%s", limit, len(got), got)
		}
		wantAll(t, got, "removes the test behind 2 claims", "1505 errors (1502 `unpinned-claim`", "To reproduce")
		if limit >= 8000 {
			listed := strings.Count(got, "- **error**") + strings.Count(got, "restated at")
			wantAll(t, got, fmt.Sprintf("_%d more findings did not fit", len(r.Findings)-listed), "more checks did not fit", "`refuted-claim`)")
		}
	}
	wantNone(t, rendered(t, "markdown", r, Options{}), "did not fit")
	if err := Write(io.Discard, "markdown", r, Options{MaxBytes: 50}); err == nil {
		t.Error("a limit that cannot hold the totals should be an error")
	}
}

func TestHugeStringsStillLeaveRoomForTheTotals(t *testing.T) {
	for _, filler := range []string{"`", "@", "\u202e", "'"} {
		r := poisoned(strings.Repeat(filler, 5000), true)
		for i := range 100 {
			flood(r, fmt.Sprint(i, strings.Repeat(filler, 500)), model.Error, 1, 1)
		}
		if got := rendered(t, "markdown", r, Options{BlobURL: blobURL, MaxBytes: 60000}); len(got) > 60000 || !strings.Contains(got, "105 errors") {
			t.Errorf("%q: %d bytes", filler, len(got))
		}
	}
}
