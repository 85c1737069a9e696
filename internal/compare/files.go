package compare

import (
	"path"
	"slices"
	"strings"

	"adrcheck/checks"
	"adrcheck/internal/config"
	"adrcheck/internal/glob"
	"adrcheck/internal/plan"
	"adrcheck/internal/repo"
	"adrcheck/internal/textfile"
	"adrcheck/model"
)

// files compares what the configuration leaves to other files.
func (c *comparison) files() {
	if len(c.tree.Changed) == 0 {
		return
	}
	for i := range c.today.Config.Checks {
		after := &c.today.Config.Checks[i]
		if before := Predecessor(c.then.Config, c.today.Config, after); before != nil {
			subject := model.Change{Subject: "check", Name: after.ID}
			c.movedOut(subject, before, after)
			c.scripts(subject, after.Dir, slices.Concat(after.Run, after.Command))
			if policy, ok := after.Settings()["policy"].(string); ok {
				c.policy(subject, path.Clean(policy))
			}
		}
	}
	for _, runner := range c.today.Config.Runners {
		c.scripts(model.Change{Subject: "runner", Name: runner.Runner}, runner.Dir, runner.Command)
	}
	c.policies()
	c.packages()
}

// Escapes reports whether a move takes a file from under a static check. To leave a forbidden path is no escape.
func Escapes(before, after checks.Spec, from, to string) bool {
	return before.More["paths"] == nil && before.Reads(from) && !after.Reads(to)
}

// AtBase returns one of today's static checks as the base's files are judged by it. Its globs have followed
// any move, so those that find nothing at the base give way to the ones that the move left behind.
func AtBase(check *config.Check, then, today *config.Config, thenFiles, todayFiles []string) checks.Spec {
	spec, before := check.Spec, Predecessor(then, today, check)
	idleIn := func(files []string) func(string) bool {
		return func(pattern string) bool { return len(glob.Select(files, pattern)) == 0 }
	}
	spec.Files = slices.DeleteFunc(slices.Clone(spec.Files), idleIn(thenFiles))
	if before != nil {
		leftBehind := func(old, now []string) []string {
			return slices.DeleteFunc(slices.Clone(old), func(pattern string) bool {
				return slices.Contains(now, pattern) || !idleIn(todayFiles)(pattern) || idleIn(thenFiles)(pattern)
			})
		}
		spec.Files = append(spec.Files, leftBehind(before.Files, check.Files)...)
		spec.Except = append(slices.Clip(spec.Except), leftBehind(before.Except, check.Except)...)
	}
	if len(spec.Files) == 0 {
		return check.Spec
	}
	return spec
}

// movedOut reports the files that a check read, and that are now where it does not.
func (c *comparison) movedOut(change model.Change, before, after *config.Check) {
	var moves []string
	for _, from := range c.tree.Changed {
		if to, moved := c.tree.Renamed[from]; moved && Escapes(before.Spec, after.Spec, from, to) {
			if moves = append(moves, from+" (now "+to+")"); change.Path == "" {
				change.Path, change.Line = to, 1
			}
		}
	}
	if len(moves) == 0 {
		return
	}
	// One move is told once, with all the checks that it leaves in Before.
	sameMove := func(old model.Change) bool { return old.Key == "moved" && slices.Equal(old.Lost, moves) }
	if at := slices.IndexFunc(c.changes, sameMove); at >= 0 {
		c.changes[at].Before += ", " + change.Name
		return
	}
	change.Key, change.Before, change.Lost = "moved", change.Name, moves
	c.changes = append(c.changes, change)
}

func (c *comparison) edited(change model.Change, what, file string) {
	change.Key, change.After, change.Path, change.Line = "edited", what, file, 1
	if !slices.ContainsFunc(c.changes, func(old model.Change) bool { return old.Key == "edited" && old.After == what }) {
		c.changes = append(c.changes, change)
	}
}

func (c *comparison) scripts(subject model.Change, dir string, argv []string) {
	then := plan.Sources(c.tree.Then, dir, argv)
	for _, source := range plan.Sources(c.tree.Today, dir, argv) {
		at := slices.IndexFunc(then, func(old plan.Source) bool { return old.Path == source.Path && old.Task == source.Task })
		switch {
		case at < 0 || then[at].Text == source.Text:
		case source.Task != "":
			c.edited(subject, "the task "+source.Task+" of "+source.Path, source.Path)
		default:
			c.edited(subject, source.Path, source.Path)
		}
	}
}

// rego returns a policy's lines without comments and spacing, which change nothing.
func rego(tree model.Tree, file string) (lines []string) {
	data, _ := tree.ReadFile(file) // one that is missing has no lines
	for line := range strings.Lines(string(textfile.UTF8(data))) {
		if line = strings.Join(strings.Fields(line), " "); line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	return lines
}

func (c *comparison) policy(subject model.Change, file string) {
	if repo.Has(c.tree.Then, file) && !slices.Equal(rego(c.tree.Then, file), rego(c.tree.Today, file)) {
		c.edited(subject, file, file)
	}
}

// policies reports the user's Rego packages whose code differs, however it is spread over files.
func (c *comparison) policies() {
	type regoPackage struct {
		file  string
		lines []string
	}
	read := func(tree model.Tree, cfg *config.Config) (names []string, packages map[string]regoPackage) {
		packages = map[string]regoPackage{}
		for _, folder := range cfg.Policies {
			for _, file := range glob.Select(tree.Files(), folder.Value) {
				if !strings.EqualFold(path.Ext(file), ".rego") || strings.HasSuffix(file, "_test.rego") {
					continue
				}
				if lines := rego(tree, file); len(lines) > 0 {
					known := packages[lines[0]]
					if known.file == "" || !c.tree.Unchanged(file) {
						known.file = file
					}
					known.lines = append(known.lines, lines...)
					names, packages[lines[0]] = append(names, lines[0]), known
				}
			}
		}
		return names, packages
	}
	names, then := read(c.tree.Then, c.then.Config)
	_, today := read(c.tree.Today, c.today.Config)
	for _, name := range names {
		// A rule that is gone is reported as that.
		if after, stays := today[name]; stays && !slices.Equal(then[name].lines, after.lines) {
			c.edited(model.Change{Subject: "policy", Name: strings.TrimPrefix(name, "package ")}, after.file, after.file)
		}
	}
}

// packages reports a configuration below the root that is gone, and with it the checks of a package.
// A job that runs in that package now runs this project instead.
func (c *comparison) packages() {
	for _, file := range c.tree.Changed {
		folder, isGone := path.Dir(file), !repo.Has(c.tree.Today, file) && repo.Has(c.tree.Then, file)
		if path.Base(file) != config.FileName || folder == "." || !isGone {
			continue
		}
		if path.Base(c.tree.Renamed[file]) != config.FileName && len(repo.Under(c.tree.Files, folder)) > 0 {
			c.changes = append(c.changes, model.Change{Subject: "configuration", Name: file, Path: file, Line: 1})
		}
	}
}
