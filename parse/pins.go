package parse

import (
	"path"
	"slices"
	"strings"

	"adrcheck/parse/internal/cite"
	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/words"
)

// maxCitations bounds the citations of a record, and maxPins the pins that its directives spread.
const (
	maxCitations = 20_000
	maxPins      = 200_000
)

// readCitations finds the citations in the prose, and pins claims with them.
func (r *reading) readCitations() error {
	finder := cite.Finder{Doc: r.doc, Dir: path.Dir(r.record.Path)}
	// lastTest is the latest sentence to name a test, and subject the latest that is no "Pinned by".
	lastTest, lastVague, subject := -1, -1, -1
	var leadIns, entries []tie
	for i := range r.doc.Sentences {
		s := &r.doc.Sentences[i]
		citations, vague := finder.Find(s)
		if s.First {
			subject = r.headingAbove(s.In)
		}
		onlyPins, related := false, sharing{r: r, sentence: i}
		for _, c := range citations {
			index, err := r.addCitation(c)
			if err != nil {
				return err
			}
			if _, _, isClass := cite.TestClass(c.Name); c.Sure && (c.Form != cite.Name || isClass) {
				lastTest = i
			}
			onlyPins = onlyPins || c.Tie == cite.OpensPinnedBy
			if c.Tie > cite.Named && c.Forward && len(leadIns) < maxTies {
				leadIns = append(leadIns, tie{i, index})
			} else if c.Tie == cite.Checks && cite.InEnforcement(s) && len(entries) < maxTies {
				entries = append(entries, tie{i, index})
			}
			r.pinWith(c, index, subject, &related)
		}
		r.noteNames(s, citations)
		if onlyPins {
			r.notes[i] = note{veto: pinSentence}
		} else {
			subject = i
		}
		// A test named in the sentence, or in one beside it, is the one that is meant.
		switch named := lastTest == i || lastTest == i-1 && !s.First; {
		case lastTest == i && lastVague == i-1 && !s.First:
			r.record.VaguePins = r.record.VaguePins[:len(r.record.VaguePins)-1]
		case vague && !named && !r.refersBack(i, lastTest):
			r.record.VaguePins, lastVague = append(r.record.VaguePins, r.passage(i)), i
		}
	}
	for _, leadIn := range leadIns {
		r.pinListed(leadIn)
	}
	r.pinRestated(entries)
	r.spreadRemovals()
	return nil
}

// refersBack reports whether a sentence opens with "The test", shortly after one that names a test.
func (r *reading) refersBack(sentence, named int) bool {
	const near = 3
	s := &r.doc.Sentences[sentence]
	sectionOf := func(i int) int { return r.doc.Blocks[r.doc.Sentences[i].In].Section }
	if named < 0 || sentence-named > near || sectionOf(named) != sectionOf(sentence) {
		return false
	}
	return definiteTests.Opening(words.Of(s.Text)) > 0
}

var definiteTests = words.NewPhrases(`the test, this test, that test, the same test, the suite, this suite,
	that suite, these tests, those tests`)

// noteNames keeps the words in code that only the configuration can tell from checks.
func (r *reading) noteNames(s *prose.Sentence, citations []cite.Match) {
	if s.Role == prose.RoleAlternatives || s.Role == prose.RoleFuture {
		return
	}
	block := &r.doc.Blocks[s.In]
	for _, m := range s.Marks {
		for len(citations) > 0 && citations[0].End <= m.Start {
			citations = citations[1:]
		}
		if m.Kind == prose.Code && (len(citations) == 0 || citations[0].Start > m.Start) && cite.IsName(block.Content(m)) {
			r.record.names = append(r.record.names, name{block.Content(m), int32(m.Start), int32(m.End)})
		}
	}
}

// headingAbove returns the sentence of the heading whose first paragraph a block is, or -1.
func (r *reading) headingAbove(block int) int {
	if block == 0 || r.doc.Blocks[block-1].Kind != prose.Heading || r.doc.Blocks[block].Kind != prose.Paragraph {
		return -1
	}
	return r.doc.Blocks[block-1].First
}

func (r *reading) pinWith(c cite.Match, citation, subject int, related *sharing) {
	i := related.sentence
	switch c.Tie {
	case cite.Named:
		return
	case cite.OpensPinnedBy:
		if subject >= 0 && r.canClaim(subject) {
			r.pin(subject, citation, true)
		}
		return
	default:
		r.pin(i, citation, c.Tie == cite.PinnedBy)
	}
	// Only the same block: what a section's body cites never pins its heading.
	if subject < 0 || r.doc.Sentences[subject].In != r.doc.Sentences[i].In || r.notes[subject].kind == "" {
		return
	}
	if c.Back || c.Tie == cite.Checks && subject == i-1 && related.sharesWord() {
		r.pin(subject, citation, false)
	}
}

// canClaim is false for what only names a part of the record: "Decision", "Status: accepted".
func (r *reading) canClaim(sentence int) bool {
	s := &r.doc.Sentences[sentence]
	if r.notes[sentence].kind != "" {
		return true
	}
	_, _, isField := prose.Field(s.Text)
	return !isField && (s.Block != prose.Heading || !prose.IsSectionName(s.Text))
}

// sharing works out, once, whether a sentence has a subject in common with the one before it.
type sharing struct {
	r            *reading
	sentence     int
	known, found bool
}

var commonWords = words.NewSet(`that this with from every each only never always must when then than have into
	through their there which also will does test tests spec check checks pins`)

func (s *sharing) sharesWord() bool {
	if s.known {
		return s.found
	}
	sentences := s.r.doc.Sentences
	before := words.Set{}
	for _, word := range words.Of(sentences[s.sentence-1].Text) {
		before[stem(word)] = stem(word) != ""
	}
	s.known = true
	s.found = slices.ContainsFunc(words.Of(sentences[s.sentence].Text),
		func(word string) bool { return before[stem(word)] })
	return s.found
}

// stem returns enough of a word to match its other forms, or "" for one that says little.
func stem(word string) string {
	const shortest, length = 4, 5
	if len(word) < shortest || commonWords[word] {
		return ""
	}
	word = strings.TrimSuffix(strings.TrimPrefix(word, "un"), "s")
	return word[:min(len(word), length)]
}

func (r *reading) addCitation(c cite.Match) (int, error) {
	text := r.doc.Source
	if len(r.record.Citations) == maxCitations {
		return 0, text.Errorf(c.Start, "past the limit of %d citations", maxCitations)
	}
	ref, err := expand(c.Reference)
	if err != nil {
		return 0, text.Errorf(c.Start, "%v", err)
	}
	citation := Citation{
		Reference: ref, Span: r.span(c.Start, c.End),
		Linked: c.Linked, Present: c.Present, Sure: c.Sure, Checks: c.Tie > cite.Named,
		Removed: c.Removed, Old: c.Old,
	}
	for _, s := range c.Spellings {
		written := Passage{Span: r.span(s.Start, s.End), Text: string(text.Bytes[s.Start:s.End])}
		citation.Spellings = append(citation.Spellings, Spelling{written, s.Target})
	}
	r.record.Citations = append(r.record.Citations, citation)
	return len(r.record.Citations) - 1, nil
}
