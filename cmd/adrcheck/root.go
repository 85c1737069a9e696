package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"adrcheck/internal/ci"
	"adrcheck/internal/engine"
	"adrcheck/internal/proc"
	"adrcheck/internal/repo"
	"adrcheck/internal/report"
)

// The exit codes. A signal adds its number to exitSignal.
const (
	exitFindings = 1
	exitError    = 2
	exitSignal   = 128
)

// errFindings ends a command that did its job and has already said what it found.
var errFindings = errors.New("findings at the failing level")

// app is the state that the commands share: the world and the global flags.
type app struct {
	world
	dir, configFile, today string
	jobs                   int
	noExec, allowExec      bool
	progress               *progressLine
}

func run(ctx context.Context, args []string, w world) int {
	a := &app{world: w, progress: &progressLine{out: w.stderr, width: w.terminalWidth(w.stderr)}}
	root := a.rootCommand()
	// Cobra reads os.Args when it is given nil.
	root.SetArgs(append([]string{}, args...))
	err := root.ExecuteContext(ctx)
	a.progress.clear()

	if interrupt, ok := errors.AsType[*proc.InterruptError](context.Cause(ctx)); ok {
		a.say("interrupted")
		return exitSignal + interrupt.Signal
	}
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errFindings):
		return exitFindings
	default:
		a.say(err.Error())
		return exitError
	}
}

func (a *app) rootCommand() *cobra.Command {
	root := a.checkCommand()
	root.Use = "adrcheck [PATH...]"
	root.Long = `adrcheck finds the claims in decision records, runs the checks that pin them,
and lets the checks' verdict override the prose. With no command, it checks.

It exits with 0 when the gate passes, 1 when it fails, and 2 when it cannot tell.`
	root.Version = version()
	root.SetVersionTemplate("adrcheck {{.Version}}\n")
	root.SilenceUsage, root.SilenceErrors = true, true
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})

	flags := root.PersistentFlags()
	flags.StringVarP(&a.dir, "directory", "C", "", "run as if started in `DIR`")
	flags.StringVar(&a.configFile, "config", "", "read the configuration from `FILE` instead of .adrcheck.yaml")
	flags.IntVar(&a.jobs, "jobs", 0, "do at most `N` things at once (default: one for each processor)")
	flags.StringVar(&a.today, "today", "", "take `DATE` (YYYY-MM-DD) as today, for due days")
	flags.BoolVar(&a.noExec, "no-exec", false, "start no test or command; static checks still run")
	flags.BoolVar(&a.allowExec, "allow-exec", false, "start tests and commands even under pull_request_target or workflow_run")
	root.MarkFlagsMutuallyExclusive("no-exec", "allow-exec")

	root.AddCommand(a.checkCommand(), a.claimsCommand(), a.explainCommand(), a.initCommand(), a.baselineCommand(),
		a.fixCommand(), a.proveCommand(), a.commentCommand(), a.policyCommand())
	root.AddCommand(a.suggestCommand(), a.pinCommand())
	root.AddCommand(a.serverCommands()...)
	return root
}

// safe makes text fit for a terminal or a log: no token, no escape, no command to a CI runner.
func (a *app) safe(text string) string {
	return report.Plain(report.RedactText(text, ci.Secrets(a.getenv)))
}

// say writes a message for people to standard error.
func (a *app) say(message string) {
	a.progress.clear()
	fmt.Fprintln(a.stderr, a.safe("adrcheck: "+message))
}

// print writes a command's result to standard output.
func (a *app) print(lines ...string) error {
	a.progress.clear()
	_, err := fmt.Fprintln(a.stdout, a.safe(strings.Join(lines, "\n")))
	return stdoutError(err)
}

func stdoutError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write to standard output: %w", repo.Cause(err))
}

// abs resolves a path from the command line against -C and the working folder.
func (a *app) abs(path string) (string, error) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(a.dir, path)
	}
	if filepath.IsAbs(path) {
		return path, nil
	}
	wd, err := a.getwd()
	return filepath.Join(wd, path), err
}

// workspace returns the workspace that the global flags describe.
func (a *app) workspace() (*engine.Workspace, error) {
	dir, err := a.abs(".")
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("-C %s: not a folder", a.dir)
	}
	if a.jobs < 0 {
		return nil, fmt.Errorf("--jobs %d: expected a positive number", a.jobs)
	}
	if _, err := time.Parse(time.DateOnly, a.today); err != nil && a.today != "" {
		return nil, fmt.Errorf("--today %s: expected a day as YYYY-MM-DD", a.today)
	}
	return engine.New(engine.Options{
		Dir: dir, ConfigFile: a.configFile, Env: a.env, Jobs: a.jobs, Warn: a.say, Progress: a.progress.show,
		Today: func() string { return cmp.Or(a.today, a.now().UTC().Format(time.DateOnly)) },
	})
}

// withProject opens the project for the length of one command.
func (a *app) withProject(ctx context.Context, use func(*engine.Project) error) error {
	workspace, err := a.workspace()
	if err != nil {
		return err
	}
	tree, err := workspace.OpenTree(ctx)
	if err != nil {
		return err
	}
	defer tree.Close()
	project, err := workspace.Load(tree)
	if err != nil {
		return err
	}
	return use(project)
}

func (a *app) event() (ci.Event, error) { return ci.Detect(a.getenv, repo.ReadNamed) }

// startsNothing reports whether tests and commands must be left alone.
func (a *app) startsNothing() bool { return a.noExec || a.withhold() != "" }

// withhold says and returns why no program may start though the user did not ask for that, or returns "".
func (a *app) withhold() (reason string) {
	// Even an event that cannot be read says whether it is privileged.
	if event, _ := a.event(); event.Privileged() && !a.noExec && !a.allowExec {
		reason = event.Name + " runs with a write token, so no test or command is started; --allow-exec insists, and --no-exec agrees"
		a.say(reason)
	}
	return reason
}
