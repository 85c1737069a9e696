package compare

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"adrcheck/internal/config"
	"adrcheck/internal/discover"
	"adrcheck/model"
)

// setting is a key of a check or a runner. A list covers each of its items; a text is one whole.
type setting struct {
	key  string
	text string
	list []string
}

func (s setting) String() string { return cmp.Or(s.text, strings.Join(s.list, ", ")) }

func launchSettings(l config.Launch) []setting {
	var env []string
	for _, name := range slices.Sorted(maps.Keys(l.Env)) {
		env = append(env, name+"="+l.Env[name])
	}
	platforms := l.Platforms
	if len(platforms) == 0 {
		platforms = []string{"darwin", "linux", "windows"}
	}
	return []setting{
		{key: "command", text: strings.Join(l.Command, " ")}, {key: "dir", text: l.Dir},
		{key: "env", text: strings.Join(env, " ")}, {key: "platforms", list: platforms},
	}
}

func checkSettings(c *config.Check) []setting {
	ratchet := ""
	if c.Ratchet {
		ratchet = "true"
	}
	var breaks []string
	for _, edit := range c.Breaks {
		breaks = append(breaks, edit.File)
	}
	return append(launchSettings(c.Launch), []setting{
		{key: "kind", text: c.Kind}, {key: "module", text: c.Module},
		{key: "calls", list: c.Calls}, {key: "option", text: c.Option}, {key: "must_be", text: c.MustBe},
		{key: "imports", list: c.Imports}, {key: "pattern", text: c.Pattern},
		{key: "contains", text: c.Contains}, {key: "sibling", text: c.Sibling}, {key: "key", text: c.Key}, {key: "equals", text: c.Equals},
		{key: "runner", text: c.Runner}, {key: "tests", list: c.Tests}, {key: "breaks", list: breaks},
		{key: "run", text: strings.Join(c.Run, " ")}, {key: "output", text: c.Output},
		{key: "ratchet", text: ratchet}, {key: "due", text: c.Due}, {key: "debt", text: c.Debt},
	}...)
}

func sameCheck(a, b *config.Check) bool {
	return slices.Equal(a.Files, b.Files) && slices.Equal(a.Except, b.Except) &&
		slices.EqualFunc(checkSettings(a), checkSettings(b), func(x, y setting) bool { return x.String() == y.String() })
}

// Predecessor returns what one of today's checks was at the base, under its id or another, or nil.
func Predecessor(then, today *config.Config, check *config.Check) *config.Check {
	return counterpart(check, today, then)
}

// counterpart finds a check of one configuration in another. A renamed one is known by its settings.
func counterpart(check *config.Check, own, other *config.Config) *config.Check {
	if same := other.Check(check.ID); same != nil {
		return same
	}
	for i := range other.Checks {
		if candidate := &other.Checks[i]; own.Check(candidate.ID) == nil && sameCheck(check, candidate) {
			return candidate
		}
	}
	return nil
}

func (c *comparison) checks() {
	for i := range c.then.Config.Checks {
		before := &c.then.Config.Checks[i]
		after := counterpart(before, c.then.Config, c.today.Config)
		if after == nil {
			c.inConfig(model.Change{Subject: "check", Name: before.ID, Before: before.Kind}, config.Position{})
			continue
		}
		subject := model.Change{Subject: "check", Name: after.ID}
		c.settings(subject, checkSettings(before), checkSettings(after), after.Position, after.Keys)

		lost := lostPaths(c.tree.Files, scope{before.Files, before.Except}, scope{after.Files, after.Except})
		if len(lost) > 0 {
			subject.Key, subject.Lost = "files", lost
			subject.Before, subject.After = strings.Join(before.Files, ", "), strings.Join(after.Files, ", ")
			at := after.Keys["files"]
			if discover.Matches(after.Files, lost[0]) {
				at = after.Keys["except"]
			}
			c.inConfig(subject, at)
		}
	}
}

func (c *comparison) settings(subject model.Change, before, after []setting, whole config.Position, keys map[string]config.Position) {
	for i, old := range before {
		now := after[i]
		if old.String() == now.String() {
			continue
		}
		change := subject
		change.Key, change.Before, change.After = old.key, old.String(), now.String()
		for _, item := range old.list {
			if !c.stillCovered(old.key, item, now.list) {
				change.Lost = append(change.Lost, item)
			}
		}
		c.inConfig(change, cmp.Or(keys[old.key], whole))
	}
}

// stillCovered knows that a test is covered by its whole file, and that an item whose file was
// renamed has followed it.
func (c *comparison) stillCovered(key, item string, list []string) bool {
	if slices.Contains(list, item) {
		return true
	}
	if key != "tests" && key != "breaks" {
		return false
	}
	file, name, _ := strings.Cut(item, "::")
	_, exists := slices.BinarySearch(c.tree.Files, file)
	return discover.Matches(list, file) ||
		!exists && name != "" && slices.ContainsFunc(list, func(other string) bool { return strings.HasSuffix(other, "::"+name) })
}

func (c *comparison) runners() {
	for _, before := range c.then.Config.Runners {
		var after *config.Runner
		var covered scope
		for i, runner := range c.today.Config.Runners {
			if runner.Runner == before.Runner && (after == nil || slices.Equal(runner.Files, before.Files)) {
				after = &c.today.Config.Runners[i]
			}
			covered.files = append(covered.files, runner.Files...)
		}
		subject := model.Change{Subject: "runner", Name: before.Runner}
		lost := lostPaths(c.tree.Files, scope{files: before.Files}, covered)
		switch {
		case after == nil && (len(lost) > 0 || len(covered.files) == 0):
			subject.Before = strings.Join(before.Files, ", ")
			c.inConfig(subject, config.Position{})
		case after == nil:
		case len(lost) > 0:
			subject.Key, subject.Lost = "files", lost
			c.inConfig(subject, after.Keys["files"])
		default:
			c.settings(subject, launchSettings(before.Launch), launchSettings(after.Launch), after.Position, after.Keys)
		}
	}
}
