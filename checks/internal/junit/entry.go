package junit

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"adrcheck/checks/internal/testcase"
)

// maxFailureText is how much of a failure's text is kept.
const maxFailureText = 16 << 10

const hookNote = "failed in its set-up or tear-down"

// suite is a testsuite element, or the report as a whole.
type suite struct {
	parent *suite
	// names are those of the enclosing testsuite elements and its own, the outermost first.
	names []string
	// file is the file attribute in force, and project the hostname, where Playwright puts its project.
	file, project string
	// counted is how many failures and errors it says it has, and shown how many it holds.
	counted, shown int
	// troubled counts a report's cases that failed or broke.
	troubled int
	// fault, if it has a note, went wrong outside any test.
	fault outcome
	// hooks holds the hooks that failed, by the file attribute of their case.
	hooks map[string]outcome
}

// outcome is how a case ended.
type outcome struct {
	status       testcase.Status
	note, output string
}

// entry is a testcase element.
type entry struct {
	name, class, file string
	suite             *suite
	outcome
}

var (
	// notRunWords are values of the status and result attributes, as GoogleTest and CTest write them.
	notRunWords = []string{"notrun", "disabled", "skipped", "suppressed", "ignored", "pending", "todo"}
	failWords   = []string{"fail", "failed", "failure", "error"}
	// faultMessages begin the errors that lie around a test. Any other error is the test's own exception.
	faultMessages = []string{
		"failed on setup", "failed on teardown", "collection failure", "No test result found", "Build error",
	}
	// nodeFaults are node:test's types for the same.
	nodeFaults = []string{"cancelledByParent", "hookFailed"}

	// hookName finds the cases that Mocha and jest-junit make up for a hook that failed.
	hookName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`"(before|after) (all|each)" hook|Test execution failure: |Test suite failed to run`)
	})
)

// mark applies a child element of a testcase.
func (e *entry) mark(element, kind, message string) {
	opensMessage := func(opening string) bool { return strings.HasPrefix(message, opening) }
	message = message[:min(len(message), maxFailureText)]
	switch {
	case element == "skipped" && kind == "todo":
		e.status, e.note = testcase.Skipped, testcase.TodoNote
	case element == "skipped" && kind == "pytest.xfail":
		e.status, e.note = testcase.Skipped, testcase.ExpectedFailureNote
	case element == "skipped" && e.status == testcase.Passed:
		e.status, e.note = testcase.Skipped, skipNote(message)
	case element != "failure" && element != "error", e.note == testcase.TodoNote, e.status == testcase.Failed:
	case strings.HasPrefix(kind, `PHPUnit\Framework\Risky`):
		e.status, e.note, e.output = testcase.Broken, "is marked as risky", message+"\n"
	case slices.Contains(nodeFaults, kind) || slices.ContainsFunc(faultMessages, opensMessage):
		e.status, e.note, e.output = testcase.Broken, hookNote, message+"\n"
	default:
		e.status, e.output = testcase.Failed, message+"\n"
	}
}

// skipNote leaves out what node:test and gotestsum put where the reason should be.
func skipNote(message string) string {
	if strings.HasPrefix(message, "=== RUN") {
		_, message, _ = strings.Cut(message, ": ")
	}
	return testcase.SkipNote(strings.TrimPrefix(message, "true"))
}

func (o *outcome) print(text []byte) {
	kept := string(text[:min(len(text), maxFailureText)])
	if strings.Contains(kept, strings.TrimSpace(o.output)) { // the text repeats the message
		o.output = ""
	}
	o.output += kept[:min(len(kept), max(0, maxFailureText-len(o.output)))]
}

func (o outcome) troubled() bool { return o.status == testcase.Failed || o.status == testcase.Broken }

// fromNode recognises node:test, which gives every case the same class.
func (e *entry) fromNode() bool { return e.class == "test" }

func (e *entry) isHook() bool { return e.troubled() && hookName().MatchString(e.name) }

// close applies what only the whole element shows.
func (e *entry) close() {
	if e.status == testcase.Failed && strings.Contains(e.output, "_callCircusHook") { // Jest's frame for a hook
		e.status, e.note = testcase.Broken, hookNote
	}
	if e.isHook() {
		if e.suite.hooks == nil {
			e.suite.hooks = map[string]outcome{}
		}
		e.suite.hooks[e.file] = outcome{testcase.Broken, "is in a suite that " + hookNote, e.output}
	}
}

// root returns the report that the entry is from.
func (e *entry) root() *suite {
	s := e.suite
	for s.parent != nil {
		s = s.parent
	}
	return s
}

// final is the entry's outcome once its report has been read: no pass stands in a suite that broke.
func (e *entry) final() outcome {
	if e.status != testcase.Passed {
		return e.outcome
	}
	if hook, failed := e.suite.hooks[e.file]; failed {
		return hook
	}
	for s := e.suite; s != nil; s = s.parent {
		if s.fault.note != "" {
			return s.fault
		}
	}
	// When a node:test parent throws once its subtests are done, only the closing count tells.
	if report := e.root(); e.fromNode() && e.suite != report && report.counted > report.troubled {
		return outcome{status: testcase.Broken, note: unshownNote}
	}
	return e.outcome
}

const unshownNote = "may be part of a failure that the report counts and does not show"

// asCase gives the entry's result under these titles.
func (e *entry) asCase(titles []string) testcase.Case {
	o := e.final()
	return testcase.Case{
		Path: titles[:min(len(titles), testcase.MaxDepth)], Status: o.status, Note: o.note,
		Output: strings.ReplaceAll(o.output, string(escapeStandIn), "\x1b"),
	}
}

// asFault takes an entry that stands for what lies around the tests at this path.
func (e *entry) asFault(titles []string, note string) testcase.Case {
	c := e.asCase(titles)
	if e.troubled() {
		c.Status, c.Note = testcase.Broken, note
	}
	c.Suite = true
	return c
}
