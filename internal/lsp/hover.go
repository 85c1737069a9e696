package lsp

import (
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"adrcheck/internal/report"
	"adrcheck/model"
)

// Hover gives the verdict of the claim under the cursor, or of the claim that the citation there pins.
func (s *server) Hover(ctx context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	r := s.recordAt(ctx, params.TextDocument.URI)
	if r == nil {
		return nil, nil
	}
	claim, span := r.claimAt(params.Position)
	if claim == nil {
		return nil, nil
	}
	judged, err := r.view.Check(ctx, r.focus())
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(judged.Claims, func(c model.Claim) bool { return c.ID == claim.ID })
	lines := report.DescribeClaim(judged, &judged.Claims[at])
	// Plain text, since a scope's globs and a record's words would be read as markup.
	contents := &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: s.safe(strings.Join(lines, "\n"))}
	return &protocol.Hover{Contents: contents, Range: new(r.text.span(span))}, nil
}

// claimAt also returns the span that the position is in: the claim's, or that of one of its pins.
func (r *record) claimAt(at protocol.Position) (*model.Claim, model.Span) {
	citation := r.citationAt(at)
	for i, claim := range r.facts.Claims {
		switch {
		case r.text.holds(claim.Span, at):
			return &r.facts.Claims[i], claim.Span
		case citation != nil && slices.Contains(citation.Claims, claim.ID):
			return &r.facts.Claims[i], citation.Span
		}
	}
	return nil, model.Span{}
}

func (r *record) citationAt(at protocol.Position) *model.Citation {
	citations := r.facts.Records[0].Citations
	if i := slices.IndexFunc(citations, func(c model.Citation) bool { return r.text.holds(c.Span, at) }); i >= 0 {
		return &citations[i]
	}
	return nil
}
