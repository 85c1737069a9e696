package plan

import (
	"path"
	"slices"
	"strings"

	"adrcheck/internal/repo"
	"adrcheck/internal/task"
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
	tool := task.Tool(operands[0])
	if slices.Contains(packageManagers, operands[0]) {
		tool = task.Npm
	}
	if slices.Contains([]task.Tool{task.Npm, task.Composer, task.Make, task.Just, task.Taskfile}, tool) {
		for _, name := range operands[1:] {
			s.task(tool, name)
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

func (s *sources) add(file, name, text string) (isNew bool) {
	source := Source{file, name, text}
	if isNew = text != "" && !slices.Contains(s.found, source); isNew {
		s.found = append(s.found, source)
	}
	return isNew
}

// task adds a task of the command's folder, with what it starts and the tasks that it needs.
func (s *sources) task(tool task.Tool, name string) {
	for _, file := range s.taskFiles() {
		if task.ToolOf(file) != tool {
			continue
		}
		for _, t := range task.Read(file, []byte(s.read(file))).Tasks {
			if t.Name != name || !s.add(file, name, t.Body) {
				continue
			}
			s.shell(t.Body)
			if needs, _, _ := strings.Cut(t.Body, "\n"); tool == task.Make || tool == task.Just {
				for need := range strings.FieldsSeq(needs) {
					s.task(tool, need)
				}
			}
		}
	}
}

// taskFiles lists those in the command's folder, passing over the folders below it.
func (s *sources) taskFiles() (found []string) {
	prefix := strings.TrimPrefix(path.Clean(s.dir)+"/", "./")
	for files := repo.Under(s.tree.Files(), path.Clean(s.dir)); len(files) > 0; {
		if below, _, isDeeper := strings.Cut(files[0][len(prefix):], "/"); isDeeper {
			files = files[len(repo.Under(files, prefix+below)):]
			continue
		}
		if task.IsFile(files[0]) {
			found = append(found, files[0])
		}
		files = files[1:]
	}
	return found
}
