package mcp

import (
	"context"
	"fmt"
	"slices"

	"adrcheck/internal/engine"
	"adrcheck/internal/suggest"
	"adrcheck/model"
)

type checkInput struct {
	Paths []string `json:"paths,omitempty" jsonschema:"records or their folders, from the root; by default all"`
	Base  string   `json:"base,omitempty" jsonschema:"a git revision: report only what is new since the merge base"`
	paging
}

type checkOutput struct {
	Passes   bool                   `json:"passes" jsonschema:"whether no finding is an error"`
	Records  int                    `json:"records"`
	Verdicts map[model.Verdict]int  `json:"verdicts" jsonschema:"how many claims have each verdict"`
	Counts   map[model.Severity]int `json:"counts" jsonschema:"how many findings have each severity"`
	Excused  model.Excused          `json:"excused"`
	Base     *model.Base            `json:"base,omitempty"`
	Findings []model.Finding        `json:"findings" jsonschema:"the gravest first"`
	Checks   []checkResult          `json:"checks"`

	TotalFindings int `json:"total_findings"`
	TotalChecks   int `json:"total_checks"`
	page
}

func (s *server) check(ctx context.Context, c call, in checkInput) (out checkOutput, err error) {
	req := engine.Request{NoExec: !s.opts.Exec || in.Offset > 0}
	if in.Offset > 0 || s.opts.Exec {
		req.Results = s.results
	}
	if in.Base != "" {
		req.Base = &engine.BaseRequest{Rev: in.Base}
	}
	for _, named := range in.Paths {
		at, err := c.listed(named)
		if err != nil {
			return out, err
		}
		req.Paths = append(req.Paths, at.onDisk)
	}
	r, err := c.Check(ctx, req)
	if err != nil {
		return out, err
	}
	slices.SortStableFunc(r.Findings, func(a, b model.Finding) int { return b.Severity.Rank() - a.Severity.Rank() })
	out = checkOutput{
		Records: len(r.Documents), Verdicts: map[model.Verdict]int{}, Counts: map[model.Severity]int{},
		Excused: r.Excused, Base: r.Base, TotalFindings: len(r.Findings), TotalChecks: len(r.Checks),
	}
	for _, claim := range r.Claims {
		out.Verdicts[claim.Verdict]++
	}
	for _, finding := range r.Findings {
		out.Counts[finding.Severity]++
	}
	out.Passes = out.Counts[model.Error] == 0
	return paged(in.paging, max(len(r.Findings), len(r.Checks)), func(w window) checkOutput {
		out.Findings, out.Checks, out.page = inWindow(r.Findings, w), each(inWindow(r.Checks, w), brief), w.page
		return out
	})
}

type claimsForInput struct {
	Path string `json:"path" jsonschema:"a file or folder, from the root; it need not exist yet"`
	paging
}

type claimsForOutput struct {
	Claims      []model.Claim `json:"claims"`
	TotalClaims int           `json:"total_claims"`
	Checks      []checkResult `json:"checks" jsonschema:"the checks of this page's claims"`
	Unreadable  []string      `json:"unreadable,omitempty" jsonschema:"records that could not be read, and may hold more"`
	page
}

func (s *server) claimsFor(ctx context.Context, c call, in claimsForInput) (out claimsForOutput, err error) {
	at, err := c.inRoot(in.Path)
	if err != nil {
		return out, err
	}
	r, err := c.Governing(ctx, engine.Request{NoExec: true}, []string{at.onDisk})
	if err != nil {
		return out, err
	}
	for _, finding := range r.Findings {
		if finding.Rule == "unreadable-record" {
			out.Unreadable = firstFew(append(out.Unreadable, finding.Path))
		}
	}
	return paged(in.paging, len(r.Claims), func(w window) claimsForOutput {
		out.Claims, out.TotalClaims, out.page = each(inWindow(r.Claims, w), briefClaim), len(r.Claims), w.page
		out.Checks = each(checksOf(out.Claims, r), brief)
		return out
	})
}

func checksOf(claims []model.Claim, r *model.Report) []model.Check {
	used := map[string]bool{}
	for _, claim := range claims {
		for _, pin := range claim.Pins {
			used[pin.Check] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(r.Checks), func(c model.Check) bool { return !used[c.ID] })
}

type explainInput struct {
	Path string `json:"path" jsonschema:"a record, from the root"`
	Line int    `json:"line" jsonschema:"a line of it, from 1"`
	paging
}

type explainOutput struct {
	Path      string     `json:"path"`
	Status    string     `json:"status" jsonschema:"the record's status"`
	Sentences []sentence `json:"sentences"`
	page
}

type sentence struct {
	Text    string       `json:"text"`
	Line    int          `json:"line"`
	Column  int          `json:"column"`
	Words   []string     `json:"words" jsonschema:"the words that make it a claim, or that nearly did"`
	Reasons []string     `json:"reasons"`
	Claim   *model.Claim `json:"claim,omitempty" jsonschema:"absent for a sentence that is no claim"`
}

func (s *server) explain(ctx context.Context, c call, in explainInput) (out explainOutput, err error) {
	at, err := c.listed(in.Path)
	if err != nil {
		return out, err
	}
	explained, err := c.ExplainLine(ctx, at.onDisk, in.Line)
	if err != nil {
		return out, err
	}
	describe := func(e engine.SentenceExplanation) sentence {
		described := sentence{Text: e.Text, Line: e.Line, Column: e.Column, Words: firstFew(e.Words), Reasons: e.Reasons}
		if e.Claim != nil {
			described.Claim = new(briefClaim(*e.Claim))
		}
		return described
	}
	return paged(in.paging, len(explained.Sentences), func(w window) explainOutput {
		return explainOutput{at.path, explained.Document.Status, each(inWindow(explained.Sentences, w), describe), w.page}
	})
}

type suggestInput struct {
	Path string `json:"path,omitempty" jsonschema:"a record or a folder, from the root; by default all"`
	Line int    `json:"line,omitempty" jsonschema:"answer for each sentence that starts here, claim or not"`
	paging
}

type suggestOutput struct {
	Suggestions      []suggest.Suggestion `json:"suggestions" jsonschema:"those most worth acting on first"`
	TotalSuggestions int                  `json:"total_suggestions"`
	Unreadable       []model.Problem      `json:"unreadable,omitempty" jsonschema:"records that could not be read"`
	page
}

func (s *server) suggest(ctx context.Context, c call, in suggestInput) (out suggestOutput, err error) {
	var places []string
	if in.Path != "" || in.Line != 0 {
		at, err := c.listed(in.Path)
		switch {
		case err != nil:
			return out, err
		case in.Line < 0:
			return out, fmt.Errorf("line %d: expected a positive number", in.Line)
		case in.Line > 0:
			at.onDisk += fmt.Sprint(":", in.Line)
		}
		places = []string{at.onDisk}
	}
	found, unreadable, err := suggest.For(ctx, c.Project, places, suggest.Request{})
	if err != nil {
		return out, err
	}
	briefly := func(one suggest.Suggestion) suggest.Suggestion {
		if one.PinnedBy = firstFew(one.PinnedBy); one.Draft != nil {
			one.Draft = new(*one.Draft)
			one.Draft.Violations = firstFew(one.Draft.Violations)
		}
		return one
	}
	return paged(in.paging, len(found), func(w window) suggestOutput {
		return suggestOutput{each(inWindow(found, w), briefly), len(found), firstFew(unreadable), w.page}
	})
}
