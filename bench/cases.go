package main

import (
	"context"
	"embed"
	"fmt"
	"slices"
)

// configs holds a configuration for each tool, so that none loads the checkout's.
//
//go:embed configs
var configs embed.FS

type benchCase struct {
	name    string
	peers   []string
	prepare func(context.Context, *bench) (comparison, error)
}

// needsCorpus is false for the cases that compare adrcheck with itself, on generated projects.
func (c benchCase) needsCorpus() bool {
	return len(c.peers) > 0 || slices.Contains([]string{"thirty", "editing", "base", "suggest"}, c.name)
}

var allCases = []benchCase{
	{"notes", []string{vale, rumdl}, allNotes},
	{"record", []string{vale}, oneRecord},
	{"guard", []string{astGrep}, spawnGuard},
	{"thirty", nil, thirtyGuards},
	{"suggest", nil, suggesting},
	{"editing", nil, editing},
	{"start-up", nil, startUp},
	{"base", nil, baseOfCorpus},
	{"scale-base", nil, baseAtScale},
	{"scale-records", nil, records.prepare},
	{"scale-files", nil, sourceFiles.prepare},
	{"scale-baseline", nil, baselineEntries.prepare},
}

// adrcheckTrial lists every finding, as the peers do.
func (b *bench) adrcheckTrial(dir string, args ...string) *trial {
	return &trial{tool: adrcheck, dir: dir, argv: slices.Concat([]string{b.programs[adrcheck], "--all"}, args)}
}

func recordsRead(n int) evidence {
	return stated("records", `^\d+ claims? in (\d+) records?\b`).exactly(n)
}

// valeTrial asks for Vale's cheapest output. It has no total, so the files with an alert are counted.
func (b *bench) valeTrial(files []string) *trial {
	t := &trial{
		tool: vale, dir: b.corpus.dir,
		argv: slices.Concat([]string{b.programs[vale], "--no-global", "--config", b.config("vale.ini"), "--output=line"}, files),
	}
	return t.expect(0, distinct("files with alerts", `^(.+\.md):\d+:\d+:Bench\.Universal:`).between((len(files)+1)/2, len(files)))
}

func allNotes(_ context.Context, b *bench) (comparison, error) {
	var files []string
	size := 0
	for _, n := range b.corpus.notes {
		files, size = append(files, n.path), size+n.size
	}
	// Only a run that resolved the citations can find dead ones.
	ours := b.adrcheckTrial(b.corpus.dir, "--config", b.config("notes.yaml")).
		expect(1, recordsRead(len(files)), distinct("dead pins", `^(.+:\d+:\d+): .*\[dead-pin\]$`))
	keywords := b.valeTrial(files)
	linter := &trial{
		tool: rumdl, dir: b.corpus.dir,
		argv: slices.Concat([]string{b.programs[rumdl], "check", "--no-cache", "--config", b.config("rumdl.toml")}, files),
	}
	linter.expect(1, stated("files", `^Issues: Found \d+ issues in (?:\d+/)?(\d+) files`).exactly(len(files)))
	return comparison{
		title:  fmt.Sprintf("%d notes, %.1f MB", len(files), float64(size)/megabyte),
		trials: []*trial{ours, keywords, linter},
		targets: []target{
			{goal: "at most 1.5 times Vale's CPU", metric: cpu, of: ours, over: keywords, bound: atMost(1.5)},
			{goal: "under 200 MB", metric: memory, of: ours, bound: below(200)},
		},
	}, nil
}

func oneRecord(_ context.Context, b *bench) (comparison, error) {
	n, err := medianNote(b.corpus.notes)
	if err != nil {
		return comparison{}, err
	}
	ours := b.adrcheckTrial(b.corpus.dir, "--config", b.config("notes.yaml"), "--fail-on", "never", n.path).expect(0, recordsRead(1))
	keywords := b.valeTrial([]string{n.path})
	return comparison{
		title:   "One record",
		remark:  fmt.Sprintf("The one record is `%s` (%d bytes): of the notes in force that cite a test, the nearest to the median size.", n.path, n.size),
		trials:  []*trial{ours, keywords},
		targets: []target{{goal: "at most a third of Vale's CPU", metric: cpu, of: keywords, over: ours, bound: atLeast(3)}},
	}, nil
}

// guardPipeline takes ast-grep as $0 and its configuration as $1.
const guardPipeline = `git grep -lzF -e spawnSync -e execSync -e execFileSync -- '*.ts' '*.tsx' |
	xargs -0 "$0" scan --config "$1" --report-style short --color never`

// corpusSpawns is the number of calls without a timeout that both tools find at corpusCommit.
// They read calls differently, so a release of either may find a few more or fewer.
const corpusSpawns, spawnMargin = 71, 10

func spawnGuard(_ context.Context, b *bench) (comparison, error) {
	violations := func(pattern string) evidence {
		return distinct("violations", pattern).between(corpusSpawns-spawnMargin, corpusSpawns+spawnMargin)
	}
	ours := b.adrcheckTrial(b.corpus.dir, "--config", b.config("guard.yaml"), b.config("guard.md")).
		expect(1, violations(`^(.+:\d+:\d+): .*\[check-violation\]$`))
	pipeline := &trial{
		tool: "git grep, ast-grep", dir: b.corpus.dir,
		argv: []string{"sh", "-c", guardPipeline, b.programs[astGrep], b.config("sgconfig.yml")},
	}
	pipeline.expect(0, violations(`^(.+:\d+:\d+): warning\[spawn-timeout`))
	return comparison{
		title:   fmt.Sprintf("Spawn guard, %d files", b.corpus.typeScript),
		trials:  []*trial{ours, pipeline},
		targets: []target{{goal: "no slower than git grep into ast-grep", metric: wall, of: ours, over: pipeline, bound: atMost(1)}},
	}, nil
}
