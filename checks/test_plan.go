package checks

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"adrcheck/checks/internal/runner"
)

// testPlan gathers the tests of many checks, so that each runs once.
type testPlan struct {
	x      *execution
	checks []plannedTests
	// groups holds the tests by how they are started, the timeout aside.
	groups map[string]*testGroup
}

type plannedTests struct {
	index      int
	references []testReference
	group      *testGroup
}

type testGroup struct {
	setup runner.Setup
	// timeouts holds the longest timeout that a check sets for each test, and waiters the checks that name it.
	timeouts map[runner.Target]time.Duration
	waiters  map[runner.Target][]int

	mu      sync.Mutex
	answers map[runner.Target]runner.Answer
}

func newTestPlan(x *execution) *testPlan { return &testPlan{x: x, groups: map[string]*testGroup{}} }

func (p *testPlan) add(index int, spec Spec, references []testReference) {
	key := fmt.Sprintf("%q %q %q %q", spec.Runner, spec.Command, spec.cleanDir(), spec.settings())
	group := p.groups[key]
	if group == nil {
		group = &testGroup{
			setup: runner.Setup{
				Runner: spec.Runner, Root: p.x.Root, Tree: p.x.Tree, Command: spec.Command, Dir: spec.cleanDir(),
				Env: p.x.environment(spec.Launch), Settings: spec.settings(),
			},
			timeouts: map[runner.Target]time.Duration{},
			waiters:  map[runner.Target][]int{},
			answers:  map[runner.Target]runner.Answer{},
		}
		p.groups[key] = group
	}
	for _, reference := range references {
		for _, t := range reference.targets {
			group.timeouts[t] = max(group.timeouts[t], spec.Timeout)
			group.waiters[t] = append(group.waiters[t], index)
		}
	}
	p.checks = append(p.checks, plannedTests{index, references, group})
}

func (p *testPlan) jobs() []execJob {
	var jobs []execJob
	for _, key := range slices.Sorted(maps.Keys(p.groups)) {
		group := p.groups[key]
		for _, batch := range group.batches() {
			jobs = append(jobs, group.job(batch))
		}
	}
	return jobs
}

func (g *testGroup) batches() []runner.Batch {
	byTimeout := map[time.Duration][]runner.Target{}
	for t, timeout := range g.timeouts {
		// A test whose whole file runs anyway is answered by that run.
		if whole, runs := g.timeouts[runner.Target{File: t.File}]; runs && timeout == 0 {
			timeout = whole
		}
		timeout = cmp.Or(timeout, execDefaultTimeout)
		byTimeout[timeout] = append(byTimeout[timeout], t)
	}
	var batches []runner.Batch
	for _, timeout := range slices.Sorted(maps.Keys(byTimeout)) {
		setup := g.setup
		setup.Timeout = timeout
		batches = append(batches, runner.Plan(setup, byTimeout[timeout])...)
	}
	return batches
}

func (g *testGroup) job(batch runner.Batch) execJob {
	var waiters []int
	for _, t := range batch.Targets {
		waiters = append(waiters, g.waiters[t]...)
	}
	return execJob{specs: waiters, run: func(ctx context.Context) error {
		answers, err := batch.Run(ctx)
		g.mu.Lock()
		defer g.mu.Unlock()
		maps.Copy(g.answers, answers)
		return err
	}}
}

// finish stores each check's Result, once the jobs have run.
func (p *testPlan) finish(results []Result) {
	for _, check := range p.checks {
		results[check.index] = p.x.sumTests(check.references, func(t runner.Target) runner.Answer { return check.group.answers[t] })
	}
}
