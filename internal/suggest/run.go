package suggest

import (
	"context"
	"encoding/json"

	"adrcheck/checks"
	"adrcheck/internal/config"
	"adrcheck/internal/engine"
	"adrcheck/internal/suggest/draft"
	"adrcheck/model"
)

// runner runs drafted checks as the gate would, each distinct one once.
func runner(project *engine.Project) draft.Runner {
	known := map[string]draft.Result{}
	return func(ctx context.Context, check draft.Check) draft.Result {
		text := check.JSON()
		result, seen := known[string(text)]
		if !seen {
			result = runDraft(ctx, project, text)
			known[string(text)] = result
		}
		return result
	}
}

func runDraft(ctx context.Context, project *engine.Project, check json.RawMessage) draft.Result {
	spec, err := config.ParseCheck("draft", check)
	if err != nil {
		return draft.Result{Outcome: model.NoAnswer}
	}
	found := project.RunStatic(ctx, spec)
	if len(found.Blind) > 0 {
		return draft.Result{Outcome: model.NoAnswer}
	}
	return draft.Result{Outcome: found.Outcome, Scope: found.Scope, Subjects: found.Subjects, Violations: violationsOf(found)}
}

func violationsOf(result checks.Result) []model.Violation {
	violations := make([]model.Violation, len(result.Violations))
	for i, v := range result.Violations {
		violations[i] = model.Violation{Path: v.Path, Line: v.Line, Column: v.Column, Message: v.Message, Undecided: v.Undecided}
	}
	return violations
}
