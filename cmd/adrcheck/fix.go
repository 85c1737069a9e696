package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"adrcheck/internal/baseline"
	"adrcheck/internal/engine"
)

func (a *app) fixCommand() *cobra.Command {
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "fix",
		Short: "Rewrite citations of tests that git saw renamed",
		Long:  "Rewrite the dead citations of files that git saw renamed, in a commit or in the index. No other byte\nof a record changes, and its entries in the baseline follow.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.withProject(cmd.Context(), func(project *engine.Project) error { return a.fix(cmd.Context(), project, dryRun) })
		},
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "list the edits and write nothing")
	return cmd
}

func (a *app) fix(ctx context.Context, project *engine.Project, dryRun bool) error {
	mending, err := project.PlanFixes(ctx)
	if err == nil {
		err = context.Cause(ctx)
	}
	if err != nil {
		return err
	}
	var lines []string
	for _, edit := range mending.Edits {
		lines = append(lines, fmt.Sprintf("%s:%d:%d: %s -> %s", edit.Path, edit.Line, edit.Column, edit.Old, edit.New))
	}
	verb := "would make"
	if !dryRun {
		verb = "made"
		for _, file := range mending.Files {
			if err := project.Tree.WriteFile(file.Path, file.Content); err != nil {
				return err
			}
		}
	}
	if mending.Baseline != nil {
		if !dryRun {
			if err := project.Tree.WriteFile(baseline.FileName, mending.Baseline); err != nil {
				return err
			}
		}
		lines = append(lines, baseline.FileName+": the entries of those sentences follow them")
	}
	lines = append(lines, fmt.Sprintf("%s %s in %s", verb, count(len(mending.Edits), "edit", "edits"), count(len(mending.Files), "record", "records")))
	if mending.Left > 0 {
		lines = append(lines, fmt.Sprintf("left %s that no rename explains; `adrcheck` lists what is dead", count(mending.Left, "dead citation", "dead citations")))
	}
	return a.print(lines...)
}
