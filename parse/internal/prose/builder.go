package prose

import (
	"bytes"
	"html"
	"unicode"
	"unicode/utf8"
)

// Builder fills a document. A format's reader appends the text of one block, without its markup,
// and then calls Heading, Paragraph or Add. Offsets are those of Src.
type Builder struct {
	Doc *Document
	// Src is the decoded file, and Body is where it starts after any front matter.
	Src  []byte
	Body int
	// Text and Marks are those of the block being read.
	Text  []byte
	Marks []Mark
	runs  []run
	// wraps holds the offsets in Text at which a source line starts, and stops those at which
	// markup forces a new sentence.
	wraps, stops []int
	outline      outline
}

// Reset starts a new block.
func (b *Builder) Reset() {
	b.Text, b.Marks, b.runs, b.wraps, b.stops = b.Text[:0], b.Marks[:0], b.runs[:0], b.wraps[:0], b.stops[:0]
}

// Put appends, unchanged, text that stands at an offset.
func (b *Builder) Put(at int, text ...byte) {
	if n := len(b.runs); n == 0 || int(b.runs[n-1].source-b.runs[n-1].text) != at-len(b.Text) {
		b.runs = append(b.runs, run{int32(len(b.Text)), int32(at)})
	}
	b.Text = append(b.Text, text...)
}

// Space appends a space, unless the text is empty or ends with one.
func (b *Builder) Space() {
	if n := len(b.Text); n > 0 && b.Text[n-1] != ' ' {
		b.Text = append(b.Text, ' ')
	}
}

// TrimSpace takes a space off the end of the text, as before the mark of a footnote.
func (b *Builder) TrimSpace() { b.Text = bytes.TrimRight(b.Text, " ") }

// Wrap notes the end of a source line.
func (b *Builder) Wrap() {
	b.Space()
	b.wraps = append(b.wraps, len(b.Text))
}

// Stop ends the sentence.
func (b *Builder) Stop() {
	b.Space()
	b.stops = append(b.stops, len(b.Text))
}

// Last returns the offset of the last byte that was appended.
func (b *Builder) Last() int {
	last := b.runs[len(b.runs)-1]
	return min(int(last.source-last.text)+len(b.Text)-1, len(b.Src))
}

// Copy appends a stretch of the file that holds no markup.
func (b *Builder) Copy(start, end int) {
	for start < end {
		start += b.CopyRun(start, end)
	}
}

// CopyRun is Copy up to the next character that could open an escape or an entity, or that has
// to be evened out. It returns the length copied, which is not 0.
func (b *Builder) CopyRun(start, end int) int {
	text, n := b.Src[start:end], 0
	for n < len(text) && isOrdinary(text[n]) && (text[n] != ' ' || n > 0 && text[n-1] != ' ') {
		n++
	}
	if n > 0 {
		b.Put(start, text[:n]...)
		return n
	}
	c, size := utf8.DecodeRune(text)
	b.Character(start, c)
	return size
}

func isOrdinary(b byte) bool {
	switch b {
	case '\\', '&', '`', 0x7f, 0xc2, 0xe2, 0xe3, 0xef: // the last four open Unicode's spaces and quotation marks
		return false
	}
	return b >= ' '
}

// Character appends one character, evening out spaces and quotation marks.
func (b *Builder) Character(at int, c rune) {
	switch {
	case unicode.IsSpace(c) || unicode.IsControl(c):
		b.Space()
	case c == '‘' || c == '’' || c == '`':
		// A stray backtick would pass for the edge of a code span.
		b.Put(at, '\'')
	case c == '“' || c == '”' || c == '„':
		b.Put(at, '"')
	case c != '\u200b' && c != '\u00ad' && c != '\ufeff' && c != '\u2060':
		b.Put(at, []byte(string(c))...)
	}
}

// Entity decodes the HTML entity that opens text; an ampersand that opens none is itself.
func Entity(text []byte) (c rune, size int) {
	const longest = 32
	if n := bytes.IndexByte(text[:min(len(text), longest)], ';'); n > 1 {
		decoded := html.UnescapeString(string(text[:n+1]))
		if c, size := utf8.DecodeRuneInString(decoded); size == len(decoded) && c != utf8.RuneError {
			return c, n + 1
		}
	}
	return '&', 1
}

// CloseCode ends a code span, whose opening backtick is at mark.From.
func (b *Builder) CloseCode(mark Mark) {
	b.TrimSpace()
	b.Put(mark.End-1, '`')
	mark.To = len(b.Text)
	b.Marks = append(b.Marks, mark)
}

// Marked puts a mark on what content appends. Marks are kept in the order in which they open.
func (b *Builder) Marked(mark Mark, content func()) *Mark {
	i := len(b.Marks)
	mark.From = len(b.Text)
	b.Marks = append(b.Marks, mark)
	content()
	b.Marks[i].To = len(b.Text)
	return &b.Marks[i]
}

// Comment notes the comment that opens at an offset, and returns its end.
func (b *Builder) Comment(start int, opener, closer string) int {
	c := Comment{Start: start, TextStart: start + len(opener), End: len(b.Src)}
	text, _, closed := bytes.Cut(b.Src[c.TextStart:], []byte(closer))
	if c.Text, c.Unclosed = string(text), !closed; closed {
		c.End = c.TextStart + len(text) + len(closer)
	}
	b.Doc.Comments = append(b.Doc.Comments, c)
	return c.End
}

// LineEnd returns the offset after the line that holds an offset.
func LineEnd(src []byte, at int) int {
	if n := bytes.IndexByte(src[at:], '\n'); n >= 0 {
		return at + n + 1
	}
	return len(src)
}
