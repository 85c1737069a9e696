package checks

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"adrcheck/internal/kind"
	"adrcheck/internal/kind/kinds"
	"adrcheck/model"
)

// ProveStatic breaks the code in memory and requires the check to report a violation that it did
// not report before. Violations that the check already has do not disturb the trial.
func ProveStatic(ctx context.Context, tree Tree, spec Spec, jobs int) Proof {
	return NewInspector(tree, jobs).Prove(ctx, spec)
}

// Prove is ProveStatic for a check to which the claims are pinned.
func (in *Inspector) Prove(ctx context.Context, spec Spec, claims ...model.Claim) Proof {
	before, pass, report := in.run(ctx, spec, claims)
	if before.Outcome == NoAnswer {
		return Proof{Inconclusive, "the check gives no answer: " + before.Reason}
	}
	var shown, untried []string
	for _, attempts := range kinds.Named(string(spec.Kind)).Break(pass, report) {
		if len(attempts) == 0 {
			return Proof{Unproved, "no way was found to break this check in any of its files"}
		}
		if attempts[0].Untried {
			untried = append(untried, attempts[0].What)
			continue
		}
		caught := slices.IndexFunc(attempts, func(m kind.Mutation) bool {
			after := (&Inspector{in.tree.Edit(m.Edits), in.jobs}).Run(ctx, spec, claims...)
			gain := judgedViolations(after, m.File) - judgedViolations(before, m.File)
			return after.Outcome != NoAnswer && (gain > 0 && !m.Mends || gain < 0 && m.Mends)
		})
		switch {
		case ctx.Err() != nil:
			return Proof{Inconclusive, "interrupted"}
		case caught < 0:
			return Proof{Toothless, attempts[0].What + " in memory, and the check reported nothing new"}
		}
		shown = append(shown, attempts[caught].What)
	}
	if len(shown) == 0 {
		return Proof{Unproved, strings.Join(untried, "; ")}
	}
	detail := shown[0] + " in memory, and the check reported it"
	if len(shown) > 1 && (spec.Kind != Forbid || pass.Has("transitive") || untried != nil) {
		detail += "; likewise: " + strings.Join(shown[1:], "; ")
	} else if len(shown) > 1 {
		detail += fmt.Sprintf("; each of its %d forbidden names was caught in that way", len(shown))
	}
	if untried != nil {
		detail += "; but " + strings.Join(untried, "; ")
	}
	return Proof{Proved, detail}
}

// judgedViolations counts a file's violations, or without one all. A file that could not be followed proves nothing.
func judgedViolations(result Result, file string) (count int) {
	for _, violation := range result.Violations {
		if (file == "" || violation.Path == file) && !strings.HasPrefix(violation.Content, unreadFileContent) {
			count++
		}
	}
	return count
}
