package runner

import (
	"bufio"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"adrcheck/checks/internal/testcase"
)

// reporters run inside node:test, Vitest, Jest and pytest, and all write the same events. They
// write to a file of their own, so that nothing a test prints can pass for a result.
//
//go:embed reporters/*.mjs reporters/*.cjs reporters/*.py
var reporters embed.FS

// maxEventBytes bounds the events of one process.
const maxEventBytes = 128 << 20

// event is a line that a reporter wrote.
type event struct {
	// File is absolute. It is empty for the run as a whole, and for node:test.
	File   string   `json:"file"`
	Path   []string `json:"path"`
	Suite  bool     `json:"suite"`
	Status string   `json:"status"`
	Note   string   `json:"note"`
	Output string   `json:"output"`
}

// The statuses that drivers act on. The rest are in eventCases.
const (
	fileDone  = "file-done"
	runDone   = "run-done"
	cancelled = "cancelled"
	// unfinished is a test that node:test queued and never reported on.
	unfinished = "unfinished"
)

var eventCases = map[string]testcase.Case{
	"passed":           {Status: testcase.Passed},
	"failed":           {Status: testcase.Failed},
	"skipped":          {Status: testcase.Skipped},
	"todo":             {Status: testcase.Skipped, Note: testcase.TodoNote},
	"expected-failure": {Status: testcase.Skipped, Note: testcase.ExpectedFailureNote},
	"filtered":         {Status: testcase.Broken, Note: "was left out by the runner's name filter"},
	cancelled:          {Status: testcase.Broken, Note: "was cancelled before it finished"},
	"hook-failed":      {Status: testcase.Broken, Note: "failed in its set-up or tear-down"},
	"load-failed":      {Status: testcase.Broken, Note: "the file failed to load"},
	"unhandled":        {Status: testcase.Broken, Note: "an error was thrown outside any test"},
}

func (e event) asCase() testcase.Case {
	c, known := eventCases[e.Status]
	switch {
	case !known:
		c = testcase.Case{Status: testcase.Broken, Note: fmt.Sprintf("ended as %q", e.Status)}
	case e.Status == "skipped":
		c.Note = testcase.SkipNote(e.Note)
	case e.Status == "hook-failed" && len(e.Path) == 0:
		c.Note = "the file " + c.Note
	}
	c.Path, c.Suite, c.Output = e.Path[:min(len(e.Path), testcase.MaxDepth)], e.Suite, e.Output
	return c
}

// parseEvents ignores a last line without an end, which a killed runner may leave.
func parseEvents(stream io.Reader, limit int64) ([]event, error) {
	var events []event
	limited := &io.LimitedReader{R: stream, N: limit + 1}
	lines := bufio.NewReader(limited)
	for {
		line, err := lines.ReadBytes('\n')
		switch {
		case limited.N <= 0:
			return nil, fmt.Errorf("they pass the limit of %d bytes", limit)
		case err == io.EOF:
			return events, nil
		case err != nil:
			return nil, err
		}
		var e event
		if err := json.Unmarshal(line, &e); err != nil {
			return nil, fmt.Errorf("line %d: %w", len(events)+1, err)
		}
		events = append(events, e)
	}
}

// observe runs a runner with one of the reporters, which prepare gets the path of. The process
// is nil if it did not end by itself; r then holds the cause.
func (b Batch) observe(
	ctx context.Context, r *report, reporter string, prepare func(script string) (invocation, error),
) (*process, []event, error) {
	refuse := func(what string, err error) {
		r.fault(b.files(), fmt.Sprintf("cannot %s: %v", what, err), "")
	}
	folder, err := os.MkdirTemp("", "adrcheck-")
	if err != nil {
		refuse("make a temporary folder", err)
		return nil, nil, nil
	}
	defer os.RemoveAll(folder)
	script, eventFile := filepath.Join(folder, reporter), filepath.Join(folder, "events")
	source, _ := reporters.ReadFile("reporters/" + reporter) // the names are constants
	if err := os.WriteFile(script, source, 0o600); err != nil {
		refuse("write the reporter", err)
		return nil, nil, nil
	}
	stream, err := os.Create(eventFile)
	if err != nil {
		refuse("write the reporter", err)
		return nil, nil, nil
	}
	defer stream.Close()
	in, err := prepare(script)
	if err != nil {
		refuse("write the reporter", err)
		return nil, nil, nil
	}
	in.env = append(in.env, "ADRCHECK_EVENTS="+eventFile)
	var results io.Reader = stream
	in.seal = func() {
		var size int64
		if info, err := stream.Stat(); err == nil {
			size = info.Size()
		}
		results = io.LimitReader(stream, size)
	}

	p, err := b.start(ctx, r, in)
	if err != nil {
		return nil, nil, err
	}
	events, err := parseEvents(results, maxEventBytes)
	if err != nil {
		refuse("read the runner's results", err)
		return nil, nil, nil
	}
	hide := strings.NewReplacer(folder, "$TMP").Replace
	if r.output = hide(r.output); p != nil {
		p.Stdout, p.Stderr = []byte(hide(string(p.Stdout))), []byte(hide(string(p.Stderr)))
	}
	return p, events, nil
}

// record files the events of a runner that ran several files, and reports whether the run came to its end.
func (b Batch) record(r *report, events []event) (complete bool) {
	owners := map[string][]string{"": b.files()}
	for _, file := range b.files() {
		for _, name := range spellings(b.absolute(file)) {
			owners[name] = append(owners[name], file)
		}
	}
	for _, e := range events {
		complete = complete || e.Status == runDone
		files, known := owners[filepath.FromSlash(e.File)]
		r.strangers = r.strangers || !known
		if !known && len(e.Path) == 0 {
			files = b.filesBelow(e.File) // pytest blames a folder for its conftest.py
		}
		for _, file := range files {
			switch e.Status {
			case fileDone:
				r.done[file] = true
			case runDone:
			default:
				r.add(file, e.asCase())
			}
		}
	}
	return complete
}

// spellings returns a path, and what it resolves to if that differs.
func spellings(file string) []string {
	if resolved, err := filepath.EvalSymlinks(file); err == nil && resolved != file {
		return []string{file, resolved}
	}
	return []string{file}
}

func (b Batch) filesBelow(folder string) []string {
	var files []string
	for _, file := range b.files() {
		if strings.HasPrefix(b.absolute(file), folder+string(filepath.Separator)) {
			files = append(files, file)
		}
	}
	return files
}

// endedEarly records a runner that exited before its last test. If none had ended, it never got
// going, and running it again would show nothing new.
func (b Batch) endedEarly(r *report, p *process, started bool) {
	if started {
		r.cut, r.output = p.ending()+" before the test ended", p.output()
	} else {
		r.fault(b.files(), p.ending()+" before any test ended", p.output())
	}
}
