// Package engine holds the workspace, and calls the other packages in order: it finds and parses the
// records, links them, runs their checks, applies the baseline and the base, and has the policies judge it all.
package engine

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"sync"
	"sync/atomic"

	"adrcheck/checks"
	"adrcheck/internal/config"
	"adrcheck/internal/repo"
	"adrcheck/policies"
)

// misspeltConfig would otherwise be ignored, and with it every check that it declares.
const misspeltConfig = ".adrcheck.yml"

// Options is what a workspace needs of the world.
type Options struct {
	// Dir is the absolute working folder. ConfigFile, if set, is relative to it.
	Dir, ConfigFile string
	// Env is the environment of child programs.
	Env []string
	// Jobs is how many things are done at once; 0 is one for each core.
	Jobs int
	// Today returns a day in UTC, as YYYY-MM-DD.
	Today func() string
	// Warn is told of trouble that is neither a finding nor an error.
	Warn func(message string)
	// Progress, which may be nil, is told how the test and command checks are coming along.
	Progress func(checks.Progress)
}

// Workspace is a root, with what is worth keeping from one run to the next. What it keeps is used
// only while its sources are unchanged, so no result depends on earlier runs. It may be used concurrently.
type Workspace struct {
	Root repo.Root
	opts Options

	config    atomic.Pointer[keptConfig]
	policies  atomic.Pointer[keptPolicies]
	discovery atomic.Pointer[discovery]
	// parsed maps a record's path to the last that was parsed there.
	parsed sync.Map
	// scanned remembers what static checks have learnt of each file.
	scanned *checks.Inspector
}

type keptConfig struct {
	text   string
	config *config.Config
}

// New finds the root.
func New(opts Options) (*Workspace, error) {
	dir, err := filepath.EvalSymlinks(opts.Dir)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", opts.Dir, repo.Cause(err))
	}
	opts.Dir = dir
	root, err := repo.FindRoot(dir, config.FileName, misspeltConfig)
	return &Workspace{Root: root, opts: opts, scanned: checks.NewInspector(nil, opts.Jobs)}, err
}

// OpenTree returns the files that are on disk now. ctx must last as long as the tree, which the caller closes.
func (w *Workspace) OpenTree(ctx context.Context) (*repo.WorkTree, error) {
	return repo.Open(ctx, w.Root, w.opts.Env)
}

// Project is the workspace with one tree, and that tree's configuration and policies.
type Project struct {
	*Workspace
	Tree   *repo.WorkTree
	Config *config.Config
	// Policies returns the built-in rules and the project's own, which compile while the records are read.
	Policies func() (*policies.Set, error)
	today    string
	static   *checks.Inspector
}

// Load hands the workspace a tree for a run, and reads its configuration.
func (w *Workspace) Load(tree *repo.WorkTree) (*Project, error) {
	p := &Project{Workspace: w, Tree: tree, today: w.opts.Today(), static: w.scanned.Next(tree)}
	var err error
	if p.Config, err = p.readConfig(); err != nil {
		return nil, err
	}
	p.Policies = sync.OnceValues(func() (*policies.Set, error) { return w.loadPolicies(tree, p.Config) })
	go p.Policies() //nolint:errcheck // whoever needs the policies calls again, and gets the error
	return p, nil
}

func (p *Project) readConfig() (*config.Config, error) {
	path := config.FileName
	switch {
	case p.opts.ConfigFile != "":
		path = p.fromRoot(p.opts.ConfigFile)
	case p.Tree.Exists(config.FileName):
	case p.Tree.Exists(misspeltConfig):
		return nil, fmt.Errorf("%s is not read; rename it to %s", misspeltConfig, config.FileName)
	default:
		return &config.Config{}, nil
	}
	data, err := p.readNamed(path)
	if err != nil {
		return nil, fmt.Errorf("%s: cannot read the configuration: %w", path, err)
	}
	if kept := p.config.Load(); kept != nil && kept.text == string(data) {
		return kept.config, nil
	}
	cfg, err := config.Parse(path, data)
	if err == nil {
		err = cfg.Validate()
	}
	if err == nil {
		p.config.Store(&keptConfig{text: string(data), config: cfg})
	}
	return cfg, err
}

// fromRoot turns a path from the command line into one relative to the root. It may lead outside.
func (p *Project) fromRoot(named string) string {
	if !filepath.IsAbs(named) {
		named = filepath.Join(p.opts.Dir, named)
	}
	relative := func(target string) string {
		path, err := filepath.Rel(p.Tree.Dir, target)
		if err != nil {
			path = target // on another drive
		}
		return filepath.ToSlash(path)
	}
	path := relative(named)
	if !repo.Outside(path) {
		return path
	}
	// The root may have been reached through a link.
	if resolved, err := filepath.EvalSymlinks(named); err == nil && !repo.Outside(relative(resolved)) {
		return relative(resolved)
	}
	return path
}

func (p *Project) onDisk(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(p.Tree.Dir, filepath.FromSlash(path))
}

// readNamed reads a file that the user named, which alone may lie outside the root.
func (p *Project) readNamed(path string) ([]byte, error) {
	if repo.Outside(path) {
		return p.Tree.ReadOutside(p.onDisk(path))
	}
	return p.Tree.ReadFile(path)
}

func (p *Project) configPath() string {
	return cmp.Or(p.Config.Path, config.FileName)
}
