package engine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"adrcheck/internal/config"
	"adrcheck/internal/link"
	"adrcheck/internal/parallel"
	"adrcheck/internal/plan"
	"adrcheck/internal/repo"
	"adrcheck/model"
	"adrcheck/parse"
)

// Facts is what a tree's records say, before any check has run. Later runs share parts of it, so
// nothing in it may be changed.
type Facts struct {
	Tree   *repo.WorkTree
	Config *config.Config
	// Parsed and Records are parallel, and sorted by path. Content holds each record as stored.
	Parsed  []*parse.Record
	Records []model.Record
	Content map[string][]byte
	// Plan holds the claims, which have no verdicts yet, and the checks.
	plan.Plan
	Unreadable, BadDirectives []model.Problem
}

// Read parses and links the records of a request, and runs nothing. Finding no record is an error.
func (p *Project) Read(ctx context.Context, req Request) (*Facts, error) {
	sources, err := p.selectRecords(req)
	var facts *Facts
	if err == nil {
		facts, err = p.read(ctx, p.Tree, p.Config, sources, req)
	}
	// A fault in the configuration comes first, since it may be why no record was found.
	if _, policyErr := p.Policies(); policyErr != nil {
		return nil, policyErr
	}
	if err != nil {
		return nil, err
	}
	if !req.partial() {
		p.warnOfSkipped(sources, facts)
		facts.Unreadable = append(facts.Unreadable, p.unlistedRecords(facts.Content)...)
	}
	if len(facts.Records)+len(facts.Unreadable) == 0 && req.Focus == nil {
		return nil, p.errNoRecords()
	}
	return facts, nil
}

func (p *Project) read(
	ctx context.Context, tree *repo.WorkTree, cfg *config.Config, sources []source, req Request,
) (*Facts, error) {
	results := make([]parsed, len(sources))
	err := parallel.Each(ctx, p.opts.Jobs, len(sources), func(i int) { results[i] = p.parse(tree, sources[i]) })
	if err != nil {
		return nil, err
	}
	f := &Facts{Tree: tree, Config: cfg, Content: make(map[string][]byte, len(sources))}
	links := p.linksToOthers(sources, results)
	for i, result := range results {
		src := sources[i]
		switch {
		case result.template, links[i]:
		case src.NeedsStatus && result.data != nil && (result.err != nil || result.record.Status == parse.Unknown):
		case result.err != nil:
			f.Unreadable = append(f.Unreadable, problemOf(src.Path, result.err))
		default:
			f.Parsed, f.Content[src.Path] = append(f.Parsed, result.record), result.data
		}
	}
	linked := link.Link(tree, f.Parsed, p.linkOptions(f, req.partial()))
	f.Records, f.BadDirectives = linked.Records, linked.Problems
	kind := plan.Options{JUnit: len(req.JUnit) > 0, Partial: req.partial()}
	if req.Focus != nil {
		kind.Needed = req.Focus.Checks
	}
	f.Plan = plan.Make(tree, cfg, linked.Records, linked.Claims, kind)
	return f, nil
}

func (p *Project) linkOptions(f *Facts, partial bool) link.Options {
	options := link.Options{ConfigPath: p.configPath(), Jobs: p.opts.Jobs}
	for _, check := range f.Config.Checks {
		options.CheckIDs = append(options.CheckIDs, check.ID)
	}
	for _, pin := range f.Config.Pins {
		options.Pins = append(options.Pins, link.ConfigPin{
			Doc: pin.Doc, Quote: pin.Quote, Check: pin.Check, Accept: pin.Accept, Line: pin.Line, Column: pin.Column,
		})
	}
	for _, problem := range f.Unreadable {
		options.Others = append(options.Others, problem.Path)
	}
	// Listing the tree is most of the cost of checking one record, so it is done only at need.
	relates := slices.ContainsFunc(f.Parsed, func(r *parse.Record) bool { return len(r.Relations) > 0 })
	if partial && (relates || len(f.Config.Pins) > 0) {
		all, _ := p.discover(f.Tree, f.Config)
		for _, candidate := range all {
			if _, read := f.Content[candidate.Path]; !read {
				options.Others = append(options.Others, candidate.Path)
			}
		}
	}
	return options
}

// parsed is what became of a source. It has no data when the file could not be read.
type parsed struct {
	data     []byte
	template bool
	record   *parse.Record
	err      error
	// tree is where a record that was discovered, and not named, was read.
	tree *repo.WorkTree
}

// parse reads a source, and parses it unless the workspace has parsed the same bytes at its path.
func (w *Workspace) parse(tree *repo.WorkTree, src source) parsed {
	stored, _ := w.parsed.Load(src.Path)
	result, known := stored.(parsed)
	if tree.Same(result.tree, src.Path) && !src.named {
		return result
	}
	data, err := src.read(src.Path)
	if errors.Is(err, repo.ErrTooLarge) { // a record's own limit is lower, and is the one to get under
		err = fmt.Errorf("it is past the file size limit of %d MiB", parse.MaxSize>>20)
	}
	if err != nil {
		return parsed{err: fmt.Errorf("cannot read the record: %w", err)}
	}
	if !src.named && parse.LooksLikeTemplate(data) {
		return parsed{template: true}
	}
	if !known || !bytes.Equal(result.data, data) {
		result = parsed{data: data}
		result.record, result.err = parse.Parse(src.Path, data)
	}
	if result.tree = nil; !src.named {
		result.tree = tree
	}
	w.parsed.Store(src.Path, result)
	return result
}

func problemOf(path string, err error) model.Problem {
	if fault, ok := errors.AsType[*parse.Error](err); ok {
		return model.Problem{Path: path, Line: max(fault.Line, 1), Column: max(fault.Column, 1), Message: fault.Message}
	}
	return model.Problem{Path: path, Line: 1, Column: 1, Message: err.Error()}
}

// gone reports whether a file that was there once is no longer.
func (f *Facts) gone(path string) bool {
	_, read := f.Content[path]
	return !read && !repo.Has(f.Tree, path)
}
