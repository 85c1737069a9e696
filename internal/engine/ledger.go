package engine

import (
	"fmt"
	"slices"
	"strings"

	"adrcheck/checks"
	"adrcheck/internal/baseline"
	"adrcheck/model"
)

// ledger is the baseline as a run matches it against what it finds.
type ledger struct {
	// stored is the file's content, and nil when there is none.
	stored  []byte
	entries []baseline.Entry
	// matched holds, for each entry, what it stands for today, or nil.
	matched []*baseline.Entry
	// unrecorded holds what the baseline could hold and does not.
	unrecorded []baseline.Entry
	// unjudged holds the check and path of files that a check could not judge in full.
	unjudged map[[2]string]bool
}

func (p *Project) readLedger() (*ledger, error) {
	l := &ledger{unjudged: map[[2]string]bool{}}
	if !p.Tree.Exists(baseline.FileName) {
		return l, nil
	}
	var err error
	if l.stored, err = p.Tree.ReadFile(baseline.FileName); err != nil {
		return nil, fmt.Errorf("%s: cannot read the baseline: %w", baseline.FileName, err)
	}
	l.entries, err = baseline.Parse(l.stored)
	l.matched = make([]*baseline.Entry, len(l.entries))
	return l, err
}

// match reports, for each current entry, whether the baseline holds it.
func (l *ledger) match(current []baseline.Entry, s *snapshot) []bool {
	recorded := make([]bool, len(current))
	if len(l.entries) == 0 {
		l.unrecorded = append(l.unrecorded, current...)
		return recorded
	}
	for i, old := range baseline.Match(l.entries, current, s.gone).Current {
		if recorded[i] = old != baseline.Unmatched; recorded[i] {
			l.matched[old] = &current[i]
		} else {
			l.unrecorded = append(l.unrecorded, current[i])
		}
	}
	return recorded
}

func (r *checkRun) ratchets() bool { return r.declared != nil && r.declared.Ratchet }

func (r *checkRun) violationEntries() []baseline.Entry {
	entries := make([]baseline.Entry, len(r.result.Violations))
	for i, v := range r.result.Violations {
		entries[i] = baseline.ForViolation(r.spec.ID, v.Path, v.Content, v.Excerpt)
	}
	return entries
}

// markViolations returns the snapshot's checks, with the old violations of ratchet checks marked.
func (l *ledger) markViolations(s *snapshot) []model.Check {
	described := make([]model.Check, len(s.runs))
	for i, run := range s.runs {
		var baselined []bool
		if run.ratchets() {
			baselined = l.match(run.violationEntries(), s)
		}
		described[i] = run.describe(baselined)
		for _, v := range described[i].Violations {
			if v.Undecided && !v.Baselined {
				l.unjudged[[2]string{run.spec.ID, v.Path}] = true
			}
		}
	}
	return described
}

func (l *ledger) excuseProse(a *assessment) {
	entries, findings := a.proseEntries(inForce)
	for i, recorded := range l.match(entries, a.snapshot) {
		if recorded {
			findings[i].excused = byBaseline
		}
	}
}

// isStale is true for an entry that was looked for in earnest and not found.
func (l *ledger) isStale(i int, a *assessment, req Request) bool {
	entry := l.entries[i]
	if l.matched[i] != nil {
		return false
	}
	id, isViolation := entry.Check()
	if !isViolation {
		return a.proseWasJudged(entry, req)
	}
	at := slices.IndexFunc(a.runs, func(run *checkRun) bool { return run.spec.ID == id })
	if at < 0 || !a.runs[at].ratchets() {
		return !req.partial()
	}
	return a.runs[at].listedViolations() && !l.unjudged[[2]string{id, entry.Path}]
}

// listedViolations is true when the result holds all of the check's violations.
func (r *checkRun) listedViolations() bool {
	outcome := r.result.Outcome
	return outcome == checks.Pass || outcome == checks.Debt || outcome == checks.Fail && len(r.result.Violations) > 0
}

func (a *assessment) proseWasJudged(entry baseline.Entry, req Request) bool {
	for _, rule := range a.judge.set.Rules() {
		if rule.BaselineKey == entry.Key && a.judge.severities[rule.ID] == model.Off {
			return false
		}
	}
	// One record's findings can depend on the others, and test reports give every pin an answer.
	return !req.partial() && (entry.Key != "unrun-pin" || len(req.JUnit) == 0) &&
		!slices.ContainsFunc(a.input.Unreadable, func(problem model.Problem) bool { return strings.HasPrefix(entry.Path+"/", problem.Path+"/") })
}

func (l *ledger) stale(a *assessment, req Request) []model.BaselineEntry {
	var stale []model.BaselineEntry
	for i, entry := range l.entries {
		if l.isStale(i, a, req) {
			stale = append(stale, describeEntry(entry))
		}
	}
	return stale
}

func describeEntry(entry baseline.Entry) model.BaselineEntry {
	described := model.BaselineEntry{Line: entry.Line, Path: entry.Path, Excerpt: entry.Excerpt}
	if id, isViolation := entry.Check(); isViolation {
		described.Check = id
	} else {
		described.Rule = entry.Key
	}
	return described
}
