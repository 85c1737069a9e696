package checks_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"adrcheck/checks"
)

// diskTree lists the files of a fixture, and reads them from the disk.
type diskTree struct {
	root  string
	files []string
}

func (d diskTree) Files() []string { return d.files }

func (d diskTree) ReadFile(name string) ([]byte, error) {
	return os.ReadFile(filepath.Join(d.root, name))
}

// executorFor unpacks an archive. What lies in node_modules is left out of the tree, as if ignored.
func executorFor(t *testing.T, archive string) *checks.Executor {
	t.Helper()
	tree := diskTree{root: t.TempDir()}
	parsed := txtar.Parse([]byte(archive))
	if err := txtar.Write(parsed, tree.root); err != nil {
		t.Fatal(err)
	}
	for _, file := range parsed.Files {
		if !strings.Contains(file.Name, "node_modules/") {
			tree.files = append(tree.files, file.Name)
		}
	}
	slices.Sort(tree.files)
	return &checks.Executor{Root: tree.root, Tree: tree, Env: os.Environ(), Jobs: 2}
}

func lackTool(t *testing.T, what string) {
	t.Helper()
	if os.Getenv("ADRCHECK_REQUIRE_TOOLS") == "1" {
		t.Fatalf("%s is missing, and ADRCHECK_REQUIRE_TOOLS=1", what)
	}
	t.Skipf("%s is missing, so its cases do not run", what)
}

func needProgram(t *testing.T, name string) {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		lackTool(t, name)
	}
}

func runSpecs(t *testing.T, e *checks.Executor, specs ...checks.Spec) []checks.Result {
	t.Helper()
	results, err := e.Run(t.Context(), specs)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

// wantTest is a test reference, its outcome, and words of the reason or output.
type wantTest struct {
	test    string
	outcome checks.Outcome
	words   string
}

func (w wantTest) compare(t *testing.T, got checks.Result) {
	t.Helper()
	if got.Outcome != w.outcome || !strings.Contains(got.Reason+"\n"+got.Output, w.words) || w.outcome == checks.Pass && got.Subjects == 0 {
		t.Errorf("%s: got %+v, want %s with %q", w.test, got, w.outcome, w.words)
	}
}

func expectTests(t *testing.T, e *checks.Executor, base checks.Spec, wants ...wantTest) []checks.Result {
	t.Helper()
	var specs []checks.Spec
	for _, want := range wants {
		base.ID, base.Kind, base.Tests = want.test, checks.Test, []string{want.test}
		specs = append(specs, base)
	}
	results := runSpecs(t, e, specs...)
	for i, want := range wants {
		want.compare(t, results[i])
	}
	return results
}

func expectProof(t *testing.T, e *checks.Executor, spec checks.Spec, b checks.Break, outcome checks.ProofOutcome, words string) {
	t.Helper()
	spec.Breaks = append(slices.Clone(spec.Breaks), b)
	proof, err := e.Prove(t.Context(), spec)
	if err != nil || proof.Outcome != outcome || !strings.Contains(proof.Detail, words) {
		t.Errorf("%+v: got %+v, %v; want %s with %q", b, proof, err, outcome, words)
	}
}

func diskContents(t *testing.T, root string) map[string]string {
	t.Helper()
	contents := map[string]string{}
	err := filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			var content []byte
			content, err = os.ReadFile(name)
			contents[name] = string(content)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return contents
}
