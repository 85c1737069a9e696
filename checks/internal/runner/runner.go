// Package runner runs named tests with go test, node:test, Vitest, Jest, pytest or cargo test, and
// reads each test's own result. A runner's exit code is never taken for a pass.
package runner

import (
	"cmp"
	"context"
	"maps"
	"runtime"
	"slices"
	"time"

	"adrcheck/checks/internal/testcase"
	"adrcheck/model"
)

// Target is a test or suite in a file, or the whole file if Name is empty.
type Target struct {
	File, Name string
}

func (t Target) String() string {
	if t.Name == "" {
		return t.File
	}
	return t.File + "::" + t.Name
}

// Setup is what the tests of a batch have in common.
type Setup struct {
	// Runner is one of Names.
	Runner string
	// Root is absolute and free of symbolic links.
	Root string
	Tree model.Tree
	// Command replaces the words that start the runner.
	Command []string
	// Dir is the configured folder, relative to Root, or "" to let the files' project decide.
	Dir string
	// Env is the whole environment. Settings repeats the configured part, as NAME=VALUE.
	Env, Settings []string
	// Timeout is the budget of each process.
	Timeout time.Duration
}

// Answer is the result of one Target.
type Answer struct {
	testcase.Answer
	// Reproduce is a shell command that runs the target from the root. It is empty for a pass.
	Reproduce string
}

// driver is what differs between runners.
type driver interface {
	// place returns the working folder for a file, and a key that is equal for the files that one process can run.
	place(s Setup, file string) (dir, unit string)
	// run starts the runner. Its error is that of an ended context.
	run(ctx context.Context, b Batch) (*report, error)
	// words returns the command that a person would type in b.dir to run one target.
	words(b Batch, t Target, r *report, failure []string) []string
}

var drivers = map[string]driver{
	"go": goTest{}, "node": nodeTest{}, "vitest": vitest, "jest": jest, "pytest": pytest{}, "cargo": cargoTest{},
}

// Names lists the runners.
func Names() []string { return slices.Sorted(maps.Keys(drivers)) }

// Batch is the targets that one process runs.
type Batch struct {
	Targets []Target
	setup   Setup
	dir     string
}

// maxBatchBytes keeps a command line below the limit of Windows even after escaping. That is 32 KiB,
// and 8 KiB if the command is a batch file, as npx, pnpm and yarn are.
func (s Setup) maxBatchBytes() int {
	if runtime.GOOS == "windows" && len(s.Command) > 0 {
		return 2 << 10
	}
	return 12 << 10
}

// Plan divides distinct targets into batches.
func Plan(s Setup, targets []Target) []Batch {
	targets = slices.SortedFunc(slices.Values(targets), func(a, b Target) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Name, b.Name))
	})
	// A name filter holds for every file of a process, so whole files run apart from the rest.
	type key struct {
		dir, unit string
		whole     bool
	}
	var batches []Batch
	var sizes []int
	open, at := map[key]int{}, 0
	for i, t := range targets {
		if i == 0 || t.File != targets[i-1].File {
			dir, unit := drivers[s.Runner].place(s, t.File)
			_, sharedFilter := drivers[s.Runner].(jestLike)
			k := key{dir, unit, sharedFilter && t.Name == ""}
			var known bool
			if at, known = open[k]; !known || sizes[at] > s.maxBatchBytes() {
				at, open[k] = len(batches), len(batches)
				batches, sizes = append(batches, Batch{setup: s, dir: dir}), append(sizes, 0)
			}
			sizes[at] += len(t.File)
		}
		batches[at].Targets = append(batches[at].Targets, t)
		sizes[at] += len(t.Name)
	}
	return batches
}

// The limits on running the rest of a batch again after a hang or a crash.
const (
	maxTimeouts = 3
	maxRuns     = 50
)

// Run returns an Answer for each target. Its error is the cause of an ended context.
//
// When a hang or a crash cuts the process short, the targets without a result run again without
// each other, so that a test is blamed only after it has had the whole budget to itself.
func (b Batch) Run(ctx context.Context) (map[Target]Answer, error) {
	answers := make(map[Target]Answer, len(b.Targets))
	queue := [][]Target{b.Targets}
	for runs, timeouts := 0, 0; len(queue) > 0 && runs < maxRuns && timeouts < maxTimeouts; runs++ {
		b.Targets, queue = queue[0], queue[1:]
		r, err := drivers[b.setup.Runner].run(ctx, b)
		if err != nil {
			return nil, err
		}
		var open []Target
		for _, t := range b.Targets {
			answer, settled := r.answer(t)
			answers[t] = b.explain(t, r, answer)
			if !settled && len(b.Targets) > 1 {
				open = append(open, t)
			}
		}
		if r.timedOut {
			timeouts++
		}
		if len(open) > 0 && len(open) < len(b.Targets) && !r.timedOut {
			queue = append(queue, open)
		} else {
			queue = slices.AppendSeq(queue, slices.Chunk(open, 1))
		}
	}
	return answers, nil
}

func (b Batch) explain(t Target, r *report, answer testcase.Answer) Answer {
	if answer.Status == testcase.Passed {
		return Answer{Answer: answer}
	}
	b.Targets = []Target{t}
	words := drivers[b.setup.Runner].words(b, t, r, answer.Failure)
	return Answer{answer, ShellLine(b.dir, b.setup.Settings, words)}
}

// files returns the batch's files, each once.
func (b Batch) files() []string {
	files := make([]string, len(b.Targets))
	for i, t := range b.Targets {
		files[i] = t.File
	}
	return slices.Compact(files)
}
