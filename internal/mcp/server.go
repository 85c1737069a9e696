// Package mcp is the server for coding agents. Each call reads the disk afresh.
//
// No argument of a tool can start a program: a new check has to be static, and no runner is ever added.
// Only Options.Exec starts the tests and commands, and then those that the configuration holds.
package mcp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"adrcheck/internal/engine"
	"adrcheck/internal/repo"
	"adrcheck/internal/report"
)

// Options says what agents may do.
type Options struct {
	Version string
	// Write offers the tool that pins, and Exec lets the tool that checks start tests and commands.
	Write, Exec bool
	// Secrets are hidden in all that is sent.
	Secrets []string
	// Warn is told of malformed messages.
	Warn func(message string)
}

type server struct {
	workspace *engine.Workspace
	opts      Options
	// ctx ends when the input does.
	ctx context.Context
	// turn lets one call run at a time, so that none reads what another has half written.
	turn sync.Mutex
	// results lets the later pages of a report do without running its programs again.
	results *engine.Results
}

// Serve answers one client until its input ends or ctx does. It leaves no program running.
func Serve(ctx context.Context, workspace *engine.Workspace, in io.Reader, out io.Writer, opts Options) error {
	ctx, ended := context.WithCancel(ctx)
	defer ended()
	s := &server{workspace: workspace, opts: opts, ctx: ctx, results: &engine.Results{}}
	identity := &sdk.Implementation{Name: "adrcheck", Version: opts.Version}
	tools := sdk.NewServer(identity, &sdk.ServerOptions{
		Instructions: instructions(opts.Write), Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}},
	})
	addTool(s, tools, checkTool(opts.Exec), s.check)
	addTool(s, tools, claimsForTool(), s.claimsFor)
	addTool(s, tools, explainTool(), s.explain)
	addTool(s, tools, suggestTool(), s.suggest)
	addTool(s, tools, tryTool(), s.try)
	if opts.Write {
		addTool(s, tools, pinTool(), s.pin)
	}
	err := tools.Run(ctx, newTransport(in, out, ended, opts.Warn))
	// Waits for the call in progress, and so for its programs.
	s.turn.Lock()
	defer s.turn.Unlock()
	if ctx.Err() != nil {
		return nil
	}
	return err
}

// call is one use of a tool.
type call struct {
	*engine.Project
	request *sdk.CallToolRequest
}

// addTool gives a tool the project as it is on disk, and bounds what the tool returns.
func addTool[In, Out any](
	s *server, to *sdk.Server, tool *sdk.Tool, run func(context.Context, call, In) (Out, error),
) {
	sdk.AddTool(to, tool, func(ctx context.Context, req *sdk.CallToolRequest, in In) (*sdk.CallToolResult, Out, error) {
		var out Out
		err := s.withProject(ctx, func(ctx context.Context, project *engine.Project) (err error) {
			if out, err = run(ctx, call{project, req}, in); err == nil {
				out, err = bounded(out, s.opts.Secrets)
			}
			return err
		})
		if err != nil {
			err = errors.New(clip(report.Plain(report.RedactText(err.Error(), s.opts.Secrets))))
		}
		return nil, out, err
	})
}

func (s *server) withProject(ctx context.Context, use func(context.Context, *engine.Project) error) (err error) {
	s.turn.Lock()
	defer s.turn.Unlock()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.ctx, cancel)()
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	if err := errors.Join(s.ctx.Err(), ctx.Err()); err != nil {
		return err
	}
	tree, err := s.workspace.OpenTree(ctx)
	if err != nil {
		return err
	}
	defer tree.Close()
	project, err := s.workspace.Load(tree)
	if err != nil {
		return err
	}
	return use(ctx, project)
}

// place is a path that an agent gave, from the root and as the engine takes it.
type place struct{ path, onDisk string }

// inRoot takes a path from the root, or an absolute one below it.
func (c call) inRoot(named string) (place, error) {
	if named == "" {
		return place{}, errors.New("the path is empty; give one from the project's root")
	}
	onDisk := filepath.FromSlash(named)
	if !filepath.IsAbs(onDisk) {
		onDisk = filepath.Join(c.Tree.Dir, onDisk)
	}
	path, _ := c.Locate(onDisk)
	if repo.Outside(path) {
		return place{}, fmt.Errorf("%s is outside the project's root", named)
	}
	return place{path, filepath.Join(c.Tree.Dir, filepath.FromSlash(path))}, nil
}

// listed is inRoot for what is to be read. Files that git ignores hold secrets, and are not given out.
func (c call) listed(named string) (place, error) {
	at, err := c.inRoot(named)
	if err == nil && !repo.Has(c.Tree, at.path) && len(repo.Under(c.Tree.Files(), at.path)) == 0 {
		err = fmt.Errorf("%s: no such file or folder in the project, or git ignores it", named)
	}
	return at, err
}
