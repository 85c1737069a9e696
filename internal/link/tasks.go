package link

import (
	"bytes"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"adrcheck/internal/textfile"
	"adrcheck/internal/typo"
	"adrcheck/parse"
)

// taskList knows the package scripts and Make targets of a tree.
type taskList struct {
	index *index
	// scripts and targets map a task's name to the files that define it.
	scripts, targets map[string][]string
	// packages maps each package.json with scripts to the name in it.
	packages map[string]string
}

// find returns "FILE::NAME" for each definition of a task that a record may mean. With no tool it
// may be of either sort.
func (t *taskList) find(record string, task parse.Reference) (found []string) {
	var files []string
	if task.Tool != "make" {
		files = append(files, t.allScripts()[task.Name]...)
	}
	if task.Tool == "make" || task.Tool == "" {
		files = append(files, t.allTargets()[task.Name]...)
	}
	location := readLocation(task)
	if files = t.choose(files, record, location); task.Tool == "make" && len(files) == 0 {
		files = t.choose(t.patternRules(task.Name), record, location)
	}
	for _, file := range files {
		found = append(found, file+"::"+task.Name)
	}
	return found
}

func (t *taskList) of(tool string) map[string][]string {
	if tool == "make" {
		return t.allTargets()
	}
	return t.allScripts()
}

func (t *taskList) hasAny(tool string) bool { return len(t.of(tool)) > 0 }

// nearest returns a command with the task's name corrected, or "".
func (t *taskList) nearest(c *parse.Citation) string {
	name := typo.Nearest(c.Name, slices.Sorted(maps.Keys(t.of(c.Tool))))
	if at := strings.LastIndex(c.Text, " "+c.Name); name != "" && name != c.Name && at >= 0 {
		return c.Text[:at+1] + name + c.Text[at+1+len(c.Name):]
	}
	return ""
}

func (t *taskList) allScripts() map[string][]string {
	if t.scripts != nil {
		return t.scripts
	}
	t.scripts, t.packages = map[string][]string{}, map[string]string{}
	for _, file := range t.index.named("package.json") {
		var manifest struct {
			Name    json.RawMessage
			Scripts map[string]json.RawMessage
		}
		// A manifest that cannot be read defines nothing, so what cites it is reported.
		data, err := t.index.tree.ReadFile(file)
		hasScripts := err == nil && bytes.Contains(data, []byte(`"scripts"`))
		if !hasScripts || json.Unmarshal(textfile.UTF8(data), &manifest) != nil {
			continue
		}
		t.packages[file] = strings.Trim(string(manifest.Name), `"`)
		for name := range manifest.Scripts {
			t.scripts[name] = append(t.scripts[name], file)
		}
	}
	return t.scripts
}

func isMakefile(file string) bool {
	base := path.Base(file)
	return base == "Makefile" || base == "makefile" || base == "GNUmakefile" || strings.HasSuffix(base, ".mk")
}

func (t *taskList) allTargets() map[string][]string {
	if t.targets != nil {
		return t.targets
	}
	t.targets = map[string][]string{}
	for _, file := range filter(t.index.files(), isMakefile) {
		data, err := t.index.tree.ReadFile(file)
		if err != nil {
			continue
		}
		for _, name := range makeTargets(string(data)) {
			t.targets[name] = append(t.targets[name], file)
		}
	}
	return t.targets
}

// makeTargets returns the targets of a Makefile's rules, with "%" for whatever is computed.
func makeTargets(text string) (names []string) {
	for line := range strings.Lines(text) {
		targets, rest, isRule := strings.Cut(line, ":")
		if !isRule || line[0] == '\t' || strings.ContainsAny(targets, "=#") || strings.HasPrefix(strings.TrimLeft(rest, ":"), "=") {
			continue
		}
		for name := range strings.FieldsSeq(targets) {
			if before, _, computed := strings.Cut(name, "$"); computed {
				name = before + "%"
			}
			names = append(names, name)
		}
	}
	return sortedSet(names)
}

// patternRules returns the files with a rule such as "test-%" that could make a target. A rule
// that could make anything says nothing.
func (t *taskList) patternRules(name string) (files []string) {
	for pattern, in := range t.allTargets() {
		if before, after, ok := strings.Cut(pattern, "%"); ok && pattern != "%" && strings.HasPrefix(name, before) && strings.HasSuffix(name, after) {
			files = append(files, in...)
		}
	}
	return sortedSet(files)
}
