package report

import (
	"regexp"
	"strings"
	"testing"

	"adrcheck/model"
)

func TestCaretsStandUnderTheWords(t *testing.T) {
	long := strings.Repeat("a", 300)
	for name, c := range map[string]struct {
		source       string
		from, to     int
		text, carets string
	}{
		"tabs":         {"\tab\tword", 5, 9, "    ab  word", "        ^^^^"},
		"wide":         {"日本 語です x", 4, 7, "日本 語です x", "     ^^^^^^"},
		"combining":    {"e\u0301 word", 4, 8, "e\u0301 word", "  ^^^^"},
		"escape":       {"\x1b word", 3, 7, `\x1b word`, "     ^^^^"},
		"command":      {"##[ word", 5, 9, `##\[ word`, "     ^^^^"},
		"no end":       {"one two", 5, 0, "one two", "    ^"},
		"no column":    {"one two", 0, 0, "one two", ""},
		"past the end": {"one", 40, 50, "one", "   ^"},
		"long": {long + "WORD" + long, 301, 305,
			"…" + long[:excerptLead] + "WORD" + long[:excerptWidth-excerptLead-4] + "…", strings.Repeat(" ", excerptLead+1) + "^^^^"},
		"end of a long line": {long + "WORD", 301, 305, "…" + long[:excerptWidth-4] + "WORD", strings.Repeat(" ", excerptWidth-3) + "^^^^"},
	} {
		got := new(layout).excerptOf(&model.Finding{Source: c.source, Line: 1, EndLine: 1, Column: c.from, EndColumn: c.to})
		if got != (excerpt{c.text, c.carets}) {
			t.Errorf("%s: got\n%s\n%s\nwant\n%s\n%s", name, got.text, got.carets, c.text, c.carets)
		}
	}
}

func TestManyFindings(t *testing.T) {
	r := &model.Report{}
	flood(r, "possible-claim", model.Notice, 300, 30)
	flood(r, "unpinned-claim", model.Error, 200, 10)
	flood(r, "vague-pin", model.Warning, 5, 5)
	flood(r, "dead-pin", model.Error, 30, 30)
	got := rendered(t, "text", r, Options{})

	for rule, want := range map[string]int{"dead-pin": 15, "unpinned-claim": 4, "vague-pin": 1, "possible-claim": 0} {
		if n := strings.Count(got, "["+rule+"]"); n != want {
			t.Errorf("%d of %s are shown, want %d", n, rule, want)
		}
	}
	if !strings.HasPrefix(got, "docs/dead-pin-0.md") {
		t.Errorf("a dead pin should come first:\n%s", got)
	}
	wantAll(t, got, "docs/unpinned-claim-3.md", "515 more findings not shown", "196  error    unpinned-claim", "300  notice   possible-claim",
		"Failed: 230 errors, 5 warnings, 300 notices", "adrcheck init", "adrcheck explain dead-pin")
	wantNone(t, rendered(t, "text", r, Options{HasConfig: true}), "adrcheck init")

	all := rendered(t, "text", r, Options{All: true})
	if n := strings.Count(all, "docs/"); n != len(r.Findings) {
		t.Errorf("All lists %d of %d", n, len(r.Findings))
	}
}

func TestAllUnfoldsRestatements(t *testing.T) {
	got := rendered(t, "text", sample(), Options{All: true})
	wantAll(t, got, "tokens.md:30:1: error")
	wantNone(t, got, "restated on")
}

func TestGreenIsQuietButStatesItsScope(t *testing.T) {
	r := sample()
	r.Findings, r.Base, r.Excused, r.Checks, r.Claims = nil, nil, model.Excused{}, r.Checks[1:2], r.Claims[2:3]
	want := "Checks\n  pass  no-shell  41 files of src/**\n1 claim in 2 records: 1 verified\nPassed: no findings\n"
	if got := rendered(t, "text", r, Options{}); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestTheLastWordFollowsFailOn(t *testing.T) {
	r := flood(&model.Report{}, "vague-pin", model.Warning, 1, 1)
	for level, want := range map[model.Severity]string{"": "Passed", model.Warning: "Failed", model.Notice: "Failed", model.Off: "Not enforced"} {
		wantAll(t, rendered(t, "text", r, Options{FailOn: level}), want+": 1 warning\n")
		wantAll(t, rendered(t, "html", r, Options{FailOn: level}), want+":</strong> 1 warning")
	}
}

func TestOutputIsPrintedOncePerCheck(t *testing.T) {
	r := sample()
	r.Findings = append(r.Findings, model.Finding{Rule: "broken-check", Severity: model.Error, Path: ".adrcheck.yaml", Check: "kill-paths"})
	for _, format := range []string{"text", "markdown", "github"} {
		got := rendered(t, format, r, Options{})
		if strings.Count(got, "survivors") != 1 || strings.Count(got, "node --test") != 1 {
			t.Errorf("%s:\n%s", format, got)
		}
	}
}

func TestColourChangesNothingElse(t *testing.T) {
	coloured, plain := rendered(t, "text", sample(), Options{Color: true}), rendered(t, "text", sample(), Options{})
	if coloured == plain || regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(coloured, "") != plain {
		t.Errorf("got:\n%s", coloured)
	}
}
