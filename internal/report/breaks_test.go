package report

import (
	"strings"
	"testing"

	"adrcheck/model"
)

func TestTheCommentTellsABreakOnce(t *testing.T) {
	r := &model.Report{
		Base:   &model.Base{},
		Claims: []model.Claim{{ID: "a", Path: "a.md", Text: "No shell runs"}, {ID: "b", Path: "b.md", Text: "Only Go starts"}},
		Checks: []model.Check{{ID: "no-shell", Outcome: model.Fail, Violations: []model.Violation{
			{Path: "x.go", Line: 3, Message: "sh is called"}, {Path: "y.go", Line: 5, Message: "bash is called"},
		}}},
	}
	add := func(rule, claim, path string, line int, message string) {
		r.Findings = append(r.Findings, model.Finding{
			Rule: rule, Severity: model.Error, Check: "no-shell", Claim: claim, Path: path, Line: line, Message: message,
		})
	}
	add("refuted-claim", "a", "a.md", 1, "No shell runs is refuted")
	add("refuted-claim", "b", "b.md", 1, "Only Go starts is refuted")
	add("check-violation", "a", "x.go", 3, "sh is called; this breaks No shell runs")
	add("check-violation", "a", "y.go", 5, "bash is called; this breaks No shell runs")
	got := rendered(t, "markdown", r, Options{})
	for _, once := range []string{"**error**", "No shell runs", "Only Go starts", "x.go:3", "bash is called", "2 claims refuted"} {
		if n := strings.Count(got, once); n != 1 {
			t.Errorf("%q stands %d times in:\n%s", once, n, got)
		}
	}
}

func TestTheCommentLeavesOutUntouchedWarnings(t *testing.T) {
	r := &model.Report{Base: &model.Base{}, Findings: []model.Finding{
		{Rule: "refuted-claim", Severity: model.Warning, Path: "a.md", Line: 1, Message: "old news", Untouched: true},
	}}
	got := rendered(t, "markdown", r, Options{})
	wantAll(t, got, "nothing new", "1 warning that this change did not touch")
	wantNone(t, got, "old news")
	if Noteworthy(r) {
		t.Error("it would start a comment")
	}
	wantAll(t, rendered(t, "markdown", r, Options{FailOn: model.Warning}), "old news")
}

func TestSuggestionsAppearOnTheFindingsThatAreShown(t *testing.T) {
	for format, want := range map[string]int{"text": maxShown, "markdown": openFindings, "html": maxShown, "sarif": 0} {
		r := flood(&model.Report{}, "unpinned-claim", model.Error, 50, 5)
		shown := Shown(format, r, Options{})
		for _, f := range shown {
			f.Suggestion = &model.Suggestion{Text: "a test covers it", Command: "adrcheck pin a.md:1 layers"}
		}
		got := rendered(t, format, r, Options{})
		if n := strings.Count(got, "adrcheck pin a.md:1 layers"); n != want || len(shown) != want {
			t.Errorf("%s: %d findings are shown and %d suggestions, want %d", format, len(shown), n, want)
		}
	}
}
