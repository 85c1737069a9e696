// Package history says what is old and what changed. It matches a run's findings and violations
// with the baseline, and compares the run with one on the base.
package history

import (
	"adrcheck/internal/baseline"
	"adrcheck/internal/config"
	"adrcheck/internal/plan"
	"adrcheck/model"
	"adrcheck/policies"
)

// State is a tree judged as far as the baseline: its checks, its verdicts and the findings about its prose.
type State struct {
	Tree   model.Tree
	Config *config.Config
	// Input is what the rules saw, and Documents its records by path.
	Input     model.Input
	Documents map[string]model.Document
	// Content holds each record as stored.
	Content map[string][]byte
	Rules   []policies.Rule
	Runs    []plan.Run
	Prose   []*Finding
	Ledger  *Ledger
	// Unread reports whether a file may be there, and out of the run's sight.
	Unread func(path string) bool
	// Uncompared holds the claims that may be wider than their checks, since some files were not read.
	Uncompared []model.Claim
	// JUnit is true when test reports gave every pin an answer.
	JUnit bool
}

// Finding is a rule's finding at its final severity.
type Finding struct {
	policies.Finding
	// Entry identifies a finding about prose, and is nil for any other.
	Entry *baseline.Entry
	// Proposed keeps a finding out of the baseline, so that accepting its record makes it count.
	Proposed bool
}

// The two groups of findings about prose.
const inForce, inProposals = false, true

// proseEntries returns one group's findings, and their entries.
func proseEntries(prose []*Finding, proposed bool) (entries []baseline.Entry, findings []*Finding) {
	for _, f := range prose {
		if f.Proposed == proposed {
			entries, findings = append(entries, onLine(*f.Entry, f.Line)), append(findings, f)
		}
	}
	return entries, findings
}

func violationEntries(run plan.Run) (entries []baseline.Entry) {
	for _, v := range run.Result.Violations {
		entries = append(entries, onLine(baseline.ForViolation(run.Spec.ID, v.Path, v.Content, v.Excerpt), v.Line))
	}
	return entries
}

func allowanceEntries(run plan.Run) (entries []baseline.Entry) {
	for _, a := range run.Result.Allowances {
		entries = append(entries, onLine(baseline.ForViolation(run.Spec.ID, a.Path, a.Content, a.Excerpt), a.Line))
	}
	return entries
}

func onLine(entry baseline.Entry, line int) baseline.Entry {
	entry.Line = line
	return entry
}

// run returns the run of the check with this id.
func (s *State) run(id string) (plan.Run, bool) {
	for _, run := range s.Runs {
		if run.Spec.ID == id {
			return run, true
		}
	}
	return plan.Run{}, false
}
