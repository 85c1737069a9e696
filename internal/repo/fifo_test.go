//go:build unix

package repo

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestFIFOIsRefusedWithoutWaitingForAWriter(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"pipe.md", ".gitignore"} {
		if err := syscall.Mkfifo(filepath.Join(dir, name), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	tree := open(t, dir)
	if _, err := tree.ReadFile("pipe.md"); err == nil || !strings.Contains(err.Error(), "not a regular file") || !Has(tree, "pipe.md") {
		t.Errorf("got %v, files %q", err, tree.Files())
	}
}
