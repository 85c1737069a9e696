package main

import (
	"io"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestMedian(t *testing.T) {
	for want, values := range map[float64][]float64{7: {7}, 2: {900, 1, 2}, 2.5: {4, 1, 3, 2}} {
		if got := median(values); got != want {
			t.Errorf("median(%v) = %v, want %v", values, got, want)
		}
	}
}

func TestWeigh(t *testing.T) {
	files := distinct("files", `^(\w+\.md):`).between(2, 3)
	for _, c := range []struct{ output, want string }{
		{"a.md:1\na.md:2\nb.md:1\n9 claims in 3 records: 9 unpinned\n", "records: 3, files: 2"},
		{"a.md:1\nb.md:1\n9 claims in 30 records\n", "its output shows 30 records; expected 3"},
		{"a.md:1\na.md:2\n1 claim in 3 records\n", "its output shows 1 files; expected 2 to 3"},
		{"", "its output shows 0 records; expected 3"},
		{strings.Repeat("x", maxLine+1), "bufio.Scanner: token too long"},
	} {
		got, err := weigh(strings.NewReader(c.output), []evidence{recordsRead(3), files})
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%.60q: got %q, want %q", c.output, got, c.want)
		}
	}
}

func timed(tool string, milliseconds ...time.Duration) *trial {
	t := &trial{tool: tool, work: "files: 2"}
	for _, ms := range milliseconds {
		t.samples = append(t.samples, sample{wall: ms * time.Millisecond, cpu: 2 * ms * time.Millisecond, memory: 150 * megabyte})
	}
	return t
}

func TestRender(t *testing.T) {
	ours, theirs := timed("ours", 90, 20, 10), timed("theirs", 100, 100, 100)
	c := comparison{title: "Case", remark: "A remark.", trials: []*trial{ours, theirs}, targets: []target{
		{goal: "faster", metric: wall, of: theirs, over: ours, bound: atLeast(5)},
		{goal: "no slower", metric: cpu, of: theirs, over: theirs, bound: atMost(1)},
		{goal: "small", metric: memory, of: ours, bound: below(150)},
	}}
	want := `Conditions.

| Case | Tool | Wall | Range | CPU | Peak RSS | Work seen |
|---|---|--:|--:|--:|--:|---|
| Case | ours | 20 ms | 10 to 90 | 40 ms | 150 MB | files: 2 |
| Case | theirs | 100 ms | 100 to 100 | 200 ms | 150 MB | files: 2 |

| Case | Target | Measured | Met |
|---|---|--:|---|
| Case | faster | 100 ms / 20 ms = 5.00 | yes |
| Case | no slower | 200 ms / 200 ms = 1.00 | yes |
| Case | small | 150 MB | **no** |

A remark.
`
	if got := render("Conditions.", []comparison{c}); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if !c.missed() {
		t.Error("a comparison with a missed target counts as met")
	}
	if c.targets = c.targets[:2]; c.missed() {
		t.Error("a comparison whose targets are met counts as missed")
	}
}

func TestIsEnglishNote(t *testing.T) {
	for file, want := range map[string]bool{
		".agents/notes/implemented/2030-01-02-user-id.md":        true,
		".agents/notes/implemented/2030-01-02-user-id.zh.md":     false,
		".agents/notes/implemented/2030-01-02-user-id.i18n.yaml": false,
		".agents/notes/README.md":                                false,
		"docs/2030-01-02-user-id.md":                             false,
	} {
		if isEnglishNote(file) != want {
			t.Errorf("isEnglishNote(%q) is not %v", file, want)
		}
	}
}

func TestMedianNote(t *testing.T) {
	const typical = "Every job ends; see `a.spec.ts`."
	sized := func(path, text string, size int) note {
		return newNote(notesFolder+"/"+path, []byte(text+strings.Repeat(" ", size-len(text))))
	}
	notes := []note{
		sized("archived/retired.md", typical, 500),
		sized("implemented/no-test.md", "Every job ends.", 500),
		sized("implemented/no-keyword.md", "See `a.spec.ts`.", 500),
		sized("implemented/small.md", typical, 100),
		sized("implemented/near.md", typical, 600),
	}
	if got, err := medianNote(notes); err != nil || got != notes[4] {
		t.Errorf("got %v, %v; want %v", got, err, notes[4])
	}
	if got, err := medianNote(notes[:3]); err == nil {
		t.Errorf("got %v, though no note is typical", got)
	}
}

func TestGeneratedProjectsGrowTenfold(t *testing.T) {
	for marker, d := range map[string]dimension{"Status: accepted": records, "import { spawnSync }": sourceFiles, "spawnSync(": baselineEntries} {
		for _, n := range []int{fixedFiles, scaleFactor * fixedFiles} {
			files := map[string]string{}
			d.generate(n, func(path, text string) { files[path] = text })
			count := 0
			for path, text := range files {
				if count += strings.Count(text, marker); strings.Contains(text, "%!") {
					t.Fatalf("%s was formatted wrongly:\n%s", path, text)
				}
			}
			if count != n {
				t.Errorf("got %d %s, want %d", count, d.noun, n)
			}
		}
	}
}

func TestBadOptions(t *testing.T) {
	for args, want := range map[string]string{
		"":                   "needs -repo",
		"somewhere":          "goes after -repo",
		"-repo x -runs 0":    "positive",
		"-repo x -cases all": `unknown case "all"`,
	} {
		if _, err := parseOptions(strings.Fields(args), io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", args, err, want)
		}
	}
	if o, err := parseOptions([]string{"-cases", "scale-files"}, io.Discard); err != nil || len(o.cases) != 1 {
		t.Errorf("a generated case alone: got %d cases and %v", len(o.cases), err)
	}
}

func TestMissingPeersAreNamed(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	err := run(t.Context(), []string{"-repo", t.TempDir()}, io.Discard, io.Discard)
	for _, p := range allPeers {
		if err == nil || !strings.Contains(err.Error(), "the peer "+p.name+" is missing") || !strings.Contains(err.Error(), p.install) {
			t.Errorf("got %v, want %s named with how to install it", err, p.name)
		}
	}
}

func TestToolEnvironment(t *testing.T) {
	got := toolEnvironment([]string{"PATH=/bin", "GOGC=off", "VALE_CONFIG_PATH=x", "GIT_DIR=y", "GITHUB_ACTIONS=true"})
	if want := []string{"PATH=/bin", "NO_COLOR=1", "GIT_OPTIONAL_LOCKS=0"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
