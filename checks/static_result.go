package checks

import (
	"fmt"
	"slices"
	"strings"
)

func sumOutcomes(spec Spec, outcomes []fileOutcome) Result {
	var result Result
	files := 0
	for _, outcome := range outcomes {
		subjects := 1
		if spec.Kind == Call {
			subjects = outcome.calls
		}
		result.Subjects += subjects
		files += min(subjects, 1)
		result.Violations = append(result.Violations, outcome.violations...)
		result.Allowances = append(result.Allowances, outcome.allowances...)
		result.IdleAllowances = append(result.IdleAllowances, outcome.idle...)
	}
	result.Scope = staticScope(spec, result, files)
	switch {
	case len(result.Violations) > 0:
		result.Outcome = Fail
	case result.Subjects == 0:
		spec = spec.withPreset()
		result.Outcome = NoAnswer
		result.Reason = fmt.Sprintf("no call of %s was found in %s", strings.Join(spec.Calls, ", "), countOf(len(outcomes), "file"))
		if spec.Module != "" {
			result.Reason += "; only what is imported from " + spec.Module + " counts"
		}
	case slices.ContainsFunc(result.Allowances, func(a Allowance) bool { return a.Debt }):
		result.Outcome = Debt
	default:
		result.Outcome = Pass
	}
	return result
}

func staticScope(spec Spec, result Result, files int) string {
	scope := countOf(files, "file") + " of " + strings.Join(spec.Files, ", ")
	if spec.Kind == Call {
		scope = countOf(result.Subjects, "call") + " in " + scope
	}
	if len(spec.Except) > 0 {
		scope += " except " + strings.Join(spec.Except, ", ")
	}
	if n := len(result.Allowances); n > 0 {
		scope += ", with " + countOf(n, "site") + " allowed by a comment"
	}
	if idle := result.IdleAllowances; len(idle) > 0 {
		more := ""
		if len(idle) > 1 {
			more = fmt.Sprintf(" (and %d more)", len(idle)-1)
		}
		scope += fmt.Sprintf("; the %s at %s:%d%s overrules nothing", allowMarker, idle[0].Path, idle[0].Line, more)
	}
	return scope
}

func countOf(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
