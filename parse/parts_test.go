package parse_test

import (
	"slices"
	"strings"
	"testing"

	"adrcheck/model"
	"adrcheck/parse"
)

// statuses returns the status that holds at each line that says "Here".
func statuses(t *testing.T, path, text string) (found []string) {
	t.Helper()
	record := mustParse(t, path, text)
	document := model.Document{Status: string(record.Status), Parts: record.Parts}
	for i, line := range strings.Split(text, "\n") {
		if strings.Contains(line, "Here") {
			found = append(found, document.At(i+1).Status)
		}
	}
	return found
}

func TestEachEntryOfALogHasItsStatus(t *testing.T) {
	want := []string{"superseded", "accepted", "proposed"}
	for _, text := range []string{
		"# Log\n\n## ADR-1: A\n\n### Status\n\nSuperseded by ADR-2\n\n### Decision\n\nHere.\n\n## ADR-2: B\n\n### Status\n\nAccepted\n\n" +
			"### Decision\n\nHere.\n\n## ADR-3: C\n\n### Status\n\nDraft\n\n### Decision\n\nHere.",
		"# D-1 A\n\n- **Status:** replaced\n- Here.\n\n# D-2 B\n\nStatus: accepted\n\nHere.\n\n# D-3 C\n\nStatus: proposed\n\nHere.",
		"# Log\n\n## A (superseded)\n\nHere.\n\n## B — Accepted\n\nHere.\n\n## C [draft]\n\nHere.",
		"# Log\n\n| Decision | Status |\n|-|-|\n| Here | Superseded |\n| Here | Accepted |\n| Here | Proposed |",
	} {
		same(t, text, statuses(t, "DECISIONS.md", text), want)
	}
}

func TestASectionIsRetiredOnlyByAMark(t *testing.T) {
	for section, want := range map[string]string{
		"## Scanning — SUPERSEDED":                                    "superseded",
		"## Scanning (superseded by ADR-9)":                           "superseded",
		"## [Withdrawn] Scanning":                                     "rejected",
		"## Scanning\n\n> **Superseded** by ADR-9.":                   "superseded",
		"## Scanning\n\nThis section is obsolete since 2025.":         "deprecated",
		"## Scanning (partly superseded)":                             "accepted",
		"## Scanning\n\nSuperseded by ADR-9 for the size limit.":      "accepted",
		"## Scanning\n\nSuperseded by ADR-9. The rest still stands.":  "accepted",
		"## Scanning\n\nSuperseded uploads are deleted.":              "accepted",
		"## Scanning\n\nSuperseded as the size rule by ADR-9.":        "accepted",
		"## Scanning\n\nSuperseded by ADR-9. The queue still stands.": "accepted",
		"## The `scan` flag (deprecated)":                             "accepted",
		"## Scanning: obsolete files":                                 "accepted",
	} {
		text := opening + "Here.\n\n" + section + "\n\nHere.\n\n## Consequences\n\nHere.\n"
		same(t, text, statuses(t, recordPath, text), []string{"accepted", want, "accepted"})
	}
}

func TestPartialSupersession(t *testing.T) {
	for statement, want := range map[string]bool{
		"Supersedes ADR-3.": false, "Supersedes ADR-3: Poll for changes": false, "Supersedes ADR-3 and ADR-4.": false,
		"Supersedes ADR-3's retry rule.": true, "Partly supersedes ADR-3.": true, "Supersedes ADR-3 for batch jobs.": true,
		"Supersedes the retry rule of ADR-3.": true, "Supersedes ADR-3 §2.": true, "Supersedes ADR-3 (retries).": true,
	} {
		same(t, statement, mustParse(t, recordPath, "# T\n\n"+statement).Relations[0].Partial, want)
	}
}

func TestUnread(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "no text",
		"# T\n\n## Context\n\n## Decision\n": "no text",
		opening + "```\ncode\n\nEvery spawn is bounded.":                            "code block is never closed",
		opening + "Fine.\n\n<!-- todo\n\nEvery spawn is bounded.":                   "comment is never closed",
		opening + "Wir speichern die Aufträge in der Datenbank und nicht im Cache.": "not in English",
		opening + "Мы храним заказы в таблице `orders`.":                            "not in English",
		opening + "Use Postgres. Fast, cheap, known.":                               "",
		opening + "The label is `Заказ` or 注文.\n\n```\ncode\n```":                   "",
	} {
		got := ""
		if why := mustParse(t, recordPath, text).Unread; why != nil {
			got = why.Message
		}
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestWhatARecordRemoves(t *testing.T) {
	for text, want := range map[string]bool{
		"`a.test.ts` covers it.\n\nWe delete `test/a.test.ts`.":                         true,
		"The shims are deleted, including their guard (`a.test.ts`).":                   true,
		"`a.test.ts` is folded into `b.test.ts`.":                                       true,
		"This replaces `a.test.ts` with `b.test.ts`.":                                   true,
		"The gate is `a.test.ts`. The file was deleted in May.":                         true,
		"These files are removed:\n\n- `src/a.ts`, `a.test.ts`":                         true,
		"| Test | Kind | Change |\n|-|-|-|\n| `a.test.ts` | Direct | Replace with B |":  true,
		"This replaces `b.test.ts` with `a.test.ts`.":                                   false,
		"`b.test.ts` is folded into `a.test.ts`.":                                       false,
		"`a.test.ts` asserts that the row is deleted.":                                  false,
		"The flag is removed, and `a.test.ts` fails if it comes back.":                  false,
		"We remove the flaky case from `a.test.ts`.":                                    false,
		"We do not delete `a.test.ts`.":                                                 false,
		"`a.test.ts` covers it.\n\n## Alternatives\n\nDelete `a.test.ts` and trust it.": false,
	} {
		citations := mustParse(t, recordPath, opening+text).Citations
		at := slices.IndexFunc(citations, func(c parse.Citation) bool { return c.Text == "a.test.ts" })
		same(t, text, citations[at].Removed, want)
	}
}

func TestWhatTellsOfAnotherTime(t *testing.T) {
	for text, want := range map[string]bool{
		"# Retire the importer\n\nIts only caller is `a.test.ts`.":         true,
		"# Retire the importer\n\n`a.test.ts` fails if it comes back.":     false,
		"# Import\n\nStatus: proposed\n\nSee `a.test.ts`.":                 true,
		"# Import\n\nДанные читаются из файла, тесты лежат в `a.test.ts`.": true,
		"# Import\n\nSee `a.test.ts`.":                                     false,
	} {
		same(t, text, mustParse(t, recordPath, text).Citations[0].Old, want)
	}
}

func TestTheRecordTiesACheckToItsRules(t *testing.T) {
	const rule = "Every repository class is final."
	for text, want := range map[string]int{
		"`scripts/check.py` enforces these rules:\n\n- " + rule:                                       1,
		"The rules below are checked by `npm run lint:rules`.\n\n- Storage\n  - " + rule:              1,
		rule + "\n\n## Enforcement\n\n- `FinalTest`: fails on a repository class that is not final":   1,
		rule + "\n\n## Compliance\n\n| Rule | Check |\n|-|-|\n| Final repository classes | `rules` |": 1,
		"`scripts/check.py` enforces only some of these:\n\n- " + rule:                                0,
		"See `rules.test.ts`. We decided:\n\n- " + rule:                                               0,
		"`scripts/check.py` enforces these:\n\n- Short names.\n\n" + rule:                             0,
		"`scripts/check.py` will enforce these:\n\n- " + rule:                                         0,
		rule + "\n\n## Enforcement\n\n- `LayersTest`: fails on an upward import":                      0,
		rule + "\n\n## References\n\n- `FinalTest`: final repository classes":                         0,
	} {
		claims := mustParse(t, recordPath, opening+text).Claims
		at := slices.IndexFunc(claims, func(c parse.Claim) bool { return c.Text == rule })
		same(t, text, len(claims[at].Pins), want)
	}
}
