// Package prose reads Markdown or plain text into sections, blocks and sentences that know
// their place in the file. It does not know what a claim, a status or a pin is.
package prose

import (
	"sort"

	"adrcheck/parse/internal/detect"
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
	// marks and runs hold those of all blocks.
	marks  []Mark
	runs   []run
	tokens Tokens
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

// Block is a heading, a paragraph or a table cell.
type Block struct {
	Kind       detect.Block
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
	detect.Sentence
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

// Comment is an HTML or MDX comment.
type Comment struct {
	// Text is what stands between the delimiters, from TextStart on.
	Text                  string
	Start, End, TextStart int
	Unclosed              bool
}

// Read reads a file. The path only tells its format. An error is a *source.Error.
func Read(path string, data []byte) (*Document, error) {
	if len(data) > MaxSize {
		return nil, tooLarge(len(data))
	}
	doc := &Document{Source: source.Decode(data)}
	if err := refuseBinary(doc.Source); err != nil {
		return nil, err
	}
	r := newReader(doc)
	defer r.release()
	if err := r.read(path); err != nil {
		return nil, err
	}
	return doc, nil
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
