package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	// A burst is the edits of one file. The rests after them take turns: the first ends while the
	// server checks the whole project, and the second once it has.
	editsInBurst        = 20
	betweenKeys         = 30 * time.Millisecond
	shortRest, longRest = 20 * time.Millisecond, time.Second

	guardRecord = notesFolder + "/implemented/2030-01-01-bounded-spawns.md"
)

func editing(_ context.Context, b *bench) (comparison, error) {
	config := b.config("editing.yaml")
	full := b.adrcheckTrial(b.corpus.dir, "--config", config).
		expect(1, recordsRead(len(b.corpus.notes)), distinct("violations", `^(.+:\d+:\d+): .*\[check-violation\]$`))
	full.tool = "a full run"
	session := func(edits int) *trial {
		return &trial{
			tool: fmt.Sprintf("lsp, %d edits", edits), dir: b.corpus.dir,
			argv: []string{b.programs[adrcheck], "lsp", "--config", config}, edits: edits,
		}
	}
	short, long := session(200), session(1000)
	return comparison{
		title: "Editing",
		remark: "Each language server is run once. Its wall time is the 95th percentile of the time from an edit to that " +
			"file's diagnostics, and its CPU time is for one edit, with its share of the whole runs.",
		trials: []*trial{full, short, long},
		targets: []target{
			{goal: "diagnostics in a tenth of a full run", metric: wall, of: long, over: full, bound: atMost(0.1)},
			{goal: "level memory: a tenth more at most", metric: memory, of: long, over: short, bound: atMost(1.1)},
		},
	}, nil
}

// runEdits types into notes and source files by turns.
func (b *bench) runEdits(ctx context.Context, t *trial) (s sample, err error) {
	ctx, cancel := context.WithTimeout(ctx, 2*trialTimeout)
	defer cancel()
	e, err := b.startEditor(ctx, t)
	if err != nil {
		return s, err
	}
	// The guard's record stays open, and its first diagnostics show that the server has read the project.
	guard, err := configs.ReadFile("configs/guard.md")
	if err == nil {
		_, err = e.edit(ctx, guardRecord, string(guard), "refuted-claim", 4)
	}
	var inNotes, inSources []float64
	for n, bursts := 0, t.edits/editsInBurst; n < bursts && err == nil; n++ {
		files, typed, times := b.corpus.inForce, typeClaim, &inNotes
		if n%2 == 1 {
			files, typed, times = b.corpus.sources, typeSpawn, &inSources
		}
		var more []float64
		more, err = burst(ctx, e, files[n*len(files)/bursts], typed, []time.Duration{shortRest, longRest}[n/2%2])
		*times = append(*times, more...)
	}
	if err == nil {
		err = e.quit()
	}
	if err != nil {
		return s, err
	}
	all := slices.Concat(inNotes, inSources)
	t.work = fmt.Sprintf("median %.0f ms, slowest %.0f ms; 95th percentile %.0f ms in notes, %.0f ms in source",
		median(all), slices.Max(all), percentile95(inNotes), percentile95(inSources))
	state := e.server.ProcessState
	s.wall = time.Duration(percentile95(all) * float64(time.Millisecond))
	s.cpu = (state.UserTime() + state.SystemTime()) / time.Duration(len(all))
	s.memory, err = peakMemory(state)
	return s, err
}

// typist returns the nth text of a file, and the diagnostic that only that text has.
type typist func(original string, n int) (text, code string, line int)

func typeClaim(original string, n int) (text, code string, line int) {
	text = original + "\n## Decision\n" + strings.Repeat("\n", n+1)
	const claim = "Every synchronous spawn has a timeout. Pinned by `spawn-timeouts`.\n"
	return text + claim, "refuted-claim", strings.Count(text, "\n")
}

func typeSpawn(original string, n int) (text, code string, line int) {
	text = original + "\nimport { execSync as typed } from 'node:child_process'" + strings.Repeat("\n", n+1)
	return text + "typed('ls')\n", "check-violation", strings.Count(text, "\n")
}

// burst opens a file, edits it, closes it and rests. It returns the milliseconds that each answer took.
func burst(
	ctx context.Context, e *editor, path string, typed typist, rest time.Duration,
) (times []float64, err error) {
	original, err := os.ReadFile(filepath.Join(e.dir, path))
	if err != nil {
		return nil, err
	}
	for n := range editsInBurst {
		text, code, line := typed(string(original), n)
		took, err := e.edit(ctx, path, text, code, line)
		if err != nil {
			return nil, err
		}
		times = append(times, took.Seconds()*1000)
		time.Sleep(betweenKeys)
	}
	// Closing it starts a whole run.
	err = e.close(ctx, path)
	time.Sleep(rest)
	return times, err
}

func percentile95(values []float64) float64 {
	return slices.Sorted(slices.Values(values))[(len(values)*95+99)/100-1]
}

// withoutServers stands in for the one file that links the servers into adrcheck.
const withoutServers = `package main

import "github.com/spf13/cobra"

func (a *app) serverCommands() []*cobra.Command { return nil }
`

// startUp checks one short record, where the cost of starting counts for most.
func startUp(ctx context.Context, b *bench) (comparison, error) {
	source, err := b.output(ctx, ".", "go", "list", "-f", "{{.Dir}}", "adrcheck/cmd/adrcheck")
	if err != nil {
		return comparison{}, err
	}
	stub, overlay := filepath.Join(b.scratch, "servers.go"), filepath.Join(b.scratch, "overlay.json")
	replace, err := json.Marshal(struct{ Replace map[string]string }{
		map[string]string{filepath.Join(strings.TrimSpace(source), "servers.go"): stub},
	})
	if err == nil {
		err = errors.Join(os.WriteFile(stub, []byte(withoutServers), 0o666), os.WriteFile(overlay, replace, 0o666))
	}
	if err != nil {
		return comparison{}, err
	}
	var trials []*trial
	// Both are built here, so that they differ in nothing else.
	for i, flags := range [][]string{nil, {"-overlay", overlay}} {
		name := []string{"with the servers", "without them"}[i]
		program, err := b.build(ctx, fmt.Sprint(adrcheck, "-", i), flags...)
		if err != nil {
			return comparison{}, err
		}
		t := &trial{tool: name, dir: b.scratch, argv: []string{program, "--fail-on", "never", b.config("guard.md")}}
		trials = append(trials, t.expect(0, recordsRead(1)))
	}
	return comparison{
		title: "Start-up", trials: trials,
		targets: []target{
			{goal: "at most a tenth more wall time", metric: wall, of: trials[0], over: trials[1], bound: atMost(1.1)},
			{goal: "at most a tenth more CPU time", metric: cpu, of: trials[0], over: trials[1], bound: atMost(1.1)},
		},
	}, nil
}
