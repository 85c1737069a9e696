package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"adrcheck/internal/baseline"
	"adrcheck/internal/engine"
	"adrcheck/internal/history"
)

func (a *app) baselineCommand() *cobra.Command {
	var add bool
	cmd := &cobra.Command{
		Use:   "baseline",
		Short: "Record today's debt, or prune what has been paid",
		Long: `Create .adrcheck.baseline from today's findings about prose and the violations of ratchet checks.
Once it exists, remove the entries that match nothing. Only --add admits new ones.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.withProject(cmd.Context(), func(project *engine.Project) error {
				update, err := project.UpdateBaseline(cmd.Context(), a.startsNothing(), add)
				if err != nil {
					return err
				}
				return a.writeBaseline(cmd.Context(), project, update)
			})
		},
	}
	cmd.Flags().BoolVar(&add, "add", false, "also record the findings that the baseline lacks")
	return cmd
}

func (a *app) writeBaseline(ctx context.Context, project *engine.Project, update *history.Update) error {
	if err := context.Cause(ctx); err != nil {
		return err
	}
	if update.Changed {
		if err := project.Tree.WriteFile(baseline.FileName, update.Content); err != nil {
			return err
		}
	}
	a.warnOfGaps(update)
	entries := count(update.Entries, "entry", "entries")
	lines := []string{fmt.Sprintf("%s is up to date: %s", baseline.FileName, entries)}
	switch {
	case update.Created:
		lines[0] = fmt.Sprintf("wrote %s: %s", baseline.FileName, entries)
	case update.Changed:
		lines[0] = fmt.Sprintf("wrote %s: %s (%d pruned, %d added)", baseline.FileName, entries, update.Pruned, update.Added)
	}
	if update.Refused > 0 {
		lines = append(lines, fmt.Sprintf("not recorded: %s; `adrcheck` lists what is new, and `adrcheck baseline --add` admits it",
			count(update.Refused, "new finding", "new findings")))
	}
	return a.print(lines...)
}

// warnOfGaps says what the baseline could not take into account.
func (a *app) warnOfGaps(update *history.Update) {
	for _, unanswered := range update.Unanswered {
		a.say("nothing was added or pruned for " + unanswered)
	}
	for _, problem := range update.Faults {
		a.say(fmt.Sprintf("%s:%d: %s; no baseline excuses that, so it fails until it is mended", problem.Path, problem.Line, problem.Message))
	}
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
