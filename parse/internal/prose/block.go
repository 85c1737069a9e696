package prose

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"adrcheck/parse/internal/detect"
)

var boxes = []struct {
	text string
	Box
}{{"[ ] ", Unticked}, {"[] ", Unticked}, {"☐", Unticked}, {"⬜", Unticked}, {"[x] ", Ticked}, {"[X] ", Ticked}, {"☑", Ticked}, {"☒", Ticked}}

// openingBox returns the task-list box that opens text, and its length.
func openingBox(text string) (Box, int) {
	for _, b := range boxes {
		if strings.HasPrefix(text, b.text) {
			return b.Box, len(b.text)
		}
	}
	return NoBox, 0
}

// add makes a block of the text read so far, and returns its index, or -1 if there is no text.
func (r *reader) add(at place) int {
	text := string(bytes.TrimRight(r.text, " "))
	from := 0
	if strings.HasPrefix(text, "[!") {
		from = strings.IndexByte(text, ']') + 1
	} else if at.opensItem {
		var box Box
		if box, from = openingBox(text); box != NoBox {
			at.box = box
		}
	}
	if from = len(text) - len(strings.TrimLeft(text[from:], " \ufe0f")); from == len(text) {
		return -1
	}
	doc := r.doc
	doc.runs = append(doc.runs, r.runs...)
	doc.Blocks = append(doc.Blocks, Block{
		Kind: at.kind, Text: text, Marks: r.keepMarks(len(text)), runs: doc.runs[len(doc.runs)-len(r.runs):],
		First: len(doc.Sentences), Section: r.outline.section(), Parent: at.parent, Column: at.column, Header: at.header, Box: at.box,
	})
	index := len(doc.Blocks) - 1
	b := &doc.Blocks[index]
	context := detect.Sentence{
		Block: at.kind, First: true, LeadIn: at.leadIn, Label: b.label(from), Quoted: at.quoted,
		Headings: r.outline.headings, Role: r.outline.role(),
	}
	if at.role != "" {
		context.Role = at.role
	}
	if at.head != "" {
		context.Label = at.head
	}
	context.Criterion = at.kind == detect.Item && (at.box != NoBox || r.outline.inCriteria() || introducesCriteria(at.leadIn))
	r.addSentences(index, from, context)
	b.Last = len(doc.Sentences)
	b.Start, b.End = doc.Sentences[b.First].Start, doc.Sentences[b.Last-1].End
	return index
}

// keepMarks copies the marks that hold any text.
func (r *reader) keepMarks(length int) []Mark {
	first := len(r.doc.marks)
	for _, m := range r.marks {
		if m.To = min(m.To, length); m.To > m.From {
			r.doc.marks = append(r.doc.marks, m)
		}
	}
	return r.doc.marks[first:]
}

// label returns the bold words that open the block, when they are set off from what follows.
func (b *Block) label(from int) string {
	if len(b.Marks) == 0 || b.Marks[0].Kind != Strong || b.Marks[0].From != from {
		return ""
	}
	label, rest := strings.TrimSpace(b.Text[from:b.Marks[0].To]), strings.TrimLeft(b.Text[b.Marks[0].To:], " ")
	bare := strings.TrimRight(label, ":.?! ")
	next, _ := utf8.DecodeRuneInString(rest)
	if bare != label || rest == "" || strings.ContainsRune(":.—–-(", next) || 'A' <= next && next <= 'Z' {
		return bare
	}
	return ""
}

func (r *reader) addSentences(index, from int, context detect.Sentence) {
	doc := r.doc
	b := &doc.Blocks[index]
	cutter := splitter{text: b.Text, stops: r.forcedStops(b)}
	marks := b.Marks
	for from < len(b.Text) && (context.First || len(doc.Sentences) <= maxSentences) {
		to := len(b.Text)
		if b.Kind != detect.Heading {
			to = cutter.end(from)
		}
		context.Text = strings.TrimRight(b.Text[from:to], " ")
		n := 0
		for n < len(marks) && marks[n].From < to {
			n++
		}
		s := Sentence{Sentence: context, In: index, From: from, Marks: marks[:n:n]}
		s.Start, s.End = r.extent(b, &s)
		s.Offset, s.EndOffset = doc.Source.Stored(s.Start), doc.Source.Stored(s.End)
		doc.Sentences = append(doc.Sentences, s)
		context.First, context.Previous, marks = false, context.Text, marks[n:]
		from = len(b.Text) - len(strings.TrimLeft(b.Text[to:], " "))
	}
}

// extent returns where a sentence stands in the source, with the markup at its edges.
func (r *reader) extent(b *Block, s *Sentence) (start, end int) {
	to := s.From + len(s.Text)
	_, size := utf8.DecodeLastRuneInString(s.Text)
	start, end = b.SourceOffset(s.From), b.SourceOffset(to-size)
	if r.src[end] == '&' {
		_, size = entity(r.src[end:])
	} else {
		_, size = utf8.DecodeRune(r.src[end:])
	}
	end += size
	for _, m := range s.Marks {
		if m.Kind != Strong && m.From == s.From {
			start = min(start, m.Start)
		}
		if m.Kind != Strong && m.To == to {
			end = max(end, m.End)
		}
	}
	for start > 0 && isEmphasis(r.src[start-1]) {
		start--
	}
	for end < len(r.src) && isEmphasis(r.src[end]) {
		end++
	}
	return start, end
}

func isEmphasis(b byte) bool { return b == '*' || b == '_' }
