package main

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// invoke runs adrcheck in this process.
func invoke(dir string, args ...string) (code int, output string) {
	var out bytes.Buffer
	code = run(context.Background(), args, world{
		stdout: &out, stderr: &out, getwd: func() (string, error) { return dir, nil }, now: time.Now,
	})
	return code, out.String()
}

// drawProject writes a project whose records and calls are drawn from a few, so that they often repeat.
func drawProject(t *testing.T, random *rand.Rand, dir string) {
	t.Helper()
	some := func(choices []string) (text string) {
		for range random.IntN(5) {
			text += "\n\n" + choices[random.IntN(len(choices))]
		}
		return text
	}
	sentences := []string{
		"Every handler is authenticated.", "All queries must be parameterized.", "The cache is small.",
		"`gone.test.ts` covers this.", "No new spawn is unbounded. Pinned by `bounded`.",
	}
	calls := []string{"execSync('a')", "execSync('b')", "execSync('a', { timeout: 5 })", "execSync('c', options)"}
	files := map[string]string{
		".adrcheck.yaml": "checks: {bounded: {kind: call, preset: node-spawn-timeout, files: ['*.ts'], ratchet: true}}",
		"adr/0.md":       "# Always here",
	}
	for i := range 4 {
		record, source := fmt.Sprintf("adr/%d.md", i+1), fmt.Sprintf("%d.ts", i)
		files[record], files[source] = "", ""
		if random.IntN(3) > 0 {
			files[record] = "# A record" + some(sentences)
			files[source] = "import { execSync } from 'child_process'" + some(calls)
		}
	}
	for name, content := range files {
		path := filepath.Join(dir, name)
		if content == "" {
			os.Remove(path)
		} else if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		} else if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// forProjects checks a property on a fixed sequence of projects.
func forProjects(t *testing.T, property func(t *testing.T, random *rand.Rand, dir string)) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			t.Parallel()
			property(t, rand.New(rand.NewPCG(seed, 0)), t.TempDir())
		})
	}
}

func TestPruningNeverAddsAnEntry(t *testing.T) {
	forProjects(t, func(t *testing.T, random *rand.Rand, dir string) {
		// An entry may follow its file, so it is compared without its path.
		prune := func() (entries []string) {
			drawProject(t, random, dir)
			if code, output := invoke(dir, "baseline"); code != 0 {
				t.Fatalf("exit %d: %s", code, output)
			}
			stored, _ := os.ReadFile(filepath.Join(dir, ".adrcheck.baseline"))
			for line := range strings.Lines(string(stored)) {
				fields := strings.Fields(line)
				entries = append(entries, fields[0]+" "+fields[2])
			}
			return entries
		}
		before := prune()
		for _, entry := range prune() {
			at := slices.Index(before, entry)
			if at < 0 {
				t.Fatalf("pruning added %s", entry)
			}
			before = slices.Delete(before, at, at+1)
		}
		if _, output := invoke(dir, "--all"); strings.Contains(output, "stale-baseline") {
			t.Fatalf("pruning left a stale entry:\n%s", output)
		}
	})
}

func TestOutputDoesNotDependOnJobs(t *testing.T) {
	forProjects(t, func(t *testing.T, random *rand.Rand, dir string) {
		drawProject(t, random, dir)
		code, one := invoke(dir, "--format", "json", "--jobs", "1")
		if _, many := invoke(dir, "--format", "json", "--jobs", "8"); code > exitFindings || one != many {
			t.Fatalf("exit %d; with one job:\n%s\nwith eight:\n%s", code, one, many)
		}
	})
}
