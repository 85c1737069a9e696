package lsp

import (
	"errors"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.lsp.dev/protocol"

	"adrcheck/internal/engine"
	"adrcheck/internal/live"
	"adrcheck/internal/report"
	"adrcheck/model"
)

// cannotCheck is the code of a fault that keeps the run from its end. It is no rule's id.
const cannotCheck = "cannot-check"

// published is what the editor was last sent.
type published struct {
	// files holds the open files, and the others that have diagnostics, by path.
	files map[string]*protocol.PublishDiagnosticsParams
	// failure is why the last run did not end, or "".
	failure string
}

// safe makes text fit for an editor in a terminal, and hides secrets.
func (s *server) safe(text string) string {
	return report.Plain(report.RedactText(strings.ToValidUTF8(text, "\uFFFD"), s.opts.Secrets))
}

// publish sends the diagnostics that differ from those the editor has.
func (s *server) publish(update live.Update) {
	select {
	case <-s.ready:
	case <-s.ctx.Done():
		return
	}
	r := update.Report
	if r == nil {
		r = &model.Report{Findings: faults(update.View, update.Err)}
	}
	s.announce(update, r.Findings)
	findings := map[string][]model.Finding{}
	for _, f := range r.Findings {
		findings[f.Path] = append(findings[f.Path], f)
	}
	if s.published.files == nil {
		s.published.files = map[string]*protocol.PublishDiagnosticsParams{}
	}
	paths := update.Files
	if paths == nil {
		paths = slices.AppendSeq(slices.Collect(maps.Keys(findings)), maps.Keys(s.published.files))
		paths = slices.AppendSeq(paths, maps.Keys(update.View.Buffers))
		slices.Sort(paths)
	}
	c := s.newConverter(update.View, r)
	for _, path := range slices.Compact(paths) {
		params := &protocol.PublishDiagnosticsParams{URI: s.files.address(path), Diagnostics: c.diagnostics(findings[path])}
		buffer, open := update.View.Buffers[path]
		if open {
			params.Version = protocol.NewOptional(buffer.Version)
		}
		if !reflect.DeepEqual(params, s.published.files[path]) {
			if err := s.client.PublishDiagnostics(s.ctx, params); err != nil && s.ctx.Err() == nil {
				s.opts.Warn("cannot send diagnostics: " + err.Error())
			}
		}
		if s.published.files[path] = params; !open && len(params.Diagnostics) == 0 {
			delete(s.published.files, path)
		}
	}
}

// announce says why a run failed. It interrupts only once, and only if the user cannot see the place.
func (s *server) announce(update live.Update, faults []model.Finding) {
	before := s.published.failure
	if s.published.failure = ""; update.Err == nil {
		return
	}
	s.published.failure = update.Err.Error()
	if s.published.failure == before {
		return
	}
	s.log(protocol.MessageTypeError, s.published.failure)
	inSight := slices.ContainsFunc(faults, func(f model.Finding) bool {
		_, open := update.View.Buffers[f.Path]
		return open
	})
	// An editor starts its servers in every project, and most have no records.
	if before == "" && !inSight && !errors.Is(update.Err, engine.ErrNoRecords) {
		message := s.safe("adrcheck cannot check this project: " + s.published.failure)
		_ = s.client.ShowMessage(s.ctx, &protocol.ShowMessageParams{Type: protocol.MessageTypeError, Message: message})
	}
}

// faults returns the lines of an error that start with a place in a file, as findings.
func faults(view *live.View, err error) (found []model.Finding) {
	placed := regexp.MustCompile(`(?m)^(.+?)(?::(\d+))?(?::(\d+))?: (.*)$`)
	for _, match := range placed.FindAllStringSubmatch(err.Error(), -1) {
		if view.Tree.Exists(match[1]) {
			line, _ := strconv.Atoi(match[2]) // 0 without one
			column, _ := strconv.Atoi(match[3])
			found = append(found, model.Finding{
				Rule: cannotCheck, Severity: model.Error, Path: match[1], Line: line, Column: column, Message: match[4],
			})
		}
	}
	return found
}

// converter makes diagnostics of one report's findings.
type converter struct {
	*server
	view   *live.View
	claims map[string]*model.Claim
	checks map[string]*model.Check
	texts  map[string]text
}

func (s *server) newConverter(view *live.View, r *model.Report) *converter {
	c := &converter{
		server: s, view: view,
		claims: map[string]*model.Claim{}, checks: map[string]*model.Check{}, texts: map[string]text{},
	}
	for i := range r.Claims {
		c.claims[r.Claims[i].ID] = &r.Claims[i]
	}
	for i := range r.Checks {
		c.checks[r.Checks[i].ID] = &r.Checks[i]
	}
	return c
}

func (c *converter) location(path string, span model.Span) protocol.Location {
	t, read := c.texts[path]
	if !read {
		t = c.textOf(c.view, path)
		c.texts[path] = t
	}
	return protocol.Location{URI: c.files.address(path), Range: t.span(span)}
}

func spanOf(f model.Finding) model.Span {
	return model.Span{Line: f.Line, Column: f.Column, EndLine: f.EndLine, EndColumn: f.EndColumn}
}

func (c *converter) diagnostics(findings []model.Finding) []protocol.Diagnostic {
	diagnostics := make([]protocol.Diagnostic, len(findings))
	for i, f := range findings {
		diagnostics[i] = protocol.Diagnostic{
			Range:              c.location(f.Path, spanOf(f)).Range,
			Severity:           severityOf(f.Severity),
			Code:               protocol.String(f.Rule),
			Source:             protocol.NewOptional("adrcheck"),
			Message:            protocol.String(c.safe(strings.Join(append([]string{f.Message}, f.Hints...), "\n"))),
			RelatedInformation: c.related(f),
		}
	}
	return diagnostics
}

func severityOf(severity model.Severity) protocol.DiagnosticSeverity {
	switch severity {
	case model.Error:
		return protocol.DiagnosticSeverityError
	case model.Warning:
		return protocol.DiagnosticSeverityWarning
	default:
		return protocol.DiagnosticSeverityHint
	}
}

// maxRelated bounds the violations that one claim's diagnostic leads to.
const maxRelated = 20

// related leads from a violation to the sentence that it breaks, and from a sentence to its violations.
func (c *converter) related(f model.Finding) (places []protocol.DiagnosticRelatedInformation) {
	add := func(path string, span model.Span, message string) {
		place := protocol.DiagnosticRelatedInformation{Location: c.location(path, span), Message: c.safe(message)}
		places = append(places, place)
	}
	claim, check := c.claims[f.Claim], c.checks[f.Check]
	switch {
	case claim == nil:
	case claim.Path != f.Path:
		add(claim.Path, claim.Span, claim.Text)
	case check != nil:
		for _, v := range check.Violations {
			if !v.Baselined && len(places) < maxRelated {
				add(v.Path, model.Span{Line: v.Line, Column: v.Column}, v.Message)
			}
		}
	}
	return places
}
