package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"adrcheck/internal/forge"
	"adrcheck/internal/repo"
	"adrcheck/internal/report"
	"adrcheck/model"
)

func (a *app) commentCommand() *cobra.Command {
	var file string
	options := forge.Options{Getenv: a.getenv, Stdout: a.stdout, Stderr: a.stderr, Now: a.now}
	cmd := &cobra.Command{
		Use:   "comment --report FILE",
		Short: "Post or update the pull request's comment from a JSON report",
		Long: `Post or update the one comment on a pull or merge request, from a JSON report. It runs nothing.

The request and the token come from the standard variables of GitHub Actions or GitLab CI.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			r, unread := a.readReport(cmd.Context(), file)
			unrun := errors.Is(unread, fs.ErrNotExist) || errors.Is(unread, report.ErrEmpty)
			var err error
			options.Event, err = a.event()
			switch {
			case unrun && err == nil && options.Event.Forge != "":
				// An earlier "all clear" must not stand for a commit that was never checked.
				return errors.Join(unread, forge.Withdraw(cmd.Context(), a.rootPrefix(cmd.Context()), options))
			case unread != nil:
				return unread
			case err != nil && !options.DryRun:
				return err
			}
			return forge.Comment(cmd.Context(), r, options)
		},
	}
	cmd.Flags().StringVar(&file, "report", "", "the JSON report to comment from; - reads `FILE` from standard input")
	cmd.Flags().BoolVar(&options.DryRun, "dry-run", false, "print the comment and post nothing")
	cmd.Flags().StringVar(&options.Author, "author", "", "the `LOGIN` that the token posts as, when the service will not say")
	return cmd
}

// rootPrefix returns what a report's root would be. Without a checkout that is the top.
func (a *app) rootPrefix(ctx context.Context) string {
	workspace, err := a.workspace()
	if err != nil {
		return "."
	}
	tree, err := workspace.OpenTree(ctx)
	if err != nil {
		return "."
	}
	defer tree.Close()
	return tree.Prefix
}

func (a *app) readReport(ctx context.Context, name string) (*model.Report, error) {
	switch name {
	case "":
		return nil, errors.New("comment needs --report FILE; write one with `adrcheck --output json=FILE`")
	case "-":
		return report.Read(a.interruptibleStdin(ctx))
	}
	path, err := a.abs(name)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, repo.Cause(err))
	}
	defer file.Close()
	r, err := report.Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return r, nil
}
