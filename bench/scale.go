package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const (
	scaleFactor = 10
	maxGrowth   = 11
	// fixedFiles is the number of files of a kind that is not being scaled.
	fixedFiles = 100
	// filesPerFolder spreads generated files over folders, as real ones are.
	filesPerFolder = 50
)

// dimension is one thing that a generated project has more or less of.
type dimension struct {
	noun string
	// small is large enough that the program's start is a minor part of the run.
	small int
	// generate hands over the files one by one: see sample.memory for why bench stays small.
	generate func(n int, write func(path, text string))
	// baseline is true when the project's debt is recorded before it is measured.
	baseline bool
	exitCode int
	evidence func(n int) evidence
}

var (
	records = dimension{noun: "records", small: 500, generate: generateRecords, exitCode: 1, evidence: recordsRead}

	sourceFiles = dimension{noun: "source files", small: 2000, generate: generateSources, evidence: func(n int) evidence {
		return stated("files scanned", `\d+ calls in (\d+) files`).exactly(n)
	}}

	baselineEntries = dimension{noun: "baseline entries", small: 2000, generate: generateDebt, baseline: true, evidence: func(n int) evidence {
		return stated("excused", `^Excused: (\d+) in the baseline`).exactly(n)
	}}
)

func (d dimension) prepare(ctx context.Context, b *bench) (comparison, error) {
	c := comparison{title: "Ten times the " + d.noun}
	for _, n := range []int{d.small, scaleFactor * d.small} {
		dir, err := d.project(ctx, b, n)
		if err != nil {
			return c, err
		}
		t := b.adrcheckTrial(dir).expect(d.exitCode, d.evidence(n))
		t.tool = fmt.Sprintf("%s, %d", adrcheck, n)
		c.trials = append(c.trials, t)
	}
	for _, m := range []metric{wall, cpu, memory} {
		goal := fmt.Sprintf("at most %d times the %s", maxGrowth, m.name)
		c.targets = append(c.targets, target{goal: goal, metric: m, of: c.trials[1], over: c.trials[0], bound: atMost(maxGrowth)})
	}
	return c, nil
}

// project writes a git repository of size n, and returns its folder.
func (d dimension) project(ctx context.Context, b *bench, n int) (string, error) {
	dir, err := os.MkdirTemp(b.scratch, "project-")
	d.generate(n, func(path, text string) {
		file := filepath.Join(dir, filepath.FromSlash(path))
		if err == nil {
			err = os.MkdirAll(filepath.Dir(file), 0o755)
		}
		if err == nil {
			err = os.WriteFile(file, []byte(text), 0o644)
		}
	})
	steps := [][]string{{"git", "init", "--quiet"}, {"git", "add", "--force", "."}}
	if d.baseline {
		steps = append(steps, []string{b.programs[adrcheck], "baseline"})
	}
	for _, argv := range steps {
		if err == nil {
			_, err = b.output(ctx, dir, argv...)
		}
	}
	return dir, err
}

// recordText has a status, a relation, a table, and claims that are pinned, cited and unpinned.
// It takes the record's number, that of the one before, two tests and the number of the one after.
const recordText = `# %[1]d. Queue %[1]d keeps its own journal

Status: accepted

Amends [ADR %[2]d](%05[2]d-queue.md). Amended by [ADR %[5]d](%05[5]d-queue.md).

## Context

Queue %[1]d shared a journal with its neighbours. A slow consumer held up the others, and a restart replayed
messages that had been delivered long before. The team measured three layouts over a week of traffic.

| Layout | Replay | Files |
|---|---|---|
| Shared | 40 s | 1 |
| One for each queue | 2 s | %[1]d |

## Decision

Every message of queue %[1]d is written to the journal before it is acknowledged. Pinned by ` + "`%[3]s`" + `.

A consumer of queue %[1]d never sees a message twice; ` + "`%[4]s`" + ` checks this.

- All segments of journal %[1]d carry a checksum.
- The broker compacts a segment when half of it is dead.

## Consequences

There are more open files, and an operator has more folders to watch. Recovery is faster, and the
journal of one queue can be moved to another disk while the rest keep running.
`

func generateRecords(n int, write func(path, text string)) {
	test := func(i int) string { return fmt.Sprintf("test/queue-%d.test.ts", i%fixedFiles) }
	for i := range fixedFiles {
		write(test(i), "import test from 'node:test';\ntest('keeps the order', () => {});\n")
	}
	for i := 1; i <= n; i++ {
		cited := test(i + 1)
		if i%10 == 0 {
			cited = fmt.Sprintf("test/removed-%d.test.ts", i)
		}
		before, after := (i+n-2)%n+1, i%n+1
		write(fmt.Sprintf("docs/adr/%05d-queue.md", i), fmt.Sprintf(recordText, i, before, test(i), cited, after))
	}
}

// generateGuarded writes a guarded project of source files that each hold the same number of calls.
func generateGuarded(files, calls int, options string, write func(path, text string)) {
	write(".adrcheck.yaml", "checks:\n  spawn-timeouts: {kind: call, preset: node-spawn-timeout, files: [src], ratchet: true}\n")
	write("docs/adr/0001-spawns.md", "# Spawns\n\nStatus: accepted\n\nNo new spawn is unbounded. Pinned by `spawn-timeouts`.\n")
	for i := range files {
		var text strings.Builder
		text.WriteString("import { spawnSync } from 'node:child_process';\n")
		for call := range calls {
			fmt.Fprintf(&text, "\nexport function step%[2]d(args: string[]): string {\n"+
				"  const result = spawnSync('tool-%[1]d-%[2]d', ['--quiet', ...args], %[3]s);\n"+
				"  return `${result.stdout}`.trim();\n}\n", i, call, options)
		}
		write(fmt.Sprintf("src/part%d/module%d.ts", i/filesPerFolder, i), text.String())
	}
}

func generateSources(n int, write func(path, text string)) {
	generateGuarded(n, 5, "{ timeout: 5000 }", write)
}

func generateDebt(n int, write func(path, text string)) {
	generateGuarded(fixedFiles, n/fixedFiles, "{ encoding: 'utf8' }", write)
}
