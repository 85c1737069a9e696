package policies

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/open-policy-agent/opa/v1/tester"
)

// TestResult is the outcome of one Rego unit test.
type TestResult struct {
	Name, Path string
	Line       int
	Passed     bool
	Skipped    bool
	// Detail says why the test failed, with whatever it printed.
	Detail string
}

// Test runs the unit tests among a user's files, in the sandbox and beside the built-in rules.
// With no files it runs the built-in rules' own tests.
func Test(ctx context.Context, user []File) ([]TestResult, error) {
	if len(user) == 0 {
		user = builtInFiles(true)
	} else if _, err := Load(user); err != nil {
		return nil, err
	}
	modules, err := parseFiles(slices.Concat(builtInFiles(false), user), sandbox())
	if err != nil {
		return nil, err
	}
	limit := defaultBudget()
	runCtx, stop := context.WithCancel(ctx)
	defer stop()
	outcomes, err := tester.NewRunner().
		SetCompiler(sandboxedCompiler(sandbox()).WithEnablePrintStatements(true)).SetModules(byPath(modules)).
		SetTimeout(limit.time).RaiseBuiltinErrors(true).CapturePrintOutput(true).
		RunTests(runCtx, nil)
	if err != nil {
		return nil, placed(err)
	}
	var results []TestResult
	for {
		// The tester's own timeout names the test; this one is for a function that ignores it.
		next := func() (*tester.Result, error) { return <-outcomes, nil }
		outcome, err := bounded(ctx, budget{limit.time + time.Second, limit.heapBytes}, func() {}, next)
		if err != nil {
			return nil, fmt.Errorf("a policy test was given up: %w", err)
		}
		if outcome == nil {
			break
		}
		results = append(results, testResult(outcome))
	}
	slices.SortFunc(results, func(a, b TestResult) int { return cmp.Or(cmp.Compare(a.Path, b.Path), a.Line-b.Line) })
	return results, nil
}

func testResult(outcome *tester.Result) TestResult {
	result := TestResult{
		Name: strings.TrimPrefix(outcome.Package, "data.") + "." + outcome.Name,
		Path: outcome.Location.File, Line: outcome.Location.Row,
		// Fail is false for a test that timed out.
		Passed: outcome.Pass(), Skipped: outcome.Skip,
	}
	if result.Passed || result.Skipped {
		return result
	}
	var details []string
	if outcome.Error != nil {
		details = append(details, outcome.Error.Error())
	}
	for name, sub := range outcome.SubResults.Iter {
		if sub.Fail {
			details = append(details, "failed case: "+strings.Join(name, " "))
		}
	}
	result.Detail = strings.TrimSpace(strings.Join(append(details, string(outcome.Output)), "\n"))
	return result
}
