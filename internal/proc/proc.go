// Package proc owns every child process: it starts one, bounds its time and output, and stops it
// together with its descendants. No other package starts a program.
package proc

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"runtime"
	"strings"
	"time"
)

// ErrNotFound means that the program of a Command does not exist.
var ErrNotFound = errors.New("program not found")

// Command describes a child process.
type Command struct {
	// Argv is the program and its arguments. A bare name is looked up in the PATH of Env, and a
	// relative path in Dir.
	Argv []string
	Dir  string
	// Env is the whole environment. Run removes forge tokens and the variables that git hands to hooks.
	Env []string
	// Timeout must be positive.
	Timeout time.Duration
	// Stopping, if set, is called before a child that still runs gets its first signal.
	Stopping func()
	// Stdin is copied to the child; nil gives it end of file at once. Run does not wait for a
	// Read that blocks.
	Stdin io.Reader
	// Stdout receives the output as it comes; nil captures it in the Result. If a Write fails,
	// the child is stopped and Run returns that error.
	Stdout io.Writer
	// MergeStderr sends standard error the way of standard output, in the order written.
	MergeStderr bool
}

// Result is what a child printed and how it ended.
type Result struct {
	Stdout, Stderr []byte
	// ExitCode is -1 for a child that a signal ended.
	ExitCode int
	// Truncated says that a stream passed MaxOutput and only its end was kept.
	Truncated bool
}

// TimeoutError reports a child that used up its budget.
type TimeoutError struct {
	Argv   []string
	Budget time.Duration
	// Output is the end of what was captured until then.
	Output string
}

func (e *TimeoutError) Error() string {
	message := fmt.Sprintf("%s timed out after %s", strings.Join(e.Argv, " "), e.Budget)
	if e.Output == "" {
		return message
	}
	return message + "; output so far:\n" + e.Output
}

// Run starts the command and waits for it. A non-zero exit is no error.
//
// When the timeout expires or ctx ends, Run stops the child's whole tree and returns a
// *TimeoutError or context.Cause(ctx), beside a Result with the output so far.
func Run(ctx context.Context, c Command) (Result, error) {
	if len(c.Argv) == 0 || c.Argv[0] == "" {
		return Result{}, errors.New("no program to run")
	}
	if c.Timeout <= 0 {
		return Result{}, fmt.Errorf("refusing to start %s without a timeout", c.Argv[0])
	}
	if ctx.Err() != nil {
		return Result{}, context.Cause(ctx)
	}
	program, err := lookPath(c.Argv[0], c.Dir, c.Env)
	if err != nil {
		return Result{}, err
	}
	cmd := &exec.Cmd{Path: program, Args: c.Argv, Dir: c.Dir, Env: childEnv(c.Env, c.Dir)}
	pipes, err := connect(cmd, c)
	if err != nil {
		return Result{}, fmt.Errorf("cannot start %s: %w", c.Argv[0], err)
	}
	defer pipes.close()

	// Linux ties a child's parent-death signal to the thread that started it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	family, err := start(cmd)
	if err != nil {
		return Result{}, fmt.Errorf("cannot start %s: %w", c.Argv[0], err)
	}
	defer family.release()
	pipes.pump()

	code, err := supervise(ctx, c, cmd, family, pipes)
	result := pipes.captured()
	result.ExitCode = code
	switch {
	case ctx.Err() != nil:
		return result, context.Cause(ctx)
	case errors.Is(err, errExpired):
		return result, &TimeoutError{Argv: c.Argv, Budget: c.Timeout, Output: outputSoFar(result)}
	}
	return result, err
}

func outputSoFar(r Result) string {
	const keep = 2000
	end := func(b []byte) string { return strings.TrimSpace(string(b[max(0, len(b)-keep):])) }
	return strings.ToValidUTF8(strings.TrimSpace(end(r.Stdout)+"\n"+end(r.Stderr)), "")
}
