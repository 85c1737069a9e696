package checks

import (
	"errors"
	"strings"
	"testing"
	"time"
)

func TestValidateNamesTheKey(t *testing.T) {
	files := []string{"src/**"}
	glob := func(glob string) Spec { return Spec{Kind: Forbid, Pattern: "x", Files: []string{glob}} }
	for _, c := range []struct {
		spec      Spec
		key, want string
	}{
		{Spec{}, "kind", "kind is missing"},
		{Spec{Kind: "forbit"}, "kind", `did you mean "forbid"?`},
		{Spec{Kind: Call}, "files", "files is missing"},
		{Spec{Kind: Call, Files: files}, "calls", "calls is missing"},
		{Spec{Kind: Call, Files: files, Calls: []string{"f"}}, "option", "option is missing"},
		{Spec{Kind: Call, Files: files, Calls: []string{"f"}, Option: "a.b"}, "option", "top-level"},
		{Spec{Kind: Call, Files: files, Preset: "node-spawn-timeouts"}, "preset", `did you mean "node-spawn-timeout"?`},
		{Spec{Kind: Call, Files: files, Preset: "node-windows-hide", MustBe: "positiv"}, "must_be", `did you mean "positive"?`},
		{Spec{Kind: Call, Files: files, Preset: "node-windows-hide", Pattern: "x"}, "pattern", "does not belong to kind call"},
		{Spec{Kind: Each, Files: files, Contains: "x", Launch: Launch{Timeout: time.Second}}, "timeout", "does not belong"},
		{Spec{Kind: Test, Files: files}, "files", "does not belong to kind test"},
		{Spec{Kind: Test, Runner: "vitset", Tests: []string{"a"}}, "runner", "vitest"},
		{Spec{Kind: Forbid, Files: files}, "", "needs one of calls, imports, dependencies"},
		{Spec{Kind: Forbid, Files: files, Calls: []string{"f"}, Pattern: "x"}, "pattern", "cannot share"},
		{Spec{Kind: Forbid, Files: files, Calls: []string{"f()"}}, "calls", "not a function's name"},
		{Spec{Kind: Forbid, Files: files, Calls: []string{".f"}, Module: "m"}, "calls", "starts with a dot"},
		{Spec{Kind: Forbid, Files: files, Calls: []string{"f"}, Module: "a, b"}, "module", "one module"},
		{Spec{Kind: Forbid, Files: files, Imports: []string{"fs"}, Module: "m"}, "module", "only with calls"},
		{Spec{Kind: Forbid, Files: files, Imports: []string{""}}, "imports", "is empty"},
		{Spec{Kind: Forbid, Files: files, Pattern: "(?<!a)"}, "pattern", "RE2"},
		{Spec{Kind: Forbid, Files: files, Pattern: "x", Except: []string{"["}}, "except", "not a valid glob"},
		{Spec{Kind: Each, Files: files, Key: "a"}.With("unit", "function"), "unit", "goes only with contains"},
		{Spec{Kind: Each, Files: files, Contains: "a"}.With("unit", "call"), "unit", "needs where"},
		{Spec{Kind: Each, Files: files}.With("max_lines", "5"), "max_lines", "cannot be 5"},
		{Spec{Kind: Each, Files: files, Key: "a", Equals: "1"}.With("matches", "a"), "matches", "cannot share"},
		{Spec{Kind: "value", Files: files, Pattern: "(a)(b)"}, "pattern", "2 groups"},
		{Spec{Kind: "value", Files: files, Key: "a"}.With("measured_in", "feet"), "measured_in", "is no unit"},
		{Spec{Kind: "same"}.With("these", map[string]any{"files": files}), "these", "needs one of name, key, pattern"},
		{Spec{Kind: Each, Files: files, Key: "a", Equals: "yes"}, "equals", "not a JSON value"},
		{Spec{Kind: Each, Files: files, Contains: "a", Equals: "1"}, "equals", "only with key"},
		{Spec{Kind: Each, Files: files, Sibling: "{base}.md"}, "sibling", "{stem}"},
		{Spec{Kind: Each, Files: files, Sibling: "/etc"}, "sibling", "relative"},
		{Spec{Kind: Each, Files: files, Sibling: "."}, "sibling", "names no file"},
		{glob("../*.ts"), "files", "outside the root"},
		{glob("/src/*.ts"), "files", "outside the root"},
		{glob("C:/src"), "files", "outside the root"},
		{glob(`src\*.ts`), "files", "backslashes"},
		{glob("!src"), "files", "except"},
		{glob(strings.Repeat("{a,b}", 11)), "files", "limit of 1024"},
	} {
		fault, ok := errors.AsType[*SpecError](c.spec.Validate())
		if !ok || fault.Key != c.key || !strings.Contains(fault.Message, c.want) {
			t.Errorf("got %+v, want %q at %q", fault, c.want, c.key)
		}
	}
}

func TestEveryRunnerIsAValidChoice(t *testing.T) {
	for _, name := range RunnerNames() {
		if err := (Spec{Kind: Test, Runner: name, Tests: []string{"a"}}).Validate(); err != nil {
			t.Error(err)
		}
	}
}
