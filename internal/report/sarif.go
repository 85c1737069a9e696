package report

import (
	"bufio"
	"cmp"
	"fmt"
	"strings"

	"adrcheck/model"
)

const (
	sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	// maxSARIFResults is the most that GitHub accepts in one run.
	maxSARIFResults = 25000
	// maxSARIFDescription is GitHub's limit for a rule's descriptions.
	maxSARIFDescription = 1024
)

var sarifLevels = map[model.Severity]string{model.Error: "error", model.Warning: "warning", model.Notice: "note"}

func writeSARIF(out *bufio.Writer, v *view) error {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: []sarifResult{}}
	driver := &run.Tool.Driver
	driver.Name, driver.Version, driver.Rules = "adrcheck", v.ToolVersion, []sarifRule{}
	ruleIndex := map[string]int{}
	describe := func(rule model.Rule) int {
		if _, known := ruleIndex[rule.ID]; !known {
			ruleIndex[rule.ID] = len(driver.Rules)
			driver.Rules = append(driver.Rules, sarifRuleOf(rule))
		}
		return ruleIndex[rule.ID]
	}
	for _, rule := range v.Rules {
		describe(rule)
	}

	entries := v.singleEntries()
	if len(entries) > maxSARIFResults {
		note := fmt.Sprintf("Only the worst %d of %d findings are listed.", maxSARIFResults, len(entries))
		run.Invocations = []sarifInvocation{{true, []sarifNotification{{"warning", sarifText{Text: note}}}}}
		entries = worstFirst(entries)[:maxSARIFResults]
	}
	for _, e := range entries {
		run.Results = append(run.Results, v.sarifResultOf(e.Finding, describe(model.Rule{ID: e.Rule, Severity: e.Severity})))
	}
	return encodeJSON(out, sarifLog{sarifSchema, "2.1.0", []sarifRun{run}})
}

func sarifRuleOf(rule model.Rule) sarifRule {
	title := cmp.Or(rule.Title, rule.ID)
	description := cmp.Or(strings.TrimSpace(rule.Description), title)
	opening, _, _ := strings.Cut(description, "\n\n")
	described := sarifRule{
		ID:               rule.ID,
		ShortDescription: sarifText{Text: clip(title, maxSARIFDescription)},
		FullDescription:  sarifText{Text: clip(flatten(opening), maxSARIFDescription)},
		Help:             sarifText{Text: description, Markdown: description},
	}
	described.DefaultConfiguration.Level = cmp.Or(sarifLevels[rule.Severity], "none")
	return described
}

func (v *view) sarifResultOf(f *model.Finding, ruleIndex int) sarifResult {
	result := sarifResult{
		RuleID:    f.Rule,
		RuleIndex: ruleIndex,
		Level:     sarifLevels[severityOf(f)],
		// In a SARIF message, "[text](target)" is a link unless its brackets are escaped.
		Message: sarifText{Text: escapeSARIFLinks(withHints(f, "\n"))},
		Locations: []sarifLocation{v.sarifLocationOf(f.Path, model.Span{
			Line: f.Line, Column: f.Column, EndLine: f.EndLine, EndColumn: f.EndColumn,
		})},
	}
	if f.Fingerprint != "" {
		result.PartialFingerprints = map[string]string{"adrcheck/v1": v.repoFingerprint(f)}
	}
	if claim := v.claimByID[f.Claim]; claim != nil && claim.Path != f.Path {
		related := v.sarifLocationOf(claim.Path, claim.Span)
		related.Message = &sarifText{Text: escapeSARIFLinks("The claim: " + claim.Text)}
		result.RelatedLocations = []sarifLocation{related}
	}
	return result
}

func escapeSARIFLinks(text string) string {
	if !strings.Contains(text, "](") {
		return text
	}
	return strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
}

func (v *view) sarifLocationOf(path string, span model.Span) sarifLocation {
	var location sarifLocation
	location.PhysicalLocation.ArtifactLocation.URI = escapePath(v.repoPath(path))
	region := sarifRegion{StartLine: max(span.Line, 1), StartColumn: max(span.Column, 0)}
	if span.EndLine > region.StartLine {
		region.EndLine = span.EndLine
	}
	if region.EndLine != 0 || span.EndColumn > region.StartColumn {
		region.EndColumn = max(span.EndColumn, 0)
	}
	location.PhysicalLocation.Region = region
	return location
}
