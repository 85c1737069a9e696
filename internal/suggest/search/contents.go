package search

import (
	"strings"

	"adrcheck/internal/lang/languages"
	"adrcheck/internal/task"
)

// testCase is one test of a file, which runs from its offset to the next.
type testCase struct {
	name   string
	offset int
}

func testsIn(file, text string) []testCase {
	read, _ := languages.Tests(file, text) // a file whose tests cannot be read is offered as a whole
	var tests []testCase
	for _, test := range read.Tests {
		if !test.Suite {
			tests = append(tests, testCase{name: test.Name, offset: test.Start})
		}
	}
	return tests
}

// tasksIn returns the tasks that a record could name, each with the comment above it.
func tasksIn(file, text string) []*candidate {
	lines := strings.Split(text, "\n")
	var tasks []*candidate
	for _, t := range task.Read(file, []byte(text)).Tasks {
		end := min(max(t.Line-1, 0), len(lines))
		start := end
		for start > 0 && strings.HasPrefix(strings.TrimSpace(lines[start-1]), "#") {
			start--
		}
		if t.Ref != "" {
			text := strings.Join(lines[start:end], "\n") + "\n" + t.Body
			tasks = append(tasks, &candidate{ref: t.Ref, path: file, line: t.Line, sort: Task, text: text, readsTree: always})
		}
	}
	return tasks
}
