package compare

import (
	"cmp"
	"slices"
	"strings"

	"adrcheck/internal/glob"
	"adrcheck/model"
)

// guards reports whether a pin can hold its claim to anything.
func guards(pin model.Pin) bool {
	return pin.Exists && (pin.Strength == model.ExplicitPin || pin.Check != "")
}

// droppedPins reports the pins of a claim at the base that none of its successors' stands for.
func (c *comparison) droppedPins(before model.Claim, successors ...model.Claim) {
	var pins []model.Pin
	for _, claim := range successors {
		pins = append(pins, claim.Pins...)
	}
	change := model.Change{Subject: "claim", Name: quoted(successors[0]), Key: "pins"}
	for _, old := range before.Pins {
		if guards(old) && !slices.Contains(change.Lost, old.Ref) && !c.stillPinned(old, pins) {
			change.Lost = append(change.Lost, old.Ref)
		}
	}
	if len(change.Lost) > 0 {
		c.onClaim(successors[0], change)
	}
}

func (c *comparison) stillPinned(old model.Pin, pins []model.Pin) bool {
	check := old.Check
	if before := c.then.Config.Check(check); before != nil {
		after := counterpart(before, c.then.Config, c.today.Config)
		if after == nil && old.Kind == model.RefCheck {
			return true // the check's removal is reported
		}
		if after != nil {
			check = after.ID
		}
	}
	var targets []string
	for _, pin := range pins {
		if pin.Ref == old.Ref || check != "" && pin.Check == check {
			return true
		}
		if targets = append(targets, pin.Resolved...); pin.Kind == model.RefCheck {
			if declared := c.today.Config.Check(pin.Check); declared != nil {
				targets = append(targets, declared.Tests...)
			}
		}
	}
	for _, target := range old.Resolved {
		if !slices.ContainsFunc(targets, func(now string) bool { return c.standsFor(now, target) }) {
			return false
		}
	}
	return true
}

// standsFor reports whether what a pin names today holds what one named at the base, or is that renamed.
func (c *comparison) standsFor(now, old string) bool {
	oldFile, oldName, _ := strings.Cut(old, "::")
	file, name, _ := strings.Cut(now, "::")
	sameFile := glob.Selects(file, cmp.Or(c.tree.Renamed[oldFile], oldFile))
	isInside := func(separator string) bool { return strings.HasPrefix(oldName+separator, name+separator) }
	if sameFile && (name == "" || slices.ContainsFunc([]string{"/", "::", " > "}, isInside)) {
		return true
	}
	if name == "" || oldName == "" || c.tree.Unchanged(file) || c.tree.Unchanged(oldFile) {
		return false
	}
	// The test has another name, or another file.
	then, today := readTestFile(c.tree.Then, oldFile), readTestFile(c.tree.Today, file)
	if readTestFile(c.tree.Today, oldFile).has(oldName) || readTestFile(c.tree.Then, file).has(name) {
		return false
	}
	for _, test := range then.tests {
		if test.Name == oldName {
			return name == oldName || today.hasRenamed(test, then)
		}
	}
	return name == oldName || sameFile
}
