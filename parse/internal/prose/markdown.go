package prose

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	extast "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"

	"adrcheck/parse/internal/detect"
)

// place is what a block inherits from the blocks around it.
type place struct {
	kind   detect.Block
	quoted bool
	leadIn string
	// role, when set, overrules the section's.
	role string
	// head is a cell's column head.
	head   string
	parent int
	column int
	header bool
	box    Box
	// opensItem is true for the first block of a list item, which may have a box.
	opensItem bool
}

func (r *reader) readMarkdown() {
	r.hideDialects()
	r.base = 0
	context := parser.NewContext()
	context.Set(readerKey, r)
	r.blocks(markdownParser().Parse(r.masked, parser.WithContext(context)), place{kind: detect.Paragraph, parent: -1})
}

// blocks reads the children of a container.
func (r *reader) blocks(container ast.Node, at place) {
	above := -1
	for node := container.FirstChild(); node != nil; node = node.NextSibling() {
		switch n := node.(type) {
		case *ast.Heading:
			r.readInline(n)
			r.heading(n.Level, at)
			above = -1
		case *ast.Paragraph:
			r.readInline(n)
			above = r.paragraph(at)
			at.box = max(at.box, r.boxOf(above))
		case *ast.List:
			r.list(n, r.under(above, at))
		case *ast.Blockquote:
			quote := r.under(above, at)
			quote.quoted = at.quoted || !r.isAlert(n)
			r.blocks(n, quote)
		case *extast.Table:
			r.table(n, r.under(above, at))
		case *ast.HTMLBlock:
			r.htmlBlock(n, at)
		case *ast.CodeBlock:
			// MDX has no indented code: what is indented there is inside a component.
			if r.mdx && n.CodeBlockKind == ast.CodeBlockKindIndented {
				r.fragment(n.Value.Segments(), at)
			}
		}
		at.opensItem = false
	}
}

func (r *reader) boxOf(block int) Box {
	if block < 0 {
		return NoBox
	}
	return r.doc.Blocks[block].Box
}

// under returns the place of what a block introduces.
func (r *reader) under(block int, at place) place {
	if block < 0 {
		return at
	}
	last := &r.doc.Sentences[r.doc.Blocks[block].Last-1]
	at.parent, at.leadIn = block, last.Text
	if last.Role != r.outline.role() {
		at.role = last.Role
	}
	return at
}

func (r *reader) list(list *ast.List, at place) {
	at.kind, at.opensItem = detect.Item, true
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		r.blocks(item, at)
	}
}

// isAlert reports whether a quote is a call-out such as "> [!NOTE]", which quotes nobody.
func (r *reader) isAlert(quote *ast.Blockquote) bool {
	first, ok := quote.FirstChild().(*ast.Paragraph)
	return ok && first.Pos() >= 0 && bytes.HasPrefix(r.src[first.Pos():], []byte("[!")) && !bytes.HasPrefix(r.src[first.Pos():], []byte("[!["))
}

func (r *reader) table(table *extast.Table, at place) {
	at.kind, at.opensItem = detect.Cell, false
	header := table.FirstChild()
	at.header = true
	heads := r.row(header, at, nil)
	at.header = false
	if body := header.NextSibling(); body != nil {
		for row := body.FirstChild(); row != nil; row = row.NextSibling() {
			r.row(row, at, heads)
		}
	}
}

// row reads a table row. For the header, it returns the text of each cell.
func (r *reader) row(row ast.Node, at place, heads []string) (cells []string) {
	for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
		r.readInline(cell)
		if at.column < len(heads) {
			at.head = heads[at.column]
		}
		if at.header {
			cells = append(cells, strings.TrimSpace(string(r.text)))
		}
		r.add(at)
		at.column++
	}
	return cells
}

// htmlBlock reads the comments of an HTML block, and the text between its tags.
func (r *reader) htmlBlock(n *ast.HTMLBlock, at place) {
	lines := n.Value.Segments()
	if len(lines) == 0 || n.HTMLBlockKind == ast.HTMLBlockKind1 {
		return
	}
	for from, end := lines[0].Start, lines[len(lines)-1].Stop; from < end; {
		n := bytes.Index(r.masked[from:end], []byte("<!--"))
		if n < 0 {
			break
		}
		start := from + n
		from = r.comment(start, "<!--", "-->")
		r.blank(start, min(from, end))
	}
	r.fragment(lines, at)
}

// fragment reads lines that the Markdown parser took for HTML or code as prose.
func (r *reader) fragment(lines []text.Segment, at place) {
	if len(lines) == 0 {
		return
	}
	for i := 1; i < len(lines); i++ {
		r.blank(lines[i-1].Stop, lines[i].Start)
	}
	r.reset()
	r.flattenRange(lines[0].Start, lines[len(lines)-1].Stop)
	r.paragraph(at)
}

// flattenRange appends a stretch of the file, read as inline Markdown.
func (r *reader) flattenRange(start, end int) {
	for start < end && r.masked[start] <= ' ' {
		start++
	}
	if !bytes.ContainsAny(r.masked[start:end], inlineMarkup) && bytes.Equal(r.masked[start:end], r.src[start:end]) {
		r.copyText(start, end, false)
		return
	}
	r.base = start
	for p := inlineParser().Parse(r.masked[start:end]).FirstChild(); p != nil; p = p.NextSibling() {
		r.flatten(p)
		r.space()
	}
	r.base = 0
}
