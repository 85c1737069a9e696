package link

import (
	"path"
	"slices"
	"strings"

	"adrcheck/internal/glob"
	"adrcheck/internal/task"
	"adrcheck/parse"
)

// taskLocation is where a command says that its task is defined. All of it is empty for a plain command.
type taskLocation struct {
	folder, file string
	// packages holds names, folders or globs of a workspace's packages.
	packages []string
	root     bool
}

var (
	folderFlags = []string{"cd", "-C", "--directory", "--prefix", "--dir", "--cwd"}
	// fileFlags name the task file, for the tools that take one.
	fileFlags = map[string][]string{
		"make": {"-f", "--file"}, "just": {"-f", "--justfile"}, "task": {"-t", "--taskfile"},
	}
	packageFlags = []string{"--filter", "-F", "--workspace", "-w", "workspace"}
)

func readLocation(cited parse.Reference) (p taskLocation) {
	words := strings.Fields(cited.Text)
	takesD := cited.Tool == "composer" || cited.Tool == "task"
	for i := 0; cited.Tool != "" && i < len(words) && words[i] != "--"; i++ {
		flag, value, attached := strings.Cut(words[i], "=")
		if folder, joined := strings.CutPrefix(flag, "-C"); joined && folder != "" {
			flag, value = "-C", folder
		} else if !attached && i+1 < len(words) {
			value = words[i+1]
		}
		switch value = strings.Trim(value, `"'`); {
		case cited.Tool == "pnpm" && (flag == "-w" || flag == "--workspace-root"):
			p.root = true
		case value == "" || strings.ContainsAny(value, "$<[!"):
			// A variable, a blank to fill in or an exclusion could be any package.
		case slices.Contains(folderFlags, flag), takesD && (flag == "-d" || flag == "--working-dir"):
			p.folder = path.Join(p.folder, value)
		case toolOf(cited.Tool) != task.Npm:
			if slices.Contains(fileFlags[cited.Tool], flag) {
				p.file = value
			}
		case slices.Contains(packageFlags, flag) && (cited.Tool == "npm" || !slices.Contains(words[:i], cited.Name)):
			// Only npm reads its flags after the script's name.
			p.packages = append(p.packages, strings.Trim(strings.ReplaceAll(value, "...", ""), "^{}"))
		}
	}
	return p
}

// choose returns those of the files that define a task which a command in a record would read.
func (t *taskList) choose(files []string, record string, p taskLocation) []string {
	switch {
	case len(p.packages) > 0:
		var chosen []string
		for _, selector := range p.packages {
			own := filter(files, t.selects(selector))
			if len(own) == 0 {
				return nil
			}
			chosen = append(chosen, own...)
		}
		return sortedSet(chosen)
	case p.file != "":
		named := t.index.find(record, path.Join(p.folder, p.file))
		return orIncluded(files, named)
	case p.folder != "" && p.folder != ".":
		var named []string
		bases := []string{"Makefile", "makefile", "GNUmakefile", "justfile"}
		for _, file := range files {
			bases = append(bases, path.Base(file))
		}
		for _, base := range sortedSet(bases) {
			named = append(named, t.index.find(record, path.Join(p.folder, base))...)
		}
		return orIncluded(files, named)
	case p.root:
		record = ""
	}
	// In a monorepo a record means its own package first.
	for dir := path.Dir(record); ; dir = path.Dir(dir) {
		if near := filter(files, func(file string) bool { return path.Dir(file) == dir }); len(near) > 0 {
			return near
		}
		if dir == path.Dir(dir) {
			return files
		}
	}
}

// orIncluded returns the files that are named, or else those that a named one may include.
func orIncluded(files, named []string) []string {
	own := filter(files, func(file string) bool { return slices.Contains(named, file) })
	if len(own) > 0 {
		return own
	}
	return filter(files, func(file string) bool {
		sameTool := func(other string) bool { return task.ToolOf(other) == task.ToolOf(file) }
		return task.IsIncluded(file) && slices.ContainsFunc(named, sameTool)
	})
}

// selects returns a test for the manifests that a selector names: by name, with or without its
// scope, or else by folder.
func (t *taskList) selects(selector string) func(file string) bool {
	selector, packages := path.Clean(selector), t.of(task.Npm).packages
	if strings.Count(selector, "*") > maxStars {
		return func(string) bool { return false }
	}
	for _, spell := range [...]func(string) string{strings.TrimSpace, path.Base} {
		for _, name := range packages {
			if name != "" && glob.Match(selector, spell(name)) {
				return func(file string) bool { return packages[file] != "" && glob.Match(selector, spell(packages[file])) }
			}
		}
	}
	return func(file string) bool {
		return glob.Match("**/"+selector, path.Dir(file)) || strings.HasPrefix(file, selector+"/")
	}
}
