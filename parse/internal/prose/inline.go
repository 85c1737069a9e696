package prose

import (
	"bytes"
	"html"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"
	extast "github.com/yuin/goldmark/v2/extension/ast"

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
	n := len(text)
	if double := bytes.Index(text[:min(n, 256)], []byte("  ")); double >= 0 {
		n = double + 1
	}
	for i, b := range text[:min(n, 256)] {
		if special[b] {
			return i
		}
	}
	return min(n, 256)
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

// flatten appends the inline children of a node.
func (r *reader) flatten(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch n := node.(type) {
		case *ast.Text:
			index := n.Value.Index()
			r.copyText(r.base+index.Start, r.base+index.Stop, false)
			if n.SoftLineBreak() || n.HardLineBreak() {
				r.space()
				r.wraps = append(r.wraps, len(r.text))
			}
		case *ast.CodeSpan:
			r.codeSpan(n)
		case *ast.Strong:
			r.marked(n, Mark{Kind: Strong})
		case *ast.Link:
			r.link(n)
		case *ast.AutoLink:
			index := n.Label.Index()
			r.copyText(r.base+index.Start, r.base+index.Stop, true)
		case *ast.RawHTML:
			if parts := n.Value.Indices(); len(parts) > 0 {
				r.tag(r.base+parts[0].Start, r.base+parts[len(parts)-1].Stop)
			}
		case *ast.Image:
			r.image(n)
		case *extast.Strikethrough:
			// Struck text is withdrawn.
		default:
			r.flatten(n)
		}
	}
}

func (r *reader) codeSpan(n *ast.CodeSpan) {
	parts := n.Value.Indices()
	if len(parts) == 0 {
		return
	}
	start, end := r.base+parts[0].Start, r.base+parts[len(parts)-1].Stop
	mark := Mark{Kind: Code, From: len(r.text), Start: start, End: end}
	for mark.Start > 0 && r.src[mark.Start-1] == '`' {
		mark.Start--
	}
	if n := bytes.IndexByte(r.src[end:], '`'); n >= 0 {
		mark.End += n
	}
	for mark.End < len(r.src) && r.src[mark.End] == '`' {
		mark.End++
	}
	r.putByte('`', max(start-1, 0))
	for _, part := range parts {
		from, to := r.base+part.Start, r.base+part.Stop
		for len(r.text) == mark.From+1 && from < to && r.src[from] <= ' ' {
			from++
		}
		r.copyText(from, to, true)
	}
	r.closeCode(mark)
}

func (r *reader) closeCode(mark Mark) {
	r.text = bytes.TrimRight(r.text, " ")
	r.putByte('`', mark.End-1)
	mark.To = len(r.text)
	r.marks = append(r.marks, mark)
}

// marked appends a node's children under a mark. Marks are kept in the order in which they open.
func (r *reader) marked(n ast.Node, mark Mark) *Mark {
	i := len(r.marks)
	mark.From = len(r.text)
	r.marks = append(r.marks, mark)
	r.flatten(n)
	r.marks[i].To = len(r.text)
	return &r.marks[i]
}

func (r *reader) link(n *ast.Link) {
	mark := r.marked(n, Mark{Kind: Link, Start: r.base + max(n.Pos(), 0), TargetStart: -1})
	after := mark.Start
	if last := len(r.runs) - 1; mark.To > mark.From {
		after = min(int(r.runs[last].source)+mark.To-int(r.runs[last].text)-1, len(r.src))
	}
	if index := n.Destination.Index(); !n.Destination.IsOwned() && !index.IsEmpty() {
		mark.TargetStart = r.base + index.Start
		mark.Target = string(r.src[mark.TargetStart : r.base+index.Stop])
	} else {
		mark.Target = n.Destination.Str(r.src[r.base:])
	}
	switch {
	case n.Reference == nil:
		mark.End = r.past(')', max(after, mark.TargetStart+len(mark.Target)))
	default:
		if mark.End = r.past(']', after); mark.End < len(r.src) && r.src[mark.End] == '[' {
			mark.End = r.past(']', mark.End)
		}
	}
}

// past returns the offset after the next b.
func (r *reader) past(b byte, from int) int {
	return from + bytes.IndexByte(r.src[from:], b) + 1
}

// image leaves a picture out, unless it is a badge that follows a label: "Status: ![Accepted](…)".
func (r *reader) image(n *ast.Image) {
	if bytes.HasSuffix(bytes.ToLower(r.text[max(0, len(r.text)-8):]), []byte("status: ")) {
		r.flatten(n)
	}
}

var breakingTags = words.NewSet("br p div li ul ol td th tr table summary details dd dt h1 h2 h3 h4 h5 h6 blockquote hr")

// tag reads an HTML tag or comment.
func (r *reader) tag(start, end int) {
	tag := r.src[start:end]
	if bytes.HasPrefix(tag, []byte("<!--")) {
		r.comment(start, "<!--", "-->")
		return
	}
	name := bytes.TrimLeft(tag, "</")
	name = name[:max(0, bytes.IndexAny(name, " \t\n/>"))]
	switch lower := strings.ToLower(string(name)); {
	case lower == "code" && tag[1] != '/' && r.codeTag < 0:
		r.codeTag = len(r.text)
		r.putByte('`', start)
	case lower == "code" && r.codeTag >= 0:
		if n := len(r.marks); n == 0 || r.marks[n-1].From < r.codeTag {
			r.closeCode(Mark{Kind: Code, From: r.codeTag, Start: start, End: end})
		}
		r.codeTag = -1
	case breakingTags[lower]:
		r.space()
		r.stops = append(r.stops, len(r.text))
	}
}

// comment notes the comment that opens at an offset, and returns its end.
func (r *reader) comment(start int, opener, closer string) int {
	c := Comment{Start: start, TextStart: start + len(opener)}
	n := bytes.Index(r.src[c.TextStart:], []byte(closer))
	if c.End = c.TextStart + n + len(closer); n < 0 {
		n, c.End, c.Unclosed = len(r.src)-c.TextStart, len(r.src), true
	}
	c.Text = string(r.src[c.TextStart : c.TextStart+n])
	r.doc.Comments = append(r.doc.Comments, c)
	return c.End
}
