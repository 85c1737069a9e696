package repo

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestASnapshotLastsUntilWhatItShowedChanges(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	write(".gitignore", "ignored")
	write("read", "one")
	write("unread", "one")
	tree, err := Open(t.Context(), Root{Dir: dir}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer tree.Close()
	asked := 0
	look := func(s *WorkTree) string {
		s.Files()
		s.Exists("ignored")
		s.AskOnce(t.Context(), "question", func() bool { asked++; return true })
		data, _ := s.ReadFile("read")
		return string(data)
	}
	current := tree.Snapshot(t.Context())
	for _, step := range []struct {
		name     string
		change   func()
		replaced bool
		text     string
		asked    int
	}{
		{"nothing", func() {}, false, "one", 1},
		{"a file that was not read", func() { write("unread", "two") }, false, "one", 1},
		{"the same text again", func() { write("read", "one") }, false, "one", 1},
		{"the same size and time", func() {
			info, _ := os.Stat(filepath.Join(dir, "read"))
			write("read", "two")
			_ = os.Chtimes(filepath.Join(dir, "read"), time.Time{}, info.ModTime())
		}, true, "two", 1},
		{"an ignored file that was looked for", func() { write("ignored", "") }, true, "two", 1},
		{"a new file", func() { write("new", "") }, true, "two", 2},
		{"a removed file", func() { os.Remove(filepath.Join(dir, "read")) }, true, "", 3},
	} {
		before := look(current)
		step.change()
		next := current.Refresh(t.Context())
		if look(current) != before || (next != current) != step.replaced || look(next) != step.text || asked != step.asked {
			t.Errorf("%s: replaced %t, with %q, after %d questions", step.name, next != current, look(next), asked)
		}
		current = next
	}
}
