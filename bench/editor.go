package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// editor drives a language server, and changes no file.
type editor struct {
	dir     string
	server  *exec.Cmd
	input   io.Closer
	conn    jsonrpc2.Conn
	version int32
	open    map[string]bool

	mu sync.Mutex
	// answers has a channel for each version whose diagnostics are awaited.
	answers map[int32]chan published
}

type published struct {
	Version     int32
	Diagnostics []diagnostic
}

type diagnostic struct {
	Code  string
	Range struct{ Start struct{ Line int } }
}

func (b *bench) startEditor(ctx context.Context, t *trial) (*editor, error) {
	e := &editor{dir: t.dir, open: map[string]bool{}, answers: map[int32]chan published{}}
	e.server = exec.CommandContext(ctx, t.argv[0], t.argv[1:]...)
	e.server.Dir, e.server.Env, e.server.Stderr = t.dir, b.env, b.progress
	input, err := e.server.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := e.server.StdoutPipe()
	if err == nil {
		e.dir, err = filepath.Abs(t.dir)
	}
	if err == nil {
		err = e.server.Start()
	}
	if err != nil {
		return nil, err
	}
	e.input, e.conn = input, jsonrpc2.NewConn(jsonrpc2.NewStream(struct {
		io.Reader
		io.WriteCloser
	}{output, input}))
	e.conn.Go(ctx, e.receive)
	params := jsonrpc2.RawMessage(`{"capabilities":{}}`)
	if _, err := e.conn.Call(ctx, protocol.MethodInitialize, params, nil); err != nil {
		return nil, err
	}
	return e, e.notify(ctx, protocol.MethodInitialized, &protocol.InitializedParams{})
}

func (e *editor) receive(_ context.Context, req *jsonrpc2.Request) (any, error) {
	if req.Method() != protocol.MethodTextDocumentPublishDiagnostics {
		return nil, fmt.Errorf("the server sent %s: %s", req.Method(), req.Params())
	}
	var p published
	err := json.Unmarshal(req.Params(), &p)
	e.mu.Lock()
	defer e.mu.Unlock()
	if answer, awaited := e.answers[p.Version]; awaited {
		answer <- p
		delete(e.answers, p.Version)
	}
	return nil, err
}

func (e *editor) notify(ctx context.Context, method string, params any) error {
	data, err := protocol.Marshal(params)
	if err != nil {
		return err
	}
	return e.conn.Notify(ctx, method, jsonrpc2.RawMessage(data))
}

func (e *editor) document(path string) protocol.TextDocumentIdentifier {
	return protocol.TextDocumentIdentifier{URI: uri.File(filepath.Join(e.dir, path))}
}

// edit gives a file a new text, and returns how long its diagnostics took. They have to hold the wanted one.
func (e *editor) edit(ctx context.Context, path, text, code string, line int) (took time.Duration, err error) {
	e.version++
	answer := make(chan published, 1)
	e.mu.Lock()
	e.answers[e.version] = answer
	e.mu.Unlock()

	start := time.Now()
	if e.open[path] {
		document := protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: e.document(path), Version: e.version}
		change := &protocol.TextDocumentContentChangeWholeDocument{Text: text}
		err = e.notify(ctx, protocol.MethodTextDocumentDidChange, &protocol.DidChangeTextDocumentParams{
			TextDocument: document, ContentChanges: []protocol.TextDocumentContentChangeEvent{change},
		})
	} else {
		err = e.notify(ctx, protocol.MethodTextDocumentDidOpen, &protocol.DidOpenTextDocumentParams{
			TextDocument: protocol.TextDocumentItem{URI: e.document(path).URI, Version: e.version, Text: text},
		})
	}
	if e.open[path] = true; err != nil {
		return 0, err
	}
	select {
	case <-e.conn.Done():
		return 0, cmp.Or(context.Cause(ctx), e.conn.Err(), errors.New("the server ended"))
	case p := <-answer:
		took = time.Since(start)
		wanted := func(d diagnostic) bool { return d.Code == code && d.Range.Start.Line == line }
		if !slices.ContainsFunc(p.Diagnostics, wanted) {
			return 0, fmt.Errorf("%s has no %s on line %d, but %v", path, code, line+1, p.Diagnostics)
		}
		return took, nil
	}
}

func (e *editor) close(ctx context.Context, path string) error {
	delete(e.open, path)
	params := &protocol.DidCloseTextDocumentParams{TextDocument: e.document(path)}
	return e.notify(ctx, protocol.MethodTextDocumentDidClose, params)
}

// quit closes the server's input, at which it has to end.
func (e *editor) quit() error {
	_ = e.input.Close() // Wait tells whether that worked
	<-e.conn.Done()
	return e.server.Wait()
}
