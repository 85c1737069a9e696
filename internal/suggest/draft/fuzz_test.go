package draft

import (
	"context"
	"maps"
	"slices"
	"strings"
	"testing"

	"adrcheck/model"
)

type memTree map[string]string

func (t memTree) Files() []string                      { return slices.Sorted(maps.Keys(t)) }
func (t memTree) ReadFile(path string) ([]byte, error) { return []byte(t[path]), nil }

// FuzzAll puts any text in the code spans of each shape. The gate drafts too, so no span may crash it.
func FuzzAll(f *testing.F) {
	for _, span := range []string{"src", "()", ".", "/", "a.b()", "*", "../x", "{", "@", "é", "(...)", "#", "a/*", "::"} {
		f.Add(span, "src")
		f.Add("src", span)
	}
	tree := memTree{"go.mod": "module a\n", "src/a.go": "package a\nimport \"os\"\n", "web/package.json": "{}", "web/a.ts": "b()"}
	blame := func(context.Context, Check) Result {
		return Result{Outcome: model.Fail, Subjects: 9, Violations: []model.Violation{{Path: "src/a.go", Line: 1}}}
	}
	const shapes = "X does not import Y; use Y|X never calls Y|Do not use Y in X outside Y|Do not import Y from X|No Y, no X|" +
		"Do not add Y to X|X depends only on Y|Y is removed|Y is removed from X|Every X file contains Y|Each src ships a Y|" +
		"Every ADR is listed in Y|Every call to X passes Y|Only X calls Y"
	f.Fuzz(func(t *testing.T, x, y string) {
		record := &Record{Path: "docs/adr/1.md"}
		var requests []Request
		for i, shape := range strings.Split(shapes, "|") {
			text := strings.NewReplacer("X", "`"+x+"`", "Y", "`"+y+"`").Replace(shape)
			record.Sentences = append(record.Sentences, Sentence{Text: text, Block: i})
			requests = append(requests, Request{Record: record, Sentence: i})
		}
		drafts, err := All(t.Context(), tree, requests, blame)
		if err != nil || len(drafts) != len(requests) {
			t.Fatalf("%d drafts for %d sentences: %v", len(drafts), len(requests), err)
		}
	})
}
