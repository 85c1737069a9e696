package compare

import (
	"path"
	"slices"
	"strings"

	"adrcheck/internal/baseline"
	"adrcheck/internal/config"
	"adrcheck/model"
)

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
		for _, successor := range []*model.Record{byTitle[record.Title], byName[path.Base(record.Path)], byPath[record.Path]} {
			if successor != nil {
				successors[record.Path] = successor
			}
		}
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
		change := model.Change{Subject: "record", Name: before.Path, Before: before.Status}
		switch {
		case !before.InForce() || after == nil && c.tree.Skipped(before.Path):
		case after == nil && onDisk && c.then.Config.Path != "" && len(then[before.Path]) > 0:
			change.Key, change.Lost = "docs", []string{"it"}
			c.inConfig(change, config.Position{})
		case after == nil && pinned:
			change.Path, change.Line = before.Path, 1
			c.changes = append(c.changes, change)
		case after == nil:
		case after.InForce():
			c.pinnedClaims(then[before.Path], today[after.Path], after.Path)
		case pinned:
			change.Key, change.After, change.Path, change.Line = "status", after.Status, after.Path, max(after.StatusLine, 1)
			c.changes = append(c.changes, change)
		}
	}
	for _, claim := range c.today.Claims {
		if claim.Waiver != "" && !slices.ContainsFunc(oldClaims[claim.Path], func(old model.Claim) bool { return sameWaiver(old, claim) }) {
			c.onClaim(claim, model.Change{Subject: "waiver", Name: claim.Text, After: claim.Waiver})
		}
	}
}

func sameWaiver(old, claim model.Claim) bool {
	return old.Waiver != "" && (old.Waiver == claim.Waiver || words(old) == words(claim))
}

func (c *comparison) onClaim(claim model.Claim, change model.Change) {
	change.Claim, change.Path, change.Line = claim.ID, claim.Path, claim.Line
	c.changes = append(c.changes, change)
}

// strength returns that of a claim's strongest pin, or "" when it has none.
func strength(claim model.Claim) string {
	strongest := ""
	for _, pin := range claim.Pins {
		if strongest != model.ExplicitPin {
			strongest = pin.Strength
		}
	}
	return strongest
}

// words identifies a claim across a move of its record, which changes its id.
func words(claim model.Claim) string { return baseline.Words(claim.Text) }

// pinnedClaims follows each pinned claim of one record to what it is today.
func (c *comparison) pinnedClaims(then, today []model.Claim, recordPath string) {
	waiting := map[string][]int{}
	for i, claim := range today {
		waiting[words(claim)] = append(waiting[words(claim)], i)
	}
	taken := make([]bool, len(today))
	var vanished []model.Claim
	for _, before := range then {
		queue := waiting[words(before)]
		if len(queue) == 0 {
			vanished = append(vanished, before)
			continue
		}
		after := today[queue[0]]
		taken[queue[0]], waiting[words(before)] = true, queue[1:]
		if strength(before) != strength(after) {
			c.onClaim(after, model.Change{Subject: "claim", Name: quoted(after), Key: "pin", Before: strength(before), After: strength(after)})
		}
	}
	for _, before := range vanished {
		if at, pin := rewording(before, today, taken); at >= 0 {
			taken[at] = true
			if c.checkUnchanged(pin) {
				c.onClaim(today[at], model.Change{Subject: "claim", Name: pin.Ref, Key: "text", Before: before.Text, After: today[at].Text})
			}
		} else if strength(before) == model.ExplicitPin && !hasNewPinnedClaim(today, taken) {
			c.changes = append(c.changes, model.Change{Subject: "claim", Name: quoted(before), Key: "pin", Before: model.ExplicitPin, Path: recordPath, Line: 1})
		}
	}
}

func quoted(claim model.Claim) string { return `"` + strings.TrimSuffix(claim.Text, ".") + `"` }

// rewording returns the new claim that has a pin of the old one, with that pin, or -1.
func rewording(before model.Claim, today []model.Claim, taken []bool) (int, model.Pin) {
	for i, after := range today {
		for _, pin := range after.Pins {
			if !taken[i] && pin.Exists && slices.ContainsFunc(before.Pins, func(old model.Pin) bool { return old.Ref == pin.Ref }) {
				return i, pin
			}
		}
	}
	return -1, model.Pin{}
}

// hasNewPinnedClaim tells a claim that now names another check in its own sentence from one that is gone.
func hasNewPinnedClaim(today []model.Claim, taken []bool) bool {
	for i, claim := range today {
		if !taken[i] && strength(claim) == model.ExplicitPin {
			return true
		}
	}
	return false
}

// checkUnchanged is true when neither the declaration of a pin's check nor its test files changed.
func (c *comparison) checkUnchanged(pin model.Pin) bool {
	names := pin.Resolved
	if after := c.today.Config.Check(pin.Check); after != nil {
		before := c.then.Config.Check(after.ID)
		if before == nil || !sameCheck(before, after) {
			return false
		}
		names = after.Tests
	}
	return !slices.ContainsFunc(names, func(name string) bool {
		file, _, _ := strings.Cut(name, "::")
		_, exists := slices.BinarySearch(c.tree.Files, file)
		return exists && !c.tree.Unchanged(file)
	})
}
