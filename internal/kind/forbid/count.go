package forbid

import (
	"fmt"
	"maps"
	"slices"

	"adrcheck/internal/kind"
)

// maxAdded bounds the sites that a proof adds to go past at_most.
const maxAdded = 200

// split divides a file's offences into those that count towards at_most, and those that are in
// doubt or allowed by a comment.
func split(check string, seen kind.Inspection) (counted, others []kind.Offence) {
	byStart := func(a, b kind.Offence) int { return a.Start - b.Start }
	seen.Offences = slices.SortedStableFunc(slices.Values(seen.Offences), byStart)
	comments, _ := seen.Allowances(check)
	for i, found := range seen.Offences {
		if found.Undecided || comments[i] != nil && comments[i].Reason != "" {
			others = append(others, found)
		} else {
			counted = append(counted, found)
		}
	}
	return counted, others
}

func countSites(check string, report kind.Report) (count int) {
	for _, seen := range report.Files {
		counted, _ := split(check, seen)
		count += len(counted)
	}
	return count
}

// applyLimit lets the sites stand while there are no more than at_most. Past it, any may be the one too many.
func applyLimit(pass *kind.Pass, report kind.Report) kind.Report {
	limit, count := kind.Value[int](pass.Settings, "at_most"), countSites(pass.ID, report)
	report.Notes = append(report.Notes, fmt.Sprintf("%s found, of at most %d", kind.Count(count, "site"), limit))
	report.Files = slices.Clone(report.Files)
	for i, seen := range report.Files {
		counted, kept := split(pass.ID, seen)
		for _, found := range counted {
			if count > limit {
				found.Message = fmt.Sprintf("this is one of %d such sites, past the limit of %d; remove some", count, limit)
				kept = append(kept, found)
			}
		}
		report.Files[i].Offences = kept
	}
	return report
}

// breakLimit adds one site after another until there are too many.
func breakLimit(pass *kind.Pass) [][]kind.Mutation {
	limit, m := kind.Value[int](pass.Settings, "at_most"), kind.Mutation{Edits: kind.Edits{}}
	report, err := find(pass)
	for added := 1; err == nil && added <= maxAdded; added++ {
		next, after := oneMore(pass.Edited(maps.Clone(m.Edits)), report)
		if next.Edits == nil {
			break
		}
		maps.Copy(m.Edits, next.Edits)
		m.File, m.What, report = next.File, next.What, after
		if added > 1 {
			m.What += fmt.Sprintf(" (%d sites in all)", added)
		}
		if countSites(pass.ID, report) > limit {
			return [][]kind.Mutation{{m}}
		}
	}
	return [][]kind.Mutation{nil}
}

// oneMore returns a mutation that adds a site, if there is one, and the report after it.
func oneMore(pass *kind.Pass, before kind.Report) (kind.Mutation, kind.Report) {
	for _, m := range slices.Concat(subjectOf(pass.Settings).mutations(pass, before)...) {
		after, err := find(pass.Edited(m.Edits))
		if err == nil && countSites(pass.ID, after) > countSites(pass.ID, before) {
			return m, after
		}
	}
	return kind.Mutation{}, before
}
