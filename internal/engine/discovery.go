package engine

import (
	"path/filepath"
	"slices"

	"adrcheck/internal/config"
	"adrcheck/internal/discover"
	"adrcheck/internal/repo"
)

// discovery is a search for records, with all that it depended on.
type discovery struct {
	*repo.WorkTree
	config *config.Config
	// read holds the files that the search read.
	read  []string
	found []discover.Candidate
	empty []config.Located
}

// ReadFile notes the path.
func (d *discovery) ReadFile(path string) ([]byte, error) {
	d.read = append(d.read, path)
	return d.WorkTree.ReadFile(path)
}

func (d *discovery) holdsFor(tree *repo.WorkTree, cfg *config.Config) bool {
	changed := func(path string) bool { return !tree.Same(d.WorkTree, path) }
	sameConfig := d.config == cfg || d.config.Path == "" && cfg.Path == ""
	return sameConfig && slices.Equal(d.Files(), tree.Files()) && !slices.ContainsFunc(d.read, changed)
}

// discover returns a tree's records, and the entries of docs that gave none. It searches again
// only if the last search may no longer hold.
func (p *Project) discover(tree *repo.WorkTree, cfg *config.Config) ([]discover.Candidate, []config.Located) {
	d := p.discovery.Load()
	if d == nil || !d.holdsFor(tree, cfg) {
		d = &discovery{WorkTree: tree, config: cfg}
		d.found, d.empty = discover.Records(d, cfg, filepath.Base(p.Tree.Dir))
		p.discovery.Store(d)
	}
	return slices.Clone(d.found), d.empty
}
