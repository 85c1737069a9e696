package link

import (
	"path"
	"slices"
	"strings"

	"adrcheck/internal/glob"
	"adrcheck/parse"
)

// taskLocation is where a command says that its task is defined. All of it is empty for a plain command.
type taskLocation struct {
	folder, makefile string
	// packages holds names, folders or globs of a workspace's packages.
	packages []string
	root     bool
}

var (
	folderFlags  = []string{"cd", "-C", "--directory", "--prefix", "--dir", "--cwd"}
	packageFlags = []string{"--filter", "-F", "--workspace", "-w", "workspace"}
)

func readLocation(task parse.Reference) (p taskLocation) {
	words := strings.Fields(task.Text)
	for i := 0; task.Tool != "" && i < len(words) && words[i] != "--"; i++ {
		flag, value, attached := strings.Cut(words[i], "=")
		if folder, joined := strings.CutPrefix(flag, "-C"); joined && folder != "" {
			flag, value = "-C", folder
		} else if !attached && i+1 < len(words) {
			value = words[i+1]
		}
		switch value = strings.Trim(value, `"'`); {
		case task.Tool == "pnpm" && (flag == "-w" || flag == "--workspace-root"):
			p.root = true
		case value == "" || strings.ContainsAny(value, "$<[!"):
			// A variable, a blank to fill in or an exclusion could be any package.
		case slices.Contains(folderFlags, flag):
			p.folder = path.Join(p.folder, value)
		case task.Tool == "make":
			if flag == "-f" || flag == "--file" {
				p.makefile = value
			}
		case slices.Contains(packageFlags, flag) && (task.Tool == "npm" || !slices.Contains(words[:i], task.Name)):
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
	case p.makefile != "":
		named := t.index.find(record, path.Join(p.folder, p.makefile))
		return orIncluded(files, named)
	case p.folder != "" && p.folder != ".":
		var named []string
		for _, base := range [...]string{"package.json", "Makefile", "makefile", "GNUmakefile"} {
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

// orIncluded returns the files that are named, or else the .mk files that a named Makefile may include.
func orIncluded(files, named []string) []string {
	own := filter(files, func(file string) bool { return slices.Contains(named, file) })
	if len(own) > 0 || !slices.ContainsFunc(named, isMakefile) {
		return own
	}
	return filter(files, func(file string) bool { return path.Ext(file) == ".mk" })
}

// selects returns a test for the manifests that a selector names: by name, with or without its
// scope, or else by folder.
func (t *taskList) selects(selector string) func(file string) bool {
	selector = path.Clean(selector)
	if strings.Count(selector, "*") > maxStars {
		return func(string) bool { return false }
	}
	for _, spell := range [...]func(string) string{strings.TrimSpace, path.Base} {
		for _, name := range t.packages {
			if name != "" && glob.Match(selector, spell(name)) {
				return func(file string) bool { return t.packages[file] != "" && glob.Match(selector, spell(t.packages[file])) }
			}
		}
	}
	return func(file string) bool {
		return glob.Match("**/"+selector, path.Dir(file)) || strings.HasPrefix(file, selector+"/")
	}
}
