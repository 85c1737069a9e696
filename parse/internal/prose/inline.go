package prose

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	extast "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/text"

	"adrcheck/parse/internal/words"
)

// flatten appends the inline children of a node.
func (r *reader) flatten(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch n := node.(type) {
		case *ast.Text:
			index := n.Value.Index()
			r.copyText(r.base+index.Start, r.base+index.Stop, false)
			if n.SoftLineBreak() || n.HardLineBreak() {
				r.wrap()
			}
		case *ast.CodeSpan:
			r.codeSpan(n.Value.Indices())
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

func (r *reader) codeSpan(parts []text.Index) {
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
	if n.Reference == nil {
		mark.End = r.past(')', max(after, mark.TargetStart+len(mark.Target)))
	} else if mark.End = r.past(']', after); mark.End < len(r.src) && r.src[mark.End] == '[' {
		mark.End = r.past(']', mark.End)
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
