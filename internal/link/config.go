package link

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"adrcheck/internal/typo"
	"adrcheck/model"
	"adrcheck/parse"
)

func (l *linker) problem(pin ConfigPin, format string, args ...any) {
	l.result.Problems = append(l.result.Problems, model.Problem{Path: l.opts.ConfigPath, Line: pin.Line, Column: pin.Column, Message: fmt.Sprintf(format, args...)})
}

// pinsByRecord sorts the configuration's pins by the record that they quote.
func (l *linker) pinsByRecord(records []*parse.Record) map[string][]ConfigPin {
	if len(l.opts.Pins) == 0 {
		return nil
	}
	paths := slices.Clone(l.opts.Others)
	for _, record := range records {
		paths = append(paths, record.Path)
	}
	slices.Sort(paths)
	pins := map[string][]ConfigPin{}
	for _, pin := range l.opts.Pins {
		doc := path.Clean(strings.ReplaceAll(pin.Doc, `\`, "/"))
		if _, known := slices.BinarySearch(paths, doc); known {
			pins[doc] = append(pins[doc], pin)
		} else {
			l.problem(pin, "this pin's doc %q is not a record that adrcheck reads%s", pin.Doc, didYouMean(l.resolver.hints.nearest(doc, paths)))
		}
	}
	return pins
}

func didYouMean(nearest string) string {
	if nearest == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", nearest)
}

// applyPins adds the configuration's pins to the claims of a record, and returns the claims,
// with any sentence that a pin has made one of.
func (l *linker) applyPins(record *parse.Record, pins []ConfigPin, linked *model.Record, claims []model.Claim) []model.Claim {
	if len(pins) == 0 {
		return claims
	}
	quotes, byID := make([]string, len(pins)), make(map[string]int, len(claims))
	for i, pin := range pins {
		quotes[i] = pin.Quote
	}
	for i, claim := range claims {
		byID[claim.ID] = i
	}
	for i, quoted := range record.Quoted(quotes) {
		citations := l.configCitations(record, pins[i], quoted)
		if len(citations) == 0 {
			continue
		}
		for _, parsed := range quoted {
			at, known := byID[parsed.ID]
			if !known {
				at, claims = len(claims), append(claims, newClaim(record.Path, parsed))
				byID[parsed.ID] = at
			}
			claims[at].Accepted = cmp.Or(pins[i].Accept, claims[at].Accepted)
			for _, citation := range citations {
				citation.Span = claims[at].Span
				addPin(&claims[at], &citation, true)
				linked.Citations = append(linked.Citations, citation)
			}
		}
	}
	slices.SortStableFunc(claims, func(a, b model.Claim) int { return a.Offset - b.Offset })
	slices.SortStableFunc(linked.Citations, func(a, b model.Citation) int { return a.Offset - b.Offset })
	return claims
}

// configCitations resolves a pin's check, unless the entry is at fault.
func (l *linker) configCitations(record *parse.Record, pin ConfigPin, quoted []parse.Claim) (citations []model.Citation) {
	// A few words may stand in several claims by chance; more say the same thing in each.
	const distinctive = 3
	refs, err := parse.ReadReferences(pin.Check)
	switch {
	case err != nil:
		l.problem(pin, "this pin's check cannot be read: %v", err)
	case refs[0].Text == "":
		l.problem(pin, "this pin names no check")
	case len(quoted) == 0:
		texts := make([]string, len(record.Claims))
		for i, claim := range record.Claims {
			texts[i] = claim.Text
		}
		l.problem(pin, "this pin's quote %q is in no sentence of %s%s", pin.Quote, record.Path, didYouMean(typo.Nearest(pin.Quote, texts)))
	case len(quoted) > 1 && (quoted[0].ByPin || len(strings.Fields(pin.Quote)) < distinctive):
		l.problem(pin, "this pin's quote %q is in %d sentences of %s, first on lines %d and %d: quote more of the one that is meant",
			pin.Quote, len(quoted), record.Path, quoted[0].Line, quoted[1].Line)
	default:
		for _, ref := range refs {
			target, _ := l.resolver.citation(l.opts.ConfigPath, &parse.Citation{Reference: ref, Present: true, Sure: true, Checks: true}, explicitPin)
			if len(refs) == 1 {
				ref.Text = strings.Trim(pin.Check, " `")
			}
			citations = append(citations, model.Citation{Ref: ref.Text, Target: target, Present: true})
		}
	}
	return citations
}
