package parse

import (
	"slices"
	"strings"

	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/words"
)

// tie is a citation that the record says checks rules which stand elsewhere in it.
type tie struct{ sentence, citation int }

// maxTies is how many such citations of one record are followed.
const maxTies = 500

// pinListed cites the check of a lead-in such as "`a` enforces these:" for the claims listed under it.
func (r *reading) pinListed(t tie) {
	leadIn := r.doc.Sentences[t.sentence].In
	for _, block := range r.doc.Blocks[leadIn+1:] {
		// A block that is nested more deeply has a parent that comes after the lead-in.
		if block.Parent < leadIn {
			return
		}
		for i := block.First; i < block.Last && (block.Kind == prose.Item || block.Kind == prose.Cell); i++ {
			r.pin(i, t.citation, false)
		}
	}
}

// pinRestated cites the check of each entry of an Enforcement section for the claims that the entry restates.
func (r *reading) pinRestated(ties []tie) {
	entries := make([]words.Set, len(ties))
	for i, t := range ties {
		entries[i] = stems(r.entryText(t.sentence))
	}
	for sentence := range r.notes {
		if len(ties) == 0 || r.notes[sentence].kind == "" {
			continue
		}
		claim := stems(r.doc.Sentences[sentence].Text)
		for i, t := range ties {
			pinned := slices.ContainsFunc(r.notes[sentence].pins, func(p Pin) bool { return p.Citation == t.citation })
			if !pinned && restates(entries[i], claim) {
				r.pin(sentence, t.citation, false)
			}
		}
	}
}

// entryText returns the text of the list item or table row that holds a sentence, or else the sentence.
func (r *reading) entryText(sentence int) string {
	s := &r.doc.Sentences[sentence]
	if s.Block == prose.Paragraph {
		return s.Text
	}
	var text strings.Builder
	for _, block := range r.doc.Row(s.In) {
		text.WriteString(block.Text + " ")
	}
	return text.String()
}

// restates reports whether an entry has most of the words of a claim, and at least two.
func restates(entry, claim words.Set) bool {
	shared := 0
	for word := range claim {
		if entry[word] {
			shared++
		}
	}
	return shared >= 2 && 3*shared >= 2*len(claim)
}

func stems(text string) words.Set {
	set := words.Set{}
	for field := range strings.FieldsSeq(text) {
		// The folders of two paths say nothing of their subjects.
		for _, word := range words.Of(field[strings.LastIndexByte(field, '/')+1:]) {
			set[stem(word)] = true
		}
	}
	delete(set, "")
	return set
}

// spreadRemovals carries what one sentence says of a test, that the record removes it, over to
// each other citation of it.
func (r *reading) spreadRemovals() {
	var removed []string
	for _, c := range r.record.Citations {
		if c.Removed && len(removed) < maxTies {
			removed = append(removed, c.Text)
		}
	}
	for i := range r.record.Citations {
		c := &r.record.Citations[i]
		c.Removed = c.Removed || slices.ContainsFunc(removed, func(gone string) bool { return goesWith(c.Text, gone) })
	}
}

// goesWith reports whether a reference names a removed test, by a longer or shorter path, or one inside it.
func goesWith(reference, removed string) bool {
	endsWith := func(long, short string) bool {
		rest, found := strings.CutSuffix(long, short)
		return found && (rest == "" || strings.HasSuffix(rest, "/") || strings.HasSuffix(rest, "::"))
	}
	file, _, _ := strings.Cut(reference, "::")
	return endsWith(reference, removed) || endsWith(removed, reference) || endsWith(file, removed) ||
		endsWith(removed, file)
}
