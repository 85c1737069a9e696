//go:build unix

package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func shell(dir, script string) *trial {
	t := &trial{tool: "sh", dir: dir, argv: []string{"sh", "-c", script}}
	return t.expect(0, stated("files", `^(\d+) files`).exactly(3))
}

func TestRunsAreInterleaved(t *testing.T) {
	b := &bench{scratch: t.TempDir(), progress: io.Discard}
	first, second := shell(b.scratch, "printf a >> order; echo 3 files"), shell(b.scratch, "printf b >> order; echo 3 files >&2")
	if err := b.measure(t.Context(), []comparison{{trials: []*trial{first, second}}}, 2); err != nil {
		t.Fatal(err)
	}
	if order, err := os.ReadFile(filepath.Join(b.scratch, "order")); string(order) != "abbaab" {
		t.Errorf("got the order %q, %v; want abbaab", order, err)
	}
	if len(first.samples) != 2 || first.work != "files: 3" {
		t.Fatalf("got %d samples of %q; want 2, without the warm-up", len(first.samples), first.work)
	}
	// A wrong unit is out by a factor of a thousand.
	if size := first.samples[0].memory; size < megabyte/5 || size > 500*megabyte {
		t.Errorf("a shell took %d bytes", size)
	}
}

func TestAToolThatSkipsTheWorkIsRefused(t *testing.T) {
	b := &bench{scratch: t.TempDir()}
	for script, want := range map[string]string{
		"echo 3 files; exit 2": "exit status 2, where 0 was expected\n3 files",
		"echo 2 files":         "shows 2 files; expected 3\n2 files",
		"true":                 "shows 0 files",
	} {
		if _, err := b.runOnce(t.Context(), shell(b.scratch, script)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", script, err, want)
		}
	}
}

func TestLauncherScriptsAreLookedPast(t *testing.T) {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	write := func(name, text string) string {
		file := filepath.Join(dir, "node_modules", name)
		if err == nil {
			err = os.MkdirAll(filepath.Dir(file), 0o755)
		}
		if err == nil {
			err = os.WriteFile(file, []byte(text), 0o755)
		}
		if err != nil {
			t.Fatal(err)
		}
		return file
	}
	p := peer{name: "tool", native: "@tool/cli-*/tool"}
	launcher := write("tool/bin/tool", "#!/usr/bin/env node\n")
	if got, err := p.locate(launcher); err == nil {
		t.Errorf("got %s, though there is only a script", got)
	}
	native := write("@tool/cli-linux-x64/tool", "machine code")
	for _, name := range []string{launcher, native} {
		if got, err := p.locate(name); got != native {
			t.Errorf("%s: got %q, %v; want %s", name, got, err, native)
		}
	}
}
