package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"adrcheck/internal/engine"
	"adrcheck/policies"
)

func (a *app) policyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "policy",
		Short: "Work with Rego policies",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("policy needs a command: adrcheck policy test [DIR...], or adrcheck policy input CHECK")
		},
	}
	cmd.AddCommand(&cobra.Command{
		Use:   "test [DIR...]",
		Short: "Run Rego unit tests",
		Long: "Run the Rego unit tests in each DIR, or else those of the configuration's policies and rego checks.\n" +
			"With none of these, run those of the built-in rules.",
		RunE: func(cmd *cobra.Command, folders []string) error {
			return a.withProject(cmd.Context(), func(project *engine.Project) error {
				results, err := project.TestPolicies(cmd.Context(), folders)
				if err != nil {
					return err
				}
				return a.printTests(results)
			})
		},
	})
	cmd.AddCommand(a.policyInputCommand())
	return cmd
}

func (a *app) policyInputCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "input CHECK",
		Short: "Print the input of a rego check, as JSON",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.withProject(cmd.Context(), func(project *engine.Project) error {
				input, err := project.PolicyInput(cmd.Context(), args[0])
				if err != nil {
					return err
				}
				encoder := json.NewEncoder(cmd.OutOrStdout())
				encoder.SetIndent("", "  ")
				encoder.SetEscapeHTML(false)
				return encoder.Encode(input)
			})
		},
	}
}

func (a *app) printTests(results []policies.TestResult) error {
	var lines []string
	var passed, failed, skipped int
	for _, result := range results {
		switch {
		case result.Passed:
			passed++
		case result.Skipped:
			skipped++
		default:
			failed++
			lines = append(lines, fmt.Sprintf("%s:%d: FAIL %s", result.Path, result.Line, result.Name))
			for line := range strings.Lines(result.Detail) {
				lines = append(lines, "    "+strings.TrimSpace(line))
			}
		}
	}
	total := fmt.Sprintf("%d passed, %d failed, %d skipped", passed, failed, skipped)
	if strings.HasPrefix(results[0].Path, "built-in:") {
		total = "built-in: " + total
	}
	if err := a.print(append(lines, total)...); err != nil || failed == 0 {
		return err
	}
	return errFindings
}
