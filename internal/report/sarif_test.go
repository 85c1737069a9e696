package report

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"adrcheck/model"
)

func TestSARIFKeepsToTheSchema(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(filepath.Join(nodePackage(t, "@microsoft/jest-sarif"), "lib", "schemas", "sarif-2.1.0-rtm.5.json"))
	if err != nil {
		t.Fatal(err)
	}
	validate := func(text string) error {
		document, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		if err != nil {
			return err
		}
		return schema.Validate(document)
	}
	placeless := &model.Report{Findings: []model.Finding{{Rule: "team-rule", Path: "a:b.md", Line: 0, Column: -1, EndColumn: -4}}}
	for name, r := range map[string]*model.Report{"sample": sample(), "empty": {}, "placeless": placeless, "hostile": poisoned(strings.Join(hostileTexts, ""), true)} {
		if err := validate(rendered(t, "sarif", r, Options{ToolVersion: "1.2.3"})); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	if validate(strings.Replace(rendered(t, "sarif", sample(), Options{}), `"startLine": 12`, `"startLine": 0`, 1)) == nil {
		t.Error("the schema accepts line 0, so it is not being applied")
	}
}

func TestSARIFKeepsToGitHubsRules(t *testing.T) {
	r := flood(sample(), "possible-claim", model.Notice, maxSARIFResults, 100)
	r.Findings = append(r.Findings, model.Finding{Rule: "check-violation", Severity: model.Error, Path: "src/a.ts", Line: 3, Claim: "shell", Message: "[a](b)"})
	var log sarifLog
	if err := json.Unmarshal([]byte(rendered(t, "sarif", r, Options{})), &log); err != nil {
		t.Fatal(err)
	}
	run := log.Runs[0]
	if len(run.Results) != maxSARIFResults || len(run.Invocations) != 1 {
		t.Fatalf("%d results and %d notes of the cut", len(run.Results), len(run.Invocations))
	}
	for _, result := range run.Results {
		rule := run.Tool.Driver.Rules[result.RuleIndex]
		if rule.ID != result.RuleID || rule.ShortDescription.Text == "" || rule.FullDescription.Text == "" || rule.Help.Text == "" {
			t.Fatalf("%s is described as %+v", result.RuleID, rule)
		}
	}
	violation := run.Results[2]
	if violation.Message.Text != `\[a\](b)` || len(violation.RelatedLocations) != 1 || violation.RelatedLocations[0].PhysicalLocation.Region.StartLine != 24 {
		t.Errorf("the violation should survive the cut and point at its claim: %+v", violation)
	}
}
