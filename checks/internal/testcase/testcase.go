// Package testcase holds the results of single tests, whichever runner or report they come from,
// and decides what they say about a named test or a whole file.
package testcase

import (
	"fmt"
	"slices"
	"strings"
)

// Status is how a test ended.
type Status string

// The statuses. Broken is a fault around the test, such as a failed build or hook. Only an Answer
// can be Absent or Ambiguous.
const (
	Passed    Status = "passed"
	Failed    Status = "failed"
	Skipped   Status = "skipped"
	Broken    Status = "broken"
	Absent    Status = "absent"
	Ambiguous Status = "ambiguous"
)

// Case is the result of one test, of a suite or, with an empty Path, of the file itself.
type Case struct {
	// Path is the titles from the outermost suite down. Parameters, as in "[1-2]", are a title of their own.
	Path   []string
	Status Status
	// Suite marks a group, whose own pass shows nothing.
	Suite bool
	// Note completes a sentence about a Skipped or Broken case, as in "was skipped".
	Note   string
	Output string
}

// Answer is what the cases of a file say about one name.
type Answer struct {
	Status Status
	// Reason completes a sentence that starts with the name. It is empty for Passed.
	Reason string
	Output string
	// Ran and Left identify the tests that passed or failed, and those that were skipped.
	Ran, Left []string
	// Failure is the path of the first test that failed.
	Failure []string
	// Exact says that a case of this very name has ended, so that no later one can add to it.
	Exact bool
	// Matches counts the cases and suites that bear the name.
	Matches int
}

// Judge answers for the test or suite called name, or for the whole file if name is empty.
// A name that several tests bear passes only if each of them does.
func Judge(cases []Case, name string) Answer {
	found := find(cases, name)
	answer := tally(found, name)
	answer.Exact, answer.Matches = found.exact, found.matches
	if answer.Status == Failed {
		return answer
	}
	for _, c := range found.around {
		if c.Status == Broken || answer.Status == Absent && c.Status != Passed {
			answer.Status, answer.Reason, answer.Output = Broken, surroundings(c), c.Output
			if c.Status == Skipped {
				answer.Status = Skipped
			}
			break
		}
	}
	return answer
}

func surroundings(c Case) string {
	subject, note := "the file", c.Note
	if len(c.Path) > 0 {
		subject = fmt.Sprintf("%q", title(c.Path))
	}
	if c.Status == Failed {
		note = "failed before it"
	}
	if len(c.Path) == 0 && c.Status == Broken {
		return "gave no answer: " + note
	}
	return "gave no answer: " + subject + " " + note
}

func tally(found selection, name string) Answer {
	answer := Answer{Status: Absent, Reason: "was not among the tests that ran"}
	if name == "" {
		answer.Reason = "holds no test that ran"
	}
	if len(found.nodes) == 0 {
		return answer
	}
	answer.Status, answer.Reason = Passed, ""
	for _, n := range found.nodes {
		own := n.judge()
		answer.Ran, answer.Left = append(answer.Ran, own.Ran...), append(answer.Left, own.Left...)
		if gravity(own.Status) > gravity(answer.Status) {
			answer.Status, answer.Reason, answer.Output, answer.Failure = own.Status, own.Reason, own.Output, own.Failure
		}
	}
	return answer
}

func gravity(s Status) int { return slices.Index([]Status{Passed, Absent, Skipped, Broken, Failed}, s) }

// node is one bearer of a name, with the cases at and below it.
type node struct {
	depth int
	cases []Case
}

func (n node) judge() Answer {
	parents, failedBelow := map[string]bool{}, map[string]bool{}
	for _, c := range n.cases {
		for i := range c.Path {
			above := key(c.Path[:i])
			parents[above] = true
			failedBelow[above] = failedBelow[above] || c.Status == Failed
		}
	}
	var answer Answer
	first, repeats := map[Status]Case{}, map[string]int{}
	for _, c := range n.cases {
		id := key(c.Path)
		leaf := !c.Suite && !parents[id] && len(c.Path) > 0
		if c.Status == Passed && !leaf || c.Status == Failed && failedBelow[id] {
			continue
		}
		if _, seen := first[c.Status]; !seen {
			first[c.Status] = c
		}
		repeats[id]++
		id = fmt.Sprint(id, "#", repeats[id])
		switch c.Status {
		case Passed, Failed:
			answer.Ran = append(answer.Ran, id)
		case Skipped:
			answer.Left = append(answer.Left, id)
		}
	}
	for _, status := range []Status{Failed, Broken, Passed, Skipped} {
		if c, ok := first[status]; ok {
			answer.Status, answer.Reason, answer.Output = status, n.reason(c), c.Output
			if status == Failed {
				answer.Failure = c.Path
			}
			return answer
		}
	}
	answer.Status, answer.Reason = Absent, "holds no test that ran"
	return answer
}

func (n node) reason(c Case) string {
	below := title(c.Path[n.depth:])
	switch {
	case c.Status == Passed:
		return ""
	case c.Status == Failed && below == "":
		return "failed"
	case c.Status == Failed:
		return fmt.Sprintf("failed in %q", below)
	case c.Status == Broken && len(c.Path) == 0:
		return surroundings(c)
	case below == "":
		return c.Note
	case c.Status == Skipped:
		return fmt.Sprintf("holds no test that ran: %q %s", below, c.Note)
	}
	return fmt.Sprintf("gave no answer: %q %s", below, c.Note)
}

func key(path []string) string { return strings.Join(path, "\x00") }

func title(path []string) string { return strings.Join(path, " > ") }

// SkipNote words a skip, with the runner's reason if it gave one.
func SkipNote(reason string) string {
	if reason, _, _ = strings.Cut(strings.TrimSpace(reason), "\n"); reason == "" {
		return "was skipped"
	}
	return "was skipped (" + reason + ")"
}

// The notes of tests that a runner may count as passes though they show nothing.
const (
	TodoNote            = "is a todo"
	ExpectedFailureNote = "is marked as expected to fail"
)
