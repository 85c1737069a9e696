package proc

import (
	"context"
	"errors"
	"os/exec"
	"time"
)

const (
	// termGrace is how long a tree has to end by itself before it is killed.
	termGrace = time.Second
	// killPatience bounds the wait for killed processes, since one in the kernel may never end.
	killPatience = time.Second
	// pipeGrace is how long the output may stay open once the child has ended.
	pipeGrace    = 500 * time.Millisecond
	pollInterval = 20 * time.Millisecond
)

var errExpired = errors.New("timeout expired")

// supervise waits until the child has ended and its output is read, or stops it.
func supervise(ctx context.Context, c Command, cmd *exec.Cmd, family *tree, pipes *streams) (int, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, c.Timeout, errExpired)
	defer cancel()
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // with only files for streams, the error repeats the exit code
		close(exited)
	}()

	var cause error
	select {
	case <-exited:
		return cmd.ProcessState.ExitCode(), finishOutput(ctx, family, pipes)
	case <-ctx.Done():
		cause = context.Cause(ctx)
	case cause = <-pipes.failed:
	}
	if c.Stopping != nil {
		c.Stopping()
	}
	family.stop()
	settled, done := context.WithTimeout(context.Background(), pipeGrace)
	defer done()
	for _, event := range []chan struct{}{exited, pipes.drained} {
		select {
		case <-event:
		case <-settled.Done():
		}
	}
	return -1, cause
}

// finishOutput reads what an ended child left in its pipes, and stops whoever holds them open.
func finishOutput(ctx context.Context, family *tree, pipes *streams) error {
	if !pipes.await(ctx) || ctx.Err() != nil {
		family.stop()
		if !pipes.await(ctx) && pipes.delivering.Load() > 0 {
			return context.Cause(ctx)
		}
	}
	select {
	case err := <-pipes.failed:
		return err
	default:
		return nil
	}
}
