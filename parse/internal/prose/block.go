package prose

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"
)

// Place is what a block inherits from the blocks around it.
type Place struct {
	Kind   BlockKind
	Quoted bool
	LeadIn string
	// Role, when set, overrules the section's.
	Role string
	// Head is a cell's column head.
	Head           string
	Parent, Column int
	Header         bool
	Box            Box
	// OpensItem is true for the first block of a list item, which may have a box.
	OpensItem bool
}

// TopLevel returns the place of a block that stands in no other.
func TopLevel() Place { return Place{Kind: Paragraph, Parent: -1} }

// Under returns the place of the list, table or quote that a block introduces. block may be -1.
func (b *Builder) Under(block int, at Place) Place {
	if block < 0 {
		return at
	}
	last := &b.Doc.Sentences[b.Doc.Blocks[block].Last-1]
	at.Parent, at.LeadIn = block, last.Text
	if last.Role != b.outline.role() {
		at.Role = last.Role
	}
	return at
}

// Titled makes the title of a call-out of the text read so far, and returns the place of its body.
// The role that the title names ends with the body.
func (b *Builder) Titled(at Place) Place {
	title := at
	title.Kind, title.OpensItem = Item, false
	return b.Under(b.Paragraph(title), at)
}

// After returns the place of what follows a block in the same list item, which shares its box.
func (b *Builder) After(block int, at Place) Place {
	if at.OpensItem = false; block >= 0 {
		at.Box = max(at.Box, b.Doc.Blocks[block].Box)
	}
	return at
}

var boxes = []struct {
	text string
	Box
}{
	{"[ ] ", Unticked}, {"[] ", Unticked}, {"☐", Unticked}, {"⬜", Unticked},
	{"[x] ", Ticked}, {"[X] ", Ticked}, {"☑", Ticked}, {"☒", Ticked},
}

// OpeningBox returns the task-list box that opens text, and its length.
func OpeningBox(text string) (Box, int) {
	for _, block := range boxes {
		if strings.HasPrefix(text, block.text) {
			return block.Box, len(block.text)
		}
	}
	return NoBox, 0
}

// Add makes a block of the text read so far, and returns its index, or -1 if there is no text.
func (b *Builder) Add(at Place) int {
	text := string(bytes.TrimRight(b.Text, " "))
	from := 0
	if strings.HasPrefix(text, "[!") {
		from = strings.IndexByte(text, ']') + 1
	} else if at.OpensItem {
		var box Box
		if box, from = OpeningBox(text); box != NoBox {
			at.Box = box
		}
	}
	if from = len(text) - len(strings.TrimLeft(text[from:], " \ufe0f")); from == len(text) {
		return -1
	}
	doc := b.Doc
	doc.Blocks = append(doc.Blocks, Block{
		Kind: at.Kind, Text: text, Marks: b.keepMarks(len(text)), runs: slices.Clone(b.runs),
		First: len(doc.Sentences), Section: b.outline.section(), Parent: at.Parent,
		Column: at.Column, Header: at.Header, Box: at.Box,
	})
	index := len(doc.Blocks) - 1
	block := &doc.Blocks[index]
	context := Sentence{
		Block: at.Kind, First: true, LeadIn: at.LeadIn, Label: block.label(from), Quoted: at.Quoted,
		Headings: b.outline.headings, Role: b.outline.role(),
	}
	if at.Role != "" {
		context.Role = at.Role
	}
	if at.Head != "" {
		context.Label = at.Head
	}
	context.Criterion = at.Kind == Item && (at.Box != NoBox || b.outline.inCriteria() || introducesCriteria(at.LeadIn))
	b.addSentences(index, from, context)
	block.Last = len(doc.Sentences)
	block.Start, block.End = doc.Sentences[block.First].Start, doc.Sentences[block.Last-1].End
	return index
}

// keepMarks copies the marks that hold any text.
func (b *Builder) keepMarks(length int) []Mark {
	var marks []Mark
	for _, m := range b.Marks {
		if m.To = min(m.To, length); m.To > m.From {
			marks = append(marks, m)
		}
	}
	return marks
}

// label returns the bold words that open the block, when they are set off from what follows.
func (block *Block) label(from int) string {
	if len(block.Marks) == 0 || block.Marks[0].Kind != Strong || block.Marks[0].From != from {
		return ""
	}
	label, rest := strings.TrimSpace(block.Text[from:block.Marks[0].To]),
		strings.TrimLeft(block.Text[block.Marks[0].To:], " ")
	bare := strings.TrimRight(label, ":.?! ")
	next, _ := utf8.DecodeRuneInString(rest)
	if bare != label || rest == "" || strings.ContainsRune(":.—–-(", next) || 'A' <= next && next <= 'Z' {
		return bare
	}
	return ""
}

func (b *Builder) addSentences(index, from int, context Sentence) {
	doc := b.Doc
	block := &doc.Blocks[index]
	cutter := splitter{text: block.Text, stops: b.forcedStops(block)}
	marks := block.Marks
	for from < len(block.Text) && (context.First || len(doc.Sentences) <= maxSentences) {
		to := len(block.Text)
		if block.Kind != Heading {
			to = cutter.end(from)
		}
		context.Text = strings.TrimRight(block.Text[from:to], " ")
		n := 0
		for n < len(marks) && marks[n].From < to {
			n++
		}
		s := context
		s.In, s.From, s.Marks = index, from, marks[:n:n]
		s.Start, s.End = b.extent(block, &s)
		s.Offset, s.EndOffset = doc.Source.Stored(s.Start), doc.Source.Stored(s.End)
		doc.Sentences = append(doc.Sentences, s)
		context.First, context.Previous, marks = false, context.Text, marks[n:]
		from = len(block.Text) - len(strings.TrimLeft(block.Text[to:], " "))
	}
}

// extent returns where a sentence stands in the source, with the markup at its edges.
func (b *Builder) extent(block *Block, s *Sentence) (start, end int) {
	to := s.From + len(s.Text)
	_, size := utf8.DecodeLastRuneInString(s.Text)
	start, end = block.SourceOffset(s.From), block.SourceOffset(to-size)
	if b.Src[end] == '&' {
		_, size = Entity(b.Src[end:])
	} else {
		_, size = utf8.DecodeRune(b.Src[end:])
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
	for start > 0 && isEmphasis(b.Src[start-1]) {
		start--
	}
	for end < len(b.Src) && isEmphasis(b.Src[end]) {
		end++
	}
	return start, end
}

func isEmphasis(b byte) bool { return b == '*' || b == '_' }
