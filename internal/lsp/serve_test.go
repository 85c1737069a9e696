package lsp

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"adrcheck/internal/engine"
)

func TestABrokenConfigurationIsReportedAndOutlived(t *testing.T) {
	dir := writeProject(t, project)
	writeFile(t, dir, config, strings.Replace(guard, "forbid", "forbd", 1))
	c := start(t, dir, Options{}, nil)
	fault := c.awaitCodes(config, cannotCheck)[0]
	if fault.Range.Start.Line != 1 || !strings.Contains(fault.Message, "forbd") {
		t.Errorf("the fault is %+v", fault)
	}
	c.awaitSaid("window/showMessage")
	c.edit(adr, pinned+"\nEvery job must be logged.\n")
	if got := c.hover(adr, "never"); got != "" || len(c.actions("Every job")) > 0 {
		t.Errorf("without a configuration the verdict is %s", got)
	}
	c.edit(config, guard)
	c.awaitCodes(config)
	c.awaitCodes(adr, "unpinned-claim")
}

func TestAProjectWithoutRecordsIsOnlyLogged(t *testing.T) {
	c := start(t, writeProject(t, code), Options{}, nil)
	c.awaitSaid("no decision records found")
	c.edit(adr, head+"Every job must be logged.\n")
	c.awaitCodes(adr, "unpinned-claim")
	c.mu.Lock()
	defer c.mu.Unlock()
	if said := strings.Join(c.said, "\n"); strings.Contains(said, "showMessage") {
		t.Error(said)
	}
}

func TestARecordIsAnsweredAtEveryKey(t *testing.T) {
	c := start(t, writeProject(t, project), Options{}, nil)
	const whole = "---\nstatus: [accepted]\n---\n# A\n\n```\nx\n```\n" +
		"Every é is 😀. Pinned by [`a`](b). <!-- adrcheck: waive -->"
	for end := range whole {
		c.edit(adr, whole[:end])
		for _, method := range []string{"hover", "definition", "completion"} {
			c.ask(method, adr, whole[:end], nil)
		}
		c.actions(whole[:end])
	}
	c.edit(adr, "---\nstatus: [\n---\n")
	c.awaitCodes(adr, "unreadable-record")
}

func frame(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }

// exchange gives a server all of its input, and returns all that it wrote.
func exchange(t *testing.T, input string) (string, error) {
	var output bytes.Buffer
	dir := t.TempDir()
	opts := Options{Warn: func(string) {}, Poll: time.Hour}
	opts.Workspace = func(string) (*engine.Workspace, error) { return openWorkspace(dir) }
	err := Serve(t.Context(), io.NopCloser(strings.NewReader(input)), &output, opts)
	return output.String(), err
}

const (
	initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}`
	shutdown   = `{"jsonrpc":"2.0","id":"last","method":"shutdown"}`
	exit       = `{"jsonrpc":"2.0","method":"exit"}`
)

func TestAMalformedMessageIsAnsweredAndOutlived(t *testing.T) {
	for bad, want := range map[string]string{
		frame(`{"jsonrpc":"2.0",`):           `-32700`,
		frame(``):                            `-32700`,
		frame(`[1]`):                         `-32600`,
		frame(`{"id":2}`):                    `-32600`,
		"Content-Length: x\r\n\r\n{}":        "no valid Content-Length",
		"Content-Length: 2\r\n\r\n{\"a\":1}": `-32700`,
		frame(initialize):                    "initialized already",
		frame(`{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":7}}`): "didOpen is ignored",
		frame(`{"jsonrpc":"2.0","method":"$/cancelRequest","params":[]}`):                      "cancelRequest is ignored",
		frame(`{"jsonrpc":"2.0","method":"$/unheardOf"}`):                                      "",
	} {
		output, err := exchange(t, frame(initialize)+bad+frame(shutdown)+frame(exit))
		if err != nil || !strings.Contains(output, want) || !strings.Contains(output, `"id":"last","result":null`) {
			t.Errorf("%q: %v\n%s", bad, err, output)
		}
	}
}

func TestRequestsKeepToTheLifeCycle(t *testing.T) {
	c := connect(t, writeProject(t, project), Options{})
	wantCode := func(method string, params any, want jsonrpc2.Code) {
		t.Helper()
		_, err := c.conn.Call(t.Context(), method, params, nil)
		if fault, ok := errors.AsType[*jsonrpc2.Error](err); !ok || fault.Code != want {
			t.Errorf("%s: %v, want %d", method, err, want)
		}
	}
	wantCode("textDocument/hover", object{}, jsonrpc2.ServerNotInitialized)
	c.call("initialize", object{"workspaceFolders": []object{c.document(".")}, "capabilities": object{}}, nil)
	wantCode("textDocument/hover", object{"position": "here"}, jsonrpc2.InvalidParams)
	wantCode("textDocument/rename", object{}, jsonrpc2.MethodNotFound)
	c.call("shutdown", nil, nil)
	wantCode("textDocument/hover", object{}, jsonrpc2.InvalidRequest)
	c.notify("exit", nil)
	must(t, c.served())
	if _, err := exchange(t, frame(initialize)+frame(exit)); !errors.Is(err, ErrNoShutdown) {
		t.Errorf("exit without shutdown: %v", err)
	}
}

func TestAStaleRunPublishesNothing(t *testing.T) {
	c := start(t, writeProject(t, project), Options{Pause: time.Hour}, nil)
	c.open(adr)
	c.awaitCodes(adr)
	// The whole run would wait an hour, so only the cancelling of it lets the later edits through.
	for range 200 {
		c.edit(adr, pinned+"\nEvery job must be logged.\n")
	}
	c.edit(adr, pinned+"\nEvery job must be logged. Pinned by `nothing`.\n")
	c.awaitCodes(adr, "dead-pin")
	c.input.Close()
	must(t, c.served())
	<-c.conn.Done()
	if last := c.notices[adr]; last.Version != c.version {
		t.Errorf("the last diagnostics are for version %d of %d", last.Version, c.version)
	}
}

func TestProgramsStartOnlyUnderExec(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the check is a shell command")
	}
	const command = "checks:\n  pure-core: {kind: command, run: [sh, -c, 'echo >>ran; ! grep -rq react src/core']}\n"
	dir := writeProject(t, project)
	writeFile(t, dir, config, command)
	runs := func() int {
		data, _ := os.ReadFile(filepath.Join(dir, "ran"))
		return len(data)
	}
	c := start(t, dir, Options{}, nil)
	c.open(adr)
	c.save(adr)
	if c.awaitCodes(adr, "unverified-claim"); runs() != 0 {
		t.Fatal("the command ran")
	}

	c = start(t, dir, Options{Exec: true}, nil)
	c.open(adr)
	c.awaitCodes(adr)
	c.edit("src/core/model.ts", "import 'react'\n")
	c.edit(adr, pinned+"\nEvery job must be logged.\n")
	if c.awaitCodes(adr, "unpinned-claim"); runs() != 1 {
		t.Fatalf("after typing, the command has run %d times", runs())
	}
	c.save("src/core/model.ts")
	c.awaitCodes(adr, "refuted-claim", "unpinned-claim")
}

func TestARootBehindALink(t *testing.T) {
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(writeProject(t, project), link); err != nil {
		t.Skip(err)
	}
	c := start(t, link, Options{}, nil)
	c.edit("src/core/new/file.ts", "import 'react'\n")
	c.awaitCodes("src/core/new/file.ts", "check-violation")
	c.awaitCodes(adr, "refuted-claim")
}

func FuzzStream(f *testing.F) {
	f.Add(frame(initialize) + "Content-Length: 5\r\nX: y\r\n\r\n[{}]")
	f.Fuzz(func(t *testing.T, input string) {
		// Only the end of the input ends the reading.
		s := newStream(io.NopCloser(strings.NewReader(input)), io.Discard, func() {}, func(string) {})
		for {
			if _, _, err := s.Read(t.Context()); errors.Is(err, io.EOF) {
				return
			} else if err != nil {
				t.Fatal(err)
			}
		}
	})
}

func FuzzEdit(f *testing.F) {
	f.Add("a\r\né😀\rb\n", "a\rè😁\r\nb")
	f.Fuzz(func(t *testing.T, before, after string) {
		before, after = strings.ToValidUTF8(before, ""), strings.ToValidUTF8(after, "")
		for _, encoding := range []protocol.PositionEncodingKind{"utf-8", "utf-16", "utf-32"} {
			text := newText(before, encoding)
			edit := text.editTo(after)
			got := before[:text.offset(edit.Range.Start)] + edit.NewText + before[text.offset(edit.Range.End):]
			if got != after {
				t.Fatalf("%s: %+v gives %q", encoding, edit, got)
			}
		}
	})
}
