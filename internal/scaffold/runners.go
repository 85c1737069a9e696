package scaffold

import (
	"bytes"
	"path"
	"slices"

	"adrcheck/internal/discover"
	"adrcheck/internal/repo"
)

// runner is a test runner, with the signs that a project uses it.
type runner struct {
	name  string
	files []string
	// manifests are file names, one of which must exist and hold mention, if that is set.
	manifests []string
	mention   string
}

func knownRunners() []runner {
	scripts := []string{"**/*.{test,spec}.{js,jsx,mjs,cjs,ts,tsx,mts,cts}", "**/__tests__/**/*.{js,jsx,ts,tsx}"}
	return []runner{
		{name: "go", files: []string{"**/*_test.go"}, manifests: []string{"go.mod"}},
		{name: "vitest", files: scripts, manifests: []string{"package.json"}, mention: `"vitest"`},
		{name: "jest", files: scripts, manifests: []string{"package.json"}, mention: `"jest"`},
		{name: "node", files: scripts, manifests: []string{"package.json"}, mention: "--test"},
		{name: "pytest", files: []string{"**/test_*.py", "**/*_test.py"}},
		{name: "cargo", files: []string{"**/*.rs"}, manifests: []string{"Cargo.toml"}},
	}
}

// detectRunners returns the runners that the tree has both the manifest and tests for.
func detectRunners(tree repo.Tree) []runner {
	var found []runner
	for _, r := range knownRunners() {
		r.files = slices.DeleteFunc(slices.Clone(r.files), func(glob string) bool {
			return !slices.ContainsFunc(tree.Files(), func(file string) bool { return discover.Matches([]string{glob}, file) })
		})
		if len(r.files) > 0 && (r.manifests == nil || slices.ContainsFunc(tree.Files(), func(file string) bool { return r.declaredBy(tree, file) })) {
			found = append(found, r)
		}
	}
	return found
}

func (r runner) declaredBy(tree repo.Tree, file string) bool {
	if !slices.Contains(r.manifests, path.Base(file)) {
		return false
	}
	content, _ := tree.ReadFile(file) // an unreadable manifest only costs a suggestion
	return bytes.Contains(content, []byte(r.mention))
}
