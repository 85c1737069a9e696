package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"adrcheck/model"
)

// verdictOrder lists the verdicts from the worst to the least interesting.
var verdictOrder = []model.Verdict{
	model.Refuted, model.Overstated, model.Unverified, model.Unpinned,
	model.Cited, model.Verified, model.Waived, model.Retired,
}

var severityOrder = []model.Severity{model.Error, model.Warning, model.Notice}

func plural(n int, noun string) string {
	return fmt.Sprintf("%d %s", n, byNumber(n, noun, noun+"s"))
}

func byNumber(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// severityOf maps a value that this version does not know to the gravest, so that it is never lost.
func severityOf(f *model.Finding) model.Severity {
	if f.Severity.Rank() == 0 {
		return model.Error
	}
	return f.Severity
}

// findingTotals reads like "2 errors, 1 notice".
func (v *view) findingTotals() string {
	counts := map[model.Severity]int{}
	for i := range v.Findings {
		counts[severityOf(&v.Findings[i])]++
	}
	var parts []string
	for _, severity := range severityOrder {
		if n := counts[severity]; n > 0 {
			parts = append(parts, plural(n, string(severity)))
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "no findings")
}

// claimTotals reads like "7 claims in 2 records: 1 refuted, 6 verified".
func (v *view) claimTotals() string {
	counts := map[model.Verdict]int{}
	for i := range v.Claims {
		counts[v.Claims[i].Verdict]++
	}
	return joinNonEmpty(": ", plural(len(v.Claims), "claim")+" in "+plural(len(v.Documents), "record"),
		verdictTotals(counts))
}

func verdictTotals(counts map[model.Verdict]int) string {
	var parts []string
	for _, verdict := range verdictOrder {
		if n := counts[verdict]; n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, verdict))
		}
	}
	return strings.Join(parts, ", ")
}

// excusedTotals reads like "Excused: 24 in the baseline, 3 already at the base", or is empty.
func (v *view) excusedTotals() string {
	var parts []string
	if n := v.Excused.Baseline; n > 0 {
		parts = append(parts, fmt.Sprintf("%d in the baseline", n))
	}
	if n := v.Excused.Base; n > 0 {
		parts = append(parts, fmt.Sprintf("%d already at the base", n))
	}
	if parts == nil {
		return ""
	}
	return "Excused: " + strings.Join(parts, ", ")
}

// ruleCount is the number of findings that one rule has at one severity.
type ruleCount struct {
	rule     string
	severity model.Severity
	count    int
}

// countByRule counts the findings of the entries: the gravest first, then the most frequent.
func countByRule(entries []entry) []ruleCount {
	totals := map[ruleCount]int{}
	for _, e := range entries {
		totals[ruleCount{rule: e.Rule, severity: severityOf(e.Finding)}] += e.size()
	}
	counts := make([]ruleCount, 0, len(totals))
	for key, n := range totals {
		key.count = n
		counts = append(counts, key)
	}
	slices.SortFunc(counts, func(a, b ruleCount) int {
		return cmp.Or(b.severity.Rank()-a.severity.Rank(), b.count-a.count, cmp.Compare(a.rule, b.rule))
	})
	return counts
}

// shortCommit abbreviates a commit id. It returns "" for anything that is not one.
func shortCommit(id string) string {
	const length = 12
	if strings.Trim(id, "0123456789abcdef") != "" {
		return ""
	}
	return id[:min(len(id), length)]
}
