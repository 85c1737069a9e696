package checks

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"adrcheck/checks/internal/excerpt"
	"adrcheck/checks/internal/junit"
	"adrcheck/internal/kind/kinds"
)

// execDefaultTimeout is the budget of a program whose check sets none.
const execDefaultTimeout = 5 * time.Minute

// Executor runs test and command checks.
type Executor struct {
	// Root is the absolute path of the repository, and Tree its files.
	Root string
	Tree Tree
	// Env is the environment that programs start from.
	Env []string
	// Jobs is the number of programs that run at once; less than 1 means one for each processor.
	Jobs int
	// JUnit holds globs, absolute or relative to Root. If there are any, test checks take their
	// outcomes from those reports and start nothing, and need no Runner.
	JUnit []string
	// NoExec keeps every program from starting.
	NoExec bool
	// NoExecReason, if set, is the Reason of the results that NoExec leaves unrun.
	NoExecReason string
	// Progress may be nil. It is never called concurrently.
	Progress func(Progress)
}

// Progress is the state of a run.
type Progress struct {
	// Done and Total count the checks that need a program.
	Done, Total int
	// Running holds the ids of the checks whose programs are running.
	Running []string
}

// execution is one call of Run or Prove.
type execution struct {
	Executor
	clean excerpt.Cleaner
}

func (e Executor) begin() *execution {
	// Runners report real paths.
	if resolved, err := filepath.EvalSymlinks(e.Root); err == nil {
		e.Root = resolved
	}
	return &execution{e, excerpt.NewCleaner(e.Root)}
}

// Run returns a Result for each test or command check, in order. Its error is the cause of an
// ended context, or says that a JUnit glob found no report or that a report is malformed.
func (e *Executor) Run(ctx context.Context, specs []Spec) ([]Result, error) {
	return e.begin().run(ctx, specs)
}

func (x *execution) run(ctx context.Context, specs []Spec) ([]Result, error) {
	var reports *junit.Reports
	if len(x.JUnit) > 0 {
		var err error
		if reports, err = junit.Load(x.Root, x.Tree, x.JUnit, x.namedTests(specs)); err != nil {
			return nil, err
		}
	}
	results := make([]Result, len(specs))
	var jobs []execJob
	plan := newTestPlan(x)
	for i, spec := range specs {
		if spec.Kind == Test && reports != nil {
			results[i] = x.testsFromReports(spec, reports)
			continue
		}
		references, refusal := x.admit(spec)
		switch {
		case refusal.Outcome != "":
			results[i] = refusal
		case spec.Kind == Test:
			plan.add(i, spec, references)
		default:
			jobs = append(jobs, execJob{specs: []int{i}, run: func(ctx context.Context) (err error) {
				results[i], err = x.runCommand(ctx, spec)
				return err
			}})
		}
	}
	if err := x.runJobs(ctx, specs, append(jobs, plan.jobs()...)); err != nil {
		return nil, err
	}
	plan.finish(results)
	return results, nil
}

// admit returns the tests that a check names, or else the Result of a check that is not to be started.
func (x *execution) admit(spec Spec) (references []testReference, refusal Result) {
	if reason := spec.wrongPlatform(); reason != "" {
		return nil, Result{Outcome: NotRun, Reason: reason}
	}
	if spec.Kind != Test && spec.Kind != Command {
		return nil, execNoAnswer("a %s check starts no program", spec.Kind)
	}
	if err := kinds.Named(string(spec.Kind)).Check(spec.expand()); err != nil {
		return nil, execNoAnswer("%v", err)
	}
	// A test file that is gone is known to be gone without running anything.
	references, err := x.resolveTests(spec)
	if err != nil {
		return nil, execNoAnswer("%v", err)
	}
	if x.NoExec {
		return nil, Result{Outcome: NotRun, Reason: cmp.Or(x.NoExecReason, "--no-exec starts no test or command")}
	}
	if spec.Kind == Test && spec.Runner == "" {
		return nil, execNoAnswer("it has no runner; pass the tests' reports with --junit, or set runner to one of %s",
			strings.Join(RunnerNames(), ", "))
	}
	if err := x.checkDir(spec.cleanDir()); err != nil {
		return nil, execNoAnswer("%v", err)
	}
	return references, Result{}
}

func execNoAnswer(format string, args ...any) Result {
	return Result{Outcome: NoAnswer, Reason: fmt.Sprintf(format, args...)}
}

func (l Launch) wrongPlatform() string {
	here := func(platform string) bool {
		return strings.Replace(strings.ToLower(platform), "macos", "darwin", 1) == runtime.GOOS
	}
	if len(l.Platforms) == 0 || slices.ContainsFunc(l.Platforms, here) {
		return ""
	}
	return "it runs only on " + strings.Join(l.Platforms, ", ")
}

// cleanDir returns Dir in the form of the Tree's paths, or "" if it is not set.
func (l Launch) cleanDir() string {
	if l.Dir == "" {
		return ""
	}
	return execCleanPath(l.Dir)
}

func execCleanPath(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

func (x *execution) checkDir(dir string) error {
	resolved, err := filepath.EvalSymlinks(filepath.Join(x.Root, dir))
	if info, statErr := os.Stat(resolved); err != nil || statErr != nil || !info.IsDir() {
		return fmt.Errorf("dir %s is not a folder", dir)
	}
	if relative, err := filepath.Rel(x.Root, resolved); err != nil || !filepath.IsLocal(relative) {
		return fmt.Errorf("dir %s leads outside the repository", dir)
	}
	return nil
}

// settings returns Env as sorted NAME=VALUE entries.
func (l Launch) settings() []string {
	var entries []string
	for _, name := range slices.Sorted(maps.Keys(l.Env)) {
		entries = append(entries, name+"="+l.Env[name])
	}
	return entries
}

// environment also tells npx to refuse a missing package, which it would fetch without asking
// when there is no terminal.
func (x *execution) environment(l Launch) []string {
	return slices.Concat(x.Env, []string{"npm_config_yes=false"}, l.settings())
}
