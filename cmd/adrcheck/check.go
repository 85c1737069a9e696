package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"adrcheck/internal/engine"
	"adrcheck/internal/report"
	"adrcheck/internal/suggest"
	"adrcheck/internal/typo"
	"adrcheck/model"
)

// checkFlags is the flags of check and claims.
type checkFlags struct {
	output
	base, stdinPath string
	junit           []string
	// governing holds the paths of claims --for.
	governing []string
}

func (f *checkFlags) register(cmd *cobra.Command) {
	f.output.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.base, "base", "", "report only what is new since the merge base with `REF`; auto asks the CI service")
	flags.StringArrayVar(&f.junit, "junit", nil, "take tests' outcomes from the JUnit reports that match `GLOB` (repeatable)")
	flags.StringVar(&f.stdinPath, "stdin-path", "", "the `PATH` under which the record on standard input is reported")
}

func (a *app) checkCommand() *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Find claims, run their checks and report what fails",
		Long: `Find claims, run their checks and report what fails.

PATH is a record or a folder of records, and - reads one from standard input.
With no PATH, every record of the project is checked.`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if err := a.misspeltCommand(cmd, paths); err != nil {
				return err
			}
			withheld := a.withhold()
			return a.check(cmd, &flags, engine.Request{Paths: paths, NoExec: a.noExec || withheld != "", Withheld: withheld}, nil)
		},
	}
	flags.register(cmd)
	return cmd
}

func (a *app) claimsCommand() *cobra.Command {
	flags := checkFlags{output: output{text: report.WriteClaims}}
	cmd := &cobra.Command{
		Use:   "claims [PATH...]",
		Short: "List the claims with their pins and verdicts",
		Long: `List the claims with their pins and verdicts. It starts no test or command, and exits 0 whatever it finds.

With --for, list only the claims in force that govern a file or folder, which need not exist yet: their
checks read it, or they name it or a folder above it.`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			err := a.check(cmd, &flags, engine.Request{Paths: paths, NoExec: true}, a.warnOfUnread)
			if errors.Is(err, errFindings) {
				return nil
			}
			return err
		},
	}
	flags.register(cmd)
	cmd.Flags().StringArrayVar(&flags.governing, "for", nil, "list only the claims in force that govern `PATH` (repeatable)")
	return cmd
}

// warnOfUnread says which records a list of claims has nothing from.
func (a *app) warnOfUnread(r *model.Report) {
	for _, f := range r.Findings {
		if f.Rule == "unreadable-record" {
			a.say(fmt.Sprintf("%s:%d:%d: %s", f.Path, f.Line, f.Column, f.Message))
		}
	}
}

func (a *app) check(cmd *cobra.Command, flags *checkFlags, req engine.Request, inspect func(*model.Report)) error {
	if err := flags.validate(); err != nil {
		return err
	}
	ctx := cmd.Context()
	req.StdinPath, req.JUnit = flags.stdinPath, flags.junit
	if slices.Contains(req.Paths, "-") {
		req.Stdin = a.interruptibleStdin(ctx)
	} else if flags.stdinPath != "" {
		return errors.New("--stdin-path names the record on standard input, so it needs the path -")
	}
	// An empty value, as from an unset variable, must not mean "no base".
	if cmd.Flags().Changed("base") {
		var err error
		if req.Base, err = a.baseRequest(flags.base); err != nil {
			return err
		}
	}
	return a.withProject(ctx, func(project *engine.Project) error {
		var r *model.Report
		var err error
		if len(flags.governing) > 0 {
			r, err = project.Governing(ctx, req, flags.governing)
		} else {
			r, err = project.Check(ctx, req)
		}
		if err != nil {
			return err
		}
		if inspect != nil {
			inspect(r)
		} else if r.Findings, err = suggest.Annotate(ctx, project, r, flags.failingAndShown(r)); err != nil {
			return err
		}
		return a.emit(ctx, &flags.output, r, project.Config.Path != "")
	})
}

func (a *app) baseRequest(ref string) (*engine.BaseRequest, error) {
	event, err := a.event()
	switch ref {
	case "":
		return nil, errors.New("--base needs a revision, such as origin/main, or auto")
	case "auto":
	default:
		return &engine.BaseRequest{Rev: ref, Head: event.Head()}, nil
	}
	if err != nil {
		return nil, fmt.Errorf("--base auto: %w", err)
	}
	base, err := event.Base()
	if err != nil {
		return nil, err
	}
	return &engine.BaseRequest{Rev: base.Rev, Head: event.Head(), MergeCommit: base.MergeCommit}, nil
}

// misspeltCommand catches "adrcheck baselin", which would otherwise be a missing record.
func (a *app) misspeltCommand(cmd *cobra.Command, paths []string) error {
	if len(paths) == 0 || len(paths[0]) < 3 {
		return nil
	}
	var names []string
	for _, command := range cmd.Commands() {
		names = append(names, command.Name())
	}
	path, err := a.abs(paths[0])
	if _, statErr := os.Lstat(path); statErr != nil {
		if nearest := typo.Nearest(paths[0], names); nearest != "" {
			return fmt.Errorf("%s is no file and no command; did you mean %q?", paths[0], nearest)
		}
	}
	return err
}
