package checks_test

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"adrcheck/checks"
)

// realRunner describes testdata/runners/NAME.txtar. Its file has tests called passes, fails, skips,
// hangs and last, as spell writes them; the first checks that lib returns 3.
type realRunner struct {
	name, program, file, lib string
	spell                    func(string) string
	traps                    []wantTest
}

func realRunners() []realRunner {
	const pass, fail, none = checks.Pass, checks.Fail, checks.NoAnswer
	same := func(name string) string { return name }
	jestLike := []wantTest{
		{"web/test/a.test.js::some day", none, "todo"},
		{"web/test/a.test.js::known bug", none, "expected to fail"},
		{"web/test/a.test.js::new snapshot", fail, "napshot"},
		{"web/test/a.test.js::--leaf (a|b) $x", pass, ""},
		{"web/test/a.test.js::suite > --leaf (a|b) $x", pass, ""},
		{"web/test/a.test.js::suite", pass, ""},
		{"web/test/a.test.js::p.sses", none, "not among"},
		{"web/test/a.test.js::inner", none, "set-up"},
		{"web/test/empty.test.js", none, "no test"},
		{"web/test/broken.test.js::broken", none, "failed to load"},
	}
	return []realRunner{
		{"go", "go", "svc/a_test.go", "svc/lib.go", func(n string) string { return "Test" + strings.ToUpper(n[:1]) + n[1:] }, []wantTest{
			{"svc/a_test.go::TestPanics", fail, "boom"},
			{"svc/a_test.go::TestParent/a (b) | -c", pass, ""},
			{"svc/a_test.go::TestPasses/nosuch", none, "not among"},
			{"svc/a_test.go::TestHollow", none, "skipped"},
			{"TestPasses", pass, ""},
			{"svc/tagged_test.go::TestLast", none, "build constraints"},
			{"svc/empty_test.go", none, "no test"},
			{"svc/broken/b_test.go", none, "undefined: missing"},
		}},
		{"node", "node", "a.test.js", "lib.js", same, []wantTest{
			{"a.test.js::failing todo", none, "todo"},
			{"a.test.js::suite > --leaf (a|b) $x", pass, ""},
			{"a.test.js::p.sses", none, "not among"},
			{"sub.test.js::child", pass, ""},
			{"sub.test.js::late", fail, "after"},
			{"{sub,empty}.test.js::parent", pass, ""},
			{"empty.test.js", none, "no test"},
			{"broken.test.js", none, "SyntaxError"},
		}},
		{"vitest", "node", "web/test/a.test.js", "web/lib.js", same, jestLike},
		{"jest", "node", "web/test/a.test.js", "web/lib.js", same, jestLike},
		{"pytest", "pytest", "api/tests/test_a.py", "api/lib.py", func(n string) string { return "test_" + n }, []wantTest{
			{"api/tests/test_a.py::test_known_bug", none, "expected to fail"},
			{"api/tests/test_a.py::test_set_up", none, "set-up"},
			{"api/tests/test_a.py::TestGroup::test_odd[1]", pass, ""},
			{"TestGroup::test_odd", fail, "[2]"},
			{"api/tests/test_a.py::test_offline_hosts", none, "offline"},
			{"api/tests/test_a.py::test_some_hosts", pass, ""},
			{"api/tests/test_a.py::test_grouped", pass, ""},
			{"api/tests/test_empty.py", none, "no test"},
			{"api/tests/test_broken.py::test_broken", none, "SyntaxError"},
		}},
		{"cargo", "cargo", "core/src/lib.rs", "core/src/lib.rs", same, []wantTest{
			{"core/src/lib.rs::tests::passes", pass, ""},
			{"core/src/lib.rs::elsewhere", none, "not among"},
			{"core/src/other.rs", pass, ""},
			{"elsewhere", pass, ""},
			{"core/src/empty.rs", none, "no test"},
			{"core/tests/broken.rs::broken", none, "does not build"},
		}},
	}
}

func (r realRunner) test(name string) string { return r.file + "::" + r.spell(name) }

func (r realRunner) unpack(t *testing.T) (e *checks.Executor, tally string) {
	t.Helper()
	archive, err := os.ReadFile(filepath.Join("testdata", "runners", r.name+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	e, tally = executorFor(t, string(archive)), filepath.Join(t.TempDir(), "tally")
	e.Env = append(e.Env, "TALLY="+tally, "FORCE_COLOR=1")
	return e, tally
}

func (r realRunner) install(t *testing.T, root string) {
	t.Helper()
	needProgram(t, r.program)
	if r.program != "node" || r.name == "node" {
		return
	}
	modules := os.Getenv("ADRCHECK_NODE_MODULES")
	if _, err := os.Stat(filepath.Join(modules, r.name, "package.json")); err != nil {
		lackTool(t, r.name+" (in the folder that ADRCHECK_NODE_MODULES names)")
	}
	if err := os.Symlink(modules, filepath.Join(root, "node_modules")); err != nil {
		t.Fatal(err)
	}
}

func forEachRunner(t *testing.T, test func(t *testing.T, r realRunner, e *checks.Executor, tally string)) {
	t.Helper()
	for _, r := range realRunners() {
		t.Run(r.name, func(t *testing.T) {
			t.Parallel()
			e, tally := r.unpack(t)
			r.install(t, e.Root)
			test(t, r, e, tally)
		})
	}
}

func TestRunnersCountOnlyTheNamedTestsOwnPass(t *testing.T) {
	forEachRunner(t, func(t *testing.T, r realRunner, e *checks.Executor, tally string) {
		before := diskContents(t, e.Root)
		results := expectTests(t, e, checks.Spec{Runner: r.name}, append([]wantTest{
			{r.test("fails"), checks.Fail, "wrong colour"},
			{r.test("passes"), checks.Pass, ""},
			{r.test("passes"), checks.Pass, ""},
			{r.test("skips"), checks.NoAnswer, map[bool]string{true: "ignored", false: "skipped"}[r.name == "cargo"]},
			{r.test("renamed"), checks.NoAnswer, "not among the tests that ran"},
			{r.file + "::--help", checks.NoAnswer, "not among the tests that ran"},
			{"gone/" + filepath.Base(r.file), checks.NoAnswer, "does not exist"},
		}, r.traps...)...)
		if runs, _ := os.ReadFile(tally); string(runs) != "x" {
			t.Errorf("the passing test ran %d times", len(runs))
		}
		for _, result := range results {
			if text := result.Reason + result.Output; strings.Contains(text, "\x1b") || strings.Contains(text, e.Root) {
				t.Errorf("an escape or the root in %q", text)
			}
		}
		if r.name != "cargo" && !maps.Equal(before, diskContents(t, e.Root)) {
			t.Error("the run wrote into the repository")
		}
		if runtime.GOOS != "windows" {
			again := exec.Command("sh", "-c", results[0].Reproduce)
			again.Dir, again.Env = e.Root, e.Env
			if output, err := again.CombinedOutput(); err == nil || !strings.Contains(string(output), "wrong colour") {
				t.Errorf("%s does not reproduce the failure: %v\n%s", results[0].Reproduce, err, output)
			}
		}
	})
}

func TestRunnersGiveNoAnswerForATestThatTimesOut(t *testing.T) {
	forEachRunner(t, func(t *testing.T, r realRunner, e *checks.Executor, _ string) {
		spec := checks.Spec{Runner: r.name, Launch: checks.Launch{Timeout: 2 * time.Second}}
		expectTests(t, e, spec, wantTest{r.test("hangs"), checks.NoAnswer, "timed out after 2s"})
	})
}

func TestAHangingTestDoesNotRobItsNeighbour(t *testing.T) {
	r := realRunners()[1]
	e, _ := r.unpack(t)
	r.install(t, e.Root)
	expectTests(t, e, checks.Spec{Runner: r.name, Launch: checks.Launch{Timeout: 3 * time.Second}},
		wantTest{r.test("hangs"), checks.NoAnswer, "timed out"}, wantTest{r.test("last"), checks.Pass, ""})
}

func TestRunnersProveByARealFailureAndNotByABuildError(t *testing.T) {
	forEachRunner(t, func(t *testing.T, r realRunner, e *checks.Executor, _ string) {
		before := diskContents(t, e.Root)
		prefix := map[string]string{"go": "return ", "pytest": "return ", "cargo": "u8 { "}[r.name]
		spec := checks.Spec{Kind: checks.Test, Runner: r.name, Tests: []string{r.test("passes")}}
		expectProof(t, e, spec, checks.Break{File: r.lib, Find: prefix + "3", Replace: prefix + "4"}, checks.Proved, "failed")
		expectProof(t, e, spec, checks.Break{File: r.lib, Find: prefix + "3", Replace: prefix + "(("}, checks.Inconclusive, "nothing was shown")
		if !maps.Equal(before, diskContents(t, e.Root)) {
			t.Error("the proof changed the work tree")
		}
	})
}

func TestAMissingRunnerIsNoAnswer(t *testing.T) {
	for _, r := range realRunners() {
		e, _ := r.unpack(t)
		e.Env = []string{"PATH=" + t.TempDir()}
		expectTests(t, e, checks.Spec{Runner: r.name}, wantTest{r.test("passes"), checks.NoAnswer, r.name + " runner is missing"})
	}
}

func TestGoTestsRunAgainDespiteTheTestCache(t *testing.T) {
	r := realRunners()[0]
	e, tally := r.unpack(t)
	for range 2 {
		expectTests(t, e, checks.Spec{Runner: "go"}, wantTest{r.test("passes"), checks.Pass, ""})
	}
	if runs, _ := os.ReadFile(tally); string(runs) != "xx" {
		t.Errorf("the test ran %d times", len(runs))
	}
}
