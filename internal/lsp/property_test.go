package lsp

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"adrcheck/internal/engine"
	"adrcheck/model"
)

// TestMain asks for fewer cases than rapid's default, since each compiles the rules several times.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.checks", "40") // the command line is read later, and can still raise it
	m.Run()
}

// parts holds, for each file of a small project, the pieces that its text is drawn from.
func parts() map[string][]string {
	sentences := []string{
		"Every handler is authenticated.", "The core never imports react. Pinned by `pure-core`.",
		"😀 No new spawn is unbounded. Pinned by `bounded`.", "Every spawn is bounded. Pinned by `bounded`.",
		"Jobs are kept. Pinned by `queue.test.ts::keeps jobs`.", "Status: superseded by [2](0002-b.md)",
		"Amends [1](0001-a.md): \"Every handler is authenticated\" is withdrawn.", "Status: proposed",
		"<!-- adrcheck: waive -->", "```", "Pinned by `pure", "A spawn gets 5 ms. Pinned by `limit`.",
	}
	source := []string{
		"import 'react'", "import { execSync } from 'child_process'", "execSync('a')", "execSync('b', { timeout: 5 })",
		"import '../ui/view'", "execSync('c', { timeout: 7 })", "// adrcheck:allow bounded it is quick", "const broken = `",
	}
	return map[string][]string{
		"docs/adr/0001-a.md": sentences, "docs/adr/0002-b.md": sentences, "docs/adr/0003-c.md": sentences,
		"src/core/a.ts": source, "src/core/b.ts": source, "src/ui/view.ts": source,
		"test/queue.test.ts": {"test('keeps jobs', () => {})", "test('keeps job', () => {})"},
	}
}

func configurations() []string {
	const checks = "checks:\n  bounded: {kind: call, preset: node-spawn-timeout, files: [%s]}\n" +
		"  pure-core: {kind: forbid, files: [src/core], imports: [%s]}\n"
	both := fmt.Sprintf(checks, "src", "react")
	return []string{
		both, fmt.Sprintf(checks, "src/core", "src/ui"), both + "rules: {unpinned-claim: warning}\n",
		fmt.Sprintf(checks, "src", "child_process], transitive: true, except: [src/core/b.ts") +
			"  limit: {kind: value, files: [src], pattern: 'timeout: (\\d+)'}\n",
		fmt.Sprintf(checks, "src", "src/UI"),
		both + "exclude: [docs/adr/0002-b.md]\n", "checks: {bounded: {kind: cal}}\n", "version: 1\n",
	}
}

// fresh returns a line for each finding of a new workspace, on a disk that holds what the editor shows.
func fresh(t *rapid.T, c *client, paths []string) map[string][]string {
	dir := writeProject(t, "")
	for _, path := range paths {
		if _, err := os.Stat(filepath.Join(c.dir, path)); err == nil || c.isOpen(path) {
			writeFile(t, dir, path, c.text(path))
		}
	}
	workspace, err := openWorkspace(dir)
	must(t, err)
	tree, err := workspace.OpenTree(context.Background())
	must(t, err)
	defer tree.Close()
	r := &model.Report{}
	project, err := workspace.Load(tree)
	if err == nil {
		r, err = project.Check(context.Background(), engine.Request{NoExec: true})
	}
	lines := map[string][]string{}
	if err != nil {
		if strings.HasPrefix(err.Error(), config) {
			lines[config] = []string{cannotCheck}
		}
		return lines
	}
	for _, f := range r.Findings {
		before := []rune(strings.Split(c.text(f.Path)+"\n", "\n")[f.Line-1])
		at := position{f.Line - 1, units(string(before[:min(f.Column-1, len(before))]))}
		message := strings.Join(append([]string{f.Message}, f.Hints...), "\n")
		lines[f.Path] = append(lines[f.Path], fmt.Sprint(f.Rule, int(severityOf(f.Severity)), at, message))
	}
	return lines
}

func linesOf(diagnostics []diagnostic) (lines []string) {
	for _, d := range diagnostics {
		if d.Code == cannotCheck {
			return []string{cannotCheck}
		}
		lines = append(lines, fmt.Sprint(d.Code, d.Severity, d.Range.Start, d.Message))
	}
	return lines
}

func TestFindingsAfterAnyEditsAreThoseOfAFreshRun(t *testing.T) {
	t.Parallel()
	pieces := parts()
	paths := append(slices.Sorted(maps.Keys(pieces)), config)
	rapid.Check(t, func(t *rapid.T) {
		draw := func(path string) string {
			if path == config {
				return rapid.SampledFrom(configurations()).Draw(t, "configuration")
			}
			return strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces[path]), 0, 4).Draw(t, "text"), "\n\n") + "\n"
		}
		dir := writeProject(t, "")
		for _, path := range paths {
			writeFile(t, dir, path, draw(path))
		}
		c := start(t, dir, Options{}, nil)
		settle := func() {
			want := fresh(t, c, paths)
			c.await(func() string {
				for _, path := range paths {
					if got := linesOf(c.notices[path].Diagnostics); !slices.Equal(got, want[path]) {
						return fmt.Sprintf("%s has\n%q\nand a fresh run gives\n%q", path, got, want[path])
					}
				}
				return ""
			})
		}
		for range rapid.IntRange(1, 12).Draw(t, "steps") {
			path := rapid.SampledFrom(paths).Draw(t, "path")
			switch step := rapid.SampledFrom(strings.Fields("type type type save close write remove wait")).Draw(t, "step"); {
			case step == "type":
				c.edit(path, draw(path))
			case step == "save" && c.isOpen(path):
				c.save(path)
			case step == "close" && c.isOpen(path):
				c.close(path)
			case step == "write":
				writeFile(t, dir, path, draw(path))
			case step == "remove":
				os.Remove(filepath.Join(dir, path))
			default:
				settle()
			}
		}
		settle()
	})
}

// The quick answer to an edit must not differ from the whole run's, or diagnostics would flicker.
func TestTheFirstAnswerToAnEditIsThatOfAFreshRun(t *testing.T) {
	t.Parallel()
	pieces := parts()
	files := slices.Sorted(maps.Keys(pieces))
	rapid.Check(t, func(t *rapid.T) {
		draw := func(path string) string {
			return strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces[path]), 0, 4).Draw(t, "text"), "\n\n") + "\n"
		}
		dir := writeProject(t, "-- "+config+" --\n"+rapid.SampledFrom(configurations()[:6]).Draw(t, "configuration"))
		for _, path := range files {
			writeFile(t, dir, path, draw(path))
		}
		c := start(t, dir, Options{}, nil)
		first := func() (lines []string) {
			c.await(func() string {
				diagnostics, answered := c.first[c.version]
				if lines = linesOf(diagnostics); answered {
					return ""
				}
				return "the edit got no answer"
			})
			return lines
		}
		// Only a whole run answers for the configuration.
		c.open(config)
		first()
		path := rapid.SampledFrom(files).Draw(t, "path")
		for range 3 {
			c.edit(path, draw(path))
			if got, want := first(), fresh(t, c, append(files, config))[path]; !slices.Equal(got, want) {
				t.Fatalf("%s first has\n%q\nand a fresh run gives\n%q", path, got, want)
			}
		}
	})
}
