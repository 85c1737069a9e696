package suggest

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"adrcheck/internal/config"
	"adrcheck/internal/engine"
	"adrcheck/internal/suggest/draft"
	"adrcheck/internal/suggest/search"
)

// addExisting gives the targets that lack a pin the checks which the repository already has.
func addExisting(ctx context.Context, facts *engine.Facts, targets []*target, req Request) error {
	wanting := slices.DeleteFunc(slices.Clone(targets), func(t *target) bool {
		isRule := t.Draft != nil || t.claim != nil && t.claim.Kind == "universal"
		return !t.asked && (!isRule || len(t.PinnedBy) > 0)
	})
	if len(wanting) == 0 {
		return nil
	}
	in := search.Input{Tree: facts.Tree, Declared: declared(facts), Jobs: req.Jobs}
	for i, t := range wanting {
		parsed := facts.Parsed[t.parsed]
		if i == 0 || wanting[i-1].parsed != t.parsed {
			in.Records = append(in.Records, search.Record{
				Path: parsed.Path, ID: parsed.ID, Text: t.record.Text, AboutChecking: aboutChecking(t.record),
			})
		}
		s := t.record.Sentences[t.sentence]
		in.Queries = append(in.Queries, search.Query{
			Text: s.Text, Record: len(in.Records) - 1, Paragraph: t.paragraph(), Asked: t.asked && !req.NoWeak,
			Context: strings.Join([]string{parsed.Title, s.Heading, s.LeadIn}, "\n"),
		})
	}
	found, err := search.Find(ctx, in)
	if err != nil {
		return err
	}
	for i, t := range wanting {
		t.Existing = append(t.Existing, found[i]...)
	}
	return nil
}

// aboutChecking returns the sentences of a record that speak of checking something.
func aboutChecking(record *draft.Record) (texts []string) {
	verbs := []string{"checked", "checks ", "enforce", "verifie", "guarded", "guards "}
	for _, s := range record.Sentences {
		if slices.ContainsFunc(verbs, func(verb string) bool { return strings.Contains(s.Text, " "+verb) }) {
			texts = append(texts, s.Text)
		}
	}
	return texts
}

func (t *target) paragraph() string {
	own := t.record.Sentences[t.sentence]
	texts := []string{own.LeadIn}
	for _, s := range t.record.Sentences {
		if s.Block == own.Block {
			texts = append(texts, s.Text)
		}
	}
	return strings.Join(texts, "\n")
}

func declared(facts *engine.Facts) []search.Declared {
	var all []search.Declared
	for _, check := range facts.Config.Checks {
		text, _ := json.Marshal(config.Written(check.Spec)) // it was read from the configuration
		all = append(all, search.Declared{
			ID: check.ID, Path: facts.Config.Path, Line: check.Line, Text: string(text), Static: check.Kind.Static(),
		})
	}
	return all
}
