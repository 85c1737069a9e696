package history

import (
	"cmp"
	"slices"

	"adrcheck/internal/baseline"
	"adrcheck/internal/compare"
	"adrcheck/internal/plan"
	"adrcheck/model"
)

// Comparison is what a change did, seen from its base.
type Comparison struct {
	model.History
	// Old holds the findings that the baseline lacks and that stood at the base.
	Old map[*Finding]bool
	// Removed holds the findings about references that were alive at the base and are dead now.
	Removed map[*Finding]bool
	// Fixed counts the findings and violations that stood at the base and are gone.
	Fixed int

	change *change
}

// change is the two ends of a change. The base was judged by today's rules and static checks.
type change struct {
	*Diff
	head, base *State
	// died holds each record's references that were alive at the base and are not now.
	died map[[2]string]bool
}

// Compare compares a run with the base that its ledger was set against. severities are those of the
// rules that the base had.
func Compare(head *State, severities map[string]model.Severity) Comparison {
	base := head.Ledger.base
	c := &change{Diff: head.Ledger.diff, head: head, base: base, died: liveReferences(base)}
	for ref := range liveReferences(head) {
		delete(c.died, ref)
	}
	removed := map[*Finding]bool{}
	for _, f := range head.Prose {
		if c.died[[2]string{f.Path, f.Ref}] {
			removed[f] = true
		}
	}
	old, fixed := c.oldProse()
	changes := append(c.changes(severities), c.deadPaths()...)
	return Comparison{
		History: model.History{Stale: head.Stale(), Added: c.addedEntries(), Changes: changes},
		Old:     old, Removed: removed, Fixed: fixed + c.fixedViolations(), change: c,
	}
}

func liveReferences(s *State) map[[2]string]bool {
	refs := map[[2]string]bool{}
	for _, record := range s.Input.Documents {
		for _, citation := range record.Citations {
			if citation.Exists {
				refs[[2]string{record.Path, citation.Ref}] = true
			}
		}
	}
	return refs
}

// matchFound pairs what two runs found, which unlike a stored entry has its whole text.
func (c *change) matchFound(old, current []baseline.Entry) baseline.Matching {
	m := c.match(old, current)
	c.followCitations(m, old, current)
	return m
}

// oldProse returns the findings about prose that stood at the base, and counts those that are gone.
func (c *change) oldProse() (old map[*Finding]bool, fixed int) {
	old = map[*Finding]bool{}
	var gone []*Finding
	// While a proposal stays one, its warnings would else be repeated on every change.
	for _, proposed := range []bool{inProposals, inForce} {
		before, then := proseEntries(c.base.Prose, proposed)
		current, today := proseEntries(c.head.Prose, proposed)
		for i, match := range c.matchFound(before, current).Old {
			if match != baseline.Unmatched {
				old[today[match]] = !c.head.Ledger.Excuses(today[match])
			} else if !proposed {
				gone = append(gone, then[i])
			}
		}
	}
	// A claim is not fixed when it was waived, or has a new finding.
	open := map[string]bool{}
	for _, claim := range c.head.Input.Claims {
		open[claim.ID] = claim.Waiver != ""
	}
	for _, f := range c.head.Prose {
		if f.Claim != "" && !old[f] && !c.head.Ledger.Excuses(f) {
			open[f.Claim] = true
		}
	}
	for _, f := range gone {
		// Nor is a finding in a record that was not read, or was retired.
		document, read := c.head.Documents[f.Path]
		if moved, ok := c.renamed[f.Path]; ok {
			document, read = c.head.Documents[moved]
		}
		deleted := !c.head.Input.Run.Partial && c.head.Ledger.gone(f.Path) && c.renamed[f.Path] == ""
		if (read && document.At(f.Line).InForce() || deleted) && !open[f.Claim] {
			fixed++
		}
	}
	return old, fixed
}

// eachStatic calls visit with today's run and the base's for each static check.
func (c *change) eachStatic(visit func(today, then plan.Run)) {
	for _, then := range c.base.Runs {
		if today, ran := c.head.run(then.Spec.ID); ran && today.Spec.Kind.Static() {
			visit(today, then)
		}
	}
}

func (c *change) fixedViolations() (fixed int) {
	c.eachStatic(func(today, then plan.Run) {
		// An allowance mends nothing.
		current := append(violationEntries(today), allowanceEntries(today)...)
		old := violationEntries(then)
		for i, match := range c.match(old, current).Old {
			// Nor does moving the file to where the check does not look.
			moved, isMoved := c.renamed[old[i].Path]
			escaped := isMoved && compare.Escapes(then.Spec, today.Spec, old[i].Path, moved)
			if match == baseline.Unmatched && today.ListsViolations() && !escaped {
				fixed++
			}
		}
	})
	return fixed
}

// addedEntries returns the baseline's entries that the base's baseline lacks, with the facts
// that decide whether each is old debt.
func (c *change) addedEntries() (added []model.AddedEntry) {
	l := c.head.Ledger
	entries := make([]baseline.Entry, len(l.entries))
	for i := range entries {
		entries[i] = *cmp.Or(l.matched[i], &l.entries[i])
	}
	found, _ := proseEntries(c.base.Prose, inForce)
	for _, run := range c.base.Runs {
		found = append(found, violationEntries(run)...)
	}
	recorded := c.match(c.base.Ledger.entries, entries).Current
	if !slices.Contains(recorded, baseline.Unmatched) {
		return nil
	}
	stood := c.matchFound(found, entries).Current
	for i, entry := range entries {
		// An entry that excuses nothing in a partial run may belong to a check that did not run.
		if recorded[i] != baseline.Unmatched || c.head.Input.Run.Partial && l.matched[i] == nil {
			continue
		}
		facts := model.AddedEntry{BaselineEntry: describeEntry(l.current(i)), AtBase: stood[i] != baseline.Unmatched}
		if check := c.head.Config.Check(facts.Check); check != nil {
			facts.NeedsProgram = !check.Kind.Static()
			facts.CheckIsNew = compare.Predecessor(c.base.Config, c.head.Config, check) == nil
			facts.FileUnchanged = c.unchanged(entry.Path)
		}
		added = append(added, facts)
	}
	return added
}
