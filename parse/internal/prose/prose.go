// Package prose is the document that every format is read into: sections, blocks and sentences
// that know their place in the file. It knows no markup, nor what a claim, a status or a pin is.
package prose

import (
	"sort"

	"adrcheck/parse/internal/source"
)

// Document is the prose of one file. Unless a field says otherwise, Start and End are offsets in
// Source.Bytes, and From and To are offsets in the text of a block.
type Document struct {
	Source *source.Text
	// FrontMatter is the metadata between the fences that open the file; its first line is line 2.
	FrontMatter []byte
	// TOML is true when those fences are "+++".
	TOML      bool
	Plain     bool
	Title     string
	Sections  []Section
	Blocks    []Block
	Sentences []Sentence
	Comments  []Comment
	// Attributes are the names and values that the markup itself defines at the top of the file.
	Attributes [][2]string
	// OpenCode is the offset of a code block that is never closed, if there is one.
	OpenCode *int
}

// Section is a heading, or a label that stands for one, with what is under it.
type Section struct {
	Title      string
	Level      int
	Role       string
	Start, End int
	// Block is the index of the heading's block.
	Block int
}

// Box is the state of a task-list item.
type Box uint8

// The states of a box.
const (
	NoBox Box = iota
	Ticked
	Unticked
)

// BlockKind is a kind of block.
type BlockKind string

// The kinds of block.
const (
	Paragraph BlockKind = "paragraph"
	Heading   BlockKind = "heading"
	Item      BlockKind = "item"
	Cell      BlockKind = "cell"
)

// Block is a heading, a paragraph or a table cell.
type Block struct {
	Kind       BlockKind
	Text       string
	Start, End int
	Marks      []Mark
	// Sentences[First:Last] of the document are the block's.
	First, Last int
	// Section indexes the innermost section, and Parent the block that introduces a list item.
	// Either is -1 when there is none.
	Section, Parent int
	// Column is a cell's place in its row, from 0, and Header is true in a table's first row.
	Column int
	Header bool
	Box    Box
	runs   []run
}

// run says that the text from an offset on was copied from the source at another.
type run struct{ text, source int32 }

// Sentence is one sentence with its place and surroundings.
type Sentence struct {
	// Text is the sentence without markup, on one line, with runs of white space made one space.
	// Code spans keep their content and one backtick on each side.
	Text  string
	Block BlockKind
	// First is true for the first sentence of its block. Previous is the one before it there.
	First    bool
	Previous string
	// LeadIn is what introduces a list item or a table: the parent item's last sentence, or the
	// last sentence of the paragraph above.
	LeadIn string
	// Label is the bold run-in label that opens the sentence's block, or a table cell's column head.
	Label string
	// Headings holds the enclosing headings, outermost first, without the title.
	Headings []string
	Title    string
	// Role is the role of the nearest enclosing section that has one.
	Role string
	// Quoted is true inside a block quote.
	Quoted bool
	// Criterion is true for an item of an acceptance-criteria list or a task list.
	Criterion bool
	// Offset and EndOffset count bytes of the file as stored.
	Offset, EndOffset int
	Start, End        int
	// In is the index of the sentence's block, and From is where it starts in that block's text.
	In, From int
	Marks    []Mark
}

// MarkKind is a kind of inline markup.
type MarkKind uint8

// The kinds of inline markup that matter to the meaning.
const (
	Code MarkKind = iota
	Link
	Strong
)

// Mark is a stretch of a block's text that has markup. A code span's includes its backticks.
type Mark struct {
	Kind       MarkKind
	From, To   int
	Start, End int
	// Target is a link's destination as written, at TargetStart.
	Target      string
	TargetStart int
}

// Comment is a comment in the markup.
type Comment struct {
	// Text is what stands between the delimiters, from TextStart on.
	Text                  string
	Start, End, TextStart int
	Unclosed              bool
}

// RowOf returns the first and the last block of the table row that holds a block. Outside a
// table, both are the block itself.
func (d *Document) RowOf(block int) (first, last int) {
	first, last = block, block
	for first > 0 && !d.Blocks[first-1].Header && d.Blocks[first-1].Column < d.Blocks[first].Column {
		first--
	}
	for last+1 < len(d.Blocks) && d.Blocks[last+1].Column > d.Blocks[last].Column && d.Blocks[last].Kind == Cell {
		last++
	}
	return first, last
}

// Row returns the blocks of that row.
func (d *Document) Row(block int) []Block {
	first, last := d.RowOf(block)
	return d.Blocks[first : last+1]
}

// SourceOffset returns where the byte at an offset of the block's text came from.
func (b *Block) SourceOffset(offset int) int {
	i := sort.Search(len(b.runs), func(i int) bool { return int(b.runs[i].text) > offset }) - 1
	return int(b.runs[i].source) + offset - int(b.runs[i].text)
}

// Content returns what a mark of the block holds, without backticks.
func (b *Block) Content(m Mark) string {
	if m.Kind == Code {
		return b.Text[m.From+1 : m.To-1]
	}
	return b.Text[m.From:m.To]
}
