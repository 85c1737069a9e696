package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"adrcheck/checks/internal/testcase"
	"adrcheck/internal/proc"
)

// report is what one run of a batch showed.
type report struct {
	cases map[string][]testcase.Case
	// done holds the files whose results are complete even though the run was cut short.
	done map[string]bool
	// cut says why the run ended before its last test, and output what it printed. Both are empty after a whole run.
	cut, output string
	timedOut    bool
	// strangers says that the runner also ran files that the batch did not ask for.
	strangers bool
	// spell turns a name as a person writes it into the runner's spelling. It may be nil.
	spell func(string) string
	// arguments holds what a driver has found out about selecting a target.
	arguments map[Target][]string
}

func newReport() *report {
	return &report{cases: map[string][]testcase.Case{}, done: map[string]bool{}, arguments: map[Target][]string{}}
}

func (r *report) add(file string, c testcase.Case) { r.cases[file] = append(r.cases[file], c) }

// fault records a cause that keeps every test of the files from counting as a pass.
func (r *report) fault(files []string, cause, output string) {
	for _, file := range files {
		r.add(file, testcase.Case{Status: testcase.Broken, Note: cause, Output: output})
	}
}

// troubled reports whether some case accounts for a non-zero exit.
func (r *report) troubled() bool {
	for _, cases := range r.cases {
		if slices.ContainsFunc(cases, func(c testcase.Case) bool {
			return c.Status == testcase.Failed || c.Status == testcase.Broken || c.Note == testcase.ExpectedFailureNote
		}) {
			return true
		}
	}
	return false
}

// answer judges a target. It is not settled if the rest of the run could have changed it.
func (r *report) answer(t Target) (answer testcase.Answer, settled bool) {
	name := t.Name
	if r.spell != nil {
		name = r.spell(name)
	}
	answer = testcase.Judge(r.cases[t.File], name)
	final := answer.Status == testcase.Failed || answer.Exact && answer.Status != testcase.Broken
	if r.cut == "" || r.done[t.File] || final {
		return answer, true
	}
	if answer.Status == testcase.Broken && !r.timedOut {
		return answer, false
	}
	return testcase.Answer{Status: testcase.Broken, Reason: "gave no answer: " + r.cut, Output: r.output}, false
}

// process is a runner that has ended by itself.
type process struct {
	proc.Result
	// name is the runner as messages call it.
	name string
}

func (p *process) output() string { return string(p.Stdout) + "\n" + string(p.Stderr) }

func (p *process) ending() string {
	if p.ExitCode < 0 {
		return p.name + " was killed by a signal"
	}
	return fmt.Sprintf("%s exited with code %d", p.name, p.ExitCode)
}

// invocation is one process of a batch.
type invocation struct {
	// words start the runner, and arguments follow them.
	words, arguments []string
	env              []string
	stdout           io.Writer
	// seal closes the results before an overdue runner is stopped. The signal itself can make a
	// test pass or fail, so nothing that is reported after it counts.
	seal func()
}

// start runs a process. If it cannot start or times out, that goes into r and the process is nil.
func (b Batch) start(ctx context.Context, r *report, in invocation) (*process, error) {
	result, err := proc.Run(ctx, proc.Command{
		Argv:     slices.Concat(in.words, in.arguments),
		Dir:      b.absolute(b.dir),
		Env:      slices.Concat(b.setup.Env, in.env),
		Timeout:  b.setup.Timeout,
		Stdout:   in.stdout,
		Stopping: in.seal,
	})
	p := &process{result, strings.Join(in.words, " ")}
	var timeout *proc.TimeoutError
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case errors.As(err, &timeout):
		r.cut, r.output, r.timedOut = fmt.Sprintf("%s timed out after %s", p.name, timeout.Budget), p.output(), true
	case errors.Is(err, proc.ErrNotFound):
		r.fault(b.files(), fmt.Sprintf("the %s runner is missing (%v)", b.setup.Runner, err), "")
	case err != nil:
		r.fault(b.files(), err.Error(), "")
	default:
		return p, nil
	}
	return nil, nil
}

func (b Batch) absolute(file string) string {
	return filepath.Join(b.setup.Root, filepath.FromSlash(file))
}

// argument spells a path from the root for a process in b.dir, in a way that no program takes for a flag.
func (b Batch) argument(file string) string { return b.relative(b.absolute(file)) }

func (b Batch) relative(absolute string) string {
	relative, err := filepath.Rel(b.absolute(b.dir), absolute)
	if err != nil {
		return absolute
	}
	if relative = filepath.ToSlash(relative); relative == "." || strings.HasPrefix(relative, "../") {
		return relative
	}
	return "./" + relative
}
