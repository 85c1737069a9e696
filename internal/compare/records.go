package compare

import (
	"cmp"
	"path"
	"reflect"
	"slices"
	"strings"

	"adrcheck/internal/baseline"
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
		if claim.Waiver != "" && !slices.ContainsFunc(oldClaims[claim.Path], func(old model.Claim) bool { return sameWaiver(old, claim) }) {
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
func (c *comparison) pinnedClaims(then, today []model.Claim, was, is model.Document) {
	if was.Path == is.Path && reflect.DeepEqual(was.Parts, is.Parts) && slices.EqualFunc(then, today, samePins) {
		return
	}
	waiting := map[string][]int{}
	for i, claim := range today {
		waiting[words(claim)] = append(waiting[words(claim)], i)
	}
	taken := make([]bool, len(today))
	var vanished []model.Claim
	for _, before := range then {
		queue := waiting[words(before)]
		if len(queue) > 0 {
			taken[queue[0]], waiting[words(before)] = true, queue[1:]
		}
		switch {
		case !was.At(before.Line).InForce():
		case len(queue) == 0:
			vanished = append(vanished, before)
		default:
			c.sameClaim(before, today[queue[0]], is)
		}
	}
	var fresh []model.Claim
	for i, claim := range today {
		if !taken[i] && strength(claim) != "" {
			fresh = append(fresh, claim)
		}
	}
	for _, before := range vanished {
		at, pin := rewording(before, today, taken)
		explicit := strength(before) == model.ExplicitPin
		switch {
		case at >= 0:
			if taken[at] = true; c.checkUnchanged(pin) {
				change := model.Change{Subject: "claim", Name: pin.Ref, Key: "text", Before: before.Text, After: today[at].Text}
				c.onClaim(today[at], change)
			}
			// The sentence may have been split.
			c.droppedPins(before, append([]model.Claim{today[at]}, fresh...)...)
		case !explicit || c.movedClaim(before):
		case slices.ContainsFunc(fresh, func(claim model.Claim) bool { return strength(claim) == model.ExplicitPin }):
			c.droppedPins(before, fresh...)
		default:
			c.changes = append(c.changes, model.Change{
				Subject: "claim", Name: quoted(before), Key: "pin", Before: model.ExplicitPin, Path: is.Path, Line: 1,
			})
		}
	}
}

func samePins(a, b model.Claim) bool {
	same := func(x, y model.Pin) bool { return x.Ref == y.Ref && x.Strength == y.Strength }
	return a.Text == b.Text && slices.EqualFunc(a.Pins, b.Pins, same)
}

func (c *comparison) sameClaim(before, after model.Claim, record model.Document) {
	change := model.Change{Subject: "claim", Name: quoted(after)}
	switch part := record.At(after.Line); {
	case !part.InForce() && strength(before) != "":
		change.Key, change.Before, change.After = "status", "accepted", part.Status
		c.onClaim(after, change)
	case strength(before) != strength(after):
		change.Key, change.Before, change.After = "pin", strength(before), strength(after)
		if c.onClaim(after, change); change.After == model.ExplicitPin {
			c.droppedPins(before, after)
		}
	default:
		c.droppedPins(before, after)
	}
}

// movedClaim follows a claim that left its record to another record in force, if one has it.
func (c *comparison) movedClaim(before model.Claim) bool {
	for _, after := range c.today.Claims {
		if after.Path == before.Path || len(after.Pins) == 0 || words(after) != words(before) {
			continue
		}
		if record := documentsOf(c.today)[after.Path]; record.InForce() {
			c.sameClaim(before, after, record)
			return true
		}
	}
	return false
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

// checkUnchanged is true when neither the declaration of a pin's check nor its test files changed.
func (c *comparison) checkUnchanged(pin model.Pin) bool {
	names := pin.Resolved
	if after := c.today.Config.Check(pin.Check); after != nil {
		before := c.then.Config.Check(after.ID)
		if before == nil || !SameCheck(before, after) {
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
