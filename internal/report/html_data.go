package report

import (
	"fmt"
	"maps"
	"slices"

	"adrcheck/model"
)

// openPageFindings is how many findings the page shows before the claims.
const openPageFindings = 3

func (v *view) page() *page {
	p := &page{
		ToolVersion: v.ToolVersion,
		Result:      v.findingTotals(),
		Excused:     v.excusedTotals(),
		ClaimsSum:   plural(len(v.Claims), "claim") + " in " + plural(len(v.Documents), "record"),
		Records:     v.pageRecords(),
		Debt:        debtChart(v.Checks),
	}
	p.Word, p.Tone = v.result()
	if v.nested() {
		p.Root = v.Root
	}
	if v.Base != nil {
		p.Base = shortCommit(v.Base.Commit)
	}
	for _, e := range v.effects() {
		p.Effects = append(p.Effects, e.phrase)
	}
	p.ByRecord, p.Verdicts = verdictChart(p.Records)

	anchors := make(map[*model.Claim]string, len(v.Claims))
	for _, r := range p.Records {
		for _, c := range r.Claims {
			anchors[c.Claim] = c.Anchor
		}
	}
	var findings []pageFinding
	for _, e := range worstFirst(v.singleEntries()) {
		findings = append(findings, pageFinding{
			Finding: e.Finding, Level: severityOf(e.Finding), At: v.locate(e.Path, e.Line),
			ClaimAnchor: anchors[v.claimByID[e.Claim]],
		})
	}
	p.Severities, p.Rules = v.findingChoices()
	p.Findings = fold(findings, openPageFindings)
	for _, c := range v.checksWorstFirst() {
		p.Checks = append(p.Checks, pageCheck{c, v.sitesOf(c)})
	}
	return p
}

// findingChoices counts the findings by severity and by rule, for the filters.
func (v *view) findingChoices() (severities, rules []segment) {
	bySeverity, byRule := map[model.Severity]int{}, map[string]int{}
	for i := range v.Findings {
		bySeverity[severityOf(&v.Findings[i])]++
		byRule[v.Findings[i].Rule]++
	}
	for _, severity := range severityOrder {
		if n := bySeverity[severity]; n > 0 {
			severities = append(severities, segment{Name: string(severity), Count: n})
		}
	}
	for _, rule := range slices.Sorted(maps.Keys(byRule)) {
		rules = append(rules, segment{Name: rule, Count: byRule[rule]})
	}
	return severities, rules
}

// standing orders records: those in force, then proposals, then retired ones.
func standing(d model.Document) int {
	switch {
	case d.InForce():
		return 0
	case d.Retired():
		return 2
	}
	return 1
}

func (v *view) locate(path string, line int) location {
	return location{place(path, line, 0), v.link(path, line)}
}

// pageRecords numbers the anchors, so that no text from the report becomes an id.
func (v *view) pageRecords() []pageRecord {
	var records []pageRecord
	ordered := v.records()
	slices.SortStableFunc(ordered, func(a, b record) int { return standing(a.Document) - standing(b.Document) })
	for i, r := range ordered {
		shown := pageRecord{Document: r.Document, Anchor: fmt.Sprintf("record-%d", i+1)}
		for j, c := range r.claims {
			shown.Claims = append(shown.Claims, v.pageClaim(c, fmt.Sprintf("claim-%d-%d", i+1, j+1)))
		}
		records = append(records, shown)
	}
	return records
}

func (v *view) pageClaim(c *model.Claim, anchor string) pageClaim {
	at := location{fmt.Sprintf("line %d", c.Line), v.link(c.Path, c.Line)}
	shown := pageClaim{Claim: c, Anchor: anchor, Traits: traits(c), At: at}
	if first := v.claimByID[c.Restates]; first != nil {
		shown.RestatedLine = first.Line
	}
	for _, pin := range c.Pins {
		state, detail := v.pinState(pin)
		shown.Pins = append(shown.Pins, pagePin{pin, state, detail})
	}
	return shown
}

func (v *view) sitesOf(c model.Check) []pageSite {
	var open, recorded []pageSite
	for _, violation := range c.Violations {
		if at := v.locate(violation.Path, violation.Line); violation.Baselined {
			recorded = append(recorded, pageSite{at, "debt", violation.Message})
		} else {
			open = append(open, pageSite{at, "fail", violation.Message})
		}
	}
	for _, a := range c.Allowances {
		recorded = append(recorded, pageSite{v.locate(a.Path, a.Line), "allowed", a.Reason})
	}
	return append(open, recorded...)
}
