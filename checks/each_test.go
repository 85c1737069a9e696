package checks

import (
	"strings"
	"testing"
)

func TestEachContains(t *testing.T) {
	got := runOnTexts(t, Spec{Kind: Each, Contains: "^set -e$"}, textTree{"a.sh": "#!/bin/sh\r\nset -e\r\n", "b.sh": "# set -e"})
	if want := "b.sh:1:1: nothing in this file matches `^set -e$`; add it"; violationLines(got) != want || got.Subjects != 2 {
		t.Errorf("got %+v", got)
	}
}

func TestEachSibling(t *testing.T) {
	tree := textTree{"p/a/x.y.ts": "", "p/a/x.y.test.ts": "", "p/a/x.y.ts.map": "", "p/a/README.md": "", "p/a/docs/index.md": "", "p/test/x.y.ts": ""}
	for sibling, want := range map[string]string{
		"README.md": "", "{stem}.test.{ext}": "", "{name}.map": "", "docs": "", "../test/{name}": "",
		"{stem}.spec.ts": "p/a/x.y.spec.ts is missing", "doc": "p/a/doc is missing", "../../../x": "outside the root",
	} {
		got := violationLines(runOnTexts(t, Spec{Kind: Each, Files: []string{"p/a/x.y.ts"}, Sibling: sibling}, tree))
		if (got == "") != (want == "") || !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", sibling, got, want)
		}
	}
}

func TestEachKey(t *testing.T) {
	for _, c := range []struct{ file, text, key, equals, want string }{
		{"a.json", `{"private": true}`, "private", "true", ""},
		{"a.json", `{"private": "true"}`, "private", "true", `private is "true"; set it to true`},
		{"a.json", `{"x": {"private": true}}`, "private", "true", "private is missing"},
		{"a.json", `{"a": true, "a": false}`, "a", "true", "a is false"},
		{"a.json", `{}`, "a", "null", "a is missing"},
		{"a.json", `{"a.b": {"c": [1, {"d": 2.0}]}}`, "a.b.c.1", `{"d":2}`, ""},
		{"a.json", "{ // why\n\"url\": \"//a\\\",]\", /* b */ \"o\": {\"strict\": true,},}", "o.strict", "true", ""},
		{".toolrc", `{"a": 1}`, "a", "1", ""},
		{"a.json", "{\n\"a\": }", "a", "1", "cannot read a from this file: line 2"},
		{"a.json", "", "a", "1", "cannot read"},
		{"a.toml", "a = 1", "a", "1", ""},
		{"a.xml", "<a><b>1</b></a>", "a.b", "1", ""},
		{"a.md", "# No front matter", "a", "1", "a is missing"},
		{"a.yaml", "on: {n: 1_0, day: 2027-06-01}", "on.n", "10", ""},
		{"a.yaml", "day: 2027-06-01", "day", `"2027-06-01"`, ""},
		{"a.yml", "base: &b {a: [x]}\njob:\n  <<: *b", "job.a", `["x"]`, ""},
		{"a.yml", "---\na: 1\n---\na: 2\n---\n", "a", "1", "a is 2"},
		{"a.yml", "a: &a {<<: *a}", "a.b", "1", "inside its own anchor"},
		{"a.yml", "a: .nan", "a", "1", `a is ".nan"`},
		{"a.yml", "", "a", "1", "a is missing"},
		{"a.yml", "a: [", "a", "1", "cannot read"},
	} {
		got := violationLines(runOnTexts(t, Spec{Kind: Each, Key: c.key, Equals: c.equals}, textTree{c.file: c.text}))
		if (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

// FuzzStaticText feeds one text to every check that reads a file without a scanner.
func FuzzStaticText(f *testing.F) {
	for _, seed := range []string{`{"a": {"b": [1,]}} // c`, "a: &x {b: 1}\nc: {<<: *x}", "TODO( # adrcheck:allow guard why\r\n", "\xff\xfea\x00"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, spec := range []Spec{{Kind: Each, Key: "a.b", Equals: "1"}, {Kind: Forbid, Pattern: `TODO|\(|^$`}, {Kind: Forbid, Calls: []string{"TODO"}}} {
			for _, v := range runOnTexts(t, spec, textTree{"a.json": text, "a.yml": text, "a.py": text}).Violations {
				if v.Line < 1 || v.Column < 1 || v.Excerpt == "" || strings.ContainsAny(v.Excerpt, "\n\x1b") {
					t.Errorf("got %+v", v)
				}
			}
		}
	})
}
