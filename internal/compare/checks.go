package compare

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"adrcheck/checks"
	"adrcheck/internal/config"
	"adrcheck/internal/glob"
	"adrcheck/internal/kind"
	"adrcheck/internal/kind/kinds"
	"adrcheck/model"
)

// setting is the value of a key. A list covers each of its items; a text is one whole.
type setting struct {
	text string
	list []string
}

func (s setting) String() string { return cmp.Or(s.text, strings.Join(s.list, ", ")) }

// settingOf spells a value the same way however it was written.
func settingOf(key kind.Key, value any) setting {
	var words []string
	switch value := value.(type) {
	case nil:
		if key.Name == "platforms" {
			words = []string{"darwin", "linux", "windows"}
		}
	case []string:
		words = value
	case []kind.Break:
		for _, edit := range value {
			words = append(words, edit.File)
		}
	case map[string]string:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			words = append(words, name+"="+value[name])
		}
	default:
		if key.Name == "module" {
			return setting{text: strings.TrimPrefix(fmt.Sprint(value), "node:")}
		}
		return setting{text: fmt.Sprint(value)}
	}
	if key.Type == kind.Argv || key.Type == kind.Env {
		return setting{text: strings.Join(words, " ")}
	}
	return setting{list: words}
}

// differences yields each compared key whose value differs, with its old and its new value.
func differences(before, after checks.Spec) iter.Seq2[kind.Key, [2]setting] {
	then, today := before.Expanded().Settings(), after.Expanded().Settings()
	return func(yield func(kind.Key, [2]setting) bool) {
		for _, key := range kinds.Keys(string(after.Kind)) {
			old, now := settingOf(key, then[key.Name]), settingOf(key, today[key.Name])
			if key.Weakens != kind.Never && old.String() != now.String() && !yield(key, [2]setting{old, now}) {
				return
			}
		}
	}
}

// SameCheck reports whether two checks, which may be nil, have the same settings.
func SameCheck(a, b *config.Check) bool {
	if a == nil || b == nil {
		return a == b
	}
	for range differences(a.Spec, b.Spec) {
		return false
	}
	return true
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
		if candidate := &other.Checks[i]; own.Check(candidate.ID) == nil && SameCheck(check, candidate) {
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
			c.inConfig(model.Change{Subject: "check", Name: before.ID, Before: string(before.Kind)}, config.Position{})
			continue
		}
		subject := model.Change{Subject: "check", Name: after.ID}
		c.settings(subject, before.Spec, after.Spec, after.Position, after.Keys)

		lost := lostPaths(c.tree.Files, scope{before.Files, before.Except}, scope{after.Files, after.Except})
		if len(lost) > 0 {
			subject.Key, subject.Lost = "files", lost
			subject.Before, subject.After = strings.Join(before.Files, ", "), strings.Join(after.Files, ", ")
			at := after.Keys["files"]
			if glob.Covers(after.Files, lost[0]) {
				at = after.Keys["except"]
			}
			c.inConfig(subject, at)
		}
		// The files that a check of paths is about do not exist, so any new exception counts.
		isOld := func(entry string) bool { return glob.Covers(before.Except, entry) }
		added := slices.DeleteFunc(slices.Clone(after.Except), isOld)
		if before.More["paths"] != nil && len(added) > 0 {
			subject.Key, subject.Lost = "paths", added
			c.inConfig(subject, after.Keys["except"])
		}
	}
}

func (c *comparison) settings(subject model.Change, before, after checks.Spec, whole config.Position, keys places) {
	for key, values := range differences(before, after) {
		if key.Name == kind.Files.Name || key.Name == kind.Except.Name {
			continue // They are compared by the files that they choose.
		}
		old, now, change := values[0], values[1], subject
		change.Key, change.Before, change.After = key.Name, old.String(), now.String()
		change.Weakens = string(weakening(key, old, now))
		for _, item := range old.list {
			if key.Weakens == kind.Shrunk && !c.stillCovered(key, item, now.list) {
				change.Lost = append(change.Lost, item)
			}
		}
		c.inConfig(change, cmp.Or(keys[key.Name], whole))
	}
}

// weakening says, in the few terms that the rule knows, what sort of change to the key loosens the
// check from where it stands. It is empty if the key's own order rules that out.
func weakening(key kind.Key, old, now setting) kind.Weakening {
	isNew := func(item string) bool { return !slices.Contains(old.list, item) }
	switch order := key.Weakens; {
	case key.Weakest != "" && old.String() == key.Weakest,
		order == kind.Grown && !slices.ContainsFunc(now.list, isNew),
		(order == kind.Narrowed || order == kind.Widened) && now.String() == "":
		return ""
	case order == kind.Widened && old.String() != "":
		return kind.Raised
	case order == "" || order == kind.Grown || order == kind.Narrowed || order == kind.Widened:
		return kind.Changed
	default:
		return order
	}
}

type places = map[string]config.Position

// stillCovered knows that a test is covered by its whole file, and that an item whose file was
// renamed has followed it.
func (c *comparison) stillCovered(key kind.Key, item string, list []string) bool {
	if slices.Contains(list, item) {
		return true
	}
	if key.Type != kind.Tests && key.Type != kind.Breaks {
		return false
	}
	file, name, _ := strings.Cut(item, "::")
	_, exists := slices.BinarySearch(c.tree.Files, file)
	sameName := func(other string) bool { return strings.HasSuffix(other, "::"+name) }
	if moved, ok := c.tree.Renamed[file]; ok && name == "" {
		file = moved
	}
	return glob.Covers(list, file) || !exists && name != "" && slices.ContainsFunc(list, sameName)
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
			then, today := checks.Spec{Launch: before.Launch}, checks.Spec{Launch: after.Launch}
			c.settings(subject, then, today, after.Position, after.Keys)
		}
	}
}
