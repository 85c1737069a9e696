package runner

import (
	"bytes"
	"encoding/json"
	"strings"
	"sync"

	"adrcheck/checks/internal/testcase"
)

const (
	// maxGoLine is far above the longest line that go test -json writes.
	maxGoLine = 1 << 20
	// maxKept is the output that is kept for one test, and for the run as a whole.
	maxKept = 32 << 10
	// maxFailureOutputs is the number of failed tests whose output is kept.
	maxFailureOutputs = 1000
)

// goRun is what go test -json reported.
type goRun struct {
	cases  []testcase.Case
	output string
	// complete says that the test binary printed its last word.
	started, complete, buildFailed bool
}

// goStream reads go test -json as it comes, so that talkative tests cannot push results out of a capped buffer.
type goStream struct {
	mu       sync.Mutex
	run      goRun
	partial  []byte
	all      []byte
	outputs  map[string][]byte
	failures int
	sealed   bool
}

func newGoStream() *goStream { return &goStream{outputs: map[string][]byte{}} }

func (s *goStream) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for line := range bytes.Lines(p) {
		if len(s.partial) < maxGoLine {
			s.partial = append(s.partial, line...)
		}
		if line[len(line)-1] == '\n' {
			s.line(s.partial)
			s.partial = s.partial[:0]
		}
	}
	return len(p), nil
}

func (s *goStream) line(line []byte) {
	var e struct{ Action, Test, Output, FailedBuild string }
	if json.Unmarshal(line, &e) != nil {
		e.Action, e.Test, e.Output = "output", "", string(line)
	}
	switch {
	case e.Action == "build-fail" || e.FailedBuild != "":
		s.run.buildFailed = true
	case e.Output != "":
		s.print(e.Test, e.Output)
	case e.Test == "", s.sealed:
	case e.Action == "run":
		s.run.started, s.run.complete = true, false
	case e.Action == "pass" || e.Action == "fail" || e.Action == "skip":
		s.end(e.Test, e.Action)
	}
}

func (s *goStream) print(test, text string) {
	if test == "" {
		s.run.complete = s.run.complete || text == "PASS\n" || text == "FAIL\n"
		if strings.HasSuffix(text, "[build failed]\n") || strings.HasSuffix(text, "[setup failed]\n") {
			s.run.buildFailed = true
		}
	}
	s.all = keepEnd(s.all, text)
	if test != "" && !strings.HasPrefix(text, "=== ") {
		s.outputs[test] = keepEnd(s.outputs[test], text)
	}
}

func (s *goStream) end(test, action string) {
	c := testcase.Case{Path: strings.SplitN(test, "/", testcase.MaxDepth), Status: testcase.Passed}
	switch action {
	case "fail":
		c.Status = testcase.Failed
		if s.failures++; s.failures <= maxFailureOutputs {
			c.Output = string(s.outputs[test])
		}
	case "skip":
		c.Status, c.Note = testcase.Skipped, testcase.SkipNote(goSkipReason(string(s.outputs[test])))
	}
	delete(s.outputs, test)
	s.run.cases = append(s.run.cases, c)
}

// goSkipReason returns the last thing that a test logged, without its place.
func goSkipReason(output string) string {
	reason := ""
	for line := range strings.Lines(output) {
		if _, logged, ok := strings.Cut(line, ".go:"); ok {
			_, reason, _ = strings.Cut(logged, ":")
		}
	}
	return reason
}

// seal makes the stream take no more results. It still takes output.
func (s *goStream) seal() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sealed = true
}

func (s *goStream) finish() goRun {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.run.output = string(s.all) + string(s.partial)
	return s.run
}

func keepEnd(kept []byte, text string) []byte {
	if kept = append(kept, text...); len(kept) > 2*maxKept {
		kept = kept[:copy(kept, kept[len(kept)-maxKept:])]
	}
	return kept
}
