package link

import (
	"maps"
	"slices"
	"strings"

	"adrcheck/internal/task"
	"adrcheck/internal/typo"
	"adrcheck/model"
	"adrcheck/parse"
)

// taskList knows the tasks of a tree. It reads a tool's files when one of its tasks is first cited.
type taskList struct {
	index  *index
	byTool map[task.Tool]*toolTasks
}

// toolTasks holds the files that define each name, that have each pattern, and that may include it.
type toolTasks struct {
	names, patterns, elsewhere map[string][]string
	// packages maps each package.json with scripts to the name in it.
	packages map[string]string
}

// unknownTask is the target of a command whose definition adrcheck does not read. It is not dead.
func unknownTask() model.Target { return model.Target{Kind: model.RefTask, Exists: true} }

// task resolves the command of a tool whose files are read.
func (r *resolver) task(record string, c *parse.Citation, used use) (model.Target, bool) {
	// Few commands in prose are the project's own, so only a pin's absence is a fault.
	if !c.Checks {
		return model.Target{}, false
	}
	if found := r.tasks.find(record, c.Reference); len(found) > 0 {
		return live(model.RefTask, found), true
	}
	defined := r.tasks.of(toolOf(c.Tool))
	switch {
	case len(matching(defined.elsewhere, c.Name)) > 0:
		return unknownTask(), used == explicitPin
	case used == explicitPin || used == citedPin && len(defined.names)+len(defined.patterns) > 0:
		return model.Target{Kind: model.RefTask, Nearest: defined.nearest(c)}, true
	}
	return model.Target{}, false
}

func toolOf(program string) task.Tool {
	if slices.Contains([]string{"pnpm", "yarn", "bun"}, program) {
		return task.Npm
	}
	return task.Tool(program)
}

// find returns "FILE::NAME" for each definition of a task that a record may mean. With no tool it
// may be any tool's.
func (t *taskList) find(record string, cited parse.Reference) (found []string) {
	tools := []task.Tool{toolOf(cited.Tool)}
	if cited.Tool == "" {
		tools = []task.Tool{task.Npm, task.Make, task.Composer, task.Just, task.Taskfile}
	}
	var files []string
	for _, tool := range tools {
		files = append(files, t.of(tool).names[cited.Name]...)
	}
	location := readLocation(cited)
	if files = t.choose(files, record, location); cited.Tool != "" && len(files) == 0 {
		files = t.choose(matching(t.of(tools[0]).patterns, cited.Name), record, location)
	}
	for _, file := range files {
		found = append(found, file+"::"+cited.Name)
	}
	return found
}

// matching returns the files with a pattern, such as "test-%", that fits a name.
func matching(patterns map[string][]string, name string) (files []string) {
	for pattern, in := range patterns {
		if task.Matches(pattern, name) {
			files = append(files, in...)
		}
	}
	return sortedSet(files)
}

func (t *taskList) of(tool task.Tool) *toolTasks {
	if known := t.byTool[tool]; known != nil {
		return known
	}
	all := &toolTasks{
		names: map[string][]string{}, patterns: map[string][]string{}, elsewhere: map[string][]string{},
		packages: map[string]string{},
	}
	for _, file := range filter(t.index.files(), func(file string) bool { return task.ToolOf(file) == tool }) {
		data, err := t.index.tree.ReadFile(file)
		read := task.Read(file, data)
		if err != nil {
			read.Elsewhere = []string{"%"}
		}
		all.packages[file] = read.Package
		for _, defined := range read.Tasks {
			all.names[defined.Name] = append(all.names[defined.Name], file)
		}
		for _, pattern := range read.Patterns {
			all.patterns[pattern] = append(all.patterns[pattern], file)
		}
		for _, pattern := range read.Elsewhere {
			all.elsewhere[pattern] = append(all.elsewhere[pattern], file)
		}
	}
	if t.byTool == nil {
		t.byTool = map[task.Tool]*toolTasks{}
	}
	t.byTool[tool] = all
	return all
}

// nearest returns a command with the task's name corrected, or "".
func (t *toolTasks) nearest(c *parse.Citation) string {
	name := typo.Nearest(c.Name, slices.Sorted(maps.Keys(t.names)))
	if at := strings.LastIndex(c.Text, " "+c.Name); name != "" && name != c.Name && at >= 0 {
		return c.Text[:at+1] + name + c.Text[at+1+len(c.Name):]
	}
	return ""
}
