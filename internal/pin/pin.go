// Package pin writes pins and waivers into records, and their checks into the configuration. It only adds text,
// and reads each edit back before it offers it: the sentence has to gain the pin, and no other claim may change.
package pin

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"adrcheck/internal/config"
	"adrcheck/internal/engine"
	"adrcheck/internal/repo"
	"adrcheck/model"
	"adrcheck/parse"
)

// Request is one sentence and what to do with it. It has one of Ref, Check and Waiver.
type Request struct {
	// Path is from the root. Column may be 0.
	Path         string
	Line, Column int
	// Text, if set, is the sentence that the user saw there. The record may have been edited since.
	Text string
	// Ref names a check, test, task or script that exists.
	Ref string
	// Check is a new check as a JSON object. ID is the name that it gets, with a number if that is taken.
	ID    string
	Check json.RawMessage
	// Waiver is the reason why the claim needs no pin.
	Waiver string
	// InConfig leaves the record alone, and adds an entry to "pins".
	InConfig bool
	// NoRunner adds no runner for a test, so that the pin can start no program that was not configured.
	NoRunner bool
}

// Outcome is what a request comes to.
type Outcome struct {
	// Claim is the sentence as it will be read. It has no verdict.
	Claim model.Claim
	// Pin is the new pin, or the zero value for a waiver.
	Pin model.Pin
	// Runner names the test runner that was added, if one was.
	Runner string
}

// Plan is a set of edits that are not yet written.
type Plan struct {
	base *engine.Project
	// project and files hold the edits made so far.
	project *engine.Project
	files   map[string][]byte
	// originals holds what each file's first edit was made on, so that writing notices a later change.
	originals map[string][]byte
}

// NewPlan starts with no edits.
func NewPlan(project *engine.Project) *Plan {
	return &Plan{base: project, project: project, files: map[string][]byte{}, originals: map[string][]byte{}}
}

// Changes returns the edited files, sorted by path.
func (p *Plan) Changes() []repo.Change {
	var changes []repo.Change
	for _, path := range slices.Sorted(maps.Keys(p.files)) {
		changes = append(changes, repo.Change{Path: path, Before: p.originals[path], After: p.files[path]})
	}
	return changes
}

// Add adds the edits for a request, or none of them. An edit moves what follows it, so add the requests
// for one record from its end to its start.
func (p *Plan) Add(ctx context.Context, req Request) (Outcome, error) {
	if repo.Outside(req.Path) {
		return Outcome{}, fmt.Errorf("%s is outside the root, where nothing is written", req.Path)
	}
	next := *p
	outcome, err := next.add(ctx, req)
	if err == nil {
		*p = next
	}
	return outcome, err
}

func (p *Plan) add(ctx context.Context, req Request) (Outcome, error) {
	var err error
	if req.Check != nil {
		if req.Ref, err = p.addCheck(req.ID, req.Check); err != nil {
			return Outcome{}, err
		}
	}
	before, err := p.read(ctx, req.Path)
	if err != nil {
		return Outcome{}, err
	}
	s, err := locate(before.Parsed[0], req.Line, req.Column)
	if err != nil {
		return Outcome{}, err
	}
	goal := goal{Request: req, sentence: s, before: before}
	if req.Text != "" && req.Text != s.Text {
		return Outcome{}, goal.errorf("the record was edited, and %q is no longer here", req.Text)
	}
	if claim := claimAt(before, s.Offset); goal.metBy(claim) {
		return Outcome{}, goal.errorf("the sentence is pinned by %s already", req.Ref)
	}
	var outcome Outcome
	if req.InConfig {
		outcome, err = p.pinInConfig(ctx, goal)
	} else {
		outcome, err = p.editRecord(ctx, goal)
	}
	if err != nil || req.Waiver != "" {
		return outcome, err
	}
	if !outcome.Pin.Exists {
		return outcome, goal.errorf("%s names no check, test, task or script%s", req.Ref, didYouMean(outcome.Pin))
	}
	if req.NoRunner {
		return outcome, nil
	}
	return p.addRunner(outcome)
}

func didYouMean(pin model.Pin) string {
	if pin.Nearest == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", pin.Nearest)
}

// editRecord tries each way to write the pin, and keeps the first that reads back as it should.
func (p *Plan) editRecord(ctx context.Context, g goal) (Outcome, error) {
	f, format := readFile(g.before.Content[g.Path]), parse.FormatOf(g.Path)
	sentences := g.before.Parsed[0].Sentences()
	ways := inComment(f, format, sentences, g.sentence, "waive "+g.Waiver)
	if g.Waiver == "" {
		ways = append(inProse(f, format, g.sentence, g.Ref), inComment(f, format, sentences, g.sentence, "pinned-by "+g.Ref)...)
	}
	for _, way := range ways {
		data, err := f.insert(way.at, way.text)
		if err != nil {
			return Outcome{}, g.errorf("%v", err)
		}
		trial := *p
		if err := trial.put(g.Path, g.before.Content[g.Path], data); err != nil {
			return Outcome{}, err
		}
		if after, err := trial.read(ctx, g.Path); err == nil {
			if outcome, ok := g.reached(after); ok {
				*p = trial
				return outcome, nil
			}
		}
	}
	if g.Waiver != "" {
		return Outcome{}, g.errorf("no comment with this reason would waive this sentence and no other; is it a claim?")
	}
	return Outcome{}, g.errorf("no pin to %s can be written here that is read as this sentence's alone; try --in-config", g.Ref)
}

func (p *Plan) pinInConfig(ctx context.Context, g goal) (Outcome, error) {
	err := p.addToConfig("pins", "", struct {
		Doc   string `json:"doc"`
		Quote string `json:"quote"`
		Check string `json:"check"`
	}{g.Path, g.sentence.Text, g.Ref})
	if err != nil {
		return Outcome{}, err
	}
	after, err := p.read(ctx, g.Path)
	if err != nil {
		return Outcome{}, err
	}
	// The same words elsewhere in the record are the same rule, and get the pin too.
	if claim := claimAt(after, g.sentence.Offset); g.metBy(claim) {
		return g.outcome(*claim), nil
	}
	return Outcome{}, g.errorf("a quotation of this sentence does not single it out; pin it in the record")
}

// addCheck declares a check and returns its id. One that is declared already under that id is used as it is.
func (p *Plan) addCheck(name string, check json.RawMessage) (string, error) {
	id := name
	for n := 2; p.project.Config.Check(id) != nil; n++ {
		if data, _ := p.project.Tree.ReadFile(p.project.Config.Path); declares(data, id, check) {
			return id, nil
		}
		id = fmt.Sprintf("%s-%d", name, n)
	}
	return id, p.addToConfig("checks", id, check)
}

func (p *Plan) addToConfig(section, key string, value any) error {
	path := cmp.Or(p.project.Config.Path, config.FileName)
	if repo.Outside(path) {
		return fmt.Errorf("%s is outside the root, where nothing is written", path)
	}
	var before, after []byte
	e, err := newEntry(section, key, value)
	if err == nil && p.project.Config.Path != "" {
		before, err = p.project.Tree.ReadFile(path)
	}
	if err == nil {
		after, err = addEntry(before, e)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return p.put(path, before, after)
}

// put lays a file's new content over the tree.
func (p *Plan) put(path string, before, after []byte) (err error) {
	p.files, p.originals = maps.Clone(p.files), maps.Clone(p.originals)
	if _, edited := p.files[path]; !edited {
		p.originals[path] = before
	}
	p.files[path] = after
	p.project, err = p.base.Load(p.base.Tree.Overlay(p.files))
	return err
}

func (p *Plan) read(ctx context.Context, path string) (*engine.Facts, error) {
	onDisk := filepath.Join(p.project.Tree.Dir, filepath.FromSlash(path))
	facts, err := p.project.Read(ctx, engine.Request{Paths: []string{onDisk}})
	switch {
	case err != nil:
		return nil, err
	case len(facts.Unreadable) > 0:
		fault := facts.Unreadable[0]
		return nil, fmt.Errorf("%s:%d:%d: %s", fault.Path, fault.Line, fault.Column, fault.Message)
	case facts.Content[path] == nil:
		return nil, errors.New(path + " is a folder; name a record")
	}
	return facts, nil
}

// Sentence returns the sentence that a request is about.
func (p *Plan) Sentence(ctx context.Context, req Request) (parse.Sentence, error) {
	facts, err := p.read(ctx, req.Path)
	if err != nil {
		return parse.Sentence{}, err
	}
	return locate(facts.Parsed[0], req.Line, req.Column)
}
