// Package engine calls the other packages in order: it finds and parses the records, links them,
// runs their checks, applies the baseline and the base, and has the policies judge it all.
package engine

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"sync"

	"adrcheck/checks"
	"adrcheck/internal/config"
	"adrcheck/internal/repo"
	"adrcheck/policies"
)

// misspeltConfig would otherwise be ignored, and with it every check that it declares.
const misspeltConfig = ".adrcheck.yml"

// Options is what a project needs of the world.
type Options struct {
	// Dir is the absolute working folder. ConfigFile, if set, is relative to it.
	Dir, ConfigFile string
	// Env is the environment of child programs.
	Env  []string
	Jobs int
	// Today is a day in UTC, as YYYY-MM-DD.
	Today string
	// Warn is told of trouble that is neither a finding nor an error.
	Warn func(message string)
	// Progress, which may be nil, is told how the test and command checks are coming along.
	Progress func(checks.Progress)
}

// Project is a root with its configuration and policies.
type Project struct {
	Tree   *repo.WorkTree
	Config *config.Config
	opts   Options
	// policies waits for a compilation that runs beside the reading of records.
	policies func() (*policies.Set, error)
}

// Open finds the root and reads its configuration. The caller must close the project.
func Open(ctx context.Context, opts Options) (*Project, error) {
	dir, err := filepath.EvalSymlinks(opts.Dir)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", opts.Dir, repo.Cause(err))
	}
	opts.Dir = dir
	root, err := repo.FindRoot(dir, config.FileName, misspeltConfig)
	if err != nil {
		return nil, err
	}
	tree, err := repo.Open(ctx, root, opts.Env)
	if err != nil {
		return nil, err
	}
	p := &Project{Tree: tree, opts: opts}
	cfg, err := p.readConfig()
	if err == nil {
		err = p.configure(cfg)
	}
	if err != nil {
		return nil, errors.Join(err, tree.Close())
	}
	return p, nil
}

// Close releases the root.
func (p *Project) Close() error { return p.Tree.Close() }

func (p *Project) configure(cfg *config.Config) error {
	if err := validateChecks(cfg); err != nil {
		return err
	}
	p.Config = cfg
	p.policies = sync.OnceValues(func() (*policies.Set, error) { return loadPolicies(p.Tree, cfg) })
	go p.policies() //nolint:errcheck // whoever needs the policies calls again, and gets the error
	return nil
}

// Policies returns the built-in rules and the project's own.
func (p *Project) Policies() (*policies.Set, error) { return p.policies() }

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
	return config.Parse(path, data)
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
		return repo.ReadNamed(p.onDisk(path))
	}
	return p.Tree.ReadFile(path)
}

func (p *Project) configPath() string {
	if p.Config.Path == "" {
		return config.FileName
	}
	return p.Config.Path
}

func isMissing(err error) bool { return errors.Is(err, fs.ErrNotExist) }
