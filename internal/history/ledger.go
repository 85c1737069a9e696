package history

import (
	"bytes"
	"fmt"
	"slices"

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

	// base and diff are set for a change. spent then holds the entries that were stale at the base,
	// and moved those that match only because the change is seen to move their debt.
	base         *State
	diff         *Diff
	spent, moved map[int]bool
}

// NewLedger returns the ledger of a baseline's entries, which are nil when there is no baseline.
func NewLedger(entries []baseline.Entry, gone func(path string) bool) *Ledger {
	return &Ledger{
		entries: entries, gone: gone, matched: make([]*baseline.Entry, len(entries)),
		undecided: map[[2]string]bool{}, excused: map[*Finding]bool{}, spent: map[int]bool{}, moved: map[int]bool{},
	}
}

// match reports whether the baseline holds each current entry. They are all of one check, or all about prose.
func (l *Ledger) match(current []baseline.Entry) []bool {
	recorded := make([]bool, len(current))
	if len(current) == 0 {
		return recorded
	}
	// Only the entries of the keys at hand, since there may be hundreds of checks.
	var indexes []int
	var entries []baseline.Entry
	_, ofCheck := current[0].Check()
	for i, entry := range l.entries {
		if _, isViolation := entry.Check(); !l.spent[i] && (entry.Key == current[0].Key || !ofCheck && !isViolation) {
			indexes, entries = append(indexes, i), append(entries, entry)
		}
	}
	plain := baseline.Match(entries, current, l.gone)
	matching := plain
	if l.diff != nil {
		matching = l.diff.match(entries, current)
	}
	for i, old := range matching.Current {
		if recorded[i] = old != baseline.Unmatched; recorded[i] {
			l.matched[indexes[old]] = &current[i]
			if plain.Current[i] == baseline.Unmatched {
				l.moved[indexes[old]] = true
			}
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

// Follow matches the entries that are about to be pruned with the unrecorded debt that a diff moved them to.
func (s *State) Follow(diff *Diff) {
	l := s.Ledger
	var indexes []int
	var stale, rest []baseline.Entry
	for i, entry := range l.entries {
		if s.isStale(i) {
			indexes, stale = append(indexes, i), append(stale, entry)
		}
	}
	m := baseline.Match(stale, l.unrecorded, func(string) bool { return false })
	diff.follow(m, stale, l.unrecorded)
	for i, entry := range l.unrecorded {
		if old := m.Current[i]; old != baseline.Unmatched {
			l.matched[indexes[old]] = &entry
		} else {
			rest = append(rest, entry)
		}
	}
	l.unrecorded = rest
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
