package checks

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"adrcheck/checks/internal/scratch"
	"adrcheck/internal/kind"
)

// Prove shows that a test or command check is able to fail. In a scratch copy of the work tree the
// check must first be green, and then red under each of its breaks, one at a time. The error is the
// cause of an ended context, or says that the copy could not be removed.
func (e *Executor) Prove(ctx context.Context, spec Spec) (proof Proof, err error) {
	x := e.begin()
	if len(spec.Breaks) == 0 {
		return Proof{Unproved, "it has no breaks: add an edit that must turn it red"}, nil
	}
	if _, refusal := x.admit(spec); refusal.Outcome == NotRun {
		return Proof{Unproved, refusal.Reason}, nil
	} else if refusal.Outcome != "" {
		return Proof{Inconclusive, refusal.Reason}, nil
	}
	copied, err := scratch.New(ctx, x.Root, func(name string) bool {
		_, isFile := slices.BinarySearch(x.Tree.Files(), name)
		return isFile || len(x.filesBelow(name)) > 0
	})
	if err != nil {
		return Proof{Inconclusive, "cannot make a scratch copy: " + x.clean.Line(err.Error())}, context.Cause(ctx)
	}
	defer func() { err = cmp.Or(err, copied.Remove()) }()
	root, err := os.OpenRoot(copied.Root)
	if err != nil {
		return Proof{}, err
	}
	defer root.Close()
	trial := execTrial{root: root, spec: spec.movedTo(copied), x: x.movedTo(copied, root)}
	return trial.run(ctx)
}

// execTrial is a check in a scratch copy.
type execTrial struct {
	// root keeps every edit inside the copy, whatever links it holds.
	root *os.Root
	spec Spec
	x    *execution
}

func (t execTrial) check(ctx context.Context) (Result, error) {
	results, err := t.x.run(ctx, []Spec{t.spec})
	if err != nil {
		return Result{}, err
	}
	return results[0], nil
}

func (t execTrial) run(ctx context.Context) (Proof, error) {
	before, err := t.check(ctx)
	if err != nil {
		return Proof{}, err
	}
	// A linter may have old violations; a break then has to add one.
	if before.Outcome != Pass && len(before.Violations) == 0 {
		return Proof{Inconclusive, "it is not green before any break: " + before.Reason}, nil
	}
	details := map[ProofOutcome][]string{}
	for _, b := range t.spec.Breaks {
		proof, err := t.try(ctx, b, before)
		if err != nil {
			return Proof{}, err
		}
		details[proof.Outcome] = append(details[proof.Outcome], t.x.clean.Line(proof.Detail))
	}
	outcome := Proved
	for _, worse := range []ProofOutcome{Inconclusive, Toothless} {
		if len(details[worse]) > 0 {
			outcome = worse
		}
	}
	return Proof{outcome, strings.Join(details[outcome], "; ")}, nil
}

func (t execTrial) try(ctx context.Context, b Break, before Result) (Proof, error) {
	file := filepath.FromSlash(execCleanPath(b.File))
	original, err := execReadRegular(t.root, file)
	if err != nil {
		return Proof{Inconclusive, fmt.Sprintf("cannot break %s: %v", b.File, err)}, nil
	}
	broken, places := b.Apply(string(original))
	if places == 0 {
		return Proof{Inconclusive, fmt.Sprintf("%s does not hold %q", b.File, b.Find)}, nil
	}
	if err := t.root.WriteFile(file, []byte(broken), 0o666); err != nil {
		return Proof{Inconclusive, fmt.Sprintf("cannot break %s: %v", b.File, err)}, nil
	}
	after, err := t.check(ctx)
	if err != nil {
		return Proof{}, err
	}
	if err := t.root.WriteFile(file, original, 0o666); err != nil {
		return Proof{}, fmt.Errorf("cannot undo a break in the scratch copy: %w", err)
	}
	edit := fmt.Sprintf("with %q replaced by %q in %s", kind.Excerpt([]byte(b.Find)), kind.Excerpt([]byte(b.Replace)), b.File)
	if places > 1 {
		edit += fmt.Sprintf(" (%d places)", places)
	}
	added := execNewViolation(before, after)
	switch {
	case after.Outcome == NoAnswer:
		return Proof{Inconclusive, edit + ", nothing was shown: " + after.Reason}, nil
	case len(after.failures) > 0 && !slices.ContainsFunc(after.failures, func(output string) bool { return !failsToLoad(output) }):
		return Proof{Inconclusive, edit + ", nothing was shown: the broken code has a syntax error, so " + after.Reason}, nil
	case added != nil:
		return Proof{Proved, fmt.Sprintf("%s, %s:%d: %s", edit, added.Path, added.Line, added.Message)}, nil
	case after.Outcome == Fail && len(after.Violations) == 0:
		return Proof{Proved, edit + ", " + after.Reason}, nil
	}
	return Proof{Toothless, edit + ", the check stayed green"}, nil
}

// execNewViolation returns a violation that the break added. Rewording an old one does not count.
func execNewViolation(before, after Result) *Violation {
	old, growth := map[[2]string]int{}, map[string]int{}
	for _, v := range before.Violations {
		old[[2]string{v.Path, v.Content}]++
		growth[v.Path]--
	}
	for _, v := range after.Violations {
		growth[v.Path]++
	}
	for i, v := range after.Violations {
		key := [2]string{v.Path, v.Content}
		if old[key]--; old[key] < 0 && growth[v.Path] > 0 {
			return &after.Violations[i]
		}
	}
	return nil
}
