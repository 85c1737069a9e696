package checks

import (
	"strings"
	"testing"
)

func TestAllowComments(t *testing.T) {
	const sure, unsure = "spawnSync('a')", "spawnSync('a', [], options)"
	for _, c := range []struct {
		code    string
		outcome Outcome
		allowed int
		idle    int
	}{
		{unsure + " // adrcheck:allow guard set by the caller", Pass, 1, 0},
		{"// adrcheck:allow guard set by the caller\n" + unsure, Pass, 1, 0},
		{"/**\n * adrcheck:allow guard: set by the caller\n */\n// more\n" + unsure, Pass, 1, 0},
		{"/* adrcheck:allow guard -- set by the caller */ " + unsure, Pass, 1, 0},
		{"x = <a>\n{/* adrcheck:allow guard set by the caller */}\n{" + unsure + "}</a>", Pass, 1, 0},
		{"// adrcheck:allow other why adrcheck:allow guard set by the caller\n" + unsure, Pass, 1, 0},
		{"spawnSync(\n...all,\n); // adrcheck:allow guard set by the caller", Pass, 1, 0},
		{sure + " // adrcheck:allow guard set by the caller", Debt, 1, 0},
		{"// adrcheck:allow guard set by the caller\n" + unsure + "\n" + unsure, Fail, 1, 0},
		{unsure + " // adrcheck:allow guard set by the caller\n" + unsure, Fail, 1, 0},
		{"// adrcheck:allow guard set by the caller\n\n" + unsure, Fail, 0, 1},
		{"// adrcheck:allow guardian why\n" + unsure, Fail, 0, 0},
		{"x = '// adrcheck:allow guard why'; " + unsure, Fail, 0, 0},
		{"spawnSync('a', { timeout: 1 }) // adrcheck:allow guard why", Pass, 0, 1},
	} {
		got := runOnTexts(t, spawnTimeoutSpec, textTree{"a.tsx": spawnImport + c.code})
		if got.Outcome != c.outcome || len(got.Allowances) != c.allowed || len(got.IdleAllowances) != c.idle {
			t.Errorf("%q: got %+v", c.code, got)
		}
		if c.allowed > 0 && (got.Allowances[0].Reason != "set by the caller" || !strings.Contains(got.Scope, "1 site allowed")) {
			t.Errorf("%q: got the reason %q and the scope %q", c.code, got.Allowances[0].Reason, got.Scope)
		}
		if c.idle > 0 && !strings.HasSuffix(got.Scope, "the adrcheck:allow at a.tsx:2 overrules nothing") {
			t.Errorf("%q: got the scope %q", c.code, got.Scope)
		}
	}
}

func TestAllowCommentNeedsAReason(t *testing.T) {
	for _, comment := range []string{"// adrcheck:allow guard", "/* adrcheck:allow guard -- */", "// adrcheck:allow guard ..."} {
		got := runOnTexts(t, spawnTimeoutSpec, textTree{"a.ts": spawnImport + "spawnSync('a') " + comment})
		if !strings.Contains(violationLines(got), "gives no reason") {
			t.Errorf("%q: got %+v", comment, got)
		}
	}
}

func TestAllowCommentsInOtherFiles(t *testing.T) {
	for _, c := range []struct {
		spec       Spec
		file, text string
		want       Outcome
	}{
		{pythonTimeoutSpec, "a.py", "import subprocess\n# adrcheck:allow guard why\nsubprocess.run(**all)", Pass},
		{Spec{Kind: Forbid, Calls: []string{"panic"}}, "a.go", "package a\nfunc f() {\n\t// adrcheck:allow guard why\n\tpanic(1)\n}", Debt},
		{Spec{Kind: Forbid, Pattern: "TODO"}, "a.md", "<!-- adrcheck:allow guard this TODO is a sample -->\n# TODO\n", Debt},
		{Spec{Kind: Forbid, Pattern: "TODO"}, "a.md", "Write adrcheck:allow guard why.\nTODO\n", Fail},
		{Spec{Kind: Each, Contains: "set -e"}, "a.sh", "#!/bin/sh\n\n# adrcheck:allow guard why\n", Debt},
		{Spec{Kind: Each, Sibling: "README.md"}, "a.sh", "# adrcheck:allow guard why\n", Debt},
		{Spec{Kind: Forbid, Calls: []string{"eval"}}, "a.vue", "<!-- adrcheck:allow guard why -->\n<template/>", Pass},
	} {
		if got := runOnTexts(t, c.spec, textTree{c.file: c.text}); got.Outcome != c.want {
			t.Errorf("%q: got %+v, want %s", c.text, got, c.want)
		}
	}
	if got := runOnTexts(t, pythonTimeoutSpec, textTree{"a.py": "pass  # adrcheck:allow guard why"}); len(got.IdleAllowances) != 1 {
		t.Errorf("an allowance in a file without sites went unseen: %+v", got)
	}
}
