package checks

import (
	"context"
	"maps"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
)

// execJob is a command, or a batch of tests.
type execJob struct {
	// specs are the indexes of the checks that wait for it.
	specs []int
	// run fails only when its context ends.
	run func(context.Context) error
}

// runJobs returns only when no program is running any more.
func (x *execution) runJobs(ctx context.Context, specs []Spec, jobs []execJob) error {
	meter := execMeter{report: x.Progress, specs: specs, waiting: map[int]int{}, running: map[int]int{}}
	for _, job := range jobs {
		for _, i := range job.specs {
			meter.waiting[i]++
		}
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	if x.Jobs > 0 {
		group.SetLimit(x.Jobs)
	}
	for _, job := range jobs {
		group.Go(func() error {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			meter.started(job)
			defer meter.ended(job)
			return job.run(ctx)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return context.Cause(ctx)
}

// execMeter turns the starts and ends of jobs into the progress of checks.
type execMeter struct {
	report func(Progress)
	specs  []Spec

	mu sync.Mutex
	// waiting and running count each check's jobs.
	waiting, running map[int]int
	done             int
}

func (m *execMeter) started(job execJob) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, i := range job.specs {
		m.running[i]++
	}
	m.publish()
}

func (m *execMeter) ended(job execJob) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, i := range job.specs {
		if m.running[i]--; m.running[i] == 0 {
			delete(m.running, i)
		}
		if m.waiting[i]--; m.waiting[i] == 0 {
			m.done++
		}
	}
	m.publish()
}

func (m *execMeter) publish() {
	if m.report == nil {
		return
	}
	progress := Progress{Done: m.done, Total: len(m.waiting)}
	for _, i := range slices.Sorted(maps.Keys(m.running)) {
		progress.Running = append(progress.Running, m.specs[i].ID)
	}
	m.report(progress)
}
