package history

import (
	"path"
	"slices"
	"strings"

	"adrcheck/internal/baseline"
	"adrcheck/internal/mention"
	"adrcheck/internal/repo"
	"adrcheck/model"
)

// deadPaths lists the files and folders that the change deletes or moves, and that a claim in force
// still names. A claim that the change writes is taken to know.
func (c *change) deadPaths() (changes []model.Change) {
	if len(c.deleted) == 0 {
		return nil
	}
	names, formerPath, stood := map[string]bool{}, map[string]string{}, map[string]bool{}
	for _, file := range c.deleted {
		for name := range strings.SplitSeq(file, "/") {
			names[name] = true
		}
		formerPath[c.renamed[file]] = file
	}
	for _, claim := range c.base.Input.Claims {
		stood[baseline.Words(claim.Text)] = true
	}
	for _, claim := range c.head.Input.Claims {
		if !c.head.Documents[claim.Path].At(claim.Line).InForce() {
			continue
		}
		record := claim.Path
		if former, moved := formerPath[record]; moved {
			record = former
		}
		var reported []string
		for _, word := range mention.Words(c.head.Content[claim.Path], claim) {
			if !names[path.Base(word)] || !stood[baseline.Words(claim.Text)] || c.isDeadPin(claim, word) {
				continue
			}
			place := mention.Resolve(c.then.Files(), record, word)
			isGone := place != "" && !repo.Has(c.today, place) && len(repo.Under(c.today.Files(), place)) == 0
			if isGone && !slices.Contains(reported, place) && !c.stillFinds(claim.Path, word, place) {
				reported = append(reported, place)
				changes = append(changes, model.Change{
					Subject: "path", Name: place, Before: place, After: c.movedTo(place),
					Claim: claim.ID, Path: claim.Path, Line: claim.Line,
				})
			}
		}
	}
	return changes
}

// stillFinds is true when a word is only the ending of a path, or relative to a record that moved
// along, and so names the place where it is today.
func (c *change) stillFinds(record, word, place string) bool {
	return word != place && mention.Resolve(c.today.Files(), record, word) != ""
}

// isDeadPin is true for a word that has a finding of its own.
func (c *change) isDeadPin(claim model.Claim, word string) bool {
	return slices.ContainsFunc(c.head.Prose, func(f *Finding) bool {
		inClaim := f.Path == claim.Path && f.Line >= claim.Line && f.Line <= claim.EndLine
		return inClaim && c.died[[2]string{f.Path, f.Ref}] && strings.Contains(f.Ref, path.Base(word))
	})
}

// movedTo returns where a file is today, or the folder that most of a folder's files went to, or "".
func (d *Diff) movedTo(place string) string {
	best, inside, votes := d.renamed[place], repo.Under(d.deleted, place), map[string]int{}
	for _, file := range inside {
		if folder, sameName := strings.CutSuffix(d.renamed[file], file[len(place):]); sameName {
			if votes[folder]++; 2*votes[folder] > len(inside) {
				best = folder
			}
		}
	}
	return best
}
