package engine

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"adrcheck/internal/baseline"
	"adrcheck/internal/config"
	"adrcheck/model"
	"adrcheck/policies"
)

// finding is a policy's finding with what the engine learns of it.
type finding struct {
	policies.Finding
	// entry identifies a finding about prose, and is nil for any other.
	entry *baseline.Entry
	// proposed keeps a finding out of the baseline, so that accepting its record makes it count.
	proposed bool
	// excused is set when the finding is old, and so left out of the report.
	excused excuse
	// order is the finding's place among those of its run of the rules, and breaks the last tie.
	order int
}

type excuse int

const (
	open excuse = iota
	byBaseline
	byBase
)

// judge runs rules and gives their findings the severities that the configuration and the
// records' statuses call for.
type judge struct {
	set        *policies.Set
	severities map[string]model.Severity
	documents  map[string]model.Document
}

func (p *Project) newJudge(s *snapshot, req Request) (*judge, error) {
	set, err := p.policies()
	if err != nil {
		return nil, err
	}
	j := &judge{set: set, severities: severitiesOf(set.Rules(), p.Config), documents: s.documents()}
	s.input.Run, s.input.Severities = p.run(req), j.severities
	return j, nil
}

// severitiesOf returns what a configuration asks for each rule, by id.
func severitiesOf(rules []policies.Rule, cfg *config.Config) map[string]model.Severity {
	severities := make(map[string]model.Severity, len(rules))
	for _, rule := range rules {
		severities[rule.ID] = cfg.Severity(rule.ID, rule.Severity)
	}
	return severities
}

// findings runs those of the rules that are not off and that wanted accepts.
func (j *judge) findings(ctx context.Context, evaluation *policies.Evaluation, wanted func(policies.Rule) bool) ([]*finding, error) {
	var all []*finding
	for _, rule := range j.set.Rules() {
		if !wanted(rule) || j.severities[rule.ID] == model.Off {
			continue
		}
		found, err := evaluation.Findings(ctx, rule)
		if err != nil {
			return nil, err
		}
		all = slices.Grow(all, len(found))
		for _, f := range found {
			if graded, keep := j.grade(rule, f); keep {
				graded.order = len(all)
				all = append(all, graded)
			}
		}
	}
	sortFindings(all)
	return all, nil
}

func (j *judge) grade(rule policies.Rule, f policies.Finding) (graded *finding, keep bool) {
	f.Severity = lower(j.severities[rule.ID], f.Severity)
	document, inRecord := j.documents[f.Path]
	dormant := inRecord && !document.InForce() && !rule.AnyStatus
	if dormant && document.Retired() {
		return nil, false
	}
	if dormant {
		f.Severity = lower(f.Severity, model.Warning)
	}
	graded = &finding{Finding: f, proposed: dormant}
	if rule.BaselineKey != "" {
		entry := baseline.ForProse(rule.BaselineKey, f.Path, cmp.Or(f.Key, f.Message))
		graded.entry = &entry
	}
	return graded, true
}

// lower returns severity, but no more than the ceiling, if there is one.
func lower(severity, ceiling model.Severity) model.Severity {
	if ceiling != "" && ceiling.Rank() < severity.Rank() {
		return ceiling
	}
	return severity
}

func sortFindings(findings []*finding) {
	slices.SortFunc(findings, func(a, b *finding) int {
		if order := cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line, a.Column-b.Column); order != 0 {
			return order
		}
		return cmp.Or(strings.Compare(a.Rule, b.Rule), strings.Compare(a.Message, b.Message), strings.Compare(a.Check, b.Check), a.order-b.order)
	})
}

// The two groups of findings about prose.
const inForce, inProposals = false, true

// proseEntries returns one group's findings, and their entries.
func (a *assessment) proseEntries(proposed bool) (entries []baseline.Entry, findings []*finding) {
	for _, f := range a.prose {
		if f.proposed == proposed {
			entries, findings = append(entries, *f.entry), append(findings, f)
		}
	}
	return entries, findings
}
