package compare

import (
	"reflect"
	"slices"
	"strings"

	"adrcheck/internal/baseline"
	"adrcheck/model"
)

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
			sameRef := func(old model.Pin) bool { return old.Ref == pin.Ref }
			if !taken[i] && pin.Exists && slices.ContainsFunc(before.Pins, sameRef) {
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
