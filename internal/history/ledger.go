package history

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"adrcheck/internal/baseline"
	"adrcheck/internal/plan"
	"adrcheck/model"
)

// Ledger is the baseline as one run matches it with what it finds.
type Ledger struct {
	entries []baseline.Entry
	// gone reports whether a file that an entry names is no longer there.
	gone func(path string) bool
	// matched holds, for each entry, what it stands for today, or nil.
	matched []*baseline.Entry
	// unrecorded holds what the baseline could hold and does not.
	unrecorded []baseline.Entry
	// undecided holds the check and path of files that a check could not judge in full.
	undecided map[[2]string]bool
	excused   map[*Finding]bool
}

// NewLedger returns the ledger of a baseline's entries, which are nil when there is no baseline.
func NewLedger(entries []baseline.Entry, gone func(path string) bool) *Ledger {
	return &Ledger{
		entries: entries, gone: gone, matched: make([]*baseline.Entry, len(entries)),
		undecided: map[[2]string]bool{}, excused: map[*Finding]bool{},
	}
}

// match reports, for each current entry, whether the baseline holds it.
func (l *Ledger) match(current []baseline.Entry) []bool {
	recorded := make([]bool, len(current))
	for i, old := range baseline.Match(l.entries, current, l.gone).Current {
		if recorded[i] = old != baseline.Unmatched; recorded[i] {
			l.matched[old] = &current[i]
		} else {
			l.unrecorded = append(l.unrecorded, current[i])
		}
	}
	return recorded
}

// MatchViolations returns the runs as the report has them, with the old violations of ratchet checks marked.
func (l *Ledger) MatchViolations(runs []plan.Run) []model.Check {
	described := make([]model.Check, len(runs))
	for i, run := range runs {
		var baselined []bool
		if run.Ratchets() {
			baselined = l.match(violationEntries(run))
		}
		described[i] = run.Describe(baselined)
		for _, v := range described[i].Violations {
			if v.Undecided && !v.Baselined {
				l.undecided[[2]string{run.Spec.ID, v.Path}] = true
			}
		}
	}
	return described
}

// MatchProse notes which findings about prose the baseline holds.
func (l *Ledger) MatchProse(prose []*Finding) {
	entries, findings := proseEntries(prose, inForce)
	for i, recorded := range l.match(entries) {
		l.excused[findings[i]] = recorded
	}
}

// Excuses reports whether the baseline holds a finding.
func (l *Ledger) Excuses(f *Finding) bool { return l.excused[f] }

// isStale is true for an entry that the run would have found if it still stood, and did not.
func (s *State) isStale(i int) bool {
	entry := s.Ledger.entries[i]
	if s.Ledger.matched[i] != nil || s.Unread(entry.Path) {
		return false
	}
	id, isViolation := entry.Check()
	if !isViolation {
		return s.proseWasJudged(entry)
	}
	run, ran := s.run(id)
	if !ran || !run.Ratchets() {
		return !s.Input.Run.Partial
	}
	return run.ListsViolations() && !s.Ledger.undecided[[2]string{id, entry.Path}]
}

func (s *State) proseWasJudged(entry baseline.Entry) bool {
	for _, rule := range s.Rules {
		silent := s.Input.Severities[rule.ID] == model.Off || rule.QuietUnderJUnit && s.JUnit
		if rule.BaselineKey == entry.Key && silent {
			return false
		}
	}
	// One record's findings can depend on the others.
	return !s.Input.Run.Partial && !s.unreadable(entry.Path)
}

// unreadable is true for a record that could not be read, or lies in a folder that could not.
func (s *State) unreadable(path string) bool {
	return slices.ContainsFunc(s.Input.Unreadable, func(problem model.Problem) bool {
		return strings.HasPrefix(path+"/", problem.Path+"/")
	})
}

// Stale returns the baseline's entries that were looked for and not found.
func (s *State) Stale() (stale []model.BaselineEntry) {
	for i, entry := range s.Ledger.entries {
		if s.isStale(i) {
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

// current returns an entry under the path that its file has today.
func (l *Ledger) current(i int) baseline.Entry {
	entry := l.entries[i]
	if l.matched[i] != nil {
		entry.Path = l.matched[i].Path
	}
	return entry
}

// Update is a new baseline, and how it differs from the stored one.
type Update struct {
	Content []byte
	// Created is true when there was no baseline, and Changed when Content has to be written.
	Created, Changed bool
	// Refused counts what the baseline could hold, and was not admitted.
	Entries, Added, Pruned, Refused int
	// Unanswered says which ratchet checks gave no list of violations. Their entries are kept.
	Unanswered []string
	// Faults lists the unreadable records and bad directives, which no baseline excuses.
	Faults []model.Problem
}

// Update prunes the baseline. It admits new entries with add, or when there is no baseline yet.
func (s *State) Update(add bool) *Update {
	l := s.Ledger
	update := &Update{Created: l.entries == nil, Faults: slices.Clone(s.Input.Unreadable)}
	for _, problem := range s.Input.BadDirectives {
		if document, inRecord := s.Documents[problem.Path]; !inRecord || document.InForce() {
			update.Faults = append(update.Faults, problem)
		}
	}
	var entries []baseline.Entry
	for i := range l.entries {
		if s.isStale(i) {
			update.Pruned++
		} else {
			entries = append(entries, l.current(i))
		}
	}
	if add || update.Created {
		entries, update.Added = append(entries, l.unrecorded...), len(l.unrecorded)
	} else {
		update.Refused = len(l.unrecorded)
	}
	for _, run := range s.Runs {
		if run.Ratchets() && !run.ListsViolations() {
			update.Unanswered = append(update.Unanswered, fmt.Sprintf("%s: %s", run.Spec.ID, run.Result.Reason))
		}
	}
	update.Entries, update.Content = len(entries), baseline.Format(entries)
	update.Changed = update.Created || !bytes.Equal(update.Content, baseline.Format(l.entries))
	return update
}
