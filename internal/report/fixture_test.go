package report

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"adrcheck/model"
)

const blobURL = "https://forge.example/acme/shop/blob/2222222222222222222222222222222222222222"

// sample is a change that deletes a cited test, breaks another and adds a bare promise.
func sample() *model.Report {
	const launch, tokens = "docs/adr/0001-launch.md", "docs/adr/0002 tokens.md"
	claim := func(id, path string, line int, text string, verdict model.Verdict, pins ...model.Pin) model.Claim {
		return model.Claim{ID: id, Path: path, Span: model.Span{Line: line, Column: 1}, Text: text, Kind: "universal", Confidence: "high", Verdict: verdict, Pins: pins}
	}
	live := func(check string) model.Pin {
		return model.Pin{Ref: check, Strength: model.ExplicitPin, Check: check, Target: model.Target{Kind: model.RefCheck, Exists: true}}
	}
	dead := model.Pin{Ref: "expiry.test.ts", Strength: model.CitedPin, Target: model.Target{Kind: model.RefTestFile, Nearest: "expire.test.ts"}}
	r := &model.Report{
		Version: model.Version, Root: ".",
		Base:    &model.Base{Commit: strings.Repeat("1", 40), Head: strings.Repeat("2", 40), Fixed: 2},
		Excused: model.Excused{Baseline: 24, Base: 3},
		Documents: []model.Document{
			{Path: launch, ID: "1", Title: "Launch policy", Status: "accepted"},
			{Path: tokens, ID: "2", Title: "Session tokens", Status: "accepted"},
		},
		Claims: []model.Claim{
			claim("bounded", launch, 12, "Every spawn is bounded", model.Overstated, live("spawn-timeouts")),
			claim("killed", launch, 20, "A child is always killed with its group.", model.Refuted, live("kill-paths")),
			claim("shell", launch, 24, "No launch uses `sh -c`.", model.Verified, live("no-shell")),
			claim("expiry", tokens, 7, "Every token expires.", model.Unpinned, dead),
			claim("stale", tokens, 9, "An expired token is refused.", model.Unpinned, dead),
			claim("logs", tokens, 14, "Tokens are never logged.", model.Unpinned),
			claim("logs-again", tokens, 30, "No log holds a token.", model.Unpinned),
		},
		Checks: []model.Check{
			{ID: "kill-paths", Kind: "test", Outcome: model.Fail, Subjects: 2, Scope: "2 tests of test/kill.test.js", Reason: "1 test failed",
				Output: "not ok 2 - kills the group\n\texpected 0 survivors, got 1\n", Reproduce: "node --test test/kill.test.js",
				Proof: &model.Proof{Outcome: "inconclusive", Detail: "it was red before the break"}},
			{ID: "no-shell", Kind: "forbid", Outcome: model.Pass, Subjects: 41, Scope: "41 files of src/**"},
			{ID: "on-windows", Kind: "test", Outcome: model.NotRun, Reason: "it runs only on windows"},
			{ID: "spawn-timeouts", Kind: "call", Outcome: model.Debt, Subjects: 30, Scope: "30 calls in 25 files of test/**/*.ts",
				Violations: []model.Violation{{Path: "test/a.test.ts", Line: 40, Message: "spawnSync has no timeout", Baselined: true}},
				Allowances: []model.Allowance{{Path: "test/b.test.ts", Line: 3, Reason: "waits for a person", Debt: true}}},
		},
		Findings: []model.Finding{
			{Rule: "overstated-claim", Path: launch, Line: 12, Column: 5, EndLine: 12, EndColumn: 27, Source: "### Every spawn is bounded", Claim: "bounded", Check: "spawn-timeouts",
				Message: `"Every spawn is bounded" says more than its check shows`, Hints: []string{"24 calls have no timeout", "mend them, then run `adrcheck baseline`"}},
			{Rule: "refuted-claim", Path: launch, Line: 20, Column: 1, EndLine: 21, EndColumn: 7, Source: "A child is always killed with its", Claim: "killed", Check: "kill-paths",
				Message: "kill-paths fails, so this claim is false"},
			{Rule: "dead-pin", Path: tokens, Line: 7, Column: 27, EndLine: 7, EndColumn: 43, Source: "Every token expires. See: `expiry.test.ts`.", Claim: "expiry", Ref: "expiry.test.ts", Removed: true,
				Message: "expiry.test.ts does not exist", Hints: []string{"did you mean expire.test.ts?"}},
			{Rule: "unpinned-claim", Path: tokens, Line: 14, Column: 1, EndLine: 14, EndColumn: 25, Source: "Tokens are never logged.", Claim: "logs", Message: `"Tokens are never logged." names no check`},
			{Rule: "unpinned-claim", Path: tokens, Line: 30, Column: 1, Claim: "logs-again", Message: `"No log holds a token." names no check`},
		},
		Rules: []model.Rule{{ID: "dead-pin", Title: "A cited test is gone", Description: "Why it matters.\n\nHow to mend it.", Severity: model.Error}},
	}
	r.Claims[4].Kind = "behaviour"
	r.Claims[6].Restates = "logs"
	for i := range r.Findings {
		r.Findings[i].Severity, r.Findings[i].Fingerprint = model.Error, fmt.Sprintf("f%d", i)
	}
	return r
}

// flood adds n findings of a rule, spread over as many files.
func flood(r *model.Report, rule string, severity model.Severity, n, files int) *model.Report {
	for i := range n {
		r.Findings = append(r.Findings, model.Finding{
			Rule: rule, Severity: severity, Path: fmt.Sprintf("docs/%s-%d.md", rule, i*files/n), Line: i + 1, Column: 1,
			Message: "すべての起動に制限がある", Fingerprint: fmt.Sprint(rule, i),
		})
	}
	return r
}

// poisoned is the sample with text in every string, but for the ones that the formats switch on.
// With everywhere set, those hold it too, as they might in a forged report.
func poisoned(text string, everywhere bool) *model.Report {
	r := sample()
	var fill func(reflect.Value, string)
	fill = func(v reflect.Value, field string) {
		switch v.Kind() {
		case reflect.String:
			if everywhere || v.Type().Name() == "string" && field != "Rule" {
				v.SetString(text + v.String() + text)
			}
		case reflect.Pointer:
			fill(v.Elem(), field)
		case reflect.Slice:
			for i := range v.Len() {
				fill(v.Index(i), field)
			}
		case reflect.Struct:
			for i := range v.NumField() {
				fill(v.Field(i), v.Type().Field(i).Name)
			}
		}
	}
	fill(reflect.ValueOf(r), "")
	return r
}

func rendered(t testing.TB, format string, r *model.Report, o Options) string {
	t.Helper()
	var out strings.Builder
	var err error
	if format == "claims" {
		err = WriteClaims(&out, r, o)
	} else {
		err = Write(&out, format, r, o)
	}
	if err != nil {
		t.Fatalf("%s: %v", format, err)
	}
	return out.String()
}

func wantAll(t *testing.T, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("%q is missing from:\n%s", want, clip(got, 6000))
		}
	}
}

func wantNone(t *testing.T, got string, unwanted ...string) {
	t.Helper()
	for _, text := range unwanted {
		if strings.Contains(got, text) {
			t.Errorf("%q should not be in:\n%s", text, clip(got, 6000))
		}
	}
}

func missingTool(t *testing.T, what string) {
	t.Helper()
	if os.Getenv("ADRCHECK_REQUIRE_TOOLS") == "1" {
		t.Fatalf("this test needs %s", what)
	}
	t.Skipf("this test needs %s", what)
}

func nodePackage(t *testing.T, name string) string {
	t.Helper()
	modules := os.Getenv("ADRCHECK_NODE_MODULES")
	folder := filepath.Join(modules, name)
	if _, err := os.Stat(folder); modules == "" || err != nil {
		missingTool(t, "the npm package "+name+" in the folder that ADRCHECK_NODE_MODULES names")
	}
	return folder
}
