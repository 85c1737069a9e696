package report

import (
	"cmp"
	"math"
	"slices"

	"adrcheck/model"
	"adrcheck/policies"
)

const (
	// maxShown is how many findings the text format lists without All: a few screens.
	maxShown = 20
	// maxShownWithNotices is the length of the list past which notices are only counted.
	maxShownWithNotices = 8
	// shownPerRule places are kept for each rule, so that a flood of one cannot hide another.
	shownPerRule = 4
)

// traitsOf returns a built-in rule's traits, and none for a user's.
func traitsOf(id string) policies.Traits {
	rule, _ := policies.BuiltIn(id)
	return rule.Traits
}

// urgency is the higher, the sooner a finding should be read among those of its severity.
func urgency(f *model.Finding) int {
	if f.Removed {
		return math.MaxInt
	}
	return traitsOf(f.Rule).Urgency
}

// entry is a finding, with the same finding on each sentence that restates its claim.
type entry struct {
	*model.Finding
	restated []*model.Finding
	// related are other findings of the same cause. Only the comment gathers them.
	related []*model.Finding
}

func (e entry) size() int { return 1 + len(e.restated) + len(e.related) }

// singleEntries gives each finding an entry of its own.
func (v *view) singleEntries() []entry {
	entries := make([]entry, len(v.Findings))
	for i := range v.Findings {
		entries[i].Finding = &v.Findings[i]
	}
	return entries
}

// foldedEntries puts the findings on restatements under the first one.
func (v *view) foldedEntries() []entry {
	type subject struct {
		rule, claim, check, ref string
		severity                model.Severity
	}
	first := map[subject]int{}
	var entries []entry
	for i := range v.Findings {
		f := &v.Findings[i]
		if claim := v.claimByID[f.Claim]; claim != nil && claim.Path == f.Path {
			key := subject{f.Rule, cmp.Or(claim.Restates, claim.ID), f.Check, f.Ref, f.Severity}
			at, seen := first[key]
			if seen && entries[at].Claim != f.Claim {
				entries[at].restated = append(entries[at].restated, f)
				continue
			}
			first[key] = len(entries)
		}
		entries = append(entries, entry{Finding: f})
	}
	return entries
}

// worstFirst orders entries by severity and urgency. Among equals it takes one from each file in
// turn, and prefers a claim that its record repeats.
func worstFirst(entries []entry) []entry {
	sorted := slices.Clone(entries)
	slices.SortStableFunc(sorted, func(a, b entry) int { return b.size() - a.size() })

	type queue struct{ rule, path string }
	type ranked struct {
		entry
		urgency, turn int
	}
	taken := map[queue]int{}
	ranks := make([]ranked, len(sorted))
	for i, e := range sorted {
		q := queue{e.Rule, e.Path}
		ranks[i] = ranked{e, urgency(e.Finding), taken[q]}
		taken[q]++
	}
	slices.SortStableFunc(ranks, func(a, b ranked) int {
		return cmp.Or(severityOf(b.Finding).Rank()-severityOf(a.Finding).Rank(),
			cmp.Compare(b.urgency, a.urgency), a.turn-b.turn)
	})
	for i, r := range ranks {
		sorted[i] = r.entry
	}
	return sorted
}

// choose splits entries into those worth listing and those only counted. When all are listed
// they keep the report's order; otherwise the worst come first.
func (v *view) choose(entries []entry) (shown, hidden []entry) {
	ordered := worstFirst(entries)
	chosen := make([]bool, len(ordered))
	perRule := map[string]int{}
	total := 0
	admit := func(limit int, wanted func(entry) bool) {
		for i, e := range ordered {
			if total < limit && !chosen[i] && wanted(e) {
				chosen[i] = true
				perRule[e.Rule]++
				total++
			}
		}
	}
	matters := func(e entry) bool { return e.Severity != model.Notice || v.fails(e.Severity) }
	admit(maxShown, func(e entry) bool { return matters(e) && perRule[e.Rule] == 0 })
	admit(maxShown, func(e entry) bool { return v.fails(e.Severity) && perRule[e.Rule] < shownPerRule })
	admit(maxShown, matters)
	admit(maxShownWithNotices, func(entry) bool { return true })
	if total == len(entries) {
		return entries, nil
	}
	for i, e := range ordered {
		if chosen[i] {
			shown = append(shown, e)
		} else {
			hidden = append(hidden, e)
		}
	}
	return shown, hidden
}
