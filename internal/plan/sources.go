package plan

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"adrcheck/internal/repo"
	"adrcheck/internal/textfile"
	"adrcheck/model"
)

// Source is text of the repository that decides what a command does: a file, or a task in one.
type Source struct {
	Path, Task string
	Text       string
}

// Sources returns the script, tasks and configuration files that a command names. What it is merely given
// to look at is left out, and so is what those include in turn, but for the commands of a task.
func Sources(tree model.Tree, dir string, argv []string) []Source {
	s := &sources{tree: tree, dir: dir}
	s.command(argv)
	return s.found
}

type sources struct {
	tree  model.Tree
	dir   string
	found []Source
}

func (s *sources) command(argv []string) {
	var operands []string
	for i, word := range argv {
		flag, value, joined := strings.Cut(word, "=")
		switch {
		case i > 0 && argv[i-1] == "-c" && strings.Contains(word, " "):
			s.shell(word)
		case i > 0 && (argv[i-1] == "--config" || argv[i-1] == "-c"):
			s.file(word)
		case i > 0 && argv[i-1] == "-m":
			operands = append(operands, strings.ReplaceAll(word, ".", "/")+".py")
		case flag == "--config":
			s.file(value)
		case !joined && !strings.HasPrefix(word, "-") && !slices.Contains(idleWords, word):
			operands = append(operands, word)
		}
	}
	if len(operands) == 0 {
		return
	}
	if files := taskFiles(operands[0]); len(files) > 0 {
		for _, name := range operands[1:] {
			s.task(files, name)
		}
	}
	started := slices.IndexFunc(operands, func(word string) bool { return !slices.Contains(interpreters, word) })
	if started < 0 {
		return
	}
	s.file(operands[started])
	if operands[0] == "go" && strings.HasPrefix(operands[started], "./") {
		for _, file := range repo.Under(s.tree.Files(), path.Join(s.dir, operands[started])) {
			if path.Ext(file) == ".go" && !strings.HasSuffix(file, "_test.go") {
				s.add(file, "", s.read(file))
			}
		}
	}
}

func (s *sources) shell(script string) {
	for command := range strings.FieldsFuncSeq(script, func(r rune) bool { return strings.ContainsRune("&|;\n", r) }) {
		s.command(strings.FieldsFunc(command, func(r rune) bool { return strings.ContainsRune(" \t@\"'", r) }))
	}
}

func (s *sources) read(file string) string {
	if !repo.Has(s.tree, file) {
		return ""
	}
	data, _ := s.tree.ReadFile(file) // the command will report a file that cannot be read
	return string(textfile.UTF8(data))
}

func (s *sources) file(word string) {
	file := path.Join(s.dir, word)
	s.add(file, "", s.read(file))
}

func (s *sources) add(file, task, text string) (isNew bool) {
	source := Source{file, task, text}
	if isNew = text != "" && !slices.Contains(s.found, source); isNew {
		s.found = append(s.found, source)
	}
	return isNew
}

func taskFiles(tool string) []string {
	if slices.Contains(packageManagers, tool) {
		return []string{"package.json"}
	}
	return map[string][]string{
		"composer": {"composer.json"}, "make": {"GNUmakefile", "makefile", "Makefile"},
		"just": {"justfile", "Justfile", ".justfile"}, "task": {"Taskfile.yml", "Taskfile.yaml"},
	}[tool]
}

func (s *sources) task(files []string, name string) {
	for _, file := range files {
		file = path.Join(s.dir, file)
		text := recipe(s.read(file), name)
		if path.Ext(file) == ".json" {
			text = script(s.read(file), name)
		}
		if !s.add(file, name, text) {
			continue
		}
		s.shell(text)
		// What follows the colon of a recipe's first line are the tasks that it needs.
		first, _, _ := strings.Cut(text, "\n")
		if _, needs, _ := strings.Cut(first, ":"); path.Ext(file) != ".json" {
			for need := range strings.FieldsSeq(needs) {
				s.task(files, need)
			}
		}
	}
}

// script returns the commands of an entry under scripts, which is one or a list.
func script(manifest, name string) string {
	var declared struct{ Scripts map[string]json.RawMessage }
	_ = json.Unmarshal([]byte(manifest), &declared) // one that cannot be read has no scripts
	commands := make([]string, 1)
	if json.Unmarshal(declared.Scripts[name], &commands[0]) != nil {
		_ = json.Unmarshal(declared.Scripts[name], &commands)
	}
	return strings.Join(commands, "\n")
}

// recipe returns the lines that declare a task, each with the lines indented below it, less comments.
func recipe(file, name string) string {
	var text strings.Builder
	depth := -1
	for line := range strings.Lines(file) {
		content := strings.TrimLeft(line, " \t")
		indent := len(line) - len(content)
		if strings.TrimSpace(content) == "" || content[0] == '#' {
			continue
		}
		if indent <= depth {
			depth = -1
		}
		rest, named := strings.CutPrefix(strings.TrimPrefix(content, "@"), name)
		if named && depth < 0 && strings.IndexAny(rest, " :") == 0 && strings.Contains(rest, ":") {
			depth = indent
		}
		if depth >= 0 {
			text.WriteString(content)
		}
	}
	return text.String()
}
