package repo

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func write(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
}

func gitEnv() []string {
	return append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
}

func git(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.invalid"}, args...)...)
	cmd.Dir, cmd.Env = dir, gitEnv()
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, output)
	}
	return string(output)
}

func open(t *testing.T, dir string) *WorkTree {
	t.Helper()
	root, err := FindRoot(dir, "marker")
	if err != nil {
		t.Fatal(err)
	}
	tree, err := Open(t.Context(), root, gitEnv())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { tree.Close() })
	return tree
}

func symlink(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skip("no symbolic links here:", err)
	}
}

func TestIgnoreRulesAgreeWithGit(t *testing.T) {
	dir := t.TempDir()
	files := map[string]string{
		".gitignore":     "*.log\n!keep.log\n/top\nbuild/\ndocs/**\n!docs/adr\n!docs/adr/**\n\\#x\na{b}\ntrail  \nx/**/z\n",
		"sub/.gitignore": "!again.log\r\n/own\r\n",
	}
	for name := range strings.FieldsSeq(`a.log keep.log top sub/top sub/again.log sub/own own sub/build/a build docs/a docs/adr/1.md
		#x a{b} ab trail x/z x/y/z x/y/zz`) {
		files[name] = ""
	}
	write(t, dir, files)
	withoutGit := open(t, dir).Files()
	git(t, dir, "init")
	want := splitNUL(git(t, dir, "ls-files", "-z", "--others", "--exclude-standard"))
	if !slices.Equal(withoutGit, want) {
		t.Errorf("got  %q\nwant %q", withoutGit, want)
	}
}

func TestListingInGit(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, map[string]string{".gitignore": "out/\n", "out/forced": "", "out/other": "", "deleted": "", "new": "", "private": "", "clone/a": ""})
	git(t, dir, "init")
	git(t, dir, "add", "-f", "out/forced", "deleted")
	git(t, filepath.Join(dir, "clone"), "init")
	write(t, dir, map[string]string{".git/info/exclude": "private\n"})
	if err := os.Remove(filepath.Join(dir, "deleted")); err != nil {
		t.Fatal(err)
	}
	if got, want := open(t, dir).Files(), []string{".gitignore", "new", "out/forced"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLinksNeverLeaveTheRoot(t *testing.T) {
	outside, dir := t.TempDir(), t.TempDir()
	write(t, outside, map[string]string{"secret": "secret"})
	write(t, dir, map[string]string{"real": "inside"})
	for name, target := range map[string]string{"out": filepath.Join(outside, "secret"), "folder": outside, "loop": "loop", "in": filepath.Join(dir, "real")} {
		symlink(t, target, filepath.Join(dir, name))
	}
	tree := open(t, dir)
	for path, want := range map[string]string{"out": "outside the root", "folder/secret": "outside the root", "loop": "loops"} {
		if data, err := tree.ReadFile(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("reading %s: got %q, %v", path, data, err)
		}
		if err := tree.WriteFile(path, []byte("changed")); err == nil {
			t.Errorf("writing %s succeeded", path)
		}
	}
	if data, _ := os.ReadFile(filepath.Join(outside, "secret")); string(data) != "secret" {
		t.Errorf("the file outside now holds %q", data)
	}
	if data, err := tree.ReadFile("in"); string(data) != "inside" {
		t.Errorf("a link that stays inside: got %q, %v", data, err)
	}
}

func TestWriteKeepsTheModeAndLeavesNothingBehind(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, map[string]string{"a": "old", "folder/b": ""})
	if err := os.Chmod(filepath.Join(dir, "a"), 0o700); err != nil {
		t.Fatal(err)
	}
	before, _ := os.Stat(filepath.Join(dir, "a"))
	tree := open(t, dir)
	if err := tree.WriteFile("a", []byte("new")); err != nil {
		t.Fatal(err)
	}
	if err := tree.WriteFile("folder", nil); err == nil {
		t.Error("a folder was replaced")
	}
	after, _ := os.Stat(filepath.Join(dir, "a"))
	if data, _ := tree.ReadFile("a"); string(data) != "new" || after.Mode() != before.Mode() || len(tree.Files()) != 2 {
		t.Errorf("content %q, mode %v, files %q", data, after.Mode(), tree.Files())
	}
}

func TestRevisionBelowTheTop(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, map[string]string{"top": "", "sub/marker": "", "sub/a b": "then"})
	symlink(t, "a b", filepath.Join(dir, "sub/link"))
	symlink(t, "../top", filepath.Join(dir, "sub/out"))
	git(t, dir, "init")
	git(t, dir, "add", ".")
	git(t, dir, "commit", "-m", "one")
	write(t, dir, map[string]string{"sub/a b": "now"})

	tree := open(t, filepath.Join(dir, "sub"))
	revision, err := tree.At(t.Context(), "HEAD")
	if err != nil {
		t.Fatal(err)
	}
	if data, err := revision.ReadFile("link"); string(data) != "then" || tree.Prefix != "sub" || !slices.Equal(revision.Files(), tree.Files()) {
		t.Errorf("got %q, %v, prefix %q, files %q", data, err, tree.Prefix, revision.Files())
	}
	if _, err := revision.ReadFile("out"); !errors.Is(err, errOutside) {
		t.Errorf("a link to outside: %v", err)
	}
	if _, err := revision.ReadFile("top"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a file above the root: %v", err)
	}
	if err := revision.Close(); err != nil {
		t.Error(err)
	}
}

func TestRenamesAreFollowedToTheirEnd(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, map[string]string{"a": "one\n", "x": "two\n"})
	for _, step := range []string{"init", "add .", "commit -m one", "mv a b", "mv x y", "commit -m two", "rm y", "commit -m three", "mv b c"} {
		git(t, dir, strings.Fields(step)...)
	}
	tree := open(t, dir)
	renames, err := tree.Git.Renames(t.Context(), tree)
	if err != nil || len(renames) != 2 || renames["a"] != "c" || renames["b"] != "c" {
		t.Errorf("got %v, %v", renames, err)
	}
}

func TestFilesAreListedInOrder(t *testing.T) {
	dir, files := t.TempDir(), map[string]string{}
	for i := range 200 {
		files[fmt.Sprintf("d%d%s%d", i%20, []string{"/", ".", "-x/"}[i%3], i)] = ""
	}
	write(t, dir, files)
	git(t, dir, "init")
	git(t, dir, "add", ".")
	files["d3/untracked"] = ""
	write(t, dir, files)
	if got := open(t, dir).Files(); !slices.Equal(got, slices.Sorted(maps.Keys(files))) {
		t.Errorf("got %d files, sorted: %t; want %d", len(got), slices.IsSorted(got), len(files))
	}
}

func TestPartialCloneFetchesTheChangedFilesAtOnce(t *testing.T) {
	origin, clone, files := t.TempDir(), t.TempDir(), map[string]string{}
	git(t, origin, "init")
	git(t, origin, "config", "uploadpack.allowFilter", "true")
	for _, version := range []string{"then", "now"} {
		for i := range 10 {
			files[fmt.Sprint(i)] = fmt.Sprint(version, i)
		}
		write(t, origin, files)
		git(t, origin, "add", ".")
		git(t, origin, "commit", "-m", version)
	}
	git(t, clone, "clone", "--filter=blob:none", "--no-local", origin, ".")
	packs := func() int {
		found, _ := filepath.Glob(filepath.Join(clone, ".git/objects/pack/*.pack"))
		return len(found)
	}
	before := packs()
	revision, err := open(t, clone).At(t.Context(), "HEAD^")
	if err != nil {
		t.Fatal(err)
	}
	for file := range files {
		if data, err := revision.ReadFile(file); string(data) != "then"+file {
			t.Errorf("%s: got %q, %v", file, data, err)
		}
	}
	if err := revision.Close(); err != nil || packs() != before+1 {
		t.Errorf("%d fetches, error %v", packs()-before, err)
	}
}
