package lsp

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf16"

	"github.com/rogpeppe/go-internal/txtar"
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"

	"adrcheck/internal/engine"
)

// tester is a *testing.T or a *rapid.T.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
	Cleanup(func())
}

func must(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// The client has types of its own, so that it checks what is on the wire.
type (
	object   = map[string]any
	position struct{ Line, Character int }
	span     struct{ Start, End position }
	location struct {
		URI   uri.URI
		Range span
	}
	diagnostic struct {
		Range              span
		Severity           int
		Code, Message      string
		RelatedInformation []struct {
			Location location
			Message  string
		}
	}
	notice struct {
		URI         uri.URI
		Version     int
		Diagnostics []diagnostic
	}
	textEdit struct {
		Range   span
		NewText string
	}
	codeAction struct {
		Title string
		Edit  struct {
			Changes         map[uri.URI][]textEdit
			DocumentChanges []struct {
				Kind         string
				URI          uri.URI
				TextDocument struct{ URI uri.URI }
				Edits        []textEdit
			}
		}
	}
)

// client is an editor that talks to a server in this process.
type client struct {
	t      tester
	dir    string
	conn   jsonrpc2.Conn
	input  io.WriteCloser
	served func() error
	// buffers holds the open files.
	buffers map[string]string
	version int

	mu      sync.Mutex
	notices map[string]notice
	// first holds the first diagnostics that each version got.
	first map[int][]diagnostic
	// said holds the messages for the user and the log, each after its method.
	said []string
}

func openWorkspace(dir string) (*engine.Workspace, error) {
	return engine.New(engine.Options{
		Dir: dir, Env: os.Environ(), Today: func() string { return "2030-01-01" }, Warn: func(string) {},
	})
}

func writeFile(t tester, dir, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, path)), 0o777))
	must(t, os.WriteFile(filepath.Join(dir, path), []byte(text), 0o666))
}

func writeProject(t tester, archive string) string {
	dir, err := os.MkdirTemp("", "lsp #1 é")
	must(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	for _, file := range txtar.Parse([]byte(archive)).Files {
		writeFile(t, dir, file.Name, string(file.Data))
	}
	return dir
}

// connect starts a server, and sends nothing.
func connect(t tester, dir string, opts Options) *client {
	opts.Workspace, opts.Warn = openWorkspace, func(string) {}
	opts.Pause, opts.Poll = cmp.Or(opts.Pause, 10*time.Millisecond), cmp.Or(opts.Poll, 10*time.Millisecond)
	in, input := io.Pipe()
	output, out := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		ended <- Serve(context.Background(), in, out, opts)
		out.Close()
	}()
	c := &client{
		t: t, dir: dir, input: input, served: sync.OnceValue(func() error { return <-ended }),
		buffers: map[string]string{}, notices: map[string]notice{}, first: map[int][]diagnostic{},
	}
	c.conn = jsonrpc2.NewConn(jsonrpc2.NewStream(struct {
		io.Reader
		io.WriteCloser
	}{output, input}), jsonrpc2.WithCodec(plainJSON{}))
	c.conn.Go(context.Background(), c.receive)
	t.Cleanup(func() {
		input.Close()
		_ = c.served() // the tests that care ask too
	})
	return c
}

type plainJSON struct{}

func (plainJSON) Marshal(v any) ([]byte, error)      { return json.Marshal(v) }
func (plainJSON) Unmarshal(data []byte, v any) error { return json.Unmarshal(data, v) }

func start(t tester, dir string, opts Options, capabilities object) *client {
	t.Helper()
	c := connect(t, dir, opts)
	if capabilities == nil {
		capabilities = object{}
	}
	c.call("initialize", object{"rootUri": uri.File(dir), "capabilities": capabilities}, nil)
	c.notify("initialized", object{})
	return c
}

func (c *client) receive(_ context.Context, req *jsonrpc2.Request) (any, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if req.Method() != "textDocument/publishDiagnostics" {
		c.said = append(c.said, req.Method()+" "+string(req.Params()))
		return nil, nil
	}
	var n notice
	err := json.Unmarshal(req.Params(), &n)
	c.notices[c.path(n.URI)] = n
	if _, seen := c.first[n.Version]; !seen {
		c.first[n.Version] = n.Diagnostics
	}
	return nil, err
}

func (c *client) path(address uri.URI) string {
	path, _ := filepath.Rel(c.dir, address.FsPath())
	return filepath.ToSlash(path)
}

func (c *client) document(path string) object {
	return object{"uri": uri.File(filepath.Join(c.dir, path))}
}

func (c *client) call(method string, params, result any) {
	c.t.Helper()
	_, err := c.conn.Call(context.Background(), method, params, result)
	must(c.t, err)
}

func (c *client) notify(method string, params any) {
	c.t.Helper()
	must(c.t, c.conn.Notify(context.Background(), method, params))
}

func (c *client) text(path string) string {
	if text, open := c.buffers[path]; open {
		return text
	}
	data, _ := os.ReadFile(filepath.Join(c.dir, path))
	return string(data)
}

// edit gives a buffer a new text, and opens it at need.
func (c *client) edit(path, text string) {
	c.t.Helper()
	c.version++
	document := c.document(path)
	if document["version"] = c.version; c.isOpen(path) {
		c.notify("textDocument/didChange", object{"textDocument": document, "contentChanges": []object{{"text": text}}})
	} else {
		document["text"], document["languageId"] = text, "any"
		c.notify("textDocument/didOpen", object{"textDocument": document})
	}
	c.buffers[path] = text
}

func (c *client) isOpen(path string) bool {
	_, open := c.buffers[path]
	return open
}

func (c *client) open(path string) { c.edit(path, c.text(path)) }

func (c *client) close(path string) {
	delete(c.buffers, path)
	c.notify("textDocument/didClose", object{"textDocument": c.document(path)})
}

func (c *client) save(path string) {
	writeFile(c.t, c.dir, path, c.buffers[path])
	c.notify("textDocument/didSave", object{"textDocument": c.document(path)})
}

// await waits until complaint, which may read what was received, returns "".
func (c *client) await(complaint func() string) {
	c.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(2 * time.Millisecond) {
		c.mu.Lock()
		text, said := complaint(), strings.Join(c.said, "\n")
		c.mu.Unlock()
		if text == "" {
			return
		}
		if time.Now().After(deadline) {
			c.t.Fatalf("%s\n%s", text, said)
		}
	}
}

// awaitCodes waits until a file has diagnostics with just these codes, and returns them.
func (c *client) awaitCodes(path string, want ...string) (found []diagnostic) {
	c.t.Helper()
	c.await(func() string {
		n, published := c.notices[path]
		var codes []string
		for _, d := range n.Diagnostics {
			codes = append(codes, d.Code)
		}
		if found = n.Diagnostics; published && slices.Equal(codes, want) {
			return ""
		}
		return fmt.Sprintf("%s has %+v, want %q", path, n.Diagnostics, want)
	})
	return found
}

func (c *client) awaitSaid(text string) {
	c.t.Helper()
	c.await(func() string {
		if strings.Contains(strings.Join(c.said, "\n"), text) {
			return ""
		}
		return "the server did not say " + text
	})
}

func units(text string) int { return len(utf16.Encode([]rune(text))) }

// after returns the UTF-16 position just past a text in a file.
func (c *client) after(path, text string) object {
	c.t.Helper()
	before, _, found := strings.Cut(c.text(path), text)
	if !found {
		c.t.Fatalf("%s lacks %q", path, text)
	}
	lines := strings.Split(before+text, "\n")
	return object{"line": len(lines) - 1, "character": units(lines[len(lines)-1])}
}

func (c *client) ask(method, path, text string, result any) {
	c.t.Helper()
	c.call("textDocument/"+method, object{"textDocument": c.document(path), "position": c.after(path, text)}, result)
}

func (c *client) hover(path, text string) string {
	c.t.Helper()
	var hover struct{ Contents struct{ Value string } }
	c.ask("hover", path, text, &hover)
	return hover.Contents.Value
}

func (c *client) actions(text string) (actions []codeAction) {
	c.t.Helper()
	at := c.after(adr, text)
	c.call("textDocument/codeAction", object{
		"textDocument": c.document(adr), "range": object{"start": at, "end": at}, "context": object{"diagnostics": []int{}},
	}, &actions)
	return actions
}

// choose applies the action, after a text of the record, whose title starts so.
func (c *client) choose(text, title string) {
	c.t.Helper()
	actions := c.actions(text)
	at := slices.IndexFunc(actions, func(a codeAction) bool { return strings.HasPrefix(a.Title, title) })
	if at < 0 {
		c.t.Fatalf("no action %q among %+v", title, actions)
	}
	for address, edits := range actions[at].Edit.Changes {
		c.apply(c.path(address), edits[0])
	}
	for _, change := range actions[at].Edit.DocumentChanges {
		if change.Kind == "create" {
			writeFile(c.t, c.dir, c.path(change.URI), "")
		} else {
			c.apply(c.path(change.TextDocument.URI), change.Edits[0])
		}
	}
}

func (c *client) apply(path string, edit textEdit) {
	text := c.text(path)
	offset := func(at position) int {
		lines := strings.SplitAfter(text, "\n")
		start := utf16.Encode([]rune(lines[at.Line]))[:at.Character]
		return len(strings.Join(lines[:at.Line], "")) + len(string(utf16.Decode(start)))
	}
	c.edit(path, text[:offset(edit.Range.Start)]+edit.NewText+text[offset(edit.Range.End):])
}
