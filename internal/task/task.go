// Package task reads the files in which a project names its commands: package.json, composer.json,
// Makefiles, justfiles and Taskfiles. It runs nothing.
package task

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"adrcheck/internal/textfile"
)

// Tool is a program that runs tasks, by the name that starts it. Npm stands for pnpm, yarn and bun too.
type Tool string

// The tools whose files are read.
const (
	Npm      Tool = "npm"
	Composer Tool = "composer"
	Make     Tool = "make"
	Just     Tool = "just"
	Taskfile Tool = "task"
)

// maxFileBytes bounds a task file. What a larger one defines is not known.
const maxFileBytes = 4 << 20

// Task is a script, target or recipe.
type Task struct {
	Name string
	// Ref is the command that runs it, as a record at the root would write it. It is empty for a task of
	// a file that is only included.
	Ref  string
	Line int
	// Body is its commands and the tasks that it needs, as they are written.
	Body string
}

// File is what one task file defines.
type File struct {
	// Tasks are in the order of the file.
	Tasks []Task
	// Package is the name in a package.json.
	Package string
	// Patterns match the names that its rules can make, and Elsewhere those that may come from a file
	// that it includes. In both, % stands for any text.
	Patterns, Elsewhere []string
}

// ToolOf returns the tool that reads a file, or "".
func ToolOf(file string) Tool {
	base := path.Base(file)
	switch lower := strings.ToLower(base); {
	case base == "package.json":
		return Npm
	case base == "composer.json":
		return Composer
	case base == "Makefile", base == "makefile", base == "GNUmakefile", path.Ext(base) == ".mk":
		return Make
	case lower == "justfile", lower == ".justfile", path.Ext(base) == ".just":
		return Just
	case slices.Contains([]string{"taskfile.yml", "taskfile.yaml", "taskfile.dist.yml", "taskfile.dist.yaml"}, lower):
		return Taskfile
	}
	return ""
}

// IsFile reports whether a path is that of a task file.
func IsFile(file string) bool { return ToolOf(file) != "" }

// IsIncluded reports whether a task file is one that its tool reads only when another includes it.
func IsIncluded(file string) bool { return path.Ext(file) == ".mk" || path.Ext(file) == ".just" }

// Read reads a task file. A file that is malformed defines nothing, as its tool would refuse it.
func Read(file string, data []byte) File {
	if len(data) > maxFileBytes {
		return File{Elsewhere: []string{"%"}}
	}
	var read File
	tool, text := ToolOf(file), textfile.UTF8(data)
	switch tool {
	case Npm, Composer:
		read = readManifest(text)
	case Make:
		read = readMakefile(string(text))
	case Just:
		read = readJustfile(string(text))
	case Taskfile:
		read = readTaskfile(text)
	}
	slices.SortStableFunc(read.Tasks, func(a, b Task) int { return cmp.Compare(a.Line, b.Line) })
	for i := 0; i < len(read.Tasks) && !IsIncluded(file); i++ {
		read.Tasks[i].Ref = command(tool, path.Dir(file), read.Tasks[i].Name)
	}
	return read
}

func command(tool Tool, dir, name string) string {
	start := string(tool)
	if tool == Npm {
		start = "npm run"
	}
	switch {
	case dir == ".":
		return start + " " + name
	case tool == Npm:
		return "npm --prefix " + dir + " run " + name
	case tool == Just:
		return "cd " + dir + " && just " + name
	case tool == Make:
		return "make -C " + dir + " " + name
	}
	return start + " -d " + dir + " " + name
}

// Matches reports whether a name fits one of a File's patterns.
func Matches(pattern, name string) bool {
	before, after, wild := strings.Cut(pattern, "%")
	after = after[strings.LastIndexByte(after, '%')+1:]
	return strings.HasPrefix(name, before) && strings.HasSuffix(name[len(before):], after) && (wild || name == pattern)
}
