package main

import (
	"errors"
	"io"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"adrcheck/internal/ci"
	"adrcheck/internal/engine"
	"adrcheck/internal/lsp"
	"adrcheck/internal/mcp"
)

const (
	// typingPause is longer than the time between two keys, and short enough to go unnoticed.
	typingPause = 300 * time.Millisecond
	diskPoll    = time.Second
)

// serverCommands is the only way into this file, so that the benchmark can build adrcheck without it.
func (a *app) serverCommands() []*cobra.Command {
	return []*cobra.Command{a.lspCommand(), a.mcpCommand()}
}

// serverWorkspace returns the workspace around a folder, unless -C names another.
func (a *app) serverWorkspace(folder string) (*engine.Workspace, error) {
	if a.dir == "" {
		a.dir = folder
	}
	return a.workspace()
}

// unrepeated drops a message that it has written before. A server would give a run's warnings at every run.
type unrepeated struct {
	out  io.Writer
	said sync.Map
}

func (u *unrepeated) Write(message []byte) (int, error) {
	if _, said := u.said.LoadOrStore(string(message), true); said {
		return len(message), nil
	}
	return u.out.Write(message)
}

// beginServing prepares standard error for a long life, and says whether --exec holds.
func (a *app) beginServing(exec bool) (bool, error) {
	a.progress.width = 0 // the terminal, if there is one, is the client's
	a.stderr = &unrepeated{out: a.stderr}
	if exec && a.noExec {
		return false, errors.New("--exec and --no-exec contradict each other")
	}
	return exec && !a.startsNothing(), nil
}

func (a *app) lspCommand() *cobra.Command {
	var exec bool
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor, over the Language Server Protocol",
		Long: `Serve an editor over the Language Server Protocol, on standard input and output.

It shows findings as you type, in records and in the code that their guards read, and offers to pin claims.
It writes no file, and starts no test or command unless given --exec.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			exec, err := a.beginServing(exec)
			if err != nil {
				return err
			}
			err = lsp.Serve(cmd.Context(), a.interruptibleStdin(cmd.Context()), a.stdout, lsp.Options{
				Workspace: a.serverWorkspace, Version: version(), Exec: exec, Secrets: ci.Secrets(a.getenv),
				Pause: typingPause, Poll: diskPoll, Warn: a.say,
			})
			if errors.Is(err, lsp.ErrNoShutdown) {
				a.say(err.Error())
				return errFindings // the protocol asks for exit code 1
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&exec, "exec", false, "also run tests and commands: at the start, and after each save")
	// Several editors' libraries add it unasked.
	cmd.Flags().Bool("stdio", true, "speak on standard input and output, as it always does")
	return cmd
}

func (a *app) mcpCommand() *cobra.Command {
	var opts mcp.Options
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve a coding agent, over the Model Context Protocol",
		Long: `Serve a coding agent over the Model Context Protocol, on standard input and output.

The agent can check the records, list the claims that govern a file, and try a guard of its own.
It writes no file unless given --write, and starts no test or command unless given --exec.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if opts.Exec, err = a.beginServing(opts.Exec); err != nil {
				return err
			}
			workspace, err := a.serverWorkspace("")
			if err != nil {
				return err
			}
			opts.Version, opts.Secrets, opts.Warn = version(), ci.Secrets(a.getenv), a.say
			return mcp.Serve(cmd.Context(), workspace, a.stdin, a.stdout, opts)
		},
	}
	cmd.Flags().BoolVar(&opts.Write, "write", false, "offer the tool pin, which edits records and adds static checks")
	cmd.Flags().BoolVar(&opts.Exec, "exec", false, "let the tool check run the configured tests and commands")
	return cmd
}
