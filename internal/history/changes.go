package history

import (
	"adrcheck/internal/baseline"
	"adrcheck/internal/compare"
	"adrcheck/internal/plan"
	"adrcheck/model"
)

// changes gathers what differs from the base in the configuration, the records and the allowances.
func (c *change) changes(baseSeverities map[string]model.Severity) []model.Change {
	side := func(s *State, severities map[string]model.Severity) compare.Side {
		return compare.Side{
			Config: s.Config, Records: s.Input.Documents, Claims: s.Input.Claims, Severities: severities,
		}
	}
	head := c.head
	changes := compare.Changes(side(c.base, baseSeverities), side(head, head.Input.Severities), compare.Tree{
		ConfigPath: head.Input.Run.Config, Files: head.Tree.Files(), Unchanged: c.unchanged,
		Then: c.then, Today: c.today, Changed: c.changed, Renamed: c.renamed,
		Skipped: func(path string) bool { return head.Input.Run.Partial || head.unreadable(path) },
	})
	c.eachStatic(func(today, then plan.Run) {
		for i, match := range c.match(allowanceEntries(then), allowanceEntries(today)).Current {
			if a := today.Result.Allowances[i]; match == baseline.Unmatched {
				changes = append(changes, model.Change{
					Subject: "allowance", Name: today.Spec.ID, After: a.Reason, Path: a.Path, Line: a.Line,
				})
			}
		}
	})
	return changes
}
