package checks

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"adrcheck/checks/internal/junit"
	"adrcheck/checks/internal/runner"
	"adrcheck/checks/internal/testcase"
	"adrcheck/internal/kind"
)

// testsFromReports answers from JUnit. A report made on another platform answers for that platform.
func (x *execution) testsFromReports(spec Spec, reports *junit.Reports) Result {
	references, err := x.resolveTests(spec)
	if err != nil {
		return execNoAnswer("%v", err)
	}
	result := x.sumTests(references, func(t runner.Target) runner.Answer {
		return runner.Answer{Answer: reports.Answer(t.File, t.Name)}
	})
	if reason := spec.wrongPlatform(); reason != "" && result.Outcome == NoAnswer {
		return Result{Outcome: NotRun, Reason: reason}
	}
	result.Scope += ", from JUnit reports"
	return result
}

// namedTests returns the files that the test checks name, each with the names of its tests.
func (x *execution) namedTests(specs []Spec) map[string][]string {
	named := map[string][]string{}
	for _, spec := range specs {
		references, _ := x.resolveTests(spec) // the check reports that itself
		for _, reference := range references {
			for _, t := range reference.targets {
				named[t.File] = append(named[t.File], t.Name)
			}
		}
	}
	return named
}

func (x *execution) resolveTests(spec Spec) ([]testReference, error) {
	references := make([]testReference, len(spec.Tests))
	for i, text := range spec.Tests {
		var err error
		if references[i], err = x.resolveTest(spec, text); err != nil {
			return nil, err
		}
	}
	return references, nil
}

// testTrouble is a test that failed or gave no answer.
type testTrouble struct {
	name string
	runner.Answer
}

// testTally adds up the answers of one check.
type testTally struct {
	ran, skipped, files map[string]bool
	failed, silent      []testTrouble
}

func (x *execution) sumTests(references []testReference, answer func(runner.Target) runner.Answer) Result {
	tally := testTally{ran: map[string]bool{}, skipped: map[string]bool{}, files: map[string]bool{}}
	for _, reference := range references {
		tally.add(reference, answer)
	}
	result := Result{Outcome: Pass, Subjects: len(tally.ran), Scope: tally.scope()}
	troubles := tally.failed
	switch {
	case len(tally.failed) > 0:
		result.Outcome = Fail
		for _, failed := range tally.failed {
			result.failures = append(result.failures, failed.Output)
		}
	case len(tally.silent) > 0:
		result.Outcome, troubles = NoAnswer, tally.silent
	case len(tally.ran) == 0:
		return execNoAnswer("it names no test")
	default:
		return result
	}
	first := troubles[0]
	result.Reason = x.clean.Line(first.name + " " + first.Reason)
	if len(troubles) > 1 {
		result.Reason += fmt.Sprintf(" (and %d more)", len(troubles)-1)
	}
	result.Output, result.Reproduce = x.clean.Ends(first.Output), first.Reproduce
	return result
}

func (t *testTally) add(reference testReference, answerOf func(runner.Target) runner.Answer) {
	var idle []testTrouble
	for _, target := range reference.targets {
		answer := answerOf(target)
		for _, id := range answer.Ran {
			t.ran[target.File+"\x00"+id] = true
		}
		for _, id := range answer.Left {
			t.skipped[target.File+"\x00"+id] = true
		}
		trouble := testTrouble{target.String(), answer}
		// A glob may take in helpers, and files that are skipped as a whole.
		if reference.wide && (answer.Status == testcase.Absent || answer.Status == testcase.Skipped && target.Name == "") {
			idle = append(idle, trouble)
			continue
		}
		t.files[target.File] = true
		switch answer.Status {
		case testcase.Passed:
		case testcase.Failed:
			t.failed = append(t.failed, trouble)
		default:
			t.silent = append(t.silent, trouble)
		}
	}
	if len(idle) == len(reference.targets) {
		t.silent = append(t.silent, testTrouble{reference.text, idle[0].Answer})
	}
}

func (t *testTally) scope() string {
	where := kind.Count(len(t.files), "file")
	if len(t.files) <= 2 {
		where = cmp.Or(strings.Join(slices.Sorted(maps.Keys(t.files)), " and "), where)
	}
	scope := kind.Count(len(t.ran), "test") + " in " + where
	if len(t.skipped) > 0 {
		scope += fmt.Sprintf(", %d skipped", len(t.skipped))
	}
	return scope
}
