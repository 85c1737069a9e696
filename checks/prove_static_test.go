package checks

import (
	"strings"
	"testing"
)

func TestProveStatic(t *testing.T) {
	script := func(code string) textTree { return textTree{"a.ts": spawnImport + code} }
	for _, c := range []struct {
		spec   Spec
		tree   textTree
		want   ProofOutcome
		detail string
	}{
		{spawnTimeoutSpec, script("spawnSync('a')\nspawnSync('b', { timeout: 1 })"), Proved, "dropped timeout at a.ts:3"},
		{spawnTimeoutSpec, script("spawnSync('a')"), Proved, "added a call of spawnSync"},
		{spawnTimeoutSpec, script("spawnSync('a', { timeout: 1, timeout: 2 })"), Proved, "added a call"},
		{spawnTimeoutSpec, script(""), Inconclusive, "no call of"},
		{Spec{Kind: Forbid, Calls: []string{"eval", "evall"}}, textTree{"a.js": ""}, Proved, "; but evall occurs nowhere"},
		{Spec{Kind: Forbid, Calls: []string{"panic", "os.Exit"}}, textTree{"a.go": "package a"}, Proved, "panic to a.go in memory, and the check reported it; each of its 2 forbidden names"},
		{Spec{Kind: Forbid, Imports: []string{"@corp/{ui,web}-[ab]*/**"}}, textTree{"a.py": "", "b.js": "import '@corp/web-a/x'"}, Proved, "added an import of @corp/web-a"},
		{Spec{Kind: Forbid, Calls: []string{"eval"}}, textTree{"a.vue": ""}, Inconclusive, "no scanner"},
		{Spec{Kind: Forbid, Pattern: `\bTO+DO\b.{2}(a|b)[^x]`}, textTree{"a": "TODO: a!"}, Proved, "added"},
		{Spec{Kind: Forbid, Pattern: `\A#!`}, textTree{"a": "#!", "b": "text"}, Proved, "to b"},
		{Spec{Kind: Forbid, Pattern: `a^b`}, textTree{"a": ""}, Unproved, "no way"},
		{Spec{Kind: Forbid, Pattern: `\r`}, textTree{"a": ""}, Toothless, "nothing new"},
		{Spec{Kind: Each, Contains: "ab"}, textTree{"a": "", "b": "aabb"}, Proved, "from b"},
		{Spec{Kind: Each, Contains: "a+b"}, textTree{"a": ""}, Proved, "mended a"},
		{Spec{Kind: Each, Contains: "(licence)?"}, textTree{"a": "licence"}, Toothless, "nothing new"},
		{Spec{Kind: Each, Files: []string{"*.ts"}, Sibling: "docs"}, textTree{"a.ts": "", "docs/a": "", "docs/b": ""}, Proved, "removed docs"},
		{Spec{Kind: Each, Files: []string{"*.ts"}, Sibling: "{stem}.md"}, textTree{"a.ts": ""}, Proved, "mended a.ts"},
		{Spec{Kind: Each, Sibling: "{name}"}, textTree{"a": "", "b": ""}, Toothless, "nothing new"},
		{Spec{Kind: Each, Key: "a.b", Equals: "true"}, textTree{"a.yml": "a: {b: true}"}, Proved, "changed a.b"},
		{Spec{Kind: Each, Key: "a.b", Equals: "true"}, textTree{"a.json": "{}"}, Proved, "mended a.json"},
	} {
		if got := ProveStatic(t.Context(), c.tree, overAllFiles(c.spec), 1); got.Outcome != c.want || !strings.Contains(got.Detail, c.detail) {
			t.Errorf("%v: got %+v, want %s: %s", c.tree, got, c.want, c.detail)
		}
	}
}
