package scaffold

import (
	"bytes"
	"path"
	"slices"

	"adrcheck/internal/glob"
	"adrcheck/model"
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
func detectRunners(tree model.Tree) []runner {
	var found []runner
	for _, r := range knownRunners() {
		r.files = slices.DeleteFunc(slices.Clone(r.files), func(pattern string) bool {
			return len(glob.Select(tree.Files(), pattern)) == 0
		})
		declares := func(file string) bool { return r.declaredBy(tree, file) }
		if len(r.files) > 0 && (r.manifests == nil || slices.ContainsFunc(tree.Files(), declares)) {
			found = append(found, r)
		}
	}
	return found
}

func (r runner) declaredBy(tree model.Tree, file string) bool {
	if !slices.Contains(r.manifests, path.Base(file)) {
		return false
	}
	content, _ := tree.ReadFile(file) // an unreadable manifest only costs a suggestion
	return bytes.Contains(content, []byte(r.mention))
}

// RunnerFor returns the runner of a test file, with the globs of the tests that it runs, or "".
func RunnerFor(tree model.Tree, file string) (name string, files []string) {
	for _, r := range detectRunners(tree) {
		if glob.Covers(r.files, file) {
			return r.name, r.files
		}
	}
	return "", nil
}
