// Package link resolves what records say against the repository: the tests, checks and scripts
// that they cite, the pins of the configuration, and the records that they amend or supersede.
package link

import (
	"path"
	"slices"

	"adrcheck/model"
	"adrcheck/parse"
)

// ConfigPin is an entry under "pins:" in the configuration.
type ConfigPin struct {
	Doc, Quote, Check string
	// Accept is the reason given for a check that covers less than its claim.
	Accept       string
	Line, Column int
}

// Options is what the configuration and the command line add to the records.
type Options struct {
	CheckIDs   []string
	Pins       []ConfigPin
	ConfigPath string
	// Others holds the paths of the repository's records that are not in this run. They are read
	// only as the targets of relations, and a pin for one of them is not judged.
	Others []string
	Jobs   int
}

// Result is the linked records, in the order given. Its lists are never nil.
type Result struct {
	Records []model.Record
	// Claims lack their verdicts, and their pins lack Check.
	Claims []model.Claim
	// Problems holds each adrcheck comment and each pins entry that does not work.
	Problems []model.Problem
}

// Link resolves the references and relations of records.
func Link(tree model.Tree, records []*parse.Record, opts Options) Result {
	l := linker{resolver: newResolver(tree, opts), opts: opts}
	l.result = Result{Records: []model.Record{}, Claims: []model.Claim{}, Problems: []model.Problem{}}
	pins := l.pinsByRecord(records)
	all := newRecordSet(l.resolver.index, records, opts.Others)
	for _, record := range records {
		linked := describe(record)
		linked.Relations = all.relations(record)
		claims := l.linkClaims(record, &linked)
		claims = l.applyPins(record, pins[record.Path], &linked, claims)
		l.result.Records, l.result.Claims = append(l.result.Records, linked), append(l.result.Claims, claims...)
		for _, p := range record.Problems {
			l.result.Problems = append(l.result.Problems, model.Problem{Path: record.Path, Line: p.Line, Column: p.Column, Message: p.Message})
		}
	}
	return l.result
}

type linker struct {
	resolver *resolver
	opts     Options
	result   Result
}

func describe(record *parse.Record) model.Record {
	linked := model.Record{
		Document: model.Document{
			Path: record.Path, ID: record.ID, Title: record.Title, Status: string(record.Status),
			Parts: record.Parts,
		},
		StatusLine: record.StatusLine, FrontMatter: record.FrontMatter,
		Sections: record.Sections, Citations: []model.Citation{}, VaguePins: []model.Passage{},
	}
	if why := record.Unread; why != nil {
		linked.Unread = &model.Problem{Path: record.Path, Line: why.Line, Column: why.Column, Message: why.Message}
	}
	return linked
}

// linkClaims resolves a record's citations, and returns its claims with the pins that name anything.
func (l *linker) linkClaims(record *parse.Record, linked *model.Record) []model.Claim {
	uses := make([]use, len(record.Citations))
	for _, claim := range record.Claims {
		for _, pin := range claim.Pins {
			uses[pin.Citation] = max(uses[pin.Citation], useOf(pin))
		}
	}
	// kept maps the index of a citation in record to its index in linked, or to -1.
	kept := make([]int, len(record.Citations))
	for i := range record.Citations {
		c := &record.Citations[i]
		kept[i] = -1
		target, ok := l.resolver.citation(record.Path, c, uses[i])
		// Many files are called route.test.ts, so only a name of its own shows a move.
		moved := target.Nearest != "" && len(l.resolver.index.named(path.Base(c.Text))) == 1
		isHistory := !target.Exists && uses[i] < explicitPin && (c.Removed || c.Old && uses[i] == mention && !moved)
		if !ok || isHistory && uses[i] == citedPin {
			continue
		}
		kept[i] = len(linked.Citations)
		linked.Citations = append(linked.Citations, model.Citation{
			Ref: c.Text, Span: c.Span, Target: target, Present: c.Present && !isHistory, Claims: []string{},
		})
	}
	var claims []model.Claim
	dropped := map[string]bool{}
	for _, parsed := range record.Claims {
		claim := newClaim(record.Path, parsed)
		for _, pin := range parsed.Pins {
			if i := kept[pin.Citation]; i >= 0 {
				addPin(&claim, &linked.Citations[i], pin.Explicit)
			}
		}
		// "The image is pinned by `digest`" turned out to name no check.
		if parsed.ByPin && !slices.ContainsFunc(claim.Pins, func(p model.Pin) bool { return p.Strength == model.ExplicitPin }) {
			dropped[claim.ID] = true
			continue
		}
		if dropped[claim.Restates] {
			claim.Restates = ""
		}
		claims = append(claims, claim)
	}
	for i := range linked.Citations {
		linked.Citations[i].Claims = slices.DeleteFunc(linked.Citations[i].Claims, func(id string) bool { return dropped[id] })
	}
	for _, named := range record.Naming(l.resolver.isCheck) {
		linked.Citations = append(linked.Citations, model.Citation{
			Ref: named.Text, Span: named.Span, Target: live(model.RefCheck, []string{named.Text}), Present: true, Claims: []string{},
		})
	}
	slices.SortStableFunc(linked.Citations, func(a, b model.Citation) int { return a.Offset - b.Offset })
	linked.VaguePins = vaguePins(record, linked.Citations)
	return claims
}

func newClaim(path string, c parse.Claim) model.Claim {
	return model.Claim{
		ID: c.ID, Path: path, Span: c.Span, Text: c.Text, Kind: c.Kind, Confidence: c.Confidence, Scoped: c.Scoped,
		Pins: []model.Pin{}, Section: c.Section, Restates: c.Restates, Waiver: c.Waiver,
	}
}

// addPin ties a claim and a citation together. A reference is listed once, at its greater strength.
func addPin(claim *model.Claim, citation *model.Citation, explicit bool) {
	if n := len(citation.Claims); n == 0 || citation.Claims[n-1] != claim.ID {
		citation.Claims = append(citation.Claims, claim.ID)
	}
	i := slices.IndexFunc(claim.Pins, func(p model.Pin) bool { return p.Ref == citation.Ref })
	if i < 0 {
		i, claim.Pins = len(claim.Pins), append(claim.Pins, model.Pin{Ref: citation.Ref, Strength: model.CitedPin, Target: citation.Target})
	}
	if explicit {
		claim.Pins[i].Strength = model.ExplicitPin
	}
}

// vaguePins keeps the sentences in which no word turned out to name a check.
func vaguePins(record *parse.Record, citations []model.Citation) []model.Passage {
	vague := []model.Passage{}
	for _, passage := range record.VaguePins {
		i, _ := slices.BinarySearchFunc(citations, passage.Offset, func(c model.Citation, offset int) int { return c.Offset - offset })
		if i == len(citations) || citations[i].Offset >= passage.EndOffset {
			vague = append(vague, passage)
		}
	}
	return vague
}
