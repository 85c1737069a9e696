package schemas

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"adrcheck/internal/engine"
)

// project is a folder for the engine to work in.
type project struct {
	t   *testing.T
	dir string
}

func newProject(t *testing.T) project { return project{t, t.TempDir()} }

// environment keeps out the user's git settings, and the repository of a hook that runs the tests.
func environment() []string {
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "GIT_") })
	return append(env, "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
}

func (p project) write(name string, data []byte) {
	p.t.Helper()
	file := filepath.Join(p.dir, filepath.FromSlash(name))
	must(p.t, os.MkdirAll(filepath.Dir(file), 0o755))
	must(p.t, os.WriteFile(file, data, 0o644))
}

// unpack writes the files of an archive in testdata.
func (p project) unpack(name string) {
	p.t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", name))
	must(p.t, err)
	for _, file := range archive.Files {
		p.write(file.Name, file.Data)
	}
}

func (p project) commit() {
	p.t.Helper()
	for _, args := range []string{"init -q", "add .", "-c user.name=test -c user.email=test@example.invalid commit -q -m base"} {
		git := exec.CommandContext(p.t.Context(), "git", strings.Fields(args)...)
		git.Dir, git.Env = p.dir, environment()
		if output, err := git.CombinedOutput(); err != nil {
			p.t.Fatalf("git %s: %v\n%s", args, err, output)
		}
	}
}

func (p project) open() (*engine.Project, error) {
	workspace, err := engine.New(engine.Options{
		Dir: p.dir, Env: environment(),
		Today: func() string { return "2030-01-01" }, Warn: func(message string) { p.t.Log(message) },
	})
	must(p.t, err)
	tree, err := workspace.OpenTree(p.t.Context())
	must(p.t, err)
	p.t.Cleanup(func() { must(p.t, tree.Close()) })
	return workspace.Load(tree)
}

func (p project) mustOpen() *engine.Project {
	p.t.Helper()
	opened, err := p.open()
	must(p.t, err)
	return opened
}
