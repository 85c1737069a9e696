package engine

import (
	"fmt"
	"slices"

	"adrcheck/checks"
	"adrcheck/internal/baseline"
	"adrcheck/internal/compare"
	"adrcheck/model"
)

// excuseOldProse excuses the prose findings that stood at the base, and counts those that are gone.
func excuseOldProse(head, base *assessment, req Request) (fixed int) {
	excuse := func(group bool) ([]baseline.Entry, []*finding, baseline.Matching) {
		old, oldFindings := base.proseEntries(group)
		current, findings := head.proseEntries(group)
		matching := baseline.Match(old, current, head.gone)
		for i, match := range matching.Current {
			if match != baseline.Unmatched && findings[i].excused == open {
				findings[i].excused = byBase
			}
		}
		return old, oldFindings, matching
	}
	// While a proposal stays one, its warnings would else be repeated on every change.
	excuse(inProposals)
	old, findings, matching := excuse(inForce)
	stillOpen := head.unmended()
	for i, match := range matching.Old {
		// A finding in a record that was not read, or was retired, is not mended.
		document, read := head.judge.documents[old[i].Path]
		judged := read && document.InForce() || !req.partial() && head.gone(old[i].Path)
		if match == baseline.Unmatched && judged && !stillOpen[findings[i].Claim] {
			fixed++
		}
	}
	return fixed
}

// unmended returns the ids of the claims that are waived, or that have a new finding.
func (a *assessment) unmended() map[string]bool {
	ids := map[string]bool{}
	for _, claim := range a.input.Claims {
		if claim.Waiver != "" {
			ids[claim.ID] = true
		}
	}
	for _, f := range a.prose {
		if f.Claim != "" && f.excused == open {
			ids[f.Claim] = true
		}
	}
	return ids
}

// eachStatic calls visit with today's run and the base's for each static check.
func eachStatic(head, base *assessment, visit func(today, then *checkRun)) {
	for _, then := range base.runs {
		at := slices.IndexFunc(head.runs, func(run *checkRun) bool { return run.spec.ID == then.spec.ID })
		visit(head.runs[at], then)
	}
}

func fixedViolations(head, base *assessment) (fixed int) {
	eachStatic(head, base, func(today, then *checkRun) {
		if !today.listedViolations() {
			return
		}
		// An allowance mends nothing.
		current := append(today.violationEntries(), today.allowanceEntries()...)
		for _, match := range baseline.Match(then.violationEntries(), current, head.gone).Old {
			if match == baseline.Unmatched {
				fixed++
			}
		}
	})
	return fixed
}

func (r *checkRun) allowanceEntries() []baseline.Entry {
	entries := make([]baseline.Entry, len(r.result.Allowances))
	for i, a := range r.result.Allowances {
		entries[i] = baseline.ForViolation(r.spec.ID, a.Path, a.Content, a.Excerpt)
	}
	return entries
}

// markRemoved marks the findings about references that were alive at the base and are dead now.
func markRemoved(head, base *assessment) {
	alive := func(a *assessment) map[string]bool {
		refs := map[string]bool{}
		for _, record := range a.input.Documents {
			for _, citation := range record.Citations {
				if citation.Exists {
					refs[record.Path+"\x00"+citation.Ref] = true
				}
			}
		}
		return refs
	}
	before, now := alive(base), alive(head)
	for i := range head.prose {
		key := head.prose[i].Path + "\x00" + head.prose[i].Ref
		head.prose[i].Removed = before[key] && !now[key]
	}
}

// addedEntries returns the baseline's entries that the base's baseline lacks, with the facts
// that decide whether each is old debt.
func (p *Project) addedEntries(head, base *assessment, req Request) []model.AddedEntry {
	entries := slices.Clone(head.ledger.entries)
	for i, today := range head.ledger.matched {
		if today != nil {
			entries[i].Path = today.Path
		}
	}
	found, _ := base.proseEntries(inForce)
	for _, run := range base.runs {
		found = append(found, run.violationEntries()...)
	}
	recorded := baseline.Match(p.baseBaseline(base), entries, head.gone).Current
	stood := baseline.Match(found, entries, head.gone).Current
	unchanged := base.unchanged(p.Tree.ReadFile)

	var added []model.AddedEntry
	for i, entry := range entries {
		// An entry that excuses nothing in a partial run may belong to a check that did not run.
		if recorded[i] != baseline.Unmatched || req.partial() && head.ledger.matched[i] == nil {
			continue
		}
		facts := model.AddedEntry{BaselineEntry: describeEntry(entry), AtBase: stood[i] != baseline.Unmatched}
		if check := p.Config.Check(facts.Check); check != nil {
			facts.NeedsProgram = !checks.Kind(check.Kind).Static()
			facts.CheckIsNew = compare.Predecessor(base.config, p.Config, check) == nil
			facts.FileUnchanged = unchanged(entry.Path)
		}
		added = append(added, facts)
	}
	return added
}

// baseBaseline takes a damaged baseline as empty: each entry must then show that it is old debt.
func (p *Project) baseBaseline(base *assessment) []baseline.Entry {
	data, err := base.tree.ReadFile(baseline.FileName)
	var entries []baseline.Entry
	if err == nil {
		entries, err = baseline.Parse(data)
	}
	if err != nil && !isMissing(err) {
		p.opts.Warn(fmt.Sprintf("the base's baseline is taken as empty: %v", err))
	}
	return entries
}

// unchanged returns a test of whether a file is the same as in the snapshot, but for its line ends.
func (s *snapshot) unchanged(readToday func(string) ([]byte, error)) func(path string) bool {
	known := map[string]bool{}
	return func(path string) bool {
		same, ok := known[path]
		if !ok {
			then, errThen := s.tree.ReadFile(path)
			today, errToday := readToday(path)
			same = errThen == nil && errToday == nil && compare.SameText(then, today)
			known[path] = same
		}
		return same
	}
}
