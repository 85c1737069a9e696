package history

import (
	"slices"
	"strings"

	"adrcheck/internal/baseline"
	"adrcheck/internal/compare"
	"adrcheck/internal/config"
	"adrcheck/internal/repo"
	"adrcheck/model"
)

// Stale returns the baseline's entries that were looked for and not found where they say.
func (s *State) Stale() (stale []model.StaleEntry) {
	l := s.Ledger
	for i, entry := range l.entries {
		switch {
		case l.moved[i]:
			stale = append(stale, model.StaleEntry{BaselineEntry: describeEntry(entry), MovedTo: l.matched[i].Path})
		case s.isStale(i):
			atBase := l.spent[i] || s.presumedStaleAtBase(entry)
			stale = append(stale, model.StaleEntry{BaselineEntry: describeEntry(entry), AtBase: atBase})
		}
	}
	return stale
}

// isStale is true for an entry that the run would have found if it still stood, and did not.
func (s *State) isStale(i int) bool {
	entry := s.Ledger.entries[i]
	if s.Ledger.matched[i] != nil || s.Unread(entry.Path) {
		return false
	}
	id, isViolation := entry.Check()
	if !isViolation {
		isUncompared := func(claim model.Claim) bool {
			return baseline.ForProse(entry.Key, claim.Path, claim.Text).Identity() == entry.Identity()
		}
		return s.proseWasJudged(entry) && !slices.ContainsFunc(s.Uncompared, isUncompared)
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

// Against makes the ledger one for a change, before anything is matched. Debt then follows only what the
// change moved, and an entry that was stale at the base excuses nothing. today is the configuration now.
func (l *Ledger) Against(base *State, diff *Diff, today *config.Config) {
	l.base, l.diff = base, diff
	live, stale := map[baseline.Identity]int{}, map[baseline.Identity]int{}
	for i, entry := range base.Ledger.entries {
		// The base was judged by today's checks, so one that changed may be why its entry matches nothing.
		id, isViolation := entry.Check()
		if base.isStale(i) && (!isViolation || compare.SameCheck(base.Config.Check(id), today.Check(id))) {
			stale[entry.Identity()]++
		} else {
			live[entry.Identity()]++
		}
	}
	for i, entry := range l.entries {
		id := entry.Identity()
		if live[id]--; live[id] < 0 && stale[id] > 0 {
			l.spent[i] = true
			stale[id]--
		}
	}
}

// presumedStaleAtBase is for a command check, which cannot be run at the base: its stale entry is not the
// change's doing if the base had it too, and neither the check nor the file has changed.
func (s *State) presumedStaleAtBase(entry baseline.Entry) bool {
	base, diff := s.Ledger.base, s.Ledger.diff
	id, _ := entry.Check()
	check := s.Config.Check(id)
	if base == nil || check == nil || check.Kind.Static() || !compare.SameCheck(base.Config.Check(id), check) {
		return false
	}
	same := func(old baseline.Entry) bool { return old.Identity() == entry.Identity() }
	untouched := diff.unchanged(entry.Path) || !repo.Has(diff.then, entry.Path)
	return untouched && slices.ContainsFunc(base.Ledger.entries, same)
}
