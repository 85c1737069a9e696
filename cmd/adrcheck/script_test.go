package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"adrcheck/model"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"adrcheck": main})
}

func TestScripts(t *testing.T) {
	checkout, err := filepath.Abs(top)
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, gitEnv()...)
			env.Setenv("TOP", checkout)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Condition: func(condition string) (bool, error) {
			tool, ok := strings.CutPrefix(condition, "tool:")
			if !ok {
				return false, fmt.Errorf("unknown condition %s", condition)
			}
			return hasTool(tool)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "gate": gate, "finds": finds, "replace": replace, "append": appendLine, "commit": commit,
			"copytree": copyTree, "setvar": setVar,
		},
	})
}

func gitEnv() []string {
	return []string{
		"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.invalid",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.invalid",
	}
}

func hasTool(name string) (bool, error) {
	_, err := exec.LookPath(name)
	if err != nil && os.Getenv("ADRCHECK_REQUIRE_TOOLS") == "1" {
		return false, err
	}
	return err == nil, nil
}

// exits CODE ARG... runs adrcheck and requires that exact exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec("adrcheck", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] || strings.Contains(ts.ReadFile("stderr"), "goroutine ") {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// gate CODE ARG... is exits with a JSON report, which it turns into a line for each part.
func gate(ts *testscript.TestScript, _ bool, args []string) {
	exits(ts, false, append(args, "--format", "json"))
	var r model.Report
	stdout := ts.ReadFile("stdout")
	ts.Check(json.Unmarshal([]byte(stdout), &r))
	if strings.Contains(stdout, ": null") {
		ts.Fatalf("the report has a null")
	}
	stderr := ts.ReadFile("stderr")
	out := ts.Stdout()
	fmt.Fprint(ts.Stderr(), stderr)
	for _, d := range r.Documents {
		fmt.Fprintln(out, "record", d.Status, d.Path)
	}
	for _, c := range r.Claims {
		fmt.Fprintln(out, "claim", c.Verdict, c.Text)
	}
	for _, c := range r.Checks {
		fmt.Fprintln(out, "check", c.ID, c.Outcome)
	}
	for _, f := range r.Findings {
		fmt.Fprintf(out, "finding %s:%s %s:%d %s %q removed=%t\n", f.Severity, f.Rule, f.Path, f.Line, f.Message, f.Hints, f.Removed)
	}
	fmt.Fprintf(out, "excused baseline=%d base=%d\n", r.Excused.Baseline, r.Excused.Base)
	if r.Base != nil {
		fmt.Fprintln(out, "fixed", r.Base.Fixed)
	}
}

// finds SEVERITY:RULE... requires that the last gate had exactly these findings.
func finds(ts *testscript.TestScript, _ bool, want []string) {
	stdout := ts.ReadFile("stdout")
	var got []string
	for line := range strings.Lines(stdout) {
		if fields := strings.Fields(line); fields[0] == "finding" {
			got = append(got, fields[1])
		}
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) || !strings.Contains(stdout, "excused ") {
		ts.Fatalf("findings %q, want %q", got, want)
	}
}

func unescape(text string) string { return strings.NewReplacer(`\n`, "\n", `\r`, "\r").Replace(text) }

// replace FILE OLD NEW [all] edits a file, which must hold OLD.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	content, old, times := ts.ReadFile(args[0]), unescape(args[1]), 1
	if !strings.Contains(content, old) {
		ts.Fatalf("%s lacks %q", args[0], old)
	}
	if slices.Contains(args[3:], "all") {
		times = -1
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(content, old, unescape(args[2]), times)), 0o666))
}

// append FILE LINE adds a line to a file, which it creates at need.
func appendLine(ts *testscript.TestScript, _ bool, args []string) {
	content, _ := os.ReadFile(ts.MkAbs(args[0]))
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), append(content, unescape(args[1])+"\n"...), 0o666))
}

// commit records the whole work tree, in a repository that it creates at need.
func commit(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Check(ts.Exec("git", "init", "-q", "-b", "main"))
	ts.Check(ts.Exec("git", "add", "-A"))
	ts.Check(ts.Exec("git", "commit", "-q", "--allow-empty", "-m", "change"))
}

// copytree FROM TO copies a folder.
func copyTree(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(ts.MkAbs(args[0]))))
}

// setvar NAME keeps what the last program printed in a variable.
func setVar(ts *testscript.TestScript, _ bool, args []string) {
	ts.Setenv(args[0], strings.TrimSpace(ts.ReadFile("stdout")))
}
