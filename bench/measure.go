package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

const (
	trialTimeout = 5 * time.Minute
	// shownOutput is how much of a failed tool's output is quoted, in bytes from the end.
	shownOutput = 1000
)

// trial is one tool on one input.
type trial struct {
	tool, dir string
	argv      []string
	exitCode  int
	evidence  []evidence
	// edits, if not 0, makes it one session of a language server.
	edits int

	// work says what the evidence showed.
	work    string
	samples []sample
}

func (t *trial) expect(exitCode int, evidence ...evidence) *trial {
	t.exitCode, t.evidence = exitCode, evidence
	return t
}

// sample is the cost of one run.
type sample struct {
	// cpu is user and system time, that of the children included.
	wall, cpu time.Duration
	// memory is the peak resident size of the largest process, in bytes. Linux starts a child's
	// count at its parent's, so bench keeps output in a file and holds little itself.
	memory int64
}

// measure runs every trial once in each round, so that a change in the machine's load falls on all
// alike. The first round only warms the file cache.
func (b *bench) measure(ctx context.Context, comparisons []comparison, runs int) error {
	for round := range runs + 1 {
		fmt.Fprintf(b.progress, "round %d of %d\n", round, runs)
		for _, c := range comparisons {
			for i := range c.trials {
				// Each tool takes its turn at going first.
				t := c.trials[(i+round)%len(c.trials)]
				run := b.runOnce
				if t.edits > 0 {
					// A session is long, so it runs once, amid the runs that it is compared with.
					if run = b.runEdits; round != (runs+1)/2 {
						continue
					}
				}
				s, err := run(ctx, t)
				if err != nil {
					return fmt.Errorf("%s: %s: %w", c.title, t.tool, err)
				}
				if round > 0 {
					t.samples = append(t.samples, s)
				}
			}
		}
	}
	return nil
}

func (b *bench) runOnce(ctx context.Context, t *trial) (sample, error) {
	output, err := os.Create(filepath.Join(b.scratch, "output"))
	if err != nil {
		return sample{}, err
	}
	defer output.Close()
	ctx, cancel := context.WithTimeout(ctx, trialTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, t.argv[0], t.argv[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = t.dir, b.env, output, output

	start := time.Now()
	err = cmd.Run()
	s, state := sample{wall: time.Since(start)}, cmd.ProcessState
	switch {
	case ctx.Err() != nil:
		return s, context.Cause(ctx)
	case state == nil:
		return s, err
	case state.ExitCode() != t.exitCode:
		return s, fmt.Errorf("%s, where %d was expected\n%s", state, t.exitCode, ending(output))
	}
	if _, err := output.Seek(0, io.SeekStart); err != nil {
		return s, err
	}
	if t.work, err = weigh(output, t.evidence); err != nil {
		return s, fmt.Errorf("%w\n%s", err, ending(output))
	}
	s.cpu = state.UserTime() + state.SystemTime()
	s.memory, err = peakMemory(state)
	return s, err
}

// ending returns as much of the end of a file as can be read.
func ending(file *os.File) []byte {
	size, _ := file.Seek(0, io.SeekEnd)
	text, _ := io.ReadAll(io.NewSectionReader(file, max(0, size-shownOutput), shownOutput))
	return text
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
