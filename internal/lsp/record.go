package lsp

import (
	"context"

	"go.lsp.dev/uri"

	"adrcheck/internal/engine"
	"adrcheck/internal/live"
)

// record is the record that a request is about.
type record struct {
	view    *live.View
	project *engine.Project
	path    string
	text    text
	// facts holds this record alone.
	facts *engine.Facts
}

// recordAt returns nil if there is nothing to answer from: the file is no record, or the record or
// the project has a fault, which the diagnostics tell of.
func (s *server) recordAt(ctx context.Context, address uri.URI) *record {
	view := viewOf(ctx)
	path, inside := s.files.path(address)
	project, err := view.Project()
	if !inside || err != nil {
		return nil
	}
	r := &record{view: view, project: project, path: path}
	if r.facts, err = project.Read(ctx, engine.Request{Focus: r.focus()}); err != nil || len(r.facts.Records) == 0 {
		return nil
	}
	r.text = s.textOf(view, path)
	return r
}

func (r *record) focus() *engine.Focus { return &engine.Focus{Records: []string{r.path}} }
