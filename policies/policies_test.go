package policies

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"

	"adrcheck/model"
)

func TestBuiltInRulesPassTheirOwnTests(t *testing.T) {
	results, err := Test(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, result := range results {
		if !result.Passed {
			t.Errorf("%s:%d: %s failed: %s", result.Path, result.Line, result.Name, result.Detail)
		}
	}
	set, err := Load(nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range set.Rules() {
		prefix := "adrcheck.rules." + strings.ReplaceAll(rule.ID, "-", "_") + "_test."
		if !slices.ContainsFunc(results, func(r TestResult) bool { return strings.HasPrefix(r.Name, prefix) }) {
			t.Errorf("%s has no test", rule.ID)
		}
		if rule.Title == rule.ID || rule.Description == rule.Title {
			t.Errorf("%s lacks a title or a description", rule.ID)
		}
		if described, _ := BuiltIn(rule.ID); described.Urgency == 0 {
			t.Errorf("%s has no urgency in its METADATA", rule.ID)
		}
	}
}

// userRule loads and runs a rule whose body starts on line 2 of its file.
func userRule(t *testing.T, body string, deadline time.Duration) ([]Finding, error) {
	t.Helper()
	set, err := Load([]File{{Path: "policy/mine.rego", Text: "package adrcheck.rules.my_rule\n" + body}})
	if err != nil {
		return nil, err
	}
	rule, _ := set.Rule("my-rule")
	evaluation := set.Evaluate(&model.Input{Documents: []model.Record{{Document: model.Document{Path: "a.md"}}}})
	evaluation.budget = budget{time: deadline, heapBytes: 16 << 20}
	return evaluation.Findings(t.Context(), rule)
}

func TestUserRule(t *testing.T) {
	found, err := userRule(t, `findings contains {"path": d.path, "line": 2, "message": "no"} if some d in input.documents`, time.Minute)
	want := []Finding{{Finding: model.Finding{Rule: "my-rule", Path: "a.md", Line: 2, Column: 1, Message: "no", Hints: []string{}}}}
	if err != nil || !reflect.DeepEqual(found, want) {
		t.Errorf("got %+v, %v", found, err)
	}
}

func TestNoFunctionReachesTheNetwork(t *testing.T) {
	// None of these runs: the compiler refuses each.
	for _, call := range []string{
		`http.send({})`, `net.lookup_ip_addr("")`, `json.match_schema({}, {})`, `json.verify_schema({})`,
		`opa.runtime()`, `time.now_ns()`, `rand.intn("a", 9)`,
	} {
		text := "package adrcheck.rules.mine\nfindings contains x if { false; x := " + call + " }\n"
		_, err := Load([]File{{Path: "mine.rego", Text: text}})
		if err == nil || !strings.Contains(err.Error(), "mine.rego:2:") || !strings.Contains(err.Error(), "no network") {
			t.Errorf("a rule that calls %s: got %v", call, err)
		}
		text = "package mine_test\ntest_it if { false; " + call + " }\n"
		if _, err := Test(t.Context(), []File{{Path: "mine_test.rego", Text: text}}); err == nil {
			t.Errorf("a test that calls %s was compiled", call)
		}
	}
}

func TestBrokenRulesAreErrors(t *testing.T) {
	for body, want := range map[string]string{
		"findings contains x if {":                                 "policy/mine.rego:2:",
		"deny contains 1":                                          "mine.rego:1:1: package adrcheck.rules.my_rule defines no set named findings",
		"findings := 1":                                            "not a set",
		"findings := [] if false":                                  "is undefined",
		`findings contains "text"`:                                 "expected an object",
		`findings contains {"path": "a", "message": "m"}`:          "line is missing",
		`findings contains {"path": "a", "line": "1"}`:             "line is not a whole number",
		`findings contains 1 if regex.match("(", input.today)`:     "policy/mine.rego:2:24: the rule my-rule failed: regex.match",
		`findings contains count(numbers.range(1, 1000000000000))`: "memory",
	} {
		if _, err := userRule(t, body, time.Minute); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", body, err, want)
		}
	}
}

func TestEndlessRuleMeetsTheDeadline(t *testing.T) {
	_, err := userRule(t, "findings contains 1 if { r := numbers.range(1, 1000); r[a]; r[b]; r[c]; r[d]; a+b+c+d < 0 }", 50*time.Millisecond)
	if err == nil || !strings.Contains(err.Error(), "policy/mine.rego:1:1: the rule my-rule failed: it ran past the deadline") {
		t.Errorf("got %v", err)
	}
}

func TestUsersCannotChangeWhatIsBuiltIn(t *testing.T) {
	for text, want := range map[string]string{
		"package adrcheck.verdict\nx := 1":                                                         "overlaps the built-in",
		"package adrcheck.rules.dead_pin\nfindings contains 1":                                     "overlaps the built-in",
		"package adrcheck\nrules.dead_pin.findings contains 1":                                     "overlaps the built-in",
		"package adrcheck.rule.typo\nfindings contains 1":                                          "only a package adrcheck.rules.NAME is a rule",
		"# METADATA\n# custom:\n#   severity: warn\npackage adrcheck.rules.a\nfindings contains 1": "unknown severity warn",
	} {
		if _, err := Load([]File{{Path: "mine.rego", Text: text}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestInputIsWhatJSONWouldGive(t *testing.T) {
	input := model.Input{
		Documents: []model.Record{{
			Document:    model.Document{Relations: []model.Relation{{Kind: "amends", Standing: []string{"c"}}}},
			FrontMatter: map[string]any{"tags": []any{"a", 1.5}},
			Citations:   []model.Citation{{Span: model.Span{Line: 70000}, Target: model.Target{Resolved: []string{}}}},
		}},
		Checks:     []model.Check{{Proof: &model.Proof{Outcome: "proved"}}, {Ratchet: true}},
		Severities: map[string]model.Severity{"a": model.Off},
	}
	encoded, _ := json.Marshal(input)
	want := ast.MustParseTerm(strings.ReplaceAll(string(encoded), "null", "[]"))
	if got := encode(input); !got.Equal(want) {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
