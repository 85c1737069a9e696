package compare

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"adrcheck/internal/glob"
	"adrcheck/internal/lang"
	"adrcheck/internal/repo"
	"adrcheck/model"
)

// selection is a file or glob of tests that guards something, and one of its tests or "" for all.
type selection struct {
	pattern, name string
	// several is true when other files answer for the same pin, so that one can go without killing it.
	several bool
}

// selections returns the tests that a side's claims in force and its test checks rest on.
func selections(side Side) (all []selection) {
	add := func(test string, several bool) {
		file, name, _ := strings.Cut(test, "::")
		if name == "" && path.Ext(file) == "" && !strings.ContainsAny(file, "/*") {
			file, name = ".", file // a function, wherever it is
		}
		all = append(all, selection{file, name, several})
	}
	for _, check := range side.Config.Checks {
		for _, test := range check.Tests {
			add(test, true)
		}
	}
	documents := documentsOf(side)
	for _, claim := range side.Claims {
		for _, pin := range claim.Pins {
			isTest := pin.Kind == model.RefTest || pin.Kind == model.RefTestFile
			if isTest && guards(pin) && documents[claim.Path].At(claim.Line).InForce() {
				for _, test := range pin.Resolved {
					add(test, len(pin.Resolved) > 1)
				}
			}
		}
	}
	slices.SortFunc(all, func(a, b selection) int {
		return cmp.Or(cmp.Compare(a.pattern, b.pattern), cmp.Compare(a.name, b.name))
	})
	return slices.Compact(all)
}

func selecting(all []selection, file string) (found []selection) {
	for _, s := range all {
		if s.pattern == file || strings.HasPrefix(file, s.pattern+"/") || s.pattern == "." ||
			strings.ContainsAny(s.pattern, "*?[{") && glob.Selects(s.pattern, file) {
			found = append(found, s)
		}
	}
	return found
}

// tests reports the tests that a change skips or deletes in the files that pins rest on.
func (c *comparison) tests() {
	if len(c.tree.Changed) == 0 {
		return
	}
	then, today := selections(c.then), selections(c.today)
	// A test may move to another file that is pinned.
	arrived := map[string]bool{}
	for _, file := range c.tree.Changed {
		if len(selecting(today, file)) > 0 {
			old := readTestFile(c.tree.Then, file)
			for _, test := range readTestFile(c.tree.Today, file).tests {
				arrived[test.Name] = arrived[test.Name] || !old.has(test.Name)
			}
		}
	}
	for _, file := range c.tree.Changed {
		chosen, now := selecting(then, file), cmp.Or(c.tree.Renamed[file], file)
		stays := repo.Has(c.tree.Today, now)
		switch {
		case len(chosen) == 0 || !repo.Has(c.tree.Then, file):
		case stays && len(selecting(today, now)) == 0: // its pins went, and that is reported
		case stays || slices.ContainsFunc(chosen, func(s selection) bool { return s.several }):
			c.testsOf(now, readTestFile(c.tree.Then, file), chosen, arrived)
		}
	}
}

func (c *comparison) testsOf(file string, then testFile, chosen []selection, arrived map[string]bool) {
	today := readTestFile(c.tree.Today, file)
	oldSkips, skips := then.skips(), today.skips()
	skipped := model.Change{Subject: "test", Name: file, Key: "skipped", Path: file}
	noteSkip := func(name, shown string) {
		if marks := skips[name]; len(marks) > len(oldSkips[name]) && !slices.Contains(skipped.Lost, shown) {
			skipped.Lost = append(skipped.Lost, shown)
			skipped.Line = cmp.Or(skipped.Line, 1+strings.Count(today.text[:marks[len(marks)-1]], "\n"))
		}
	}
	var deleted []lang.Test
	for _, test := range then.tests {
		around, named := then.selected(test, chosen)
		switch {
		case !around:
		case today.has(test.Name):
			noteSkip(test.Name, fmt.Sprintf("%q", test.Name))
		case named || !today.readable || arrived[test.Name] || today.hasRenamed(test, then):
		case !slices.ContainsFunc(deleted, func(suite lang.Test) bool { return holds(suite, test) }):
			deleted = append(deleted, test)
		}
	}
	if slices.ContainsFunc(chosen, func(s selection) bool { return s.name == "" || s.pattern != "." }) {
		noteSkip("", "tests")
	}
	if len(skipped.Lost) > 0 {
		c.changes = append(c.changes, skipped)
	}
	if len(deleted) > 0 {
		change := model.Change{Subject: "test", Name: file, Key: "deleted", Path: file, Line: 1}
		for _, test := range deleted {
			change.Lost = append(change.Lost, fmt.Sprintf("%q", test.Name))
		}
		c.changes = append(c.changes, change)
	}
}

// selected reports whether a test is among the chosen ones, and whether only by its own name, in which
// case its loss is a dead pin.
func (f testFile) selected(test lang.Test, chosen []selection) (selected, named bool) {
	isNamed := func(t lang.Test, name string) bool { return t.Name == name || strings.HasSuffix(name, " > "+t.Name) }
	for _, s := range chosen {
		inSuite := func(suite lang.Test) bool { return suite != test && isNamed(suite, s.name) && holds(suite, test) }
		if s.name == "" || slices.ContainsFunc(f.tests, inSuite) {
			return true, false
		}
		named = named || isNamed(test, s.name)
	}
	return named, named
}
