package policies_test

import (
	"context"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"slices"

	"adrcheck/checks"
	"adrcheck/model"
	"adrcheck/parse"
	"adrcheck/policies"
)

// files is a model.Tree in memory.
type files map[string]string

func (f files) Files() []string { return slices.Sorted(maps.Keys(f)) }

func (f files) ReadFile(path string) ([]byte, error) {
	text, found := f[path]
	if !found {
		return nil, fs.ErrNotExist
	}
	return []byte(text), nil
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// This reads a claim with parse, runs a guard for it with checks, and has the policies judge it.
func Example() {
	ctx := context.Background()
	tree := files{
		"docs/adr/0001-layers.md": "# Layers\n\nStatus: accepted\n\n## Decision\n\nThe core never imports `react`.\n",
		"core/view.ts":            "import React from 'react'\n",
	}
	const path = "docs/adr/0001-layers.md"
	record := must(parse.Parse(path, must(tree.ReadFile(path))))

	guard := checks.Spec{ID: "pure-core", Kind: checks.Forbid, Files: []string{"core"}, Imports: []string{"react"}}
	result := checks.RunStatic(ctx, tree, guard, 1)

	input := &model.Input{
		Documents: []model.Record{{Document: model.Document{Path: path, Status: string(record.Status)}}},
		Checks:    []model.Check{{ID: guard.ID, Outcome: result.Outcome, Subjects: result.Subjects}},
	}
	pin := model.Pin{
		Ref: guard.ID, Check: guard.ID, Strength: model.ExplicitPin,
		Target: model.Target{Kind: model.RefCheck, Exists: true},
	}
	for _, claim := range record.Claims {
		input.Claims = append(input.Claims, model.Claim{
			ID: claim.ID, Path: path, Span: claim.Span, Text: claim.Text, Pins: []model.Pin{pin},
		})
	}

	rules := must(policies.Load(nil))
	if err := rules.Judge(ctx, input); err != nil {
		log.Fatal(err)
	}
	fmt.Println(input.Claims[0].Verdict, "-", input.Claims[0].Text)

	rule, _ := rules.Rule("refuted-claim")
	for _, finding := range must(rules.Evaluate(input).Findings(ctx, rule)) {
		fmt.Printf("%s:%d %s\n", finding.Path, finding.Line, finding.Rule)
	}
	// Output:
	// refuted - The core never imports `react`.
	// docs/adr/0001-layers.md:7 refuted-claim
}
