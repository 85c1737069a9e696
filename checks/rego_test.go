package checks

import (
	"maps"
	"strings"
	"testing"
)

const pinnedActions = `package pinned

violations contains {"path": file.path, "key": ["jobs", job, "steps", i, "uses"], "message": step.uses} if {
	some file in input.files
	some job, i
	step := file.data.jobs[job].steps[i]
	not regex.match("@[0-9a-f]{8}$", step.uses)
}
`

const workflow = "jobs:\n  build:\n    steps:\n      - uses: a/b@0123abcd\n      - name: second\n        uses: a/c@v1\n"

func regoSpec(files ...string) Spec {
	return overAllFiles(Spec{Kind: "rego", Files: files}.With("policy", "p.rego"))
}

func withPolicy(policy string, files textTree) textTree {
	tree := textTree{"p.rego": policy}
	maps.Copy(tree, files)
	return tree
}

func TestRegoViolationStandsOnItsKey(t *testing.T) {
	run := func(policy, text string) Result {
		return runOnTexts(t, regoSpec("*.yml"), withPolicy(policy, textTree{"ci.yml": text}))
	}
	first := run(pinnedActions, workflow)
	if got := violationLines(first); got != "ci.yml:6:9: a/c@v1" {
		t.Fatalf("got %q: %s", got, first.Reason)
	}
	reworded := strings.Replace(pinnedActions, `"message": step.uses`, `"message": "pin it"`, 1)
	moved := run(reworded, strings.Replace(workflow, "steps:\n", "steps:\n      - uses: a/d@0123abcd\n", 1))
	other := run(pinnedActions, strings.Replace(workflow, "a/c@v1", "a/e@v1", 1))
	if site := first.Violations[0].Content; moved.Violations[0].Content != site || other.Violations[0].Content == site {
		t.Errorf("the sites are %q, %q and %q", site, moved.Violations[0].Content, other.Violations[0].Content)
	}
	allowed := run(pinnedActions, strings.Replace(workflow, "@v1", "@v1 # adrcheck:allow guard our own action", 1))
	if allowed.Outcome != Debt {
		t.Errorf("with an allowance: %+v", allowed)
	}
}

func TestRegoSeesTheFactsOfEachFile(t *testing.T) {
	const policy = `package facts
violations contains {"path": f.path, "line": i.line, "message": concat(" is ", [i.name, object.get(i, "path", "outside")])} if {
	some f in input.files
	some i in f.imports
}
violations contains {"path": f.path, "line": d.line, "message": sprintf("%s.%s to %d", [d.owner, d.name, d.end_line])} if {
	some f in input.files
	some d in f.declarations
	d.kind == "function"
}
violations contains {"path": f.path, "line": n + 1, "message": "a line"} if {
	some f in input.files
	f.lines[n] == "TODO"
}
violations contains {"path": f.path, "key": "1.kind", "message": "a second document"} if {
	some f in input.files
	f.data[1].kind == "Pod"
}
violations contains {"path": f.path, "message": "a null"} if {
	some f in input.files
	f.data == null
}`
	result := runOnTexts(t, regoSpec("src"), withPolicy(policy, textTree{
		"src/a.ts":   "import { b } from './b'\nimport fs from 'node:fs'\nclass A {\n  run() {\n  }\n}\n",
		"src/b.ts":   "",
		"src/c.txt":  "one\nTODO\n",
		"src/d.yaml": "kind: Job\n---\nkind: Pod\n",
		"src/e.json": "null",
	}))
	const want = "src/a.ts:1:1: ./b is src/b.ts\nsrc/a.ts:2:1: node:fs is outside\nsrc/a.ts:4:3: A.run to 5\n" +
		"src/c.txt:2:1: a line\nsrc/d.yaml:3:1: a second document\nsrc/e.json:1:1: a null"
	if got := violationLines(result); got != want {
		t.Errorf("got\n%s\n%s", got, result.Reason)
	}
}

func TestRegoThatCannotJudgeGivesNoAnswer(t *testing.T) {
	rule := func(body string) string { return "package p\nviolations contains v if {\n" + body + "\n}\n" }
	const at = `v := {"path": "ci.yml", "message": "m"`
	for policy, want := range map[string]string{
		"package p\nviolations contains":                      "p.rego:2",
		"package p\ndeny contains 1":                          "has no set named violations",
		"package adrcheck.p\nviolations contains 1":           "among those of the rules",
		"package p\nviolations := true":                       "must be a set",
		rule("v := input.files[_].dta"):                       "p.rego:3:6",
		rule("v := input.jobs"):                               "input.jobs",
		rule("v := data.lib.banned[_]"):                       "data.lib.banned is not defined",
		rule("v := http.send({})"):                            "no network",
		rule(`regex.match("(", input.files[0].path); v := 1`): "p.rego:3:1: the policy failed",
		rule(`v := "text"`):                                   "a violation is an object",
		rule(at + `, "row": 1}`):                              "a violation is an object",
		rule(at + `, "line": 99}`):                            "line 99 of ci.yml, which has 6 lines",
		rule(at + `, "key": 1}`):                              "no path into data",
		rule(`v := {"path": "other", "message": "m"}`):        "not among input.files",
		rule("v := input.files[_].imports[_]"):                "none of its files has them",
		lockedText:                                            "cannot read the policy p.rego",
	} {
		result := runOnTexts(t, regoSpec("*.yml"), withPolicy(policy, textTree{"ci.yml": workflow}))
		if result.Outcome != NoAnswer || !strings.Contains(result.Reason, want) {
			t.Errorf("%s: got %s, %q; want %q", policy, result.Outcome, result.Reason, want)
		}
	}
}

func TestRegoNeitherPassesNorBlamesAFileThatItCannotParse(t *testing.T) {
	const named = "package p\nviolations contains {\"path\": f.path, \"message\": \"m\"} if { some f in input.files; not f.data.name }"
	const byLines = "package p\nviolations contains {\"path\": f.path, \"message\": \"m\"} if { some f in input.files; f.lines == [] }"
	files := textTree{"a.yml": "name: a", "b.yml": "name: [\n"}
	if result := runOnTexts(t, regoSpec("*.yml"), withPolicy(named, files)); !strings.Contains(result.Reason, "cannot parse b.yml") {
		t.Errorf("%+v", result)
	}
	if result := runOnTexts(t, regoSpec("*.yml"), withPolicy(byLines, files)); result.Outcome != Pass {
		t.Errorf("a policy of lines: %+v", result)
	}
}

func TestRegoIsProvedByItsBreaks(t *testing.T) {
	const sameVersion = `package p
violations contains {"path": "a.json", "key": "v", "message": "m"} if input.files[0].data.v != input.files[1].data.v`
	tree := withPolicy(sameVersion, textTree{"a.json": `{"v": 1}`, "b.json": `{"v": 1, "w": 5}`})
	for _, c := range []struct {
		breaks []Break
		want   string
	}{
		{[]Break{{File: "b.json", Find: "1", Replace: "2"}}, string(Proved)},
		{[]Break{{File: "b.json", Find: "5", Replace: "2"}}, string(Toothless)},
		{[]Break{{File: "b.json", Find: "7", Replace: "2"}}, "does not hold"},
		{[]Break{{File: "p.rego", Find: "!=", Replace: "=="}}, "edits the policy"},
		{nil, "no breaks"},
	} {
		proof := ProveStatic(t.Context(), tree, regoSpec("*.json").With("breaks", c.breaks), 1)
		if string(proof.Outcome) != c.want && (proof.Outcome != Unproved || !strings.Contains(proof.Detail, c.want)) {
			t.Errorf("%v: got %+v, want %s", c.breaks, proof, c.want)
		}
	}
}
