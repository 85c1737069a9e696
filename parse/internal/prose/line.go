package prose

import (
	"bytes"
	"html"
	"unicode"
	"unicode/utf8"

	"adrcheck/parse/internal/words"
)

// line is the text of the block being read, with its markup taken off.
type line struct {
	text  []byte
	runs  []run
	marks []Mark
	// wraps holds the offsets in text at which a source line starts, and stops those at which
	// markup forces a new sentence.
	wraps, stops []int
	// base is the offset in the file of the text that the syntax tree was made from.
	base int
	// codeTag is the offset in text of an open <code> tag, or -1.
	codeTag int
	// simple holds the file's simple blocks.
	simple []simpleBlock
	// maskedCopy is the memory of a masked file that differs from its source.
	maskedCopy []byte
}

func (l *line) reset() {
	l.text, l.runs, l.marks, l.wraps, l.stops, l.codeTag = l.text[:0], l.runs[:0], l.marks[:0], l.wraps[:0], l.stops[:0], -1
}

// put appends text that stands at an offset of the file.
func (l *line) put(text []byte, at int) {
	if len(text) == 0 {
		return
	}
	if n := len(l.runs); n == 0 || int(l.runs[n-1].source-l.runs[n-1].text) != at-len(l.text) {
		l.runs = append(l.runs, run{int32(len(l.text)), int32(at)})
	}
	l.text = append(l.text, text...)
}

func (l *line) putByte(b byte, at int) { l.put([]byte{b}, at) }

func (l *line) space() {
	if n := len(l.text); n > 0 && l.text[n-1] != ' ' {
		l.text = append(l.text, ' ')
	}
}

// wrap notes the end of a source line.
func (l *line) wrap() {
	l.space()
	l.wraps = append(l.wraps, len(l.text))
}

// special marks the bytes that copyText cannot copy unseen.
var special = func() (table [256]bool) {
	for b := range byte(' ') {
		table[b] = true
	}
	for _, b := range []byte("\\&`\x7f\xc2\xe2\xe3\xef") {
		table[b] = true
	}
	return table
}()

// copyText appends a stretch of the file, evening out spaces and quotation marks.
func (r *reader) copyText(start, end int, code bool) {
	for at := start; at < end; {
		if r.masked[at] == ' ' {
			r.space()
			at++
			continue
		}
		n := ordinary(r.src[at:end])
		if n > 0 {
			r.put(r.src[at:at+n], at)
		} else {
			n = r.copySpecial(at, end, code)
		}
		at += n
	}
}

// ordinary returns the length of the start of text that needs no change.
func ordinary(text []byte) int {
	previous := byte(0)
	for i, b := range text {
		// One comparison for two spaces in a row: a branch on each space would be mispredicted.
		if special[b] || (b^' ')|(previous^' ') == 0 {
			return i
		}
		previous = b
	}
	return len(text)
}

// copySpecial appends the character, escape or entity at an offset, and returns its length.
func (r *reader) copySpecial(at, end int, code bool) int {
	c, size := utf8.DecodeRune(r.src[at:end])
	switch {
	case c == '\\' && at+1 < end && isEscape(r.src[at+1], code):
		c, at, size = rune(r.src[at+1]), at+1, 2
	case c == '&' && !code:
		c, size = entity(r.src[at:end])
	}
	switch {
	case unicode.IsSpace(c) || unicode.IsControl(c):
		r.space()
	case c == '‘' || c == '’' || c == '`':
		// A stray backtick would pass for the edge of a code span.
		r.putByte('\'', at)
	case c == '“' || c == '”' || c == '„':
		r.putByte('"', at)
	case c == '\u200b' || c == '\u00ad' || c == '\ufeff' || c == '\u2060':
	case c == utf8.RuneError:
		r.put(r.src[at:at+size], at)
	default:
		var buf [utf8.UTFMax]byte
		r.put(utf8.AppendRune(buf[:0], c), at)
	}
	return size
}

func isEscape(b byte, code bool) bool {
	if code {
		return b == '|'
	}
	return '!' <= b && b <= '~' && !words.IsLetter(b) && !words.IsDigit(b)
}

// entity decodes the HTML entity that opens text; an ampersand that opens none is itself.
func entity(text []byte) (rune, int) {
	const longest = 32
	if n := bytes.IndexByte(text[:min(len(text), longest)], ';'); n > 1 {
		decoded := html.UnescapeString(string(text[:n+1]))
		if c, size := utf8.DecodeRuneInString(decoded); size == len(decoded) && c != utf8.RuneError {
			return c, n + 1
		}
	}
	return '&', 1
}
