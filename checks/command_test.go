//go:build unix

package checks_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"testing"
	"time"

	"adrcheck/checks"
)

func shellCheck(script string, launch checks.Launch) checks.Spec {
	return checks.Spec{ID: "c", Kind: checks.Command, Run: []string{"sh", "-c", script}, Launch: launch}
}

func linkInto(t *testing.T, root, name, target string) {
	t.Helper()
	if err := os.Symlink(target, filepath.Join(root, name)); err != nil {
		t.Fatal(err)
	}
}

func TestCommandOutcomes(t *testing.T) {
	e := executorFor(t, "-- sub/marker --\n")
	linkInto(t, e.Root, "out", t.TempDir())
	for want, launch := range map[wantTest]checks.Launch{
		{`test -f "$NAME"`, checks.Pass, ""}:                              {Dir: "sub", Env: map[string]string{"NAME": "marker"}},
		{`printf '\033[31mred\033[0m!' >&2; exit 3`, checks.Fail, "red!"}: {},
		{"no-such-program", checks.NoAnswer, "could not start"}:           {},
		{"echo so far; sleep 60", checks.NoAnswer, "after 1s\nso far"}:    {Timeout: time.Second},
		{"true", checks.NotRun, "only on windows"}:                        {Platforms: []string{"windows"}},
		{"true", checks.NoAnswer, "dir out leads outside the repository"}: {Dir: "out"},
	} {
		want.compare(t, runSpecs(t, e, shellCheck(want.test, launch))[0])
	}
	e.NoExec = true
	wantTest{"false", checks.NotRun, "--no-exec"}.compare(t, runSpecs(t, e, shellCheck("false", checks.Launch{}))[0])
}

func TestSARIFViolationsSurviveReformatting(t *testing.T) {
	lint := func(source string, line int) checks.Violation {
		e := executorFor(t, fmt.Sprintf(`-- a b.js --
%s
-- log --
> a banner
{"version": "2.1.0", "runs": [{"results": [{"ruleId": "r", "suppressions": [{}]}, {"ruleId": "r", "message": {"text": "no"}, "locations": [
{"physicalLocation": {"artifactLocation": {"uri": "a%%20b.js"}, "region": {"startLine": %d, "startColumn": 1, "endColumn": 4}}}]}]}]}`, source, line))
		spec := shellCheck("cat log; exit 1", checks.Launch{})
		spec.Output = "sarif"
		result := runSpecs(t, e, spec)[0]
		if result.Outcome != checks.Fail || len(result.Violations) != 1 || result.Violations[0].Path != "a b.js" || result.Violations[0].Line != line {
			t.Fatalf("got %+v", result)
		}
		return result.Violations[0]
	}
	plain, wrapped, other := lint("log('a', b);", 1), lint("\r\nlog(\r\n  \"a\",\r\n  b,\r\n)", 2), lint("log('c', b);", 1)
	if plain.Content != `r log("a",b)` || wrapped.Content != plain.Content || other.Content == plain.Content {
		t.Errorf("got %q, %q and %q", plain.Content, wrapped.Content, other.Content)
	}
}

func TestSARIFIsNeverGreenWithoutCause(t *testing.T) {
	const head = `echo '{"version": "2.1.0", "runs": [`
	for _, want := range []wantTest{
		{head + `{"results": []}]}'`, checks.Pass, ""},
		{head + `{"results": []}]}'; exit 2`, checks.NoAnswer, "holds no result"},
		{head + `{}]}'`, checks.NoAnswer, "no list of results"},
		{head + `{"results": [], "invocations": [{"executionSuccessful": false}]}]}'`, checks.NoAnswer, "did not finish"},
		{head + `{"results": [], "invocations": [{"executionSuccessful": true, "toolExecutionNotifications": [` +
			`{"level": "error", "message": {"text": "a.py is unread"}}]}]}]}'`, checks.NoAnswer, "a.py is unread"},
		{head + `{"results": [], "invocations": [{"toolExecutionNotifications": [{"level": "warning"}]}]}]}'`, checks.Pass, ""},
		{head + `{"results": [{"ruleId": "r"}]}]}'`, checks.Fail, "no place"},
		{"true", checks.NoAnswer, "no JSON"},
	} {
		spec := shellCheck(want.test, checks.Launch{})
		spec.Output = "sarif"
		want.compare(t, runSpecs(t, executorFor(t, ""), spec)[0])
	}
}

func TestProofsStayInsideTheScratchCopy(t *testing.T) {
	e := executorFor(t, "-- pkg/lib --\nsafe spare\n-- node_modules/dep/index --\n")
	outside := executorFor(t, "-- file --\nsafe\n").Root
	linkInto(t, e.Root, "node_modules/pkg", filepath.Join(e.Root, "pkg"))
	linkInto(t, e.Root, "out", outside)
	before := diskContents(t, e.Root)
	spec := shellCheck("echo built | tee node_modules/dep/index node_modules/pkg/out && grep safe node_modules/pkg/lib", checks.Launch{})
	expectProof(t, e, spec, checks.Break{File: "pkg/lib", Find: "safe"}, checks.Proved, "exited with code 1")
	expectProof(t, e, spec, checks.Break{File: "pkg/lib", Find: "spare"}, checks.Toothless, "stayed green")
	expectProof(t, e, spec, checks.Break{File: "pkg/lib", Find: "absent"}, checks.Inconclusive, "does not hold")
	expectProof(t, e, spec, checks.Break{File: "out/file", Find: "safe"}, checks.Inconclusive, "inside the repository")
	expectProof(t, e, shellCheck("false", checks.Launch{}), checks.Break{File: "pkg/lib", Find: "safe"}, checks.Inconclusive, "not green before")
	if !maps.Equal(before, diskContents(t, e.Root)) {
		t.Error("the work tree changed")
	}
}

func TestAnInterruptedProofRemovesItsCopy(t *testing.T) {
	e, temporary, cause := executorFor(t, "-- lib --\nsafe\n"), t.TempDir(), errors.New("stop")
	t.Setenv("TMPDIR", temporary)
	ctx, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	e.Progress = func(checks.Progress) { cancel(cause) }
	spec := shellCheck("sleep 60", checks.Launch{})
	spec.Breaks = []checks.Break{{File: "lib", Find: "safe"}}
	_, err := e.Prove(ctx, spec)
	if left, _ := os.ReadDir(temporary); !errors.Is(err, cause) || len(left) > 0 {
		t.Errorf("got %v, leaving %v", err, left)
	}
}
