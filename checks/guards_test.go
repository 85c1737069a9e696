package checks_test

import (
	"fmt"
	"strings"
	"testing"

	"adrcheck/checks"
	"adrcheck/internal/config"
	"adrcheck/model"
)

func run(t *testing.T, check string, tree files) checks.Result {
	t.Helper()
	spec, err := config.ParseCheck("guard", []byte("{"+check+"}"))
	if err != nil {
		t.Fatal(err)
	}
	var claims []model.Claim
	if text, found := tree["adr.md"]; found {
		lines := strings.Split(text, "\n")
		claims = append(claims, model.Claim{Path: "adr.md", Text: lines[len(lines)-1], Span: model.Span{Line: len(lines), Column: 1}})
	}
	return checks.NewInspector(tree, 1).Run(t.Context(), spec, claims...)
}

// Baselines hold hashes of these contents, so they must not change. In each tree, ¶ marks where an
// allowance may stand, and other lines may come and go.
func TestSitesOfGuardsAreKnownAndAllowed(t *testing.T) {
	for _, c := range []struct {
		check, content string
		tree           files
	}{
		{"kind: each, files: '**', unit: function, contains: auth", "function Api.get",
			files{"a.py": "class Api:\n¶    @route\n    def get(self):\n        pass\n"}},
		{"kind: each, files: '**', unit: class, named: Error", "class Late", files{"a.py": "¶class Late:\n    pass\n"}},
		{"kind: each, files: '**', unit: line, where: FROM, contains: '@'", "FROMa:1", files{"Dockerfile": "¶FROM a:1\n"}},
		{"kind: each, files: '**', unit: call, where: 'get\\(', contains: timeout", `get("a"`, files{"a.py": "¶get('a',\n  1)\n"}},
		{"kind: each, files: '**', unit: block, where: '^service', contains: owner", "serviceweb{",
			files{"a.conf": "¶service web {\n  a { }\n}\nowner\n"}},
		{"kind: each, files: '**', unit: function, lacks: 'sleep\\('", "sleep(1)", files{"a.py": "def f():\n¶    sleep(1)\n"}},
		{"kind: each, files: '**', max_lines: 1", "whole file", files{"a.py": "¶a\nb\nc\n"}},
		{"kind: each, files: 'p/*', unit: folder, sibling: README.md", "folder a", files{"p/a/x.sh": "¶"}},
		{"kind: each, files: '**', key: jobs.*.steps.*.uses, matches: '@'", `key jobs.a.steps.*.uses="x"`,
			files{"a.yml": "jobs:\n  a:\n    steps:\n¶      - uses: x\n"}},
		{"kind: each, files: '**', key: a.b, equals: 1", "key a.b=2", files{"a.toml": "¶[a]\nb = 2\n"}},
		{"kind: each, files: '**', key: a.b, equals: 1", "whole file", files{"a.yml": "¶a:\n  b: 2\n---\na: 1\n"}},
		{"kind: forbid, files: '**', key: a", "key a=1", files{"a.tf": "¶a = 1\n"}},
		{"kind: forbid, files: '**', dependencies: tower-http", "dependency tower-http",
			files{"Cargo.toml": "[dependencies]\n¶Tower_HTTP = '1'\n"}},
		{"kind: forbid, files: '**', pattern: 'env\\(.A', in: code", `env("A")`, files{"a.py": "# env('A')\n¶env('A')\n"}},
		{"kind: forbid, paths: '*.ps1'", "whole file", files{"a.ps1": "¶"}},
		{"kind: same, these: {files: a.yml, key: a}, those: {files: 'b/*', name: stem}", "these y",
			files{"a.yml": "a:\n  - x\n¶  - y\n", "b/x.ts": ""}},
		{"kind: same, these: {files: 'b/*', name: stem}, those: {files: a.yml, key: a}, loose: true", "these myy",
			files{"a.yml": "a: [myX]", "b/my-x.sh": "", "b/my_y.sh": "¶"}},
		{"kind: value, files: a.toml, key: size", "value 5 Itis6.", files{"a.toml": "size = 5", "adr.md": "# T\n¶It is 6."}},
	} {
		with := func(mark string) checks.Result {
			tree := files{}
			for path, text := range c.tree {
				tree[path] = strings.ReplaceAll(text, "¶", mark)
			}
			return run(t, c.check, tree)
		}
		for _, mark := range []string{"", "\n\n"} {
			if got := with(mark); len(got.Violations) != 1 || got.Violations[0].Content != c.content {
				t.Errorf("%s: got %+v, want the content %s", c.check, got, c.content)
			}
		}
		if got := with("# adrcheck:allow guard it is old\n"); got.Outcome != checks.Debt || len(got.IdleAllowances) > 0 {
			t.Errorf("%s: an allowance gives %+v", c.check, got)
		}
	}
}

func TestGuardsWithNothingToJudgeGiveNoAnswer(t *testing.T) {
	tree := files{"a.py": "# get()\ndef f(): pass\n", "a.ini": "a = 1", "a.yml": "jobs: {}", "b.yml": "a: [", "c.xyz": "x"}
	for check, want := range map[string]string{
		"kind: each, files: a.py, unit: function, where: get, contains: x":             "no function that matches `get`",
		"kind: each, files: a.py, where: get, contains: x, in: code":                   "no file that matches `get`",
		"kind: each, files: a.py, unit: class, max_lines: 5":                           "there is no class",
		"kind: each, files: c.xyz, unit: function, contains: x":                        "cannot read c.xyz: no scanner",
		"kind: each, files: a.yml, key: jobs.*.name":                                   "leads to no entry",
		"kind: each, files: a.ini, key: a":                                             "cannot read a.ini: it is not JSON",
		"kind: each, files: 'p/*', unit: folder, sibling: x":                           "matches no folder",
		"kind: forbid, files: '*.{py,xyz}', pattern: x, in: code":                      "cannot read c.xyz",
		"kind: forbid, files: a.yml, dependencies: x":                                  "it is no package.json",
		"kind: forbid, files: c.xyz, pattern: x, except: ['c.xyz::f']":                 "cannot find the function f",
		"kind: same, these: {files: a.py, name: stem}, those: {files: a.yml, key: no}": "those is empty",
		"kind: same, these: {files: b.yml, key: a}, those: {files: a.py, name: stem}":  "cannot read b.yml",
		"kind: value, files: a.ini, pattern: 'b = (.+)'":                               "gives no value",
		"kind: value, files: a.ini, pattern: 'a = (.+)'":                               "no sentence is pinned",
	} {
		if got := run(t, check, tree); got.Outcome != checks.NoAnswer || !strings.Contains(got.Reason, want) {
			t.Errorf("%s: got %+v, want no answer because %s", check, got, want)
		}
	}
}

func TestWhatGuardsCount(t *testing.T) {
	const store = "class A:\n  def save(s):\n    w()\nclass B:\n  def save(s):\n    w()\n"
	const regions = "x = 'ban'\n# ban\nban()\n"
	for _, c := range []struct{ check, file, text, lines string }{
		{"kind: forbid, calls: w, except: ['a.py::save']", "a.py", store, ""},
		{"kind: forbid, calls: w, except: ['*.py::A.save']", "a.py", store, "6"},
		{"kind: forbid, pattern: 'w\\(', except: ['a.py::B']", "a.py", store, "3"},
		{"kind: forbid, calls: w, at_most: 1, except: ['a.py::A::save']", "a.py", store, ""},
		{"kind: forbid, calls: w, at_most: 1", "a.py", "w()\nw() # adrcheck:allow guard old\n", ""},
		{"kind: each, unit: function, contains: z, except: ['a.py::A.save']", "a.py", store, "5"},
		{"kind: forbid, pattern: ban, in: code", "a.py", regions, "3"},
		{"kind: forbid, pattern: \"'ban\", in: code", "a.py", regions, "1"},
		{"kind: forbid, pattern: '^.*ban', in: comments", "a.py", regions, "2"},
		{"kind: forbid, pattern: ban, in: [code, strings]", "a.py", regions, "1 3"},
		{"kind: each, unit: function, where: route, contains: auth", "a.py", "def make():\n  @route\n  def f(): pass\n", "3"},
		{"kind: each, key: spec.n, where: '^kind: Job', equals: 1", "a.yml", "kind: Pod\n---\nkind: Job\nspec: {n: 2}\n", "4"},
		{"kind: each, key: '*.n', where: '\\Aweb'", "a.toml", "[db]\n[web1]\n[web2]\nn = 1\n", "2"},
	} {
		got := run(t, c.check+", files: '**'", files{c.file: c.text})
		var lines []string
		for _, v := range got.Violations {
			lines = append(lines, fmt.Sprint(v.Line))
		}
		if strings.Join(lines, " ") != c.lines || got.Outcome == checks.NoAnswer {
			t.Errorf("%s: got %+v, want the lines %q", c.check, got, c.lines)
		}
	}
}

func TestAPatternInGoCodeIsProved(t *testing.T) {
	spec, _ := config.ParseCheck("guard", []byte(`{kind: forbid, files: a.go, pattern: 'cache\.Delete\(', in: code}`))
	if proof := checks.ProveStatic(t.Context(), files{"a.go": "package a\n\nfunc f() {}\n"}, spec, 1); proof.Outcome != checks.Proved {
		t.Errorf("got %+v", proof)
	}
}
