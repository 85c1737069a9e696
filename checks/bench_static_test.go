package checks

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// folderTree is a Tree over a folder, without .git and node_modules.
type folderTree struct {
	root  string
	files []string
}

func (t folderTree) Files() []string { return t.files }

func (t folderTree) ReadFile(file string) ([]byte, error) {
	return os.ReadFile(filepath.Join(t.root, file))
}

// BenchmarkSpawnGuard runs node-spawn-timeout over the checkout that ADRCHECK_BENCH_TREE names.
func BenchmarkSpawnGuard(b *testing.B) {
	tree := folderTree{root: os.Getenv("ADRCHECK_BENCH_TREE")}
	if tree.root == "" {
		b.Skip("set ADRCHECK_BENCH_TREE to a checkout with TypeScript in it")
	}
	err := fs.WalkDir(os.DirFS(tree.root), ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == ".git" || entry.Name() == "node_modules":
			return fs.SkipDir
		case entry.Type().IsRegular():
			tree.files = append(tree.files, file)
		}
		return nil
	})
	if err != nil {
		b.Fatal(err)
	}
	slices.Sort(tree.files)
	spec := Spec{ID: "spawn", Kind: Call, Preset: "node-spawn-timeout", Files: []string{"**/*.ts", "**/*.tsx"}}
	var result Result
	for b.Loop() {
		result = RunStatic(b.Context(), tree, spec, 0)
	}
	b.ReportMetric(float64(result.Subjects), "calls")
	b.ReportMetric(float64(len(result.Violations)), "violations")
}
