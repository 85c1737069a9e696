package suggest

import (
	"context"
	"slices"
	"strings"

	"adrcheck/internal/engine"
	"adrcheck/internal/parallel"
	"adrcheck/internal/suggest/draft"
	"adrcheck/internal/suggest/search"
	"adrcheck/internal/textfile"
	"adrcheck/model"
	"adrcheck/parse"
)

// target is a sentence that may get a suggestion.
type target struct {
	Suggestion
	// parsed indexes the records of the facts, and sentence those of the record.
	parsed, sentence int
	record           *draft.Record
	claim            *model.Claim
	// asked is true when the user named this very sentence.
	asked bool
}

func selectTargets(ctx context.Context, facts *engine.Facts, req Request) ([]*target, error) {
	type start struct {
		path   string
		offset int
	}
	claims := map[start]*model.Claim{}
	for i, claim := range facts.Claims {
		claims[start{claim.Path, claim.Offset}] = &facts.Claims[i]
	}
	whole, places := map[string]bool{}, map[string][]Place{}
	for _, path := range req.Records {
		whole[path] = true
	}
	for _, place := range req.Places {
		places[place.Path] = append(places[place.Path], place)
	}
	found := make([][]*target, len(facts.Parsed))
	err := parallel.Each(ctx, req.Jobs, len(facts.Parsed), func(i int) {
		path, document := facts.Parsed[i].Path, facts.Records[i].Document
		searched := whole[path] && !document.Retired()
		if !searched && len(places[path]) == 0 {
			return
		}
		sentences := facts.Parsed[i].Sentences()
		record := draftRecord(facts.Parsed[i], facts.Content[path], sentences)
		for n, s := range sentences {
			t := &target{parsed: i, sentence: n, record: record, claim: claims[start{path, s.Offset}]}
			t.asked = slices.ContainsFunc(places[path], func(p Place) bool { return p.holds(path, s.Line, s.Column) })
			binding := s.NotAsserted == "" && !document.At(s.Line).Retired()
			if t.asked || searched && binding && (t.claim == nil || t.claim.Waiver == "") {
				t.describe(path, s)
				found[i] = append(found[i], t)
			}
		}
	})
	return slices.Concat(found...), err
}

func (t *target) describe(path string, s parse.Sentence) {
	t.Suggestion = Suggestion{Path: path, Line: s.Line, Column: s.Column, Text: s.Text, Existing: []search.Check{}}
	if t.claim == nil {
		return
	}
	t.Claim = t.claim.ID
	for _, pin := range t.claim.Pins {
		if pin.Exists {
			t.PinnedBy = append(t.PinnedBy, pin.Ref)
		}
	}
	t.gated = len(t.PinnedBy) == 0 && t.claim.Kind == "universal" && t.claim.Confidence == "high"
}

func draftRecord(parsed *parse.Record, content []byte, sentences []parse.Sentence) *draft.Record {
	record := &draft.Record{Path: parsed.Path, Text: string(textfile.UTF8(content)), AppliesTo: appliesTo(parsed)}
	for _, s := range sentences {
		record.Sentences = append(record.Sentences, draft.Sentence{
			Text: s.Text, Heading: s.Heading, LeadIn: s.LeadIn, Block: s.BlockIndex, EndLine: s.EndLine,
		})
	}
	return record
}

// appliesTo returns the globs by which a record's front matter says what code it governs.
func appliesTo(record *parse.Record) []string {
	var globs []string
	for _, key := range []string{"files", "paths", "globs", "applies_to", "applyTo"} {
		switch value := record.FrontMatter[key].(type) {
		case string:
			globs = append(globs, strings.Fields(strings.ReplaceAll(value, ", ", " "))...)
		case []any:
			for _, item := range value {
				if glob, ok := item.(string); ok {
					globs = append(globs, glob)
				}
			}
		}
	}
	return globs
}
