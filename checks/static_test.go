package checks

import (
	"context"
	"fmt"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"adrcheck/internal/kind"
)

func TestStaticScopeAndSubjects(t *testing.T) {
	good := spawnImport + "spawnSync('a', { timeout: 1 })\n"
	tree := textTree{"test/a.ts": good + good[len(spawnImport):], "test/b.ts": good, "test/c.ts": "", "test/old/d.ts": "(", "src/e.ts": good}
	spec := spawnTimeoutSpec
	spec.Files, spec.Except = []string{"./test/**/*.ts"}, []string{"test/old"}
	want := Result{Outcome: Pass, Subjects: 3, Scope: "3 calls in 2 files of ./test/**/*.ts except test/old; watches spawnSync, execSync, execFileSync of node:child_process"}
	if got := runOnTexts(t, spec, tree); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestStaticGlobs(t *testing.T) {
	all := textTree{"a.ts": "", "app/[id]/page.ts": "", "src-old/x.ts": "", "src/a.ts": "", "src/b.js": "", "src/deep/a.ts": ""}
	for glob, want := range map[string]string{
		"**/a.ts": "a.ts src/a.ts src/deep/a.ts", "*.ts": "a.ts", "src": "src/a.ts src/b.js src/deep/a.ts", "src/deep/": "src/deep/a.ts",
		"src/*.{ts,js}": "src/a.ts src/b.js", "{src,src-old}/?.ts": "src-old/x.ts src/a.ts", "app/[id]/page.ts": "app/[id]/page.ts",
		`app/\[id\]/*`: "app/[id]/page.ts", "src/a": "",
	} {
		if got, _ := kind.NewTree(all).Choose([]string{glob}, nil); strings.Join(got, " ") != want {
			t.Errorf("%s chose %q, want %q", glob, got, want)
		}
	}
}

func TestStaticGivesNoAnswer(t *testing.T) {
	tree := textTree{"a.ts": "spawn()"}
	for reason, spec := range map[string]Spec{
		"the glob *.tsx matches no file": {Kind: Forbid, Pattern: "x", Files: []string{"*.ts", "*.tsx"}},
		"except leaves no file":          {Kind: Forbid, Pattern: "x", Except: []string{"a.ts"}},
		"no call of spawnSync":           spawnTimeoutSpec,
		"not a valid RE2":                {Kind: Forbid, Pattern: "("},
		"is not static":                  {Kind: Command},
	} {
		if got := RunStatic(t.Context(), tree, overAllFiles(spec), 1); got.Outcome != NoAnswer || !strings.Contains(got.Reason, reason) {
			t.Errorf("got %+v, want no answer because %s", got, reason)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got := RunStatic(ctx, tree, overAllFiles(Spec{Kind: Forbid, Pattern: "x"}), 1); got.Outcome != NoAnswer {
		t.Errorf("a cancelled check gave %+v", got)
	}
}

func TestStaticReportsWhatItCannotFollow(t *testing.T) {
	got := runOnTexts(t, Spec{Kind: Forbid, Calls: []string{"eval"}}, textTree{
		"a.ts": "eval\nf('open)", "b.vue": "", "d.py": "eval([1)", "e.go": "package e\nfunc eval(", "f.rs": "eval /* /* */",
		"g.js": "eval" + strings.Repeat("(", 1001), "h.js": strings.Repeat("eval();", 10_001), "i.jsx": "eval;\nx = <a><b></a>", "no-site.ts": "(",
	})
	want := `a.ts:2:3: cannot follow this file: this string does not end
d.py:1:8: cannot follow this file: this ) closes nothing
e.go:2:11: cannot follow this file: expected ')', found 'EOF'
f.rs:1:6: cannot follow this file: this comment does not end
g.js:1:1005: cannot follow this file: its brackets nest more than 1000 deep
h.js:1:70001: cannot follow this file: it has more than 10000 sites
i.jsx:2:5: cannot follow this file: this JSX element does not end`
	if violationLines(got) != want || got.Outcome != Fail {
		t.Errorf("got %s\n%s", got.Outcome, violationLines(got))
	}
	for _, v := range got.Violations {
		if !v.Undecided {
			t.Errorf("%s is not marked undecided", v.Path)
		}
	}
}

func TestStaticReadsEveryEncoding(t *testing.T) {
	text := spawnImport + "/* é😀 */ spawnSync(`a\nb`)\n"
	want := runOnTexts(t, spawnTimeoutSpec, textTree{"a.ts": text})
	if v := want.Violations; len(v) != 1 || v[0].Line != 2 || v[0].Column != 10 {
		t.Fatalf("got %+v", v)
	}
	for _, code := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
	} {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			saved, err := code.NewEncoder().String(strings.ReplaceAll(text, "\n", lineEnd))
			if got := runOnTexts(t, spawnTimeoutSpec, textTree{"a.ts": saved}); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%v with %q: got %+v, %v", code, lineEnd, got, err)
			}
		}
	}
}

func TestStaticDoesNotDependOnJobs(t *testing.T) {
	tree := textTree{}
	for i := range 60 {
		tree[fmt.Sprintf("f%d.ts", i)] = spawnImport + strings.Repeat("spawnSync('a')\n", i%3)
	}
	spec := overAllFiles(spawnTimeoutSpec)
	if one, many := RunStatic(t.Context(), tree, spec, 1), RunStatic(t.Context(), tree, spec, 8); len(one.Violations) != 60 || !reflect.DeepEqual(one, many) {
		t.Errorf("one job gave %+v, and eight %+v", one, many)
	}
}

func TestForbiddenPattern(t *testing.T) {
	got := runOnTexts(t, Spec{Kind: Forbid, Pattern: `^TODO|FIXME$`, Except: []string{"notes.txt"}}, textTree{
		"a.txt": "no TODO\r\nTODO one\r\né FIXME\r\n", "notes.txt": "TODO",
	})
	want := `a.txt:2:1: "TODO" matches the forbidden pattern; it belongs only in notes.txt
a.txt:3:3: "FIXME" matches the forbidden pattern; it belongs only in notes.txt`
	if violationLines(got) != want || got.Subjects != 1 {
		t.Errorf("got %d subjects and\n%s", got.Subjects, violationLines(got))
	}
}

// countedTree counts the reads of its files.
type countedTree struct {
	textTree
	reads *atomic.Int64
}

func (t countedTree) ReadFile(path string) ([]byte, error) {
	t.reads.Add(1)
	return t.textTree.ReadFile(path)
}

func TestAnInspectorReadsEachFileOnceAndItsNextSeesEdits(t *testing.T) {
	tree := countedTree{textTree{"a.js": "eval(1)", "b.js": "x"}, &atomic.Int64{}}
	in, calls := NewInspector(tree, 2), overAllFiles(Spec{Kind: Forbid, Calls: []string{"eval"}})
	in.Run(t.Context(), overAllFiles(Spec{Kind: Each, Contains: "x"}))
	in.Prove(t.Context(), calls)
	if got := in.Run(t.Context(), calls); len(got.Violations) != 1 || tree.reads.Load() != 2 {
		t.Errorf("%d reads gave %+v", tree.reads.Load(), got)
	}
	edited := textTree{"a.js": "eval(1)", "b.js": "eval(2)", "c.js": "eval(3)"}
	if got := in.Next(edited).Run(t.Context(), calls); len(got.Violations) != 3 {
		t.Errorf("after an edit: %+v", got)
	}
}

func TestAFileThatCannotBeReadIsNoAnswer(t *testing.T) {
	got := runOnTexts(t, Spec{Kind: Forbid, Calls: []string{"eval"}}, textTree{"a.js": "eval(1)", "b.js": lockedText})
	if got.Outcome != NoAnswer || !strings.Contains(got.Reason, "cannot read b.js: permission denied") || len(got.Violations) > 0 {
		t.Errorf("got %+v", got)
	}
}

func TestAnEditMakesAnUnjudgedFileANewViolation(t *testing.T) {
	eval := Spec{Kind: Forbid, Calls: []string{"eval"}}
	for file, spec := range map[string]Spec{"a.js": eval, "a.json": {Kind: Each, Key: "a", Equals: "1"}} {
		content := func(text string) string { return runOnTexts(t, spec, textTree{file: text}).Violations[0].Content }
		if old := content("eval(\n"); old != content("\r\n  eval (\r\n") || old == content("eval(\neval(2)\n") {
			t.Errorf("%s: the content %q does not follow the text, apart from white space", file, old)
		}
	}
}
