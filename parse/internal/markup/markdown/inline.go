package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	extast "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/text"

	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/words"
)

func (r *reader) reset() {
	r.Reset()
	r.codeTag, r.cells = -1, nil
}

// readInline makes the text of a heading, a paragraph or a cell.
func (r *reader) readInline(block ast.Node) {
	r.reset()
	r.flatten(block)
}

// copyText appends a stretch of the file, with its escapes and entities decoded.
func (r *reader) copyText(at, end int, code bool) {
	for at < end {
		size := 1
		switch {
		case r.masked[at] == ' ':
			r.Space()
		case r.Src[at] == '\\' && at+1 < end && isEscape(r.Src[at+1], code):
			r.Character(at+1, rune(r.Src[at+1]))
			size = 2
		case r.Src[at] == '&' && !code:
			var c rune
			c, size = prose.Entity(r.Src[at:end])
			r.Character(at, c)
		default:
			size = r.CopyRun(at, end)
		}
		at += size
	}
}

func isEscape(b byte, code bool) bool {
	if code {
		return b == '|'
	}
	return '!' <= b && b <= '~' && !words.IsLetter(b) && !words.IsDigit(b)
}

// flatten appends the inline children of a node.
func (r *reader) flatten(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch n := node.(type) {
		case *ast.Text:
			index := n.Value.Index()
			r.copyText(r.base+index.Start, r.base+index.Stop, false)
			if n.SoftLineBreak() || n.HardLineBreak() {
				r.Wrap()
			}
		case *ast.CodeSpan:
			r.codeSpan(n.Value.Indices())
		case *ast.Strong:
			r.Marked(prose.Mark{Kind: prose.Strong}, func() { r.flatten(n) })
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
	mark := prose.Mark{Kind: prose.Code, From: len(r.Text), Start: start, End: end}
	for mark.Start > 0 && r.Src[mark.Start-1] == '`' {
		mark.Start--
	}
	if n := bytes.IndexByte(r.Src[end:], '`'); n >= 0 {
		mark.End += n
	}
	for mark.End < len(r.Src) && r.Src[mark.End] == '`' {
		mark.End++
	}
	r.Put(max(start-1, 0), '`')
	for _, part := range parts {
		from, to := r.base+part.Start, r.base+part.Stop
		for len(r.Text) == mark.From+1 && from < to && r.Src[from] <= ' ' {
			from++
		}
		r.copyText(from, to, true)
	}
	r.CloseCode(mark)
}

func (r *reader) link(n *ast.Link) {
	mark := r.Marked(prose.Mark{Kind: prose.Link, Start: r.base + max(n.Pos(), 0), TargetStart: -1}, func() {
		r.flatten(n)
	})
	after := mark.Start
	if mark.To > mark.From {
		after = r.Last()
	}
	if index := n.Destination.Index(); !n.Destination.IsOwned() && !index.IsEmpty() {
		mark.TargetStart = r.base + index.Start
		mark.Target = string(r.Src[mark.TargetStart : r.base+index.Stop])
	} else {
		mark.Target = n.Destination.Str(r.Src[r.base:])
	}
	if n.Reference == nil {
		mark.End = r.past(')', max(after, mark.TargetStart+len(mark.Target)))
	} else if mark.End = r.past(']', after); mark.End < len(r.Src) && r.Src[mark.End] == '[' {
		mark.End = r.past(']', mark.End)
	}
}

// past returns the offset after the next b.
func (r *reader) past(b byte, from int) int {
	return from + bytes.IndexByte(r.Src[from:], b) + 1
}

// image leaves a picture out, unless it is a badge that follows a label: "Status: ![Accepted](…)".
func (r *reader) image(n *ast.Image) {
	if bytes.HasSuffix(bytes.ToLower(r.Text[max(0, len(r.Text)-8):]), []byte("status: ")) {
		r.flatten(n)
	}
}

var breakingTags = words.NewSet(`br p div li ul ol td th tr table summary details dd dt h1 h2 h3 h4 h5 h6
	blockquote hr`)

// tag reads an HTML tag or comment.
func (r *reader) tag(start, end int) {
	tag := r.Src[start:end]
	if bytes.HasPrefix(tag, []byte("<!--")) {
		r.Comment(start, "<!--", "-->")
		return
	}
	name := bytes.TrimLeft(tag, "</")
	name = name[:max(0, bytes.IndexAny(name, " \t\n/>"))]
	switch lower := strings.ToLower(string(name)); {
	case lower == "code" && tag[1] != '/' && r.codeTag < 0:
		r.codeTag = len(r.Text)
		r.Put(start, '`')
	case lower == "code" && r.codeTag >= 0:
		if n := len(r.Marks); n == 0 || r.Marks[n-1].From < r.codeTag {
			r.CloseCode(prose.Mark{Kind: prose.Code, From: r.codeTag, Start: start, End: end})
		}
		r.codeTag = -1
	case breakingTags[lower]:
		r.Stop()
		if n := len(r.cells); lower == "tr" && tag[1] != '/' {
			r.cells = append(r.cells, nil)
		} else if (lower == "td" || lower == "th") && tag[1] != '/' && n > 0 {
			r.cells[n-1] = append(r.cells[n-1], len(r.Text))
		}
	}
}
