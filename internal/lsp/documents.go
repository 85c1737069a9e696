package lsp

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"adrcheck/internal/live"
	"adrcheck/internal/repo"
)

// files translates between the editor's addresses and paths from the root.
type files struct {
	// root has its links resolved, and shownRoot is the same folder as the editor reaches it.
	root, shownRoot string
	// opened maps a path to the address under which the editor last opened it.
	opened *sync.Map
}

func newFiles(root, folder string) files {
	f := files{root: root, shownRoot: root, opened: &sync.Map{}}
	for dir := folder; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if resolve(dir) == root {
			f.shownRoot = dir
			break
		}
	}
	return f
}

// resolve follows the links in the part of a path that exists.
func resolve(path string) string {
	resolved, err := filepath.EvalSymlinks(path)
	if err == nil {
		return resolved
	}
	if dir := filepath.Dir(path); dir != path {
		return filepath.Join(resolve(dir), filepath.Base(path))
	}
	return path
}

// path reports false for what is no file below the root.
func (f files) path(address uri.URI) (string, bool) {
	if !address.IsFile() {
		return "", false
	}
	dir, name := filepath.Split(address.FsPath())
	path, err := filepath.Rel(f.root, filepath.Join(resolve(filepath.Clean(dir)), name))
	path = filepath.ToSlash(path)
	return path, err == nil && path != "." && !repo.Outside(path)
}

func (f files) address(path string) uri.URI {
	if address, known := f.opened.Load(path); known {
		return address.(uri.URI)
	}
	switch local := filepath.FromSlash(path); {
	case filepath.IsAbs(local):
		return uri.File(local)
	case repo.Outside(path):
		return uri.File(filepath.Join(f.root, local))
	default:
		return uri.File(filepath.Join(f.shownRoot, local))
	}
}

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	document := params.TextDocument
	if path, inside := s.files.path(document.URI); inside {
		s.files.opened.Store(path, document.URI)
		s.session.Edit(path, live.Buffer{Text: []byte(document.Text), Version: document.Version})
	}
	return nil
}

func (s *server) DidChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) error {
	path, inside := s.files.path(params.TextDocument.URI)
	if !inside {
		return nil
	}
	buffer, open := s.session.View().Buffers[path]
	if !open {
		return fmt.Errorf("%s is not open", path)
	}
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			buffer.Text = []byte(change.Text)
		case *protocol.TextDocumentContentChangePartial:
			t := newText(string(buffer.Text), s.editor.encoding)
			from, to := t.offset(change.Range.Start), t.offset(change.Range.End)
			buffer.Text = slices.Concat(buffer.Text[:from], []byte(change.Text), buffer.Text[max(from, to):])
		}
	}
	buffer.Version = params.TextDocument.Version
	s.session.Edit(path, buffer)
	return nil
}

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	if path, inside := s.files.path(params.TextDocument.URI); inside {
		s.session.Drop(path)
	}
	return nil
}

func (s *server) DidSave(context.Context, *protocol.DidSaveTextDocumentParams) error {
	s.session.Saved()
	return nil
}

func (s *server) DidChangeWatchedFiles(context.Context, *protocol.DidChangeWatchedFilesParams) error {
	s.session.Look()
	return nil
}
