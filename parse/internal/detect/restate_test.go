package detect

import (
	"fmt"
	"slices"
	"testing"
)

func restatements(texts ...string) []int {
	claims := make([]Sentence, len(texts))
	for i, text := range texts {
		claims[i].Text = text
	}
	return Restatements(claims)
}

func TestRestatementsOfOneRuleFallTogether(t *testing.T) {
	for _, pair := range [][2]string{
		{"Every spawn is bounded", "Every spawn is bounded."},
		{"Every spawn is bounded", "All spawns must be bounded."},
		{"Every spawn is bounded", "No spawn is unbounded."},
		{"Every spawn is bounded, pinned by `a`.", "Every spawn is bounded, pinned by `b`."},
		{"Every spawn is bounded", "Every spawn is bounded, so a hung child fails the test."},
		{"Every handler validates its input.", "DO validate the input of all handlers"},
		{"All handlers must validate their input.", "Input validation is mandatory in every handler."},
		{"Only `store/` opens the database.", "Never open the database outside `store`."},
		{"No module imports `os/exec`.", "DON'T import `os/exec` in any module"},
		{"Secrets are never logged.", "Never log a secret."},
		{"All error output goes through `logError`.", "DO use `logError()` for all error output"},
	} {
		if got := restatements(pair[:]...); got[1] != 0 {
			t.Errorf("%q and %q are kept apart", pair[0], pair[1])
		}
	}
}

func TestDifferentRulesStayApart(t *testing.T) {
	for _, pair := range [][2]string{
		{"Every spawn is bounded.", "Every spawn is logged."},
		{"Every spawn is bounded.", "Every query is bounded."},
		{"Every read is audited.", "Every write is audited."},
		{"No module imports `os/exec`.", "No module imports `unsafe`."},
		{"No module imports lodash.", "No module imports moment."},
		{"Every request is authenticated.", "Every request is authorized."},
		{"Every handler validates its input.", "Every handler validates its output."},
		{"Every spawn is bounded.", "Every new spawn is bounded."},
		{"Every spawn is bounded.", "No new direct spawn is unbounded."},
		{"Every spawn is bounded.", "From now on, every spawn must be bounded."},
		{"Every spawn is bounded.", "Every spawn added after today is bounded."},
		{"All new and existing spawns are bounded.", "Every new spawn is bounded."},
		{"All public HTTP handlers in the billing service must validate input.", "All public HTTP handlers in the billing service must log errors."},
		{"Every table in `a` has an index on the tenant column.", "Every table in `b` has an index on the tenant column."},
		{"All of it.", "None of them."},
	} {
		if got := restatements(pair[:]...); got[1] != 1 {
			t.Errorf("%q and %q are taken for one rule", pair[0], pair[1])
		}
	}
}

func TestARestatementPointsAtTheFirst(t *testing.T) {
	got := restatements("Every spawn is bounded.", "Secrets are never logged.", "No spawn is unbounded.", "Never log secrets.", "All spawns are bounded.")
	if want := []int{0, 1, 0, 1, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOnlyRecentRulesAreCompared(t *testing.T) {
	texts := []string{"Every spawn is bounded."}
	for i := range maxRulesCompared {
		texts = append(texts, fmt.Sprintf("No module imports `p%d`.", i))
	}
	got := restatements(append(texts, texts[1], texts[0])...)
	if last := len(got) - 1; got[last-1] != 1 || got[last] != last {
		t.Errorf("the last two point at %v", got[last-1:])
	}
}

func TestALaterSectionMayRewordARule(t *testing.T) {
	rule := Sentence{Text: "The relay writes a signed audit entry for every outbound attempt.", Headings: []string{"Decision"}}
	for heading, want := range map[string]int{"Decision": 1, "Consequences": 0} {
		again := Sentence{Text: "Every outbound attempt produces a structured audit entry.", Headings: []string{heading}}
		if got := Restatements([]Sentence{rule, again})[1]; got != want {
			t.Errorf("under %s it points at %d", heading, got)
		}
	}
}
