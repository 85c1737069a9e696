package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// maxBaseCost is how many plain runs a comparison with the base may cost when one file has changed.
const maxBaseCost = 1.5

// The size of the large project. Each check reads one package, but for a few that read them all.
const largeRecords, largeFiles, largeChecks, wideChecks = 10_000, 200_000, 200, 4

// baseOfCorpus works in a clone, so that the checkout is only read.
func baseOfCorpus(ctx context.Context, b *bench) (comparison, error) {
	dir := filepath.Join(b.scratch, "clone")
	if _, err := b.output(ctx, b.corpus.dir, "git", "clone", "--quiet", "--shared", ".", dir); err != nil {
		return comparison{}, err
	}
	notes, errNotes := os.ReadFile(b.config("notes.yaml"))
	guard, errGuard := os.ReadFile(b.config("guard.yaml"))
	config := fmt.Appendf(nil, "%s%s    ratchet: true\n", notes, guard)
	files, errFiles := b.output(ctx, dir, "git", "ls-files", "*.ts")
	err := errors.Join(errNotes, errGuard, errFiles, os.WriteFile(filepath.Join(dir, ".adrcheck.yaml"), config, 0o644))
	if err != nil {
		return comparison{}, err
	}
	edited, _, _ := strings.Cut(files, "\n")
	return b.againstBase(ctx, "Notes and spawn guard, one file changed", dir, edited, len(b.corpus.notes))
}

func baseAtScale(ctx context.Context, b *bench) (comparison, error) {
	dir, err := dimension{generate: generateLarge}.project(ctx, b, largeRecords)
	if err != nil {
		return comparison{}, err
	}
	title := fmt.Sprintf("%d records, %d files, %d checks, one file changed", largeRecords, largeFiles, largeChecks)
	return b.againstBase(ctx, title, dir, largeFile(0), largeRecords)
}

// againstBase commits a project with its baseline, and then adds an unbounded spawn to one file.
func (b *bench) againstBase(ctx context.Context, title, dir, edited string, records int) (comparison, error) {
	for _, argv := range [][]string{
		{b.programs[adrcheck], "baseline"},
		{"git", "add", "."},
		{"git", "config", "gc.auto", "0"},
		{"git", "-c", "user.name=bench", "-c", "user.email=bench@example.invalid", "commit", "-qnm", "base"},
	} {
		if _, err := b.output(ctx, dir, argv...); err != nil {
			return comparison{}, err
		}
	}
	text, err := os.ReadFile(filepath.Join(dir, edited))
	if err == nil {
		text = append(text, "\nrequire('node:child_process').execSync('new');\n"...)
		err = os.WriteFile(filepath.Join(dir, edited), text, 0o644)
	}
	work := []evidence{recordsRead(records), distinct("violations", `^(.+:\d+:\d+): .*\[check-violation\]$`).exactly(1)}
	plain, compared := b.adrcheckTrial(dir).expect(1, work...), b.adrcheckTrial(dir, "--base", "HEAD").expect(1, work...)
	compared.tool += " --base"
	c := comparison{title: title, trials: []*trial{plain, compared}}
	for _, m := range []metric{wall, cpu} {
		goal := fmt.Sprintf("at most %g times the %s", maxBaseCost, m.name)
		c.targets = append(c.targets, target{goal: goal, metric: m, of: compared, over: plain, bound: atMost(maxBaseCost)})
	}
	return c, err
}

const largePackages = largeChecks - wideChecks

func largeFile(i int) string {
	return fmt.Sprintf("src/package%d/part%d/module%d.ts", i%largePackages, i/largePackages/filesPerFolder, i)
}

func generateLarge(records int, write func(path, text string)) {
	generateRecords(records, write)
	config := "checks:\n"
	for i := range largePackages {
		config += fmt.Sprintf("  spawns-%[1]d: {kind: call, preset: node-spawn-timeout, files: [src/package%[1]d]}\n", i)
	}
	for i := range wideChecks {
		config += fmt.Sprintf("  retired-%[1]d: {kind: forbid, files: [src], calls: [retired%[1]d]}\n", i)
	}
	write(".adrcheck.yaml", config)
	for i := range largeFiles {
		// The texts repeat, which keeps git's objects few, and one file in ten has a call to judge.
		row := i / largePackages
		text := fmt.Sprintf("export function step%[1]d(args: string[]): string {\n  return args.join('%[1]d');\n}\n", row)
		if row%10 == 0 {
			text += "import { spawnSync } from 'node:child_process';\nspawnSync('tool', [], { timeout: 5000 });\n"
		}
		write(largeFile(i), text)
	}
}
