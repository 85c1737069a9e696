package engine

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"adrcheck/internal/repo"
	"adrcheck/model"
)

func write(t testing.TB, dir, name, text string) {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func record(decision string) string {
	return "# A decision\n\nStatus: accepted\n\n## Decision\n\n" + decision + "\n"
}

func newWorkspace(t testing.TB, dir string) *Workspace {
	t.Helper()
	w, err := New(Options{Dir: dir, Today: func() string { return "2030-01-01" }, Warn: func(string) {}})
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func openTree(t testing.TB, w *Workspace) *repo.WorkTree {
	t.Helper()
	tree, err := w.OpenTree(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { tree.Close() })
	return tree
}

func load(t testing.TB, w *Workspace, tree *repo.WorkTree) *Project {
	t.Helper()
	p, err := w.Load(tree)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestEachRunSeesItsOwnTree(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, ".adrcheck.yaml", "checks: {no-eval: {kind: forbid, files: [src], pattern: eval}}")
	write(t, dir, "docs/adr/1-a.md", record("No source calls eval. Pinned by `no-eval`."))
	write(t, dir, "src/a.js", "run()")
	w := newWorkspace(t, dir)
	expect := func(tree *repo.WorkTree, want ...model.Verdict) {
		t.Helper()
		report, err := load(t, w, tree).Check(t.Context(), Request{})
		if err != nil {
			t.Fatal(err)
		}
		var got []model.Verdict
		for _, claim := range report.Claims {
			got = append(got, claim.Verdict)
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	disk := openTree(t, w)
	expect(disk, model.Verified)
	expect(disk.Overlay(map[string][]byte{"src/a.js": []byte("eval()")}), model.Refuted)
	unsaved := map[string][]byte{"docs/adr/2-b.md": []byte(record("Every handler is authenticated."))}
	expect(disk.Overlay(unsaved), model.Verified, model.Unpinned)
	expect(disk, model.Verified)

	write(t, dir, "src/b.js", "eval()")
	expect(openTree(t, w), model.Refuted)
	write(t, dir, ".adrcheck.yaml", "checks: {no-eval: {kind: forbid, files: [src], pattern: exec}}")
	expect(openTree(t, w), model.Verified)
}

func TestAnUnchangedRecordIsParsedOnce(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "docs/adr/1-a.md", record("Every handler is authenticated."))
	w := newWorkspace(t, dir)
	first, err := load(t, w, openTree(t, w)).Read(t.Context(), Request{})
	second, again := load(t, w, openTree(t, w)).Read(t.Context(), Request{})
	if err != nil || again != nil || first.Parsed[0] != second.Parsed[0] {
		t.Errorf("the record was parsed again; errors: %v, %v", err, again)
	}
}
