package parse

import (
	"adrcheck/model"
	"adrcheck/parse/internal/detect"
	"adrcheck/parse/internal/prose"
)

// Sentence is one sentence of a record's prose, claim or not. A heading counts as one.
type Sentence struct {
	Passage
	// Block is paragraph, heading, item or cell. Sentences of one block share a BlockIndex.
	Block      string
	BlockIndex int
	// Heading is the innermost heading above it, and Role the role of its section.
	Heading, Role string
	// LeadIn introduces its list or table, and Previous is the sentence before it in its block.
	LeadIn, Previous string
	Code             []CodeSpan
	Links            []Link
	// Claim is the id of its claim, or "".
	Claim string
	// NotAsserted says why the record does not itself state the sentence as true today: it is
	// an alternative, a quotation, history or a plan. It is "" for a sentence that is asserted.
	NotAsserted string
	// InForce is true if it is asserted, and neither its record nor its section is retired or
	// only proposed.
	InForce bool
}

// CodeSpan is inline code. Text is without backticks; From and To are offsets in the sentence's
// text, and include them.
type CodeSpan struct {
	Passage
	From, To int
}

// Link is a link. Target is its destination as written, and From and To are offsets in the
// sentence's text.
type Link struct {
	Passage
	Target   string
	From, To int
}

// Sentences returns every sentence of the record, in order. It reads the record again, since a
// record keeps only its claims.
func (r *Record) Sentences() []Sentence {
	again, err := r.reread()
	if err != nil {
		return nil // Parse has read the same bytes
	}
	sentences, claims := make([]Sentence, len(again.notes)), again.record.Claims
	document := model.Document{Status: string(r.Status), Parts: r.Parts}
	for i := range sentences {
		s := again.sentence(i)
		if again.notes[i].kind != "" {
			s.Claim, claims = claims[0].ID, claims[1:]
		} else {
			s.NotAsserted = again.notAsserted(i)
		}
		s.InForce = s.NotAsserted == "" && document.At(s.Line).InForce()
		sentences[i] = s
	}
	return sentences
}

func (r *reading) sentence(i int) Sentence {
	s := &r.doc.Sentences[i]
	block := &r.doc.Blocks[s.In]
	found := Sentence{
		Passage: r.passage(i), Block: string(s.Block), BlockIndex: s.In,
		Role: s.Role, LeadIn: s.LeadIn, Previous: s.Previous,
	}
	if block.Section >= 0 {
		found.Heading = r.doc.Sections[block.Section].Title
	}
	for _, m := range s.Marks {
		from, to := max(m.From-s.From, 0), min(m.To-s.From, len(s.Text))
		if m.Kind == prose.Strong {
			continue
		}
		written := Passage{Span: r.span(m.Start, m.End), Text: block.Content(m)}
		if m.Kind == prose.Code {
			found.Code = append(found.Code, CodeSpan{Passage: written, From: from, To: to})
		} else {
			found.Links = append(found.Links, Link{Passage: written, Target: m.Target, From: from, To: to})
		}
	}
	return found
}

func (r *reading) notAsserted(i int) string {
	s := r.doc.Sentences[i]
	switch {
	case r.notes[i].veto != noVeto:
		return vetoReasons[r.notes[i].veto]
	case s.Role == prose.RoleFuture:
		return "it stands among plans and open questions"
	case !r.canClaim(i):
		return "it only names a part of the record"
	}
	return detect.NotAsserted(s)
}
