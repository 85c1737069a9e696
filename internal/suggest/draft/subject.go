package draft

import (
	"path"
	"slices"
	"strings"

	"adrcheck/internal/glob"
	"adrcheck/internal/suggest/rule"
)

// reading is one guess at the code that a rule binds.
type reading struct {
	selection
	// sure is true when the record says so. A guess may show that a rule holds, but it accuses no one.
	sure bool
}

// readings returns the guesses at a rule's subject, best first.
func (d *drafter) readings(r rule.Rule) []reading {
	s := r.Subject
	base := selection{tests: s.Tests, language: languageNamed(s.Language)}
	at := func(places []string, sure bool) []reading {
		if len(places) == 0 {
			return nil
		}
		selected := base
		selected.places = places
		return []reading{{selected, sure}}
	}
	switch {
	case len(s.Names) > 0:
		spelt := !slices.ContainsFunc(s.Names, func(name rule.Name) bool { return !name.Code })
		return at(d.places(s.Names, d.record.Path, d.declaredPlaces()), spelt || r.Shape == rule.NoImport && !all(r.Objects, isSymbol))
	case s.Pronoun:
		return at(d.antecedent(), true)
	case len(s.Description) > 0:
		return at(d.described(s.Description), false)
	}
	if declared := d.declaredPlaces(); len(declared) > 0 {
		return at(declared, r.Firm)
	}
	// A rule that stands under the name of a place may bind that place alone.
	nearby := d.nearbyPlaces()
	everywhere := reading{base, r.Firm && (len(nearby) == 0 || len(r.Except) > 0)}
	return append([]reading{everywhere}, at(nearby, false)...)
}

// declaredPlaces returns the code that the record's front matter says it applies to.
func (d *drafter) declaredPlaces() []string {
	return filter(d.record.AppliesTo, func(pattern string) bool {
		return glob.ValidateFiles(pattern) == nil && len(d.sourcesIn(pattern)) > 0
	})
}

// antecedent resolves "it": the place that opens an earlier sentence, with only sentences about "it" between.
func (d *drafter) antecedent() []string {
	for _, text := range slices.Backward(d.earlierInParagraph()) {
		if !strings.HasPrefix(text, "It ") {
			if spans := codeSpans(text); strings.HasPrefix(strings.TrimPrefix(text, "The "), "`") && len(spans) > 0 {
				return d.place(spans[0], d.record.Path, nil)
			}
			break
		}
	}
	return nil
}

// described resolves "the tool bodies": the one folder of its paragraph that has a name that opens with the same word.
func (d *drafter) described(words []string) []string {
	var found []string
	for _, text := range d.earlierInParagraph() {
		found = append(found, filter(d.foldersNamedIn(text), func(folder string) bool {
			first, _, _ := strings.Cut(strings.ReplaceAll(path.Base(folder), "_", "-"), "-")
			return strings.EqualFold(first, words[0])
		})...)
	}
	if found = sortedSet(found); len(found) != 1 {
		return nil
	}
	return found
}

// nearbyPlaces returns the folder that the sentence's lead-in, heading or section opens by naming.
func (d *drafter) nearbyPlaces() []string {
	s := d.record.Sentences[d.sentence]
	texts := []string{s.LeadIn, s.Heading}
	for _, other := range d.record.Sentences[:d.sentence] {
		if other.Heading == s.Heading {
			texts = append(texts, other.Text)
		}
	}
	for _, text := range texts {
		if folders := d.foldersNamedIn(text); len(folders) > 0 {
			return folders[:1]
		}
	}
	return nil
}

func (d *drafter) foldersNamedIn(text string) []string {
	var folders []string
	for _, span := range codeSpans(text) {
		folders = append(folders, filter(d.place(span, d.record.Path, nil), func(place string) bool {
			return d.folders[place] && len(d.sourcesIn(place)) > 0
		})...)
	}
	return folders
}

func (d *drafter) earlierInParagraph() []string {
	var texts []string
	for _, s := range d.record.Sentences[:d.sentence] {
		if s.Block == d.record.Sentences[d.sentence].Block {
			texts = append(texts, s.Text)
		}
	}
	return texts
}

func codeSpans(text string) []rule.Name {
	var spans []rule.Name
	for i, piece := range strings.Split(text, "`") {
		if i%2 == 1 && piece != "" {
			spans = append(spans, rule.Name{Text: piece, Code: true})
		}
	}
	return spans
}
