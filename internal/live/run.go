package live

import (
	"context"
	"sync"
	"time"

	"adrcheck/internal/engine"
	"adrcheck/model"
)

// run answers for the edited files, if it can do so apart, and then for all.
func (s *Session) run(ctx context.Context, view *View, edited []string, last *model.Report) {
	if focus := focusOn(view, edited, last); focus != nil {
		report, err := checkInTurn(ctx, &s.focusedTurn, view, focus)
		if err == nil { // or else the whole run says what is wrong
			s.publish(ctx, Update{View: view, Files: edited, Report: report})
			sleep(ctx, s.opts.Pause)
		}
	}
	report, err := checkInTurn(ctx, &s.wholeTurn, view, nil)
	s.publish(ctx, Update{View: view, Report: report, Err: err})
}

func focusOn(view *View, edited []string, last *model.Report) *engine.Focus {
	project, err := view.Project()
	if err != nil || last == nil || len(edited) == 0 {
		return nil
	}
	return project.FocusOn(edited, last)
}

func checkInTurn(ctx context.Context, turn *sync.Mutex, view *View, focus *engine.Focus) (*model.Report, error) {
	turn.Lock()
	defer turn.Unlock()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return view.Check(ctx, focus)
}

func sleep(ctx context.Context, duration time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(duration):
	}
}

// publish drops the update of a run that was replaced.
func (s *Session) publish(ctx context.Context, update Update) {
	s.publishing.Lock()
	defer s.publishing.Unlock()
	s.mu.Lock()
	current := ctx.Err() == nil
	if current {
		clear(s.edited)
		if update.Files == nil {
			s.last = update.Report
		}
	}
	s.mu.Unlock()
	if current {
		s.opts.Publish(update)
	}
}

// startPrograms replaces the run of the tests and commands, which typing does not disturb. The caller holds mu.
func (s *Session) startPrograms() {
	if !s.opts.Exec || s.ctx.Err() != nil {
		return
	}
	s.cancelPrograms()
	ctx, cancel := context.WithCancel(s.ctx)
	s.cancelPrograms = cancel
	s.running.Go(func() {
		s.programsTurn.Lock()
		defer s.programsTurn.Unlock()
		results := &engine.Results{}
		err := s.runPrograms(ctx, results)
		if ctx.Err() != nil {
			return
		}
		if err != nil {
			s.opts.Warn("the tests and commands were not run: " + err.Error())
		}
		s.change(func() { s.results = results })
	})
}

func (s *Session) runPrograms(ctx context.Context, results *engine.Results) error {
	tree, err := s.workspace.OpenTree(ctx)
	if err != nil {
		return err
	}
	defer tree.Close()
	project, err := s.workspace.Load(tree)
	if err == nil {
		_, err = project.Check(ctx, engine.Request{Results: results})
	}
	return err
}
