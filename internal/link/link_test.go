package link_test

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"adrcheck/internal/link"
	"adrcheck/model"
	"adrcheck/parse"
)

type memTree map[string]string

func (m memTree) Files() []string { return slices.Sorted(maps.Keys(m)) }

func (m memTree) ReadFile(path string) ([]byte, error) {
	if text, ok := m[path]; ok {
		return []byte(text), nil
	}
	return nil, fs.ErrNotExist
}

const (
	recordPath = "docs/adr/0007-launch.md"
	opening    = "# Launch policy\n\n## Decision\n\n"
	bounded    = "Every spawn is bounded."
)

var project = memTree{
	"package.json":             `{"scripts": {"lint:spawns": "x"}}`,
	"web/package.json":         `{"scripts": {"lint:spawns": "x", "e2e": "y"}}`,
	"Makefile":                 "CC := cc\nlayers docs: dep\n\tfake: x\nverify-%:\n",
	"scripts/check-spawns.sh":  "",
	"web/test/card.spec.tsx":   "",
	"web/test/[id].spec.ts":    "",
	"web/test/helper.ts":       "",
	"api/test/card.spec.tsx":   "",
	"api/test/row.api.spec.ts": "",
	"api/LayersTest.java":      "class LayersTest { @Test void coreIsAlone() {} }",
	"test/launch.test.js": "describe('launch', () => {\n  it(\n    'doesn\\'t hang', () => { launch({windowsHide: true}) })\n" +
		"  // it('is gone', f)\n  it(`stops on ${signal}`, f)\n  it.each([1])('retries %d times', f)\n})\n",
	"test/table.test.js": "for (const c of cases) {\n  test(c.name, f)\n}\n",
	"proc/run_test.go": "package proc\n\nfunc TestStops(t *testing.T) {\n\tt.Run(\"on signal\", f)\n}\n\nfunc TestTable(t *testing.T) {\n\tt.Run(c.name, f)\n}\n\n" +
		"/*\nfunc TestGoneForGood(t *testing.T) {}\n*/\n\ntype TestHelperWithLongName struct{}\n\nfunc TestAll(t *testing.T) {\n\tsuite.Run(t, new(All))\n}\n\nfunc (s *All) TestOne() {}\n",
	"py/test_run.py": "@pytest.fixture\ndef test_data_for_the_run(): pass\n\nclass TestRun:\n    async def test_stops(self): pass\n\nclass TestMore(TestRun):\n    pass\n\ndef test_alone(): pass\n",
	"src/lib.rs":     "fn run() {}\n\n#[cfg(test)]\nmod tests {\n    fn make_child() {}\n    #[tokio::test]\n    #[ignore]\n    async fn it_works() {}\n}\n",
}

func linkRecords(t testing.TB, tree model.Tree, records memTree, opts link.Options) link.Result {
	t.Helper()
	var parsed []*parse.Record
	for _, path := range records.Files() {
		record, err := parse.Parse(path, []byte(records[path]))
		if err != nil {
			t.Fatal(err)
		}
		parsed = append(parsed, record)
	}
	return link.Link(tree, parsed, opts)
}

func linkText(t *testing.T, text string) link.Result {
	t.Helper()
	return linkRecords(t, project, memTree{recordPath: opening + text}, link.Options{CheckIDs: []string{"spawn-timeouts"}, Jobs: 2})
}

func show(target model.Target) string {
	if target.Exists {
		return string(target.Kind) + " " + strings.Join(target.Resolved, ", ")
	}
	return strings.TrimSpace("dead " + string(target.Kind) + " " + target.Nearest)
}

func expect(t *testing.T, input, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s\n got %s\nwant %s", input, got, want)
	}
}

func TestResolve(t *testing.T) {
	for ref, want := range map[string]string{
		"spawn-timeouts": "check spawn-timeouts", "spawn-timeout": "dead check spawn-timeouts", "unheard-of": "dead check",

		"test/launch.test.js": "test-file test/launch.test.js", "launch.test.js": "test-file test/launch.test.js",
		"../../test/launch.test.js": "test-file test/launch.test.js", "./test/launch.test.js": "test-file test/launch.test.js",
		"card.spec.tsx":                "test-file api/test/card.spec.tsx, web/test/card.spec.tsx",
		"{api,web}/test/card.spec.tsx": "test-file api/test/card.spec.tsx, web/test/card.spec.tsx",
		"test/*.test.js":               "test-file test/launch.test.js, test/table.test.js",
		"api/**/*.spec.{ts,js}":        "test-file api/test/row.api.spec.ts", "test/[id].spec.ts": "test-file web/test/[id].spec.ts",
		"api/test/": "test-file api/test/card.spec.tsx, api/test/row.api.spec.ts", "LayersTest": "test-file api/LayersTest.java",
		"old/launch.test.js": "dead test-file test/launch.test.js", "row.spec.ts": "dead test-file api/test/row.api.spec.ts",
		"test/lanch.test.js": "dead test-file test/launch.test.js", "test/{launch,zebra}.test.js": "dead test-file",
		"aunch.test.js": "dead test-file", "../../../outside.test.js": "dead test-file", "gone/*.test.js": "dead test-file",

		"launch.test.js::doesn’t hang":          "test test/launch.test.js::doesn't hang",
		"launch.test.js::launch > doesn't hang": "test test/launch.test.js::launch > doesn't hang",
		"launch.test.js::stops on SIGINT":       "test test/launch.test.js::stops on SIGINT",
		"launch.test.js::retries 3 times":       "test test/launch.test.js::retries 3 times",
		"table.test.js::anything":               "test test/table.test.js::anything",
		"launch.test.js::doesn't hung":          "dead test test/launch.test.js::doesn't hang",
		"launch.test.js::is gone":               "dead test", "launch.test.js::hang": "dead test",
		"LayersTest.java::coreIsAlone": "test api/LayersTest.java::coreIsAlone", "LayersTest.java::other": "dead test",

		"TestStops": "test proc/run_test.go::TestStops", "TestStops/on_signal": "test proc/run_test.go::TestStops/on_signal",
		"run_test.go::TestTable/any case": "test proc/run_test.go::TestTable/any_case", "TestOne": "test proc/run_test.go::TestAll/TestOne",
		"TestStops/nosuch": "dead test", "TestStop": "dead test TestStops", "TestGoneForGood": "dead test",

		"test_stops": "test py/test_run.py::TestRun::test_stops", "TestRun.test_stops": "test py/test_run.py::TestRun::test_stops",
		"test_alone[1-2]": "test py/test_run.py::test_alone[1-2]", "test_run.py::TestMore::test_stops": "test py/test_run.py::TestMore::test_stops",
		"test_run.py::TestRun::test_gone_now": "dead test",

		"it_works": "test src/lib.rs::tests::it_works", "core::tests::it_works": "test src/lib.rs::tests::it_works",
		"src/lib.rs::it_works": "test src/lib.rs::tests::it_works", "it_work": "dead test it_works", "tests::make_child": "dead test",

		"npm run lint:spawns": "task package.json::lint:spawns", "pnpm e2e": "task web/package.json::e2e", "lint:spawns": "task package.json::lint:spawns",
		"make layers": "task Makefile::layers", "make verify-x": "task Makefile::verify-x", "make fake": "dead task",
		"npm run lint:spawn": "dead task npm run lint:spawns",

		"scripts/check-spawns.sh": "script scripts/check-spawns.sh", "scripts/check-spawn.sh": "dead script scripts/check-spawns.sh",
	} {
		for _, form := range []string{" Pinned by `%s`.", " <!-- adrcheck: pinned-by `%s` -->"} {
			result := linkText(t, bounded+fmt.Sprintf(form, ref))
			claim, citations := result.Claims[0], result.Records[0].Citations
			if len(claim.Pins) != 1 || claim.Pins[0].Strength != model.ExplicitPin || len(citations) != 1 || !slices.Equal(citations[0].Claims, []string{claim.ID}) {
				t.Errorf("%s: pins %+v, citations %+v", ref, claim.Pins, citations)
				continue
			}
			expect(t, ref, show(claim.Pins[0].Target), want)
		}
	}
}

func TestOnlyWhatIsSureIsReportedDead(t *testing.T) {
	for text, want := range map[string]string{
		"`gone.test.js` covers the rest, and so does [this](../../test/gone_test.go).":       "dead test-file; dead test-file",
		"[The suite](../../test/launch.test.js) and [the same](/test/launch.test.js) do it.": "test-file test/launch.test.js; test-file test/launch.test.js",
		"`TestNeverWritesToDisk` is quick.":                                                  "dead test",
		"`TestHelperWithLongName` and `test_data_for_the_run` and `TestBed` are shared.":     "",
		bounded + " This is enforced by `some-library`.":                                     "",
		bounded + " `npm run gone` checks this.":                                             "dead task",
		"`npm run gone` checks the style, and `scripts/gone.sh` checks the rest.":            "",
		"We added `spawn-timeouts` and `other-thing`.":                                       "check spawn-timeouts",
		"It uses `web/test/helper.ts` and `web/test/gone.ts`.":                               "test-file web/test/helper.ts",
	} {
		var got []string
		for _, c := range linkText(t, text).Records[0].Citations {
			got = append(got, show(c.Target))
		}
		expect(t, text, strings.Join(got, "; "), want)
	}
}

func TestWordThatNamesNoCheckMakesNoClaim(t *testing.T) {
	expect(t, "digest", fmt.Sprint(len(linkText(t, "The image is pinned by `digest`.").Claims)), "0")
	expect(t, "check", fmt.Sprint(len(linkText(t, "The image is pinned by `spawn-timeouts`.").Claims)), "1")
	expect(t, "vague", fmt.Sprint(len(linkText(t, "Tests pin `hide`. The `spawn-timeouts` tests pin it.").Records[0].VaguePins)), "1")
}

func TestOwnPackageComesFirst(t *testing.T) {
	result := linkRecords(t, project, memTree{"web/docs/adr/1.md": opening + "`test/card.spec.tsx` covers it."}, link.Options{})
	expect(t, "web", show(result.Records[0].Citations[0].Target), "test-file web/test/card.spec.tsx")
}

type unlisted struct{ memTree }

func (unlisted) Files() []string { panic("the tree was listed") }

func TestTreeIsListedOnlyWhenNeeded(t *testing.T) {
	result := linkRecords(t, unlisted{}, memTree{recordPath: opening + bounded + " Pinned by `a`. It reads `b`."}, link.Options{CheckIDs: []string{"a"}})
	expect(t, "a", show(result.Claims[0].Pins[0].Target), "check a")
}

func TestConfigPins(t *testing.T) {
	records := memTree{recordPath: opening + "The log is short. Every **spawn** is\nbounded. Every query is audited."}
	pins := []link.ConfigPin{
		{Doc: "./" + recordPath, Quote: "every spawn is bounded", Check: "spawn-timeouts"},
		{Doc: recordPath, Quote: "The log is short.", Check: "spawn-timeout"},
		{Doc: "docs/adr/0001-other.md", Quote: "not judged", Check: "x"},
		{Doc: "docs/adr/0007-lunch.md", Quote: "x", Check: "x", Line: 4},
		{Doc: recordPath, Quote: "Every spawn is bound", Check: "x", Line: 5},
		{Doc: recordPath, Quote: "Every", Check: "x", Line: 6},
	}
	result := linkRecords(t, project, records, link.Options{CheckIDs: []string{"spawn-timeouts"}, Pins: pins, ConfigPath: "c.yaml", Others: []string{pins[2].Doc}})
	var got []string
	for i, claim := range result.Claims[:2] {
		c := result.Records[0].Citations[i]
		got = append(got, fmt.Sprint(claim.Kind, " ", claim.Pins[0].Strength, " ", show(c.Target), " ", c.Span == claim.Span && c.Claims[0] == claim.ID))
	}
	expect(t, "claims", strings.Join(got, "; "), "behaviour explicit dead check spawn-timeouts true; universal explicit check spawn-timeouts true")
	if len(result.Problems) != 3 {
		t.Fatalf("problems: %+v", result.Problems)
	}
	for i, want := range []string{`did you mean "docs/adr/0007-launch.md"`, `did you mean "Every spawn is bounded."`, "is in 2 sentences"} {
		if p := result.Problems[i]; p.Path != "c.yaml" || p.Line != 4+i || !strings.Contains(p.Message, want) {
			t.Errorf("got %+v, want %q", p, want)
		}
	}
}

func TestRelations(t *testing.T) {
	const amendment = "Amends ADR-7 (the section \"Every spawn is bounded\")."
	for _, c := range []struct{ statement, other, want string }{
		{amendment, "### Every spawn is bounded, and a timeout names the culprit", "docs/adr/0007-launch.md exists=true back=false standing=1"},
		{amendment, "### Helper launches are bounded\n\nSee ADR-0009.", "docs/adr/0007-launch.md exists=true back=true standing=0"},
		{amendment, "Every spawn is bounded when it is new. See [9](0009-b.md).", "docs/adr/0007-launch.md exists=true back=true standing=0"},
		{"Supersedes [it](../proposed/0007-launch.md).", "See ADR-90 and ADR-19.", "docs/adr/0007-launch.md exists=true back=false standing=0"},
		{"Supersedes ADR-8.", "", "ADR-8 exists=false back=false standing=0"},
		{"Supersedes ADR-2.", "", ""},
		{"Supersedes [the plan](../plan.md).", "", ""},
	} {
		tree := memTree{recordPath: opening + c.other, "docs/adr/0009-b.md": "# B\n\n" + c.statement, "docs/plan.md": "", "docs/adr/0002-excluded.md": "", "web/adr/0007-x.md": "ADR-9"}
		all := linkRecords(t, tree, memTree{recordPath: tree[recordPath], "docs/adr/0009-b.md": tree["docs/adr/0009-b.md"], "web/adr/0007-x.md": "ADR-9"}, link.Options{})
		one := linkRecords(t, tree, memTree{"docs/adr/0009-b.md": tree["docs/adr/0009-b.md"]}, link.Options{Others: []string{recordPath, "web/adr/0007-x.md"}})
		for _, record := range []model.Record{all.Records[1], one.Records[0]} {
			got := ""
			for _, r := range record.Relations {
				got += fmt.Sprintf("%s exists=%v back=%v standing=%d", r.Target, r.Exists, r.PointsBack, len(r.Standing))
			}
			expect(t, c.statement+" / "+c.other, got, c.want)
		}
	}
}

func FuzzTestFiles(f *testing.F) {
	for _, text := range project {
		f.Add(text, "TestStops/a")
	}
	f.Fuzz(func(t *testing.T, text, name string) {
		tree := memTree{"a_test.go": text, "test_a.py": text, "a.rs": text, "a.test.js": text, "Makefile": text, "package.json": text}
		var pins []link.ConfigPin
		for _, prefix := range []string{"", "a_test.go::", "test_a.py::", "a.rs::", "a.test.js::", "make "} {
			pins = append(pins, link.ConfigPin{Doc: recordPath, Quote: bounded, Check: prefix + name})
		}
		for _, pin := range linkRecords(t, tree, memTree{recordPath: opening + bounded}, link.Options{Pins: pins}).Claims[0].Pins {
			if pin.Exists != (len(pin.Resolved) > 0) {
				t.Fatalf("%+v", pin)
			}
		}
	})
}

func BenchmarkLink(b *testing.B) {
	tree, records := memTree{}, []*parse.Record{}
	for i := range 8000 {
		tree[fmt.Sprintf("packages/p%d/test/unit%d.spec.ts", i%200, i)] = ""
	}
	for i := range 700 {
		record, err := parse.Parse(fmt.Sprintf("adr/%d.md", i), fmt.Appendf(nil, "%s%s `unit%d.spec.ts` enforces this.", opening, bounded, i*12))
		if err != nil {
			b.Fatal(err)
		}
		records = append(records, record)
	}
	for b.Loop() {
		link.Link(tree, records, link.Options{})
	}
}
