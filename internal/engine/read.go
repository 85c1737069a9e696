package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"adrcheck/internal/config"
	"adrcheck/internal/link"
	"adrcheck/internal/repo"
	"adrcheck/model"
	"adrcheck/parse"
)

// snapshot is all that is known of one tree: today's, or the base's.
type snapshot struct {
	tree repo.Tree
	// config gives the ids, pins and runners that the tree's records are linked to.
	config *config.Config
	input  model.Input
	// content holds each record as stored.
	content map[string][]byte
	// runs is parallel to input.Checks.
	runs []*checkRun
}

// parallel calls work for each index below n, and stops early when ctx is cancelled.
func (p *Project) parallel(ctx context.Context, n int, work func(i int)) error {
	var group errgroup.Group
	// Workers take turns by index, since a goroutine for each would regrow its stack each time.
	next := make(chan int, n)
	for i := range n {
		next <- i
	}
	close(next)
	for range min(n, p.opts.Jobs) {
		group.Go(func() error {
			for i := range next {
				if ctx.Err() != nil {
					break
				}
				work(i)
			}
			return context.Cause(ctx)
		})
	}
	return group.Wait()
}

// readRecords parses and links the sources. A partial run has not all the tree's records among them.
func (p *Project) readRecords(ctx context.Context, tree repo.Tree, cfg *config.Config, sources []source, partial bool) (*snapshot, error) {
	parsed := make([]parsedSource, len(sources))
	if err := p.parallel(ctx, len(sources), func(i int) { parsed[i] = parseSource(sources[i]) }); err != nil {
		return nil, err
	}
	s := &snapshot{tree: tree, config: cfg, content: make(map[string][]byte, len(sources))}
	s.input = model.Input{Version: model.Version, Today: p.opts.Today, Unreadable: []model.Problem{}}
	var records []*parse.Record
	for i, result := range parsed {
		switch {
		case result.problem != nil:
			s.input.Unreadable = append(s.input.Unreadable, *result.problem)
		case result.record != nil:
			records = append(records, result.record)
			s.content[sources[i].Path] = result.data
		}
	}

	options := link.Options{ConfigPath: p.configPath(), Jobs: p.opts.Jobs}
	for _, check := range cfg.Checks {
		options.CheckIDs = append(options.CheckIDs, check.ID)
	}
	for _, pin := range cfg.Pins {
		options.Pins = append(options.Pins, link.ConfigPin{Doc: pin.Doc, Quote: pin.Quote, Check: pin.Check, Line: pin.Line, Column: pin.Column})
	}
	for _, problem := range s.input.Unreadable {
		options.Others = append(options.Others, problem.Path)
	}
	// Listing the tree is most of the cost of checking one record, so it is done only at need.
	if partial && (len(cfg.Pins) > 0 || slices.ContainsFunc(records, func(r *parse.Record) bool { return len(r.Relations) > 0 })) {
		all, _ := p.discover(tree, cfg)
		for _, candidate := range all {
			if _, read := s.content[candidate.Path]; !read {
				options.Others = append(options.Others, candidate.Path)
			}
		}
	}
	linked := link.Link(tree, records, options)
	s.input.Documents, s.input.Claims, s.input.BadDirectives = linked.Records, linked.Claims, linked.Problems
	return s, nil
}

// parsedSource has neither a record nor a problem when the file turns out to be no record.
type parsedSource struct {
	record  *parse.Record
	problem *model.Problem
	data    []byte
}

func parseSource(src source) parsedSource {
	data, err := src.read(src.Path)
	if errors.Is(err, repo.ErrTooLarge) { // a record's own limit is lower, and is the one to get under
		err = fmt.Errorf("it is past the file size limit of %d MiB", parse.MaxSize>>20)
	}
	if err != nil {
		return parsedSource{problem: &model.Problem{Path: src.Path, Line: 1, Column: 1, Message: fmt.Sprintf("cannot read the record: %v", err)}}
	}
	if !src.named && parse.LooksLikeTemplate(data) {
		return parsedSource{}
	}
	record, err := parse.Parse(src.Path, data)
	switch {
	case src.NeedsStatus && (err != nil || record.Status == parse.Unknown):
		return parsedSource{}
	case err != nil:
		problem := &model.Problem{Path: src.Path, Line: 1, Column: 1, Message: err.Error()}
		if fault, ok := errors.AsType[*parse.Error](err); ok {
			problem.Line, problem.Column, problem.Message = max(fault.Line, 1), max(fault.Column, 1), fault.Message
		}
		return parsedSource{problem: problem}
	}
	return parsedSource{record: record, data: data}
}

// readHead reads the records of a request from the work tree. Finding none is an error.
func (p *Project) readHead(ctx context.Context, req Request) (*snapshot, error) {
	sources, err := p.selectRecords(req)
	var s *snapshot
	if err == nil {
		s, err = p.readRecords(ctx, p.Tree, p.Config, sources, req.partial())
	}
	// A fault in the configuration comes first, since it may be why no record was found.
	if _, policyErr := p.policies(); policyErr != nil {
		return nil, policyErr
	}
	if err != nil {
		return nil, err
	}
	if !req.partial() {
		s.input.Unreadable = append(s.input.Unreadable, p.unlistedRecords()...)
	}
	if len(s.input.Documents)+len(s.input.Unreadable) == 0 {
		return nil, p.errNoRecords()
	}
	return s, nil
}

// documents returns each record by its path.
func (s *snapshot) documents() map[string]model.Document {
	documents := make(map[string]model.Document, len(s.input.Documents))
	for _, record := range s.input.Documents {
		documents[record.Path] = record.Document
	}
	return documents
}

// gone reports whether a file that was there once is no longer.
func (s *snapshot) gone(path string) bool {
	_, read := s.content[path]
	return !read && !repo.Has(s.tree, path)
}

// RecordPaths returns the paths of the project's records.
func (p *Project) RecordPaths(ctx context.Context) ([]string, error) {
	s, err := p.readHead(ctx, Request{})
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, record := range s.input.Documents {
		paths = append(paths, record.Path)
	}
	for _, problem := range s.input.Unreadable {
		paths = append(paths, problem.Path)
	}
	return paths, nil
}
