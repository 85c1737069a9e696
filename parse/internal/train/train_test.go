package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"adrcheck/parse/internal/detect"
	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/scorer"
)

func write(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// labelled writes one record for each repository, and a label file for them.
func labelled(t *testing.T, dir string, repositories ...string) string {
	t.Helper()
	text, rows := "# Launching\n\n## Decision\n\n", ""
	for i, s := range [][2]string{
		{"Every spawn is bounded.", "universal"},
		{"Every query is bounded.", "none"},
		{"Launches are quick.", "universal"},
		{"No extra work is needed.", "none"},
		{"All writes are audited.", "disputed"},
	} {
		rows += fmt.Sprintf("REPO/1.md\t%d\t%d\t%d\t%s\n", 5+2*i, len(text), len(text)+len(s[0]), s[1])
		text += s[0] + "\n\n"
	}
	labels := labelHeader + "\n"
	for _, name := range repositories {
		write(t, filepath.Join(dir, name, "1.md"), text)
		labels += strings.ReplaceAll(rows, "REPO", name)
	}
	return write(t, filepath.Join(dir, repositories[0]+".tsv"), labels)
}

func TestMeasuresAndWritesAModel(t *testing.T) {
	dir := t.TempDir()
	weights := filepath.Join(dir, "weights.bin")
	var out bytes.Buffer
	args := []string{"-corpus", dir, "-folds", "2", "-errors", "-out", weights, "-test", labelled(t, dir, "c"), labelled(t, dir, "a", "b")}
	if err := run(args, &out); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"a.tsv: 8 sentences\n  high         precision 0.50  recall 0.50  F1 0.50  (2 right of 4 flagged, 4 labelled)",
		"c.tsv: 4 sentences\n  high         precision 0.50  recall 0.50  F1 0.50  (1 right of 2 flagged, 2 labelled)",
		"b/1.md:7: none, judged high universal: Every query is bounded.",
		"c/1.md:9: universal, judged none: Launches are quick.",
	} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in\n%s", want, &out)
		}
	}
	data, err := os.ReadFile(weights)
	if err != nil {
		t.Fatal(err)
	}
	model, err := scorer.Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	r := detect.Record{Model: model}
	r.Add(detect.Sentence{Text: "Every adapter registers itself in the provider table under its own unique name.", Block: prose.Item, Role: "decision"})
	r.Add(detect.Sentence{Text: "No extra work is needed.", Block: prose.Item, Role: "consequences"})
	if r.Judge(0).Kind != detect.Universal || r.Judge(1).Kind != "" {
		t.Errorf("the model judges %+v and %+v", r.Judge(0), r.Judge(1))
	}
}

func TestBadInputIsNamed(t *testing.T) {
	dir := t.TempDir()
	good := labelled(t, dir, "a")
	bad := func(name, row string) string { return write(t, filepath.Join(dir, name), labelHeader+"\n"+row+"\n") }
	for want, args := range map[string][]string{
		"at least one label file":             {"-folds", "2"},
		"nothing to do":                       {good},
		"must be 2 or more":                   {"-folds", "1", good},
		"a/1.md:5: the repository is also in": {"-test", good, good},
		"head.tsv:1: the first line":          {"-folds", "2", write(t, filepath.Join(dir, "head.tsv"), "path\n")},
		"short.tsv:2: the row has 2 fields":   {"-folds", "2", bad("short.tsv", "a/1.md\t1")},
		`word.tsv:2: the label "maybe"`:       {"-folds", "2", bad("word.tsv", "a/1.md\t1\t0\t9\tmaybe")},
		"gone.tsv:2: open a/2.md":             {"-folds", "2", bad("gone.tsv", "a/2.md\t1\t0\t9\tnone")},
	} {
		if err := run(append([]string{"-corpus", dir}, args...), new(bytes.Buffer)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAFeatureOfFewRepositoriesIsNotLearnt(t *testing.T) {
	const common, rare = 10, 20
	var samples []sample
	for i := range minRepositories {
		seen := detect.Observation{Shared: []scorer.Feature{common}, Cues: [][]scorer.Feature{{}}}
		if i > 0 {
			seen.Cues[0] = []scorer.Feature{rare}
		}
		samples = append(samples, slices.Repeat([]sample{{repository: fmt.Sprint(i), label: detect.Universal, seen: seen}}, 10)...)
	}
	weights := fit(samples)
	if _, learnt := weights[rare]; learnt || weights[common].Universal <= 0 {
		t.Errorf("the weights are %v", weights)
	}
}

func TestFoldsHoldWholeRepositories(t *testing.T) {
	got := fmt.Sprint(deal(map[string]int{"a": 10, "b": 6, "c": 3, "d": 3}, 2))
	if want := "[[a] [b c d]]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzExamples(f *testing.F) {
	f.Add("# note\n[decision | item | Do | These hold:]\nU No default exports.\n")
	f.Add("N All alone\n[|]\n")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := parseExamples("x.txt", text); err != nil && !strings.HasPrefix(err.Error(), "x.txt:") {
			t.Errorf("%v names no place", err)
		}
	})
}
