package main

import (
	"github.com/spf13/cobra"

	"adrcheck/internal/engine"
	"adrcheck/internal/report"
)

func (a *app) proveCommand() *cobra.Command {
	out := output{text: report.WriteProofs}
	cmd := &cobra.Command{
		Use:   "prove [CHECK...]",
		Short: "Break the code on purpose, and see that the checks notice",
		Long: `Break the code on purpose, and see that the checks notice.

A static check is tried on files changed in memory. A test or command check is tried with each of
its breaks in a scratch copy. The work tree is never changed.`,
		RunE: func(cmd *cobra.Command, ids []string) error {
			if err := out.validate(); err != nil {
				return err
			}
			return a.withProject(cmd.Context(), func(project *engine.Project) error {
				r, err := project.Prove(cmd.Context(), ids, a.startsNothing())
				if err != nil {
					return err
				}
				return a.emit(cmd.Context(), &out, r, true)
			})
		},
	}
	out.register(cmd)
	return cmd
}
