package junit

import (
	"fmt"
	"slices"
	"strings"

	"adrcheck/checks/internal/testcase"
)

// run is one pass over the tests: a job's report, or one project in it.
type run struct {
	suite   *suite
	project string
}

// runOf tells the runs in one report apart by their project alone.
func runOf(e *entry) run { return run{e.root(), e.suite.project} }

// merger makes one case of the results that a test has in several runs. The worst of them stands.
type merger struct {
	// twins says that two tests can have one path, so that a repeat within a run is another test.
	twins  bool
	cases  []testcase.Case
	passed []bool
	// places holds where the tests of a path are in cases, and seen how many of them a run has had.
	places map[string][]int
	seen   map[pathInRun]int
	// repeated holds the paths of the tests that had more than one result.
	repeated map[string]bool
}

type pathInRun struct {
	run
	path string
}

func newMerger(twins bool) *merger {
	return &merger{twins: twins, places: map[string][]int{}, seen: map[pathInRun]int{}, repeated: map[string]bool{}}
}

func pathKey(titles []string) string { return strings.Join(titles, "\x00") }

func (m *merger) add(in run, c testcase.Case) {
	key, nth := pathKey(c.Path), 0
	if m.twins && !c.Suite {
		nth = m.seen[pathInRun{in, key}]
		m.seen[pathInRun{in, key}]++
	}
	if nth == len(m.places[key]) {
		m.places[key] = append(m.places[key], len(m.cases))
		m.cases, m.passed = append(m.cases, c), append(m.passed, c.Status == testcase.Passed)
		return
	}
	at := m.places[key][nth]
	m.repeated[key], m.passed[at] = true, m.passed[at] || c.Status == testcase.Passed
	if gravity(c.Status) > gravity(m.cases[at].Status) {
		m.cases[at] = c
	}
}

func gravity(s testcase.Status) int {
	return slices.Index([]testcase.Status{testcase.Passed, testcase.Skipped, testcase.Broken, testcase.Failed}, s)
}

func (m *merger) result() []testcase.Case {
	for i := range m.cases {
		if c := &m.cases[i]; c.Status == testcase.Skipped && m.passed[i] {
			c.Note += " in one run, though it passed in another"
		}
	}
	return m.cases
}

// doubtOfTwins words the doubt that two cases of one path raise when no file is named, or is "".
func (m *merger) doubtOfTwins() string {
	for _, c := range m.cases {
		if len(m.places[pathKey(c.Path)]) > 1 {
			return fmt.Sprintf("two cases are called %q and name no file", strings.Join(c.Path, " > "))
		}
	}
	return ""
}
