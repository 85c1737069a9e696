package mcp

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/rogpeppe/go-internal/txtar"

	"adrcheck/internal/engine"
	"adrcheck/model"
)

const (
	adr     = "docs/adr/0001-layers.md"
	project = `
-- docs/adr/0001-layers.md --
# Layers

Status: accepted

## Decision

The core must never import react.
-- src/core/model.ts --
export const model = 1
-- src/ui/view.ts --
import 'react'
-- go.mod --
module example
-- store/store_test.go --
package store

import "testing"

func TestCommitsOnce(t *testing.T) {}
-- build.sh --
Every step must be logged.
-- .gitignore --
.env
-- .env --
Every TOKEN must be hunter2.
`
	guard = `{"kind": "forbid", "files": ["src/core"], "imports": ["react"]}`
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// agent talks to a server in this process.
type agent struct {
	*testing.T
	dir     string
	session *sdk.ClientSession
}

func start(t *testing.T, archive string, opts Options) agent {
	a := agent{T: t, dir: t.TempDir()}
	for _, file := range txtar.Parse([]byte(archive)).Files {
		a.write(file.Name, string(file.Data))
	}
	workspace, err := engine.New(engine.Options{
		Dir: a.dir, Env: os.Environ(), Today: func() string { return "2030-01-01" }, Warn: func(string) {},
	})
	must(t, err)
	in, input := io.Pipe()
	output, out := io.Pipe()
	served := make(chan error)
	opts.Warn = func(string) {}
	go func() { served <- Serve(t.Context(), workspace, in, out, opts) }()
	client := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil)
	a.session, err = client.Connect(t.Context(), &sdk.IOTransport{Reader: output, Writer: input}, nil)
	must(t, err)
	t.Cleanup(func() {
		input.Close()
		out.Close()
		must(t, <-served)
	})
	return a
}

func (a agent) write(path, text string) {
	must(a.T, os.MkdirAll(filepath.Dir(filepath.Join(a.dir, path)), 0o777))
	must(a.T, os.WriteFile(filepath.Join(a.dir, path), []byte(text), 0o666))
}

// disk returns every file's text.
func (a agent) disk() map[string]string {
	files := map[string]string{}
	must(a.T, fs.WalkDir(os.DirFS(a.dir), ".", func(path string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(filepath.Join(a.dir, path))
		files[path] = string(data)
		return err
	}))
	return files
}

// send returns a result as text, and whether it is an error.
func (a agent) send(tool, arguments string) (string, bool) {
	a.Helper()
	result, err := a.session.CallTool(a.Context(), &sdk.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil {
		return err.Error(), true
	}
	return result.Content[0].(*sdk.TextContent).Text, result.IsError
}

func use[Out any](a agent, tool, arguments string) (out Out) {
	a.Helper()
	text, failed := a.send(tool, arguments)
	if failed {
		a.Fatalf("%s %s: %s", tool, arguments, text)
	}
	must(a.T, json.Unmarshal([]byte(text), &out))
	return out
}

func (a agent) refuses(tool, arguments, reason string) {
	a.Helper()
	if text, failed := a.send(tool, arguments); !failed || !strings.Contains(text, reason) {
		a.Errorf("%s %s: %s; want an error with %q", tool, arguments, text, reason)
	}
}

func at(rest string) string { return `{"path": "` + adr + `", "line": 7, ` + rest + `}` }

func TestNothingIsWrittenWithoutWrite(t *testing.T) {
	a := start(t, project, Options{})
	before := a.disk()
	a.refuses("pin", at(`"id": "pure", "check": `+guard), "unknown tool")
	if tried := use[tryOutput](a, "try_check", at(`"check": `+guard)); tried.Verdict != model.Verified {
		t.Errorf("%+v", tried)
	}
	if !maps.Equal(before, a.disk()) {
		t.Error("the files have changed")
	}
}

func TestATrialSaysWhatSpeaksAgainstAGuard(t *testing.T) {
	a := start(t, project, Options{})
	for check, want := range map[string]string{
		guard:                                  "The guard holds",
		strings.Replace(guard, "/core", "", 1): "finds violations",
		strings.Replace(guard, "core", "x", 1): "no answer",
	} {
		if tried := use[tryOutput](a, "try_check", `{"check": `+check+`}`); !strings.Contains(tried.Advice, want) {
			t.Errorf("%s: %+v", check, tried)
		}
	}
	a.refuses("try_check", `{"check": {"kind": "forbid", "file": ["src"]}}`, `"files"`)
	a.refuses("try_check", `{"check": "forbid"}`, "object")
}

func TestNoArgumentStartsAProgramOrLeavesTheRecords(t *testing.T) {
	a := start(t, project, Options{Write: true, Exec: true})
	before := a.disk()
	for _, check := range []string{`{"kind": "command", "run": ["touch", "ran"]}`, `{"kind": "test", "tests": ["a"]}`} {
		a.refuses("try_check", `{"check": `+check+`}`, "starts a program")
		a.refuses("pin", at(`"id": "x", "check": `+check), "starts a program")
	}
	a.refuses("pin", at(`"id": "x", "check": {"kind": "command", "Kind": "forbid", "run": ["touch", "ran"]}`), "")
	a.refuses("pin", at(`"id": "x", "check": {"kind": "forbid", "run": ["touch", "ran"]}`), "run")
	a.refuses("pin", at(`"id": "x"`), "either ref")
	a.refuses("pin", at(`"ref": "x", "id": "x", "check": `+guard), "either ref")
	a.refuses("pin", `{"path": "build.sh", "line": 1, "ref": "TestCommitsOnce"}`, "none of the project's records")
	a.refuses("check", `{"base": "--output=ran"}`, "--base")
	reasons := map[string]string{"../x.md": "outside", ".env": "git ignores it", "-": "no such file", "": "empty"}
	for path, reason := range reasons {
		a.refuses("check", `{"paths": ["`+path+`"]}`, reason)
		a.refuses("explain", `{"path": "`+path+`", "line": 1}`, reason)
		a.refuses("suggest", `{"path": "`+path+`", "line": 1}`, reason)
		a.refuses("pin", `{"path": "`+path+`", "line": 1, "ref": "x"}`, reason)
	}
	a.refuses("claims_for", `{"path": "../x"}`, "outside")
	if !maps.Equal(before, a.disk()) {
		t.Error("the files have changed")
	}

	// On the command line, this pin would add the runner for Go.
	pinned := use[pinOutput](a, "pin", at(`"ref": "TestCommitsOnce"`))
	onlyTheRecord := len(pinned.Edits) == 1 && pinned.Edits[0].Path == adr
	if !onlyTheRecord || pinned.Claim.Verdict != model.Cited || pinned.Check != nil {
		t.Errorf("%+v", pinned)
	}
}

func TestALinkDoesNotLeadAPinOutside(t *testing.T) {
	a := start(t, project, Options{Write: true})
	outside := filepath.Join(t.TempDir(), "outside")
	const text = "Every job must be logged.\n"
	must(t, os.WriteFile(outside, []byte(text), 0o666))
	if err := os.Symlink(outside, filepath.Join(a.dir, "docs/adr/0002-link.md")); err != nil {
		t.Skip(err)
	}
	a.refuses("pin", `{"path": "docs/adr/0002-link.md", "line": 1, "ref": "TestCommitsOnce"}`, "outside")
	if data, _ := os.ReadFile(outside); string(data) != text {
		t.Errorf("the file outside holds %s", data)
	}
}

func TestAPinKeepsTheOrderOfItsKeys(t *testing.T) {
	a := start(t, project, Options{Write: true})
	use[pinOutput](a, "pin", at(`"id": "pure", "in_config": true, "check": `+guard))
	files := a.disk()
	written := files[".adrcheck.yaml"]
	if strings.Index(written, "kind") > strings.Index(written, "files") || strings.Contains(files[adr], "Pinned") {
		t.Error(written, files[adr])
	}
}

func TestPagesHoldEveryFindingOnceAndAreBounded(t *testing.T) {
	a := start(t, project, Options{Secrets: []string{"hunter2"}})
	a.write(".adrcheck.yaml", "checks: {pure: "+guard+"}")
	a.write("src/core/big.ts", strings.Repeat("import 'react' // hunter2 "+strings.Repeat("é", 3000)+"\n", 90))
	var severities []int
	seen := map[string]bool{}
	for offset := 0; ; {
		text, _ := a.send("check", fmt.Sprintf(`{"offset": %d, "limit": 1000}`, offset))
		if len(text) > maxPageBytes || strings.Contains(text, "hunter2") {
			t.Fatalf("a page of %d bytes: %.500s", len(text), text)
		}
		var page checkOutput
		must(t, json.Unmarshal([]byte(text), &page))
		if offset == 0 && (len(page.Checks[0].Violations) != maxListed || page.Checks[0].TotalViolations != 90) {
			t.Errorf("%+v", page.Checks[0])
		}
		for _, finding := range page.Findings {
			seen[finding.Fingerprint], severities = true, append(severities, -finding.Severity.Rank())
		}
		if offset = page.NextOffset; offset == 0 {
			eachOnce := len(seen) == page.TotalFindings && len(severities) == len(seen)
			if !eachOnce || len(seen) < 90 || !slices.IsSorted(severities) {
				t.Errorf("%d of %d findings, with ranks %v", len(seen), page.TotalFindings, severities)
			}
			break
		}
	}
	last := use[tryOutput](a, "try_check", `{"offset": 75, "check": `+guard+`}`)
	if len(last.Violations) != 15 || last.Violations[0].Line != 76 || last.NextOffset != 0 {
		t.Errorf("%+v", last)
	}
	a.refuses("check", `{"offset": -1}`, "negative")
}

func TestABrokenConfigurationIsReportedAndOutlived(t *testing.T) {
	a := start(t, project, Options{})
	a.write(".adrcheck.yaml", "checks: {pure: {kind: forbd}}")
	a.refuses("check", `{}`, ".adrcheck.yaml:1:")
	a.write(".adrcheck.yaml", "version: 1")
	if r := use[checkOutput](a, "check", `{}`); r.Verdicts[model.Unpinned] != 1 {
		t.Errorf("%+v", r)
	}
}

func TestProgramsStartOnlyUnderExec(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the check is a shell command")
	}
	const command = "-- .adrcheck.yaml --\n" +
		"checks: {a: {kind: command, run: [sh, -c, 'echo >>ran']}, b: {kind: command, run: ['true']}}"
	for exec, want := range map[bool]model.Outcome{false: model.NotRun, true: model.Pass} {
		a := start(t, project+command, Options{Exec: exec})
		first, second := use[checkOutput](a, "check", `{"limit": 1}`), use[checkOutput](a, "check", `{"offset": 1}`)
		runs := len(a.disk()["ran"])
		if first.Checks[0].Outcome != want || second.Checks[0].Outcome != want || (runs == 1) != exec {
			t.Errorf("exec %t: %d runs, %+v, %+v", exec, runs, first.Checks, second.Checks)
		}
	}
}

func TestMalformedLinesAreRefusedAndTheRestPass(t *testing.T) {
	const ping = `{"jsonrpc":"2.0","id":1,"method":"ping"}`
	long := strings.Repeat("x", 3*maxMessage)
	input := strings.Join([]string{"{", "", ping + " \r", "[]", `{"id":1}`, long, ping}, "\n")
	var passed bytes.Buffer
	var codes []int64
	_ = filter(strings.NewReader(input), &passed, func(fault *jsonrpc.Error) error {
		codes = append(codes, fault.Code)
		return nil
	})
	if passed.String() != ping+"\n"+ping+"\n" || !slices.Equal(codes, []int64{-32700, -32600, -32600, -32600}) {
		t.Errorf("passed %q, and refused with %v", passed.String(), codes)
	}
}

func FuzzFilter(f *testing.F) {
	f.Add("{\"jsonrpc\":\"2.0\",\"method\":\"a\"}\n[\n")
	f.Fuzz(func(t *testing.T, input string) {
		var passed bytes.Buffer
		_ = filter(strings.NewReader(input), &passed, func(*jsonrpc.Error) error { return nil })
		for line := range bytes.Lines(passed.Bytes()) {
			if _, err := jsonrpc.DecodeMessage(line); err != nil {
				t.Errorf("%q passed: %v", line, err)
			}
		}
	})
}
