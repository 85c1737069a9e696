package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	extast "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/text"

	"adrcheck/parse/internal/prose"
)

// blocks reads the children of a container.
func (r *reader) blocks(container ast.Node, at prose.Place) {
	above := -1
	for node := container.FirstChild(); node != nil; node = node.NextSibling() {
		switch n := node.(type) {
		case *ast.Heading:
			r.readInline(n)
			r.heading(n.Level, at)
			above = -1
		case *ast.Paragraph:
			r.readInline(n)
			above = r.Paragraph(at)
			at = r.After(above, at)
		case *ast.List:
			r.list(n, above, at)
		case *ast.Blockquote:
			quote := r.Under(above, at)
			quote.Quoted = at.Quoted || !r.isAlert(n)
			r.blocks(n, quote)
		case *extast.Table:
			r.table(n, r.Under(above, at))
		case *ast.HTMLBlock:
			r.htmlBlock(n, at)
		case *ast.CodeBlock:
			// MDX has no indented code: what is indented there is inside a component.
			if r.mdx && n.CodeBlockKind == ast.CodeBlockKindIndented {
				r.fragment(n.Value.Segments(), at)
			}
		}
		at.OpensItem = false
	}
}

// heading makes a heading of the text read so far, without a closing "{#id}".
func (r *reader) heading(level int, at prose.Place) {
	r.Text = bytes.TrimRight(r.Text, " ")
	n := bytes.LastIndex(r.Text, []byte(" {#"))
	if n > 0 && bytes.HasSuffix(r.Text, []byte{'}'}) && bytes.IndexByte(r.Text[n:], '`') < 0 {
		r.Text = r.Text[:n]
	}
	r.Heading(level, at)
}

func (r *reader) list(list *ast.List, above int, at prose.Place) {
	inItem := r.Under(above, at)
	inItem.Kind, inItem.OpensItem = prose.Item, true
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		title := r.admonitionTitle(item)
		if title == nil {
			r.blocks(item, inItem)
			continue
		}
		r.reset()
		r.Marked(prose.Mark{Kind: prose.Strong}, func() { r.flatten(title) })
		item.RemoveChild(title)
		r.blocks(item, r.Titled(at))
	}
}

// isAlert reports whether a quote is a call-out such as "> [!NOTE]", which quotes nobody.
func (r *reader) isAlert(quote *ast.Blockquote) bool {
	first, ok := quote.FirstChild().(*ast.Paragraph)
	if !ok || first.Pos() < 0 {
		return false
	}
	rest, found := bytes.CutPrefix(r.Src[first.Pos():], []byte("[!"))
	return found && !bytes.HasPrefix(rest, []byte("["))
}

func (r *reader) table(table *extast.Table, at prose.Place) {
	at.Kind, at.OpensItem = prose.Cell, false
	header := table.FirstChild()
	at.Header = true
	heads := r.row(header, at, nil)
	at.Header = false
	if body := header.NextSibling(); body != nil {
		for row := body.FirstChild(); row != nil; row = row.NextSibling() {
			r.row(row, at, heads)
		}
	}
}

// row reads a table row. For the header, it returns the text of each cell.
func (r *reader) row(row ast.Node, at prose.Place, heads []string) (cells []string) {
	for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
		r.readInline(cell)
		if at.Column < len(heads) {
			at.Head = heads[at.Column]
		}
		if at.Header {
			cells = append(cells, strings.TrimSpace(string(r.Text)))
		}
		r.Add(at)
		at.Column++
	}
	return cells
}

// htmlBlock reads the comments of an HTML block, and the text between its tags.
func (r *reader) htmlBlock(n *ast.HTMLBlock, at prose.Place) {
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
		from = r.Comment(start, "<!--", "-->")
		r.blank(start, min(from, end))
	}
	r.fragment(lines, at)
}

// fragment reads lines that the Markdown parser took for HTML or code as prose.
func (r *reader) fragment(lines []text.Segment, at prose.Place) {
	if len(lines) == 0 {
		return
	}
	for i := 1; i < len(lines); i++ {
		r.blank(lines[i-1].Stop, lines[i].Start)
	}
	r.reset()
	r.flattenRange(lines[0].Start, lines[len(lines)-1].Stop)
	if block := r.Paragraph(at); block >= 0 && len(r.cells) == 2 {
		r.nameColumns(r.Doc.Sentences[r.Doc.Blocks[block].First:])
	}
}

// nameColumns makes the cells of an HTML table's first row the lead-ins of those in its only other row.
func (r *reader) nameColumns(sentences []prose.Sentence) {
	starting := map[int]*prose.Sentence{}
	for i := range sentences {
		starting[sentences[i].From] = &sentences[i]
	}
	for column := range min(len(r.cells[0]), len(r.cells[1])) {
		head, cell := starting[r.cells[0][column]], starting[r.cells[1][column]]
		if head != nil && cell != nil && prose.IsStatusName(head.Text) {
			cell.LeadIn = head.Text
		}
	}
}

// flattenRange appends a stretch of the file, read as inline Markdown.
func (r *reader) flattenRange(start, end int) {
	for start < end && r.masked[start] <= ' ' {
		start++
	}
	if !bytes.ContainsAny(r.masked[start:end], inlineMarkup) && bytes.Equal(r.masked[start:end], r.Src[start:end]) {
		r.copyText(start, end, false)
		return
	}
	r.base = start
	for p := inlineParser().Parse(r.masked[start:end]).FirstChild(); p != nil; p = p.NextSibling() {
		r.flatten(p)
		r.Space()
	}
	r.base = 0
}
