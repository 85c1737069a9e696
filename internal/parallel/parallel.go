// Package parallel is the worker pool. A number of jobs below 1 means one for each core.
package parallel

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Each calls work with each index below n. It fails only when ctx is cancelled, with the cause.
func Each(ctx context.Context, jobs, n int, work func(i int)) error {
	return Try(ctx, jobs, n, func(i int) error {
		work(i)
		return nil
	})
}

// Try is Each for work that can fail. Indexes start in order, and none starts after a failure or
// after ctx is cancelled. It returns the first error once no work is running.
func Try(ctx context.Context, jobs, n int, work func(i int) error) error {
	if jobs < 1 {
		jobs = runtime.GOMAXPROCS(0)
	}
	group, running := errgroup.WithContext(ctx)
	var next atomic.Int64
	for range min(jobs, n) {
		group.Go(func() error {
			for i := int(next.Add(1)) - 1; i < n && running.Err() == nil; i = int(next.Add(1)) - 1 {
				if err := work(i); err != nil {
					return err
				}
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return context.Cause(ctx)
}
