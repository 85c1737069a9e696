package parse_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"adrcheck/parse"
)

const (
	recordPath = "docs/adr/0007-launch.md"
	opening    = "# Launch policy\n\nStatus: accepted\n\n## Decision\n\n"
)

func mustParse(t testing.TB, path, text string) *parse.Record {
	t.Helper()
	record, err := parse.Parse(path, []byte(text))
	if err != nil {
		t.Fatalf("Parse(%q): %v", text, err)
	}
	return record
}

func same[T any](t *testing.T, input string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%q\n got %#v\nwant %#v", input, got, want)
	}
}

func TestStatus(t *testing.T) {
	for want, texts := range map[parse.Status][]string{
		parse.Accepted: {
			"# T\n\nStatus: implemented", "# T\n\n**Status:** Approved", "# T\n\n**Status**: ADOPTED  \n**Date**: 2026-01-02",
			"# T\n\n**Status.** Accepted.", "# T\n\n**Status** Accepted", "# T\n\n* Date: 2026-01-02\n* Status: accepted (by vote)",
			"# T\n\nDate: 2026-01-02\nStatus: accepted", "# T\n\nDate: 2026-01-02 · Status: accepted", "# T\n\nStatus: `accepted`",
			"---\nStatus: \"Accepted\"\n---\n# T", "+++\nstatus = \"accepted\"\n+++\n# T", "# T\n\n## Status: Accepted",
			"# T\n\n| Key | Value |\n|---|---|\n| Status | Implemented |", "# T\n\n| Date | Status |\n|---|---|\n| today | Accepted |",
			"# T\n\n## Context\n\nText.\n\n## STATUS\n\n✅ Accepted", "T\n===\n\nStatus\n------\n\nAccepted",
			"# T\n\n## Status\n\n> A record is proposed until it is agreed.\n\nAccepted",
			"# T\n\n## Status\n\n- 2025-01-01: Proposed\n- 2025-02-01: Accepted", "# T\n\n## Status\n\n- [ ] Proposed\n- [x] Accepted\n- [ ] Rejected",
			"# T\n\nStatus: Partly superseded", "# T\n\nStatus: Superseded in part by ADR-9", "# T\n\nStatus: Accepted (partially superseded by ADR-9)",
			"# T\n\nStatus: Accepted<!-- Rejected | Deprecated -->", "# T\n\nStatus: Accepted; rejected options are below",
			"# T\n\n## Status\n\nAccepted\n\nSuperseded by ADR-9 for the storage part", "# T\n\nStatus: Accepted\nSuperseded by: none",
			"# T\n\nStatus: Superseded by ADR-4 for the retry rule; the rest stands", "# T\n\nStatus: Superseded by [ADR-4](0004-x.md) regarding retries",
			"# T\n\n## Status\n\nSuperseded by ADR-4. The rest of this record still applies.", "---\nstatus: superseded by ADR-4 (for retries)\n---",
			"# T\n\n| Key | Value |\n|-|-|\n| Status | Superseded by the queue note; otherwise in force |", "# T\n\nStatus: Superseded by ADR-4, except for the log",
			"# T\n\nStatus: Proposed → Accepted", "# T\n\nStatus: Accepted\n\n## Audit\n\n**Status:** Rejected",
			"# T\n\nStatus: ![Accepted](badge.svg)", "# T\n\n**Status**\n\nAccepted",
		},
		parse.Proposed: {"# T\n\nStatus: Draft", "---\nstatus: on hold\n---", "# T\n\n## Status\n\nThis ADR is under review.", "# T\n\nStatus: Proposed (partly implemented)"},
		parse.Rejected: {"# T\n\nStatus: rejected — too slow", "# T\n\n## Status\n\nWithdrawn", "# T\n\nStatus: not accepted"},
		parse.Superseded: {
			"# T\n\nStatus: Superseded by [ADR-9: A queue for the store](0009-x.md)", "# T\n\nStatus: Superseded by ADR-9 for reasons of cost",
			"# T\n\nStatus: Superseded by ADR-9, kept for reference only", "# T\n\nStatus: Superseded by ADR-9; the rest does not apply",
			"# T\n\nStatus: Superseded by [9](0009-x.md)", "# T\n\n## Status\n\nSuperceded by ADR 9", "# T\n\nStatus: ~~Accepted~~ Superseded",
			"# T\n\n## Status\n\nAccepted\n\nSuperseded by [9. New](0009-x.md)", "# T\n\nStatus: Accepted, superseded by ADR-9",
		},
		parse.Deprecated: {"# T\n\n- **Status:** Deprecated", "# T\n\n## Status\n\n**obsolete**"},
		parse.Unknown: {
			"", "# T\n\nText.", "# T\n\n```\nStatus: rejected\n```", "# T\n\nStatus: proposed | accepted | rejected",
			"# T\n\n## Status\n\nSupersedes ADR-3", "# T\n\n## Alternatives\n\n### Queue\n\n**Status:** Rejected",
			"# T\n\n## Decision\n\n### Phase 2\n\nStatus: deferred", "# T\n\n## Alternatives\n\n### Queue\n\n#### Status\n\nRejected",
			"# T\n\n## Decision\n\n- Status: open or closed",
		},
	} {
		for _, text := range texts {
			same(t, text, mustParse(t, recordPath, text).Status, want)
		}
	}
}

func TestFolderOutranksStatus(t *testing.T) {
	for path, want := range map[string]parse.Status{
		"notes/archived/a/x.md": parse.Deprecated, "Rejected/x.md": parse.Rejected, "adr/proposed/x.md": parse.Proposed, "adr/archived.md": parse.Accepted,
	} {
		record := mustParse(t, path, opening)
		same(t, path, record.Status, want)
		same(t, path, record.StatusLine, 3)
	}
}

func TestID(t *testing.T) {
	for _, c := range [][3]string{
		{"0029-x.md", "", "29"}, {"adr-003-x.md", "", "3"}, {"adr_0040.md", "", "40"}, {"ADR-12.md", "", "12"}, {"0000-x.md", "", "0"},
		{"ARCH-004-x.md", "", "ARCH-4"}, {"ACME-ADR-0003-x.md", "", "3"}, {"ACME-ADR-Store-0003-x.md", "", "STORE-3"},
		{"2026-07-28-x.md", "", "2026-07-28"}, {"0005-x/README.md", "", "5"}, {"use-http2.md", "", ""}, {"2fa.md", "", ""},
		{"x.md", "# ADR-0032: Bounds", "32"}, {"x.md", "# 7. Bounds", "7"}, {"x.md", "# 10 reasons", ""}, {"x.md", "---\nid: GEN-002\n---", "GEN-2"},
	} {
		same(t, c[0]+c[1], mustParse(t, "adr/"+c[0], c[1]).ID, c[2])
	}
}

func TestSections(t *testing.T) {
	text := "# T\n\n## 1. Context and scope\n\n## Decision\n\n### Details\n\n## Options considered\n\n### Queue\n\n#### Consequences\n\n" +
		"### Pipe (chosen)\n\n## Open questions\n\n## Acceptance criteria\n\n## See also\n\n## Status codes\n"
	var got []string
	for _, s := range mustParse(t, recordPath, text).Sections {
		got = append(got, fmt.Sprint(s.Role, " ", s.Line, "-", s.EndLine))
	}
	same(t, text, got, []string{
		"title 1-23", "context 3-4", "decision 5-8", "decision 7-8", "alternatives 9-16", "alternatives 11-14", "alternatives 13-14",
		"decision 15-16", "future 17-18", "verification 19-20", "references 21-22", "other 23-23",
	})
}

func TestLabelsOpenSections(t *testing.T) {
	text := "# T\n\n**Status:** accepted\n\n**Context.** It hung.\n\n**Decision:** Bound it.\n\nMore.\n\n**Alternatives**\n\nWait.\n"
	same(t, text, mustParse(t, recordPath, text).Sections[1:], []parse.Section{
		{Title: "Context", Level: 7, Role: "context", Line: 5, EndLine: 6},
		{Title: "Decision", Level: 7, Role: "decision", Line: 7, EndLine: 10},
		{Title: "Alternatives", Level: 7, Role: "alternatives", Line: 11, EndLine: 13},
	})
}

func TestParagraphOfAlternativesEndsWithItself(t *testing.T) {
	const after = "\n\nEvery handler is authenticated.\n\nMore.\n"
	for before, want := range map[string]int{
		"Rejected alternatives: a queue. Every job is bounded.": 1,
		"**Options considered:** a queue, or a lock.":           1,
		"Alternatives:":          0,
		"**Alternatives**":       0,
		"**Option B:** a queue.": 0,
	} {
		if got := mustParse(t, recordPath, "# T\n\nWe wait.\n\n"+before+after).Claims; len(got) != want {
			t.Errorf("after %q: got %d claims, want %d", before, len(got), want)
		}
	}
}

func TestRelations(t *testing.T) {
	for text, want := range map[string][]string{
		"# T\n\nSupersedes [3. Old](0003-old.md)":                                    {"supersedes docs/adr/0003-old.md"},
		"# T\n\n**Amends**: ADR-033 (see ADR-1), ADR 50 and ADR #2":                  {"amends 33", "amends 50", "amends 2"},
		"# T\n\nStatus: accepted (supersedes the restart part of ADR 0032)":          {"supersedes 32"},
		"# T\n\n## Status\n\nAccepted. Amended in part by ADR-0009.":                 {"amended-by 9"},
		"# T\n\n| | |\n|-|-|\n| Supersedes: | N/A |\n| Superseded by: | ADR-9 |":     {"superseded-by 9"},
		"# T\n\n## Supersedes\n\n- ADR-1\n- ADR-2\n\n## Context\n\nADR-3":            {"supersedes 1", "supersedes 2"},
		"---\namends: [0014, 3]\nsupersededBy: ADR-9\n---":                           {"amends 14", "amends 3", "superseded-by 9"},
		"---\nlinks:\n  - {target: 3, kind: amends}\n---":                            {"amends 3"},
		"---\nstatus: superseded by [ADR-9](0009-x.md)\n---":                         {"superseded-by docs/adr/0009-x.md9"},
		opening + "This decision supersedes the retry rule in [queues](a%20b.md).":   {"supersedes docs/adr/a b.md"},
		opening + "[The later note](x.md) supersedes this note's retry rule.":        {"superseded-by docs/adr/x.md"},
		opening + "ADR-4 supersedes ADR-3. The cache replaces the table of ADR-2.":   nil,
		"# T\n\nSupersedes: none — extends ADR-3\n\nSupersedes the line in #460.":    nil,
		"# T\n\nSupersedes cloud ADR-15.\n\nAmends [ADR-2](https://example.com/2).":  nil,
		"# T\n\nAmended: 2019-01-29\n\n## Alternatives\n\nThis ADR supersedes ADR-3": nil,
	} {
		var got []string
		for _, r := range mustParse(t, recordPath, text).Relations {
			got = append(got, r.Kind+" "+r.File+r.ID)
		}
		same(t, text, got, want)
	}
}

func TestAmendedQuotes(t *testing.T) {
	for text, want := range map[string][]string{
		`Amends ADR-29 in part (the section "Every spawn is bounded"). The rest stands.`:   {"Every spawn is bounded"},
		`Amends ADR-29: “Every spawn is bounded” now reads “Helper launches are bounded”.`: {"Every spawn is bounded"},
		`Amends ADR-29 (the section "Decision"), but "No job is lost" stands.`:             nil,
		`ADR-29's claim "Every spawn is bounded" is withdrawn.`:                            {"Every spawn is bounded"},
		"Amends ADR-29 in this sentence:\n\n> Every spawn is bounded.":                     {"Every spawn is bounded."},
	} {
		relations := mustParse(t, recordPath, "# T\n\n## Status\n\n"+text).Relations
		if len(relations) != 1 {
			t.Errorf("%q has relations %+v", text, relations)
			continue
		}
		same(t, text, relations[0].Quotes, want)
	}
}

func claimTexts(record *parse.Record) (texts []string) {
	for _, claim := range record.Claims {
		texts = append(texts, claim.Text)
	}
	return texts
}

func TestPastedText(t *testing.T) {
	text := "3 KiB\nADR-0012: What the launch record claimed\nStatus\nAccepted\nAmends ADR-0007 (the section \"Every spawn is bounded\").\n" +
		"Context\nIts heading says:\nEvery spawn is bounded\nDecision\nEvery handler is authenticated\nEvery query is audited\n"
	for _, path := range []string{"-", "note.txt", "note.md"} {
		record := mustParse(t, path, text)
		same(t, path, []string{record.ID, record.Title, string(record.Status)}, []string{"12", "ADR-0012: What the launch record claimed", "accepted"})
		same(t, path, claimTexts(record), []string{"Every handler is authenticated", "Every query is audited"})
	}
}

func TestCriteria(t *testing.T) {
	for _, text := range []string{
		"# Ticket\n\n## Acceptance criteria\n\n- [x] Every spawn is bounded.\n- [ ] Every query is audited. Pinned by `a.test.ts`.\n  - Every write is audited.\n",
		"Bound the spawns of the launcher\nAcceptance criteria\n  • Every spawn is bounded.\n  ☐ Every query is audited.\n",
	} {
		same(t, text, claimTexts(mustParse(t, "-", text)), []string{"Every spawn is bounded."})
	}
}

func TestFrontMatterIsJSON(t *testing.T) {
	text := "---\ndate: 2026-01-02\n1: .nan\nid: 0014\nblank:\nbase: &b {n: 2, ok: true}\ncopy: *b\n---\n"
	got, err := json.Marshal(mustParse(t, recordPath, text).FrontMatter)
	if err != nil {
		t.Fatal(err)
	}
	same(t, text, string(got), `{"1":".nan","base":{"n":2,"ok":true},"blank":null,"copy":{"n":2,"ok":true},"date":"2026-01-02","id":"0014"}`)
}

func TestErrors(t *testing.T) {
	aliases := "---\na: &a [1,1,1,1,1,1,1,1,1,1]\n"
	for c := 'b'; c <= 'j'; c++ {
		aliases += fmt.Sprintf("%c: &%c [%s]\n", c, c, strings.Repeat(fmt.Sprintf("*%c,", c-1), 10))
	}
	for _, c := range []struct {
		text, message string
		line          int
	}{
		{"---\ntitle: a\nstatus: b: c\n---\n", "not valid YAML", 3},
		{"---\nstatus: accepted\n\n# T\n", "never closed", 1},
		{"---\nstatus: a\nstatus: b\n---\n", `"status" twice`, 3},
		{"---\n- a\n---\n", "key: value", 2},
		{"---\na: &a [*a]\n---\n", "nesting", 2},
		{aliases + "---\n", "YAML aliases", 2},
		{opening + strings.Repeat("- Every spawn is bounded. Pinned by `a`.\n", 10_001), "10000 claims", strings.Count(opening, "\n") + 10_001},
		{"# T\n\x00\x01", "binary", 2},
		{strings.Repeat("\x01\x02ab", 50), "binary", 1},
		{strings.Repeat("a", parse.MaxSize+1), "file size", 1},
		{"# T\n" + strings.Repeat("> ", 200) + "a", "nesting", 2},
		{strings.Repeat("|a", 2000) + "\n" + strings.Repeat("|-", 2000) + "\n" + strings.Repeat("a\n", 2000), "table cells", 52},
		{strings.Repeat("[a]: b\n", 6000), "link definitions", 5001},
		{"# T\n\nSee `" + strings.Repeat("{a,b}", 20) + ".test.ts`.", "brace expansion", 3},
		{"# T\n\n" + strings.Repeat("[a](", 100_000), "inline markup", 3},
	} {
		_, err := parse.Parse(recordPath, []byte(c.text))
		if placed, ok := errors.AsType[*parse.Error](err); !ok || placed.Line != c.line || !strings.Contains(placed.Message, c.message) {
			t.Errorf("%.40q: got %v, want %q on line %d", c.text, err, c.message, c.line)
		}
	}
}

func TestRuleAtTheTopIsNoFrontMatter(t *testing.T) {
	text := "---\n\n" + opening + "Every spawn is bounded.\n"
	same(t, text, claimTexts(mustParse(t, recordPath, text)), []string{"Every spawn is bounded."})
}

func TestExplain(t *testing.T) {
	text := opening + "The log is short. Pinned by `log-size`. Every spawn\nis bounded.\n\n- [ ] Every query is audited.\n"
	explain := func(line int) []parse.Explanation {
		found, err := parse.Explain(recordPath, []byte(text), line)
		if err != nil {
			t.Fatal(err)
		}
		return found
	}
	var kinds []string
	for _, e := range explain(7) {
		kinds = append(kinds, e.Kind)
	}
	same(t, text, kinds, []string{"behaviour", "", "universal"})
	same(t, text, explain(7)[0].Reasons, []string{"an explicit pin makes any sentence a claim", "it has an explicit pin to `log-size` on line 7"})
	if e := explain(8); len(e) != 1 || e[0].Line != 7 || e[0].Column != 41 || len(e[0].Words) == 0 {
		t.Errorf("line 8: %+v", e)
	}
	if e := explain(10); len(e) != 1 || e[0].Kind != "" || !slices.ContainsFunc(e[0].Reasons, func(r string) bool { return strings.Contains(r, "not ticked") }) {
		t.Errorf("line 10: %+v", e)
	}
	same(t, text, len(explain(9)), 0)
}

func TestLines(t *testing.T) {
	for text, want := range map[string][]string{
		"": nil, "a\r\nb\rc\n\n": {"a", "b", "c", ""}, "\xef\xbb\xbfa": {"a"}, "caf\xe9": {"café"}, "\xfe\xff\x00a\x00\n\xd8\x3d\xde\x00": {"a", "😀"},
	} {
		same(t, text, parse.Lines([]byte(text)), want)
	}
}

func TestLooksLikeTemplate(t *testing.T) {
	for text, want := range map[string]bool{
		"# {short title of the problem}\n": true, "# ADR-NNNN: Title\n": true, "# ADR 000: [Title of the decision]\n": true,
		"# Ours\n\nDate: YYYY-MM-DD\n\nStatus: proposed | accepted | rejected\n": true,
		"# Title\n\nDate: YYYY-MM-DD\n":                                          true,
		"# Title\n\n## Status\n\nAccepted\n":                                     false, "# Use a template for e-mail\n": false, "# [Store] Use one table [v2]\n": false,
		"# Our form\n\n```\n# {title}\nDate: YYYY-MM-DD\n```\n": false,
	} {
		same(t, text, parse.LooksLikeTemplate([]byte(text)), want)
	}
}

func TestSentences(t *testing.T) {
	text := opening + "The `core` stays [small](a.md). It was large before. These hold:\n\n- Every spawn is bounded.\n\n" +
		"> Orders are kept.\n\n## Alternatives\n\nOrders live in files.\n"
	var inForce []string
	for _, s := range mustParse(t, recordPath, text).Sentences() {
		if s.InForce {
			inForce = append(inForce, s.Text)
		}
		for _, code := range s.Code {
			same(t, text, []string{text[code.Offset:code.EndOffset], s.Text[code.From:code.To], s.Links[0].Target},
				[]string{"`core`", "`core`", "a.md"})
		}
		if s.Claim != "" {
			same(t, text, []string{s.Text, s.Heading, s.LeadIn}, []string{"Every spawn is bounded.", "Decision", "These hold:"})
		}
	}
	same(t, text, inForce[len(inForce)-3:], []string{"The `core` stays small.", "These hold:", "Every spawn is bounded."})
}

func TestEachFormatReadsThePinsThatItSpells(t *testing.T) {
	for _, format := range parse.Formats() {
		code, codeOK := format.Code("a_b.test.ts::it *works*")
		comment, commentOK := format.Directive("pinned-by audit")
		text := "Every spawn is bounded. Pinned by " + code + ".\n\nEvery query is audited.\n\n" + comment + "\n"
		var pins []string
		for _, c := range mustParse(t, "a"+format.Extensions[0], text).Citations {
			pins = append(pins, c.Text)
		}
		same(t, text, []any{codeOK, commentOK, pins}, []any{true, true, []string{"a_b.test.ts::it *works*", "audit"}})
	}
}
