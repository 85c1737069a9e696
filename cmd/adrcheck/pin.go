package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"

	"adrcheck/internal/engine"
	"adrcheck/internal/pin"
	"adrcheck/internal/suggest"
	"adrcheck/internal/textfile"
	"adrcheck/model"
)

type pinFlags struct {
	draft, inConfig, dryRun bool
}

func (a *app) pinCommand() *cobra.Command {
	var flags pinFlags
	cmd := &cobra.Command{
		Use:   "pin FILE:LINE [REF]",
		Short: "Pin a sentence to a check, or to the guard drafted from it",
		Long: `Pin a sentence to REF: a declared check, a test, a task or a script. With --draft, add the guard that
` + "`adrcheck suggest`" + ` drafts to the configuration, and pin the sentence to that.

It only adds text, and changes the record and the configuration together or not at all.`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			place, ok := suggest.ParsePlace(args[0])
			switch {
			case !ok:
				return fmt.Errorf("%s needs a line: adrcheck pin %[1]s:LINE REF", args[0])
			case flags.draft == (len(args) == 2):
				return errors.New("give either the check to pin to, or --draft; `adrcheck suggest " + args[0] + "` offers both")
			}
			return a.withProject(cmd.Context(), func(project *engine.Project) error {
				return a.pin(cmd.Context(), project, place, strings.Join(args[1:], ""), flags)
			})
		},
	}
	cmd.Flags().BoolVar(&flags.draft, "draft", false, "add the guard drafted from the sentence, and pin to that")
	cmd.Flags().BoolVar(&flags.inConfig, "in-config", false, "leave the record alone, and add an entry to pins in the configuration")
	cmd.Flags().BoolVar(&flags.dryRun, "dry-run", false, "show the change as a diff, and write nothing")
	return cmd
}

func (a *app) pin(ctx context.Context, project *engine.Project, place suggest.Place, ref string, flags pinFlags) error {
	path, _ := project.Locate(place.Path)
	req := pin.Request{Path: path, Line: place.Line, Column: place.Column, Ref: strings.Trim(ref, "`")}
	plan := pin.NewPlan(project)
	var drafted suggest.Suggestion
	if flags.draft {
		sentence, err := plan.Sentence(ctx, req)
		if err != nil {
			return err
		}
		found, err := a.suggest(ctx, project, []string{fmt.Sprintf("%s:%d:%d", place.Path, sentence.Line, sentence.Column)})
		if err != nil {
			return err
		}
		if drafted = found[0]; drafted.Draft == nil {
			return fmt.Errorf("%s: no guard can be drafted from this sentence; declare a check and pin to its id", drafted.Place())
		}
		req = drafted.Request(suggest.Choice{})
	}
	req.InConfig = flags.inConfig
	outcome, err := plan.Add(ctx, req)
	if err != nil {
		return err
	}
	if flags.dryRun {
		return a.print(diffOf(plan))
	}
	return a.writePlan(ctx, project, plan, describePin(outcome, drafted))
}

func (a *app) writePlan(ctx context.Context, project *engine.Project, plan *pin.Plan, lines []string) error {
	if err := context.Cause(ctx); err != nil {
		return err
	}
	changes := plan.Changes()
	if err := project.Tree.WriteAll(changes); err != nil {
		return err
	}
	var paths []string
	for _, change := range changes {
		paths = append(paths, change.Path)
	}
	return a.print(append(lines, "wrote "+strings.Join(paths, ", ")+"; `adrcheck` gives the verdict")...)
}

func diffOf(plan *pin.Plan) string {
	var diff strings.Builder
	for _, change := range plan.Changes() {
		before, _ := textfile.Decode(change.Before) // both were read as text to plan the change
		after, _ := textfile.Decode(change.After)
		from := "a/" + change.Path
		if change.Before == nil {
			from = "/dev/null"
		}
		diff.WriteString(udiff.Unified(from, "b/"+change.Path, before, after))
	}
	return strings.TrimSuffix(diff.String(), "\n")
}

// describePin says what was done, and what is left to do. Drafted is the suggestion whose draft was taken, if one was.
func describePin(outcome pin.Outcome, drafted suggest.Suggestion) []string {
	place := fmt.Sprintf("%s:%d", outcome.Claim.Path, outcome.Claim.Line)
	if outcome.Pin.Ref == "" {
		return []string{place + ": waived"}
	}
	lines := []string{place + ": pinned by " + outcome.Pin.Ref}
	switch kind := outcome.Pin.Kind; {
	case drafted.Refuted():
		return slices.Concat(lines, field("false at", drafted.Counterexamples()...), field("next",
			"mend the code, and the claim is verified; or keep these as debt that can only shrink:",
			"run `adrcheck baseline --add`, and claim only what holds: \"No new …\""))
	case outcome.Runner != "":
		return append(lines, field("added", "the runner "+outcome.Runner+", which runs it")...)
	case outcome.Pin.Check != "":
		return lines
	case kind == model.RefTest || kind == model.RefTestFile:
		return append(lines, field("next", "no runner is known for it, so give `adrcheck` its JUnit report with --junit")...)
	}
	return append(lines, field("next", "nothing runs it yet, so the claim is only cited; declare a command check that does")...)
}
