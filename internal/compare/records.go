package compare

import (
	"cmp"
	"path"
	"slices"

	"adrcheck/internal/config"
	"adrcheck/model"
)

func documentsOf(side Side) map[string]model.Document {
	documents := make(map[string]model.Document, len(side.Records))
	for _, record := range side.Records {
		documents[record.Path] = record.Document
	}
	return documents
}

func claimsByPath(claims []model.Claim) map[string][]model.Claim {
	grouped := map[string][]model.Claim{}
	for _, claim := range claims {
		grouped[claim.Path] = append(grouped[claim.Path], claim)
	}
	return grouped
}

// successors maps each of the base's records to today's, following a move by its name or title.
func (c *comparison) successors() map[string]*model.Record {
	existed := map[string]bool{}
	for _, record := range c.then.Records {
		existed[record.Path] = true
	}
	byPath, byName, byTitle := map[string]*model.Record{}, map[string]*model.Record{}, map[string]*model.Record{}
	for i, record := range c.today.Records {
		byPath[record.Path] = &c.today.Records[i]
		if !existed[record.Path] {
			byName[path.Base(record.Path)], byTitle[record.Title] = &c.today.Records[i], &c.today.Records[i]
		}
	}
	delete(byTitle, "")
	successors := map[string]*model.Record{}
	for _, record := range c.then.Records {
		successors[record.Path] = cmp.Or(
			byPath[record.Path], byPath[c.tree.Renamed[record.Path]], byName[path.Base(record.Path)], byTitle[record.Title],
		)
	}
	return successors
}

func (c *comparison) records() {
	then, today := claimsByPath(c.then.Claims), claimsByPath(c.today.Claims)
	successors := c.successors()
	// oldClaims holds, by today's path, the claims that each record had at the base.
	oldClaims := map[string][]model.Claim{}
	for _, before := range c.then.Records {
		after := successors[before.Path]
		if after != nil {
			oldClaims[after.Path] = then[before.Path]
		}
		pinned := slices.ContainsFunc(then[before.Path], func(claim model.Claim) bool { return strength(claim) != "" })
		_, onDisk := slices.BinarySearch(c.tree.Files, before.Path)
		movedTo, moved := c.tree.Renamed[before.Path]
		// A first configuration may choose its records freely.
		adopting := c.then.Config.Path == "" && c.today.Config.Path != ""
		hidden := after == nil && len(then[before.Path]) > 0 && !adopting
		change := model.Change{Subject: "record", Name: before.Path, Before: before.Status}
		switch {
		case !before.InForce() || after == nil && c.tree.Skipped(before.Path):
		case hidden && onDisk && !SameRecords(c.then.Config, c.today.Config):
			change.Key, change.Lost = "docs", []string{"it"}
			c.inConfig(change, config.Position{})
		case hidden && (onDisk || moved):
			change.Key, change.After, change.Path, change.Line = "hidden", movedTo, cmp.Or(movedTo, before.Path), 1
			c.changes = append(c.changes, change)
		case after == nil && pinned:
			change.Path, change.Line = before.Path, 1
			c.changes = append(c.changes, change)
		case after == nil:
		case after.InForce():
			c.pinnedClaims(then[before.Path], today[after.Path], before.Document, after.Document)
		case pinned:
			change.Key, change.After, change.Path, change.Line = "status", after.Status, after.Path, max(after.StatusLine, 1)
			c.changes = append(c.changes, change)
		}
	}
	for _, claim := range c.today.Claims {
		hadIt := func(old model.Claim) bool { return sameWaiver(old, claim) }
		if claim.Waiver != "" && !slices.ContainsFunc(oldClaims[claim.Path], hadIt) {
			c.onClaim(claim, model.Change{Subject: "waiver", Name: claim.Text, After: claim.Waiver})
		}
		wasAccepted := func(old model.Claim) bool { return old.Accepted != "" && words(old) == words(claim) }
		if claim.Accepted != "" && !slices.ContainsFunc(oldClaims[claim.Path], wasAccepted) {
			c.onClaim(claim, model.Change{Subject: "waiver", Name: claim.Text, Key: "accept", After: claim.Accepted})
		}
	}
}

// SameRecords reports whether two configurations say the same of where the records are.
func SameRecords(a, b *config.Config) bool {
	sameValue := func(x, y config.Located) bool { return x.Value == y.Value }
	return slices.Equal(a.Exclude, b.Exclude) && slices.EqualFunc(a.Docs, b.Docs, sameValue)
}

func sameWaiver(old, claim model.Claim) bool {
	return old.Waiver != "" && (old.Waiver == claim.Waiver || words(old) == words(claim))
}
