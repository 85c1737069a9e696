package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/v2/ast"

	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/words"
)

// MkDocs writes a call-out as `!!! note "Title"` over an indented body, which CommonMark would
// take for code. The parser is shown a list item that opens with a heading, `+   #     Title`,
// since an item's body has the same indentation.

var admonitionOpeners = [...]string{"!!! ", "??? ", "???+ ", `=== "`}

func (r *reader) maskAdmonitions() {
	var code fences
	for at := 0; at < len(r.Src); at = prose.LineEnd(r.Src, at) {
		end := prose.LineEnd(r.Src, at)
		line := bytes.TrimLeft(r.masked[at:end], " \t")
		start := end - len(line)
		if line = bytes.TrimSpace(line); code.inside(line) {
			continue
		}
		for _, opener := range admonitionOpeners {
			if rest, ok := bytes.CutPrefix(line, []byte(opener)); ok && len(rest) > 1 && words.IsLetter(rest[0]) {
				r.maskAdmonition(start, line)
				break
			}
		}
	}
}

func (r *reader) maskAdmonition(start int, line []byte) {
	const shown = "+   # "
	open, closer := bytes.IndexByte(line, '"'), bytes.LastIndexByte(line, '"')
	if open < len(shown) || open == closer {
		r.blank(start, start+len(line))
	} else {
		r.blank(start, start+open+1)
		r.blank(start+closer, start+len(line))
	}
	copy(r.masked[start:], shown)
	r.admonitions[r.Doc.Source.Line(start)] = true
}

// admonitionTitle returns the heading that stands for an admonition's first line, or nil if the
// item is a real one.
func (r *reader) admonitionTitle(item ast.Node) ast.Node {
	title, ok := item.FirstChild().(*ast.Heading)
	if !ok || title.Pos() < 0 || !r.admonitions[r.Doc.Source.Line(title.Pos())] {
		return nil
	}
	return title
}
