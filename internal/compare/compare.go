// Package compare lists what a change did to the things that guard a project: its checks, runners,
// rules, scripts, pinned records, tests and waivers.
// It states differences; the policies say which ones weaken.
package compare

import (
	"bytes"
	"maps"
	"slices"

	"adrcheck/internal/config"
	"adrcheck/model"
)

// Side is the project before or after the change.
type Side struct {
	// Config has its presets spelt out.
	Config     *config.Config
	Severities map[string]model.Severity
	Records    []model.Record
	Claims     []model.Claim
}

// Tree is what the comparison needs to know of the files.
type Tree struct {
	ConfigPath string
	// Files is sorted.
	Files     []string
	Unchanged func(path string) bool
	// Then and Today hold the files. Changed lists those that may differ, and Renamed maps an old path to its new one.
	Then, Today model.Tree
	Changed     []string
	Renamed     map[string]string
	// Skipped is true for a record that is missing from today's side only because it was not read.
	Skipped func(path string) bool
}

type comparison struct {
	then, today Side
	tree        Tree
	changes     []model.Change
}

// Changes returns the differences between two sides.
func Changes(then, today Side, tree Tree) []model.Change {
	c := &comparison{then: then, today: today, tree: tree}
	c.checks()
	c.runners()
	c.rules()
	c.records()
	c.files()
	c.tests()
	return c.changes
}

// SameText reports whether two files differ at most in their line ends.
func SameText(a, b []byte) bool {
	unix := func(data []byte) []byte { return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")) }
	return bytes.Equal(a, b) || bytes.Equal(unix(a), unix(b))
}

func (c *comparison) inConfig(change model.Change, at config.Position) {
	change.Path, change.Line = c.tree.ConfigPath, max(at.Line, 1)
	c.changes = append(c.changes, change)
}

func (c *comparison) rules() {
	for _, id := range slices.Sorted(maps.Keys(c.then.Severities)) {
		before := c.then.Severities[id]
		after, exists := c.today.Severities[id]
		var at config.Position
		for _, setting := range c.today.Config.Rules {
			if setting.Rule == id {
				at = setting.Position
			}
		}
		switch {
		case !exists && before != model.Off:
			c.inConfig(model.Change{Subject: "rule", Name: id, Before: string(before)}, at)
		case exists && before != after:
			change := model.Change{Subject: "rule", Name: id, Key: "severity", Before: string(before), After: string(after)}
			c.inConfig(change, at)
		}
	}
}
