package search

import (
	"path"

	"adrcheck/internal/lang/languages"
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
			tests = append(tests, testCase{name: test.Name, offset: int(test.Start)})
		}
	}
	return tests
}

func isTaskFile(file string) bool { return listed("Makefile justfile package.json", path.Base(file)) }

func tasksIn(file, text string) []*candidate {
	return []*candidate{{ref: file, path: file, line: 1, sort: Task, text: text, readsTree: true}}
}
