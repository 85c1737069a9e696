package link_test

import (
	"strings"
	"testing"

	"adrcheck/internal/link"
	"adrcheck/model"
)

var monorepo = memTree{
	"package.json": `{"scripts": {"lint": "x", "fmt": "x"}}`, "pkg/package.json": `{"name": "@acme/core", "scripts": {"lint": "x"}}`,
	"Makefile": "ok:\ntop:\n", "pkg/Makefile": "ok:\n",
	"p/a_test.go":     "package p\nfunc TestA(t *testing.T) {\n\tt.Run(\"ten connections\", f)\n}\nfunc TestB(t *testing.T) {}\n",
	"t/test_a.py":     "def test_p(x): pass\nclass TestC:\n    def test_q(self, x): pass\n",
	"t/test_b.py":     "def test_r(): pass\n",
	"src/lib.rs":      "#[test] fn roundtrip(){}\n#[test]\nfn it_works() {}\n",
	"LayersTest.java": "class LayersTest { @Test void noCycles() {} }",
	"a.test.js": "test('plain', f)\nfor (const n of [1,2]) test(`case ${n}`, f)\ndescribe('suite', () => { it('inner', f) })\n" +
		"test('last', () => { ok(/a/.test(text)) })\n",
}

// showPins lists what the pins of the first claim resolve to, and marks those that are only cited.
func showPins(result link.Result) string {
	var shown []string
	for _, pin := range result.Claims[0].Pins {
		text := "dead " + pin.Ref
		if pin.Exists {
			text = strings.Join(pin.Resolved, ", ")
		}
		if pin.Strength == model.CitedPin {
			text = "cited " + text
		}
		shown = append(shown, text)
	}
	return strings.Join(shown, "; ")
}

func pinsAfter(t *testing.T, record, text string) string {
	t.Helper()
	return showPins(linkRecords(t, monorepo, memTree{record: opening + bounded + " " + text}, link.Options{CheckIDs: []string{"spawn-ok", "spawn-bad"}}))
}

func TestEveryExplicitReferenceResolvesOrIsDead(t *testing.T) {
	const goTests = "p/a_test.go::TestA; p/a_test.go::TestB"
	forms := map[string]string{
		"TestA/ten connections": "p/a_test.go::TestA/ten_connections", "test_p[a b]": "t/test_a.py::test_p[a b]", "TestC::test_q[a b]": "t/test_a.py::TestC::test_q[a b]",
		"LayersTest#noCycles": "LayersTest.java::noCycles", "LayersTest.noCycles": "LayersTest.java::noCycles", "com.acme.LayersTest#noCycles()": "LayersTest.java::noCycles",
		"go test ./...": "p/a_test.go", "go test -race ./p": "p/a_test.go", `go test -run "TestA|TestB"`: goTests, "go test ./... -run='^Test(A|B)$'": goTests,
		"cargo test it_works": "src/lib.rs::it_works", "cargo test -p core roundtrip -- --exact": "src/lib.rs::roundtrip", "roundtrip": "src/lib.rs::roundtrip",
		"pytest t/test_a.py t/test_b.py": "t/test_a.py; t/test_b.py", "pytest t/test_a.py --ignore t/test_b.py": "t/test_a.py", "CI=1 pytest t/test_b.py": "t/test_b.py",
		"make top && npm run fmt": "Makefile::top; package.json::fmt", "go test -run 'TestA|Gone'": "p/a_test.go::TestA; dead Gone",

		"a.test.js::case 1": "a.test.js::case 1", "a.test.js::suite > inner": "a.test.js::suite > inner",

		"npm run lint": "package.json::lint", "pnpm -w lint": "package.json::lint", "make -C pkg ok": "pkg/Makefile::ok", "make -f pkg/Makefile ok": "pkg/Makefile::ok",
	}
	for _, command := range []string{
		"pnpm --filter pkg lint", "pnpm --filter=@acme/core... lint", "pnpm -F core run lint", "npm run lint -w pkg", "npm --prefix pkg run lint",
		"yarn workspace @acme/core lint", "cd pkg && npm run lint",
	} {
		forms[command] = "pkg/package.json::lint"
	}
	for _, ref := range []string{
		"LayersTest#noCycle", "GoneTest#noCycles", "go test ./gone/...", "some words", "f(x)", "gone.toml", "a.test.js::other",
		"pnpm --filter pkg fmt", "npm run lint -w gone", "make -C pkg top",
	} {
		forms[ref] = "dead " + ref
	}
	for ref, want := range forms {
		expect(t, ref, pinsAfter(t, recordPath, "Pinned by `"+ref+"`."), want)
		expect(t, ref+" in a comment", pinsAfter(t, recordPath, "<!-- adrcheck: pinned-by `"+ref+"` -->"), want)
		pins := []link.ConfigPin{{Doc: recordPath, Quote: bounded, Check: ref}}
		expect(t, ref+" in pins", showPins(linkRecords(t, monorepo, memTree{recordPath: opening + bounded}, link.Options{Pins: pins})), want)
	}
}

func TestOwnPackagesTaskComesFirst(t *testing.T) {
	for ref, want := range map[string]string{
		"npm run lint": "pkg/package.json::lint", "make ok": "pkg/Makefile::ok", "npm run fmt": "package.json::fmt", "pnpm -w lint": "package.json::lint",
	} {
		expect(t, ref, pinsAfter(t, "pkg/docs/adr/1.md", "Pinned by `"+ref+"`."), want)
	}
}

func TestFurtherPins(t *testing.T) {
	for want, texts := range map[string][]string{
		"spawn-ok; spawn-bad": {
			"Pinned by `spawn-ok`; also pinned by `spawn-bad`.", "Pinned by `spawn-ok`. Also pinned by `spawn-bad`.",
			"Pinned by `spawn-ok` on Linux and `spawn-bad` on Windows.", "Pinned by `spawn-ok` on Linux, and by `spawn-bad`.",
			"Pinned by `spawn-ok`, which scans the tree, and `spawn-bad`, which runs it.", "Pinned by `spawn-ok`, which scans `src/`, and `spawn-bad`.",
			"Pinned by `spawn-ok` as well as the `spawn-bad` check.", "Pinned by `spawn-ok` (Linux); `spawn-bad` (Windows).",
			"Pinned by `spawn-ok`, which failed before the fix, and `spawn-bad`, which would fail too.",
		},
		"p/a_test.go::TestA; p/a_test.go::TestB": {"Pinned by `TestA`; also pinned by `TestB`.", "Pinned by `TestA` on Linux and `TestB` elsewhere."},
		"spawn-ok; dead other":                   {"Pinned by `spawn-ok` on Linux and `other` on Windows.", "Pinned by `spawn-ok` and the `other` test."},
		"spawn-ok; cited spawn-bad":              {"Pinned by `spawn-ok`. `spawn-bad` checks this too."},
		"spawn-ok": {
			"Pinned by `spawn-ok`, which looks for calls and `eval`.", "Pinned by `spawn-ok`, which reads `one` once and `spawn-bad` twice.",
			"Pinned by `spawn-ok`, whose image is pinned by `digest`.", "Pinned by `spawn-ok` on Linux, but not `spawn-bad`.",
			"Pinned by `spawn-ok`, which sets `a: 1` and `b: 2`.", "Pinned by `spawn-ok` on Linux, and `spawn-bad` is slow.",
		},
		"": {"Pinned by `gone`, which was deleted.", "`go test ./...` checks this."},
	} {
		for _, text := range texts {
			expect(t, text, pinsAfter(t, recordPath, text), want)
		}
	}
}
