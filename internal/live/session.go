// Package live keeps a project's findings current while its files are edited, in an editor's buffers and on disk.
//
// An edit is answered twice: at once for the edited files, by a run that reads only what bears on them,
// and after a pause for every file, by a whole run. A newer edit cancels both.
package live

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"adrcheck/internal/engine"
	"adrcheck/internal/repo"
	"adrcheck/model"
)

// Options says how a session runs, and whom it tells.
type Options struct {
	// Exec starts the tests and commands, on the files on disk: at first, and after each save.
	Exec bool
	// Pause is the time without an edit after which the whole project is checked.
	Pause time.Duration
	// Poll is the least time between two looks at the disk.
	Poll time.Duration
	// Publish is given each update, one at a time and never an older after a newer.
	Publish func(Update)
	// Warn is told when the tests and commands could not be run.
	Warn func(message string)
}

// Buffer is the text of a file that is open in the editor. The text must not change.
type Buffer struct {
	Text    []byte
	Version int32
}

// Update is the outcome of a run.
type Update struct {
	View *View
	// Files are the only ones whose findings the report has in full. It is nil after a whole run.
	Files []string
	// Report is nil if Err kept the run from its end.
	Report *model.Report
	Err    error
}

// Session is one workspace under edit. Its methods may be called concurrently, and wait for no run.
type Session struct {
	workspace *engine.Workspace
	opts      Options
	// ctx ends when the session is closed.
	ctx     context.Context
	stop    context.CancelFunc
	running sync.WaitGroup
	look    chan struct{}

	// Some stages cannot be interrupted, so these keep cancelled runs from piling up.
	focusedTurn, wholeTurn, programsTurn sync.Mutex
	publishing                           sync.Mutex

	// mu guards the rest.
	mu      sync.Mutex
	disk    *repo.WorkTree
	buffers map[string]Buffer
	results *engine.Results
	view    *View
	// edited holds the files whose edits no update has answered yet.
	edited map[string]bool
	// last is the report of the last whole run, or nil if that failed.
	last                      *model.Report
	cancelRun, cancelPrograms context.CancelFunc
}

// Start begins with a whole run. The caller closes the session.
func Start(ctx context.Context, workspace *engine.Workspace, opts Options) (*Session, error) {
	tree, err := workspace.OpenTree(ctx)
	if err != nil {
		return nil, err
	}
	s := &Session{
		workspace: workspace, opts: opts, look: make(chan struct{}, 1),
		buffers: map[string]Buffer{}, edited: map[string]bool{}, cancelRun: func() {}, cancelPrograms: func() {},
	}
	s.ctx, s.stop = context.WithCancel(ctx)
	s.change(func() {
		s.disk = tree.Snapshot(s.ctx)
		s.startPrograms()
	})
	s.running.Go(s.watch)
	return s, nil
}

// Close stops every run, and waits until none of their programs is left.
func (s *Session) Close() error {
	s.mu.Lock()
	s.stop()
	disk := s.disk
	s.mu.Unlock()
	s.running.Wait()
	return disk.Close()
}

// Edit lays a buffer over the file at a path from the root.
func (s *Session) Edit(path string, buffer Buffer) {
	s.change(func() { s.buffers[path], s.edited[path] = buffer, true })
}

// Drop lets the file on disk count again.
func (s *Session) Drop(path string) {
	s.change(func() { delete(s.buffers, path) })
	s.Look()
}

// Saved says that the editor wrote a file.
func (s *Session) Saved() {
	s.Look()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.startPrograms()
}

// View returns the project as it is now.
func (s *Session) View() *View {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.view
}

// change applies a change to the session's state, and replaces the run in progress.
func (s *Session) change(apply func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	apply()
	s.cancelRun()
	s.view = newView(s.workspace, s.disk, maps.Clone(s.buffers), s.results)
	if s.ctx.Err() != nil {
		return
	}
	ctx, cancel := context.WithCancel(s.ctx)
	s.cancelRun = cancel
	view, edited, last := s.view, slices.Sorted(maps.Keys(s.edited)), s.last
	s.running.Go(func() { s.run(ctx, view, edited, last) })
}
