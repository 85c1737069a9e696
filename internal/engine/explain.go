package engine

import (
	"context"
	"fmt"

	"adrcheck/model"
	"adrcheck/parse"
)

// LineExplanation says what adrcheck makes of one line of a record.
type LineExplanation struct {
	Document  model.Document
	Sentences []SentenceExplanation
}

// SentenceExplanation says why a sentence is or is not a claim.
type SentenceExplanation struct {
	parse.Explanation
	// Claim is nil for a sentence that is none.
	Claim *model.Claim
}

// Locate returns the path from the root of a file that the user named, and its path for a Request.
// Reports give paths from the root, so those work from any folder.
func (p *Project) Locate(named string) (fromRoot, forRequest string) {
	if !p.Tree.Exists(p.fromRoot(named)) && p.Tree.Exists(named) {
		named = p.onDisk(named)
	}
	return p.fromRoot(named), named
}

// ExplainLine explains each sentence on a line. It runs the record's static checks and starts no program.
func (p *Project) ExplainLine(ctx context.Context, named string, line int) (*LineExplanation, error) {
	path, onDisk := p.Locate(named)
	a, err := p.assess(ctx, Request{Paths: []string{onDisk}, NoExec: true})
	if err != nil {
		return nil, err
	}
	data, isRecord := a.Content[path]
	if !isRecord {
		if len(a.Input.Unreadable) > 0 {
			problem := a.Input.Unreadable[0]
			return nil, fmt.Errorf("%s:%d:%d: %s", problem.Path, problem.Line, problem.Column, problem.Message)
		}
		return nil, fmt.Errorf("%s is a folder; name a record", named)
	}
	if lines := len(parse.Lines(data)); line < 1 || line > lines {
		return nil, fmt.Errorf("%s has %d lines, so there is no line %d", path, lines, line)
	}
	sentences, err := parse.Explain(path, data, line)
	if err != nil {
		return nil, err
	}
	explanation := &LineExplanation{Document: a.Input.Documents[0].Document}
	for _, sentence := range sentences {
		explained := SentenceExplanation{Explanation: sentence}
		for i, claim := range a.Input.Claims {
			if claim.Line == sentence.Line && claim.Column == sentence.Column {
				explained.Claim = &a.Input.Claims[i]
			}
		}
		explanation.Sentences = append(explanation.Sentences, explained)
	}
	return explanation, nil
}
