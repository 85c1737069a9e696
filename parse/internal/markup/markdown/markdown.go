// Package markdown reads Markdown, MDX, and plain text such as a pasted ticket.
package markdown

import (
	"bytes"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/util"

	"adrcheck/parse/internal/prose"
)

// Markdown is CommonMark with tables and struck text.
func Markdown() prose.Format {
	return prose.Format{
		Name: "Markdown", Extensions: []string{".md", ".markdown", ".mdown", ".mkd"}, Searched: true,
		Code:    func(text string) string { return "`" + text + "`" },
		Comment: [2]string{"<!-- ", " -->"}, Fill: reader{named: true}.fill,
	}
}

// MDX is Markdown with components.
func MDX() prose.Format {
	f := Markdown()
	f.Name, f.Extensions, f.Comment = "MDX", []string{".mdx"}, [2]string{"{/* ", " */}"}
	f.Fill = reader{named: true, mdx: true}.fill
	return f
}

// Variants is Markdown under the names that notebooks and wikis give it, which are seldom records.
func Variants() prose.Format {
	f := Markdown()
	f.Extensions, f.Searched = []string{".mkdn", ".mdwn", ".qmd", ".rmd"}, false
	return f
}

// Plain is text in which each line is a block, unless it has a Markdown heading.
func Plain() prose.Format {
	f := Markdown()
	f.Name, f.Extensions, f.Searched, f.Fill = "plain text", []string{".txt"}, false, reader{}.fill
	return f
}

var (
	blockParser = sync.OnceValue(func() parser.Parser {
		return parser.New(parser.WithExtensions(extension.NewTableParser(), extension.NewStrikethroughParser()))
	})
	// inlineParser takes its whole input for paragraphs.
	inlineParser = sync.OnceValue(func() parser.Parser {
		return parser.New(
			parser.WithDefaultParsers(false),
			parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 0)),
			parser.WithInlineParsers(
				util.Prioritized[parser.InlineParser](parser.NewCodeSpanParser(), 0),
				util.Prioritized[parser.InlineParser](parser.NewLinkParser(), 1),
				util.Prioritized[parser.InlineParser](parser.NewAutoLinkParser(), 2),
				util.Prioritized[parser.InlineParser](parser.NewRawHTMLParser(), 3),
				util.Prioritized[parser.InlineParser](parser.NewEmphasisParser(), 4),
			),
			parser.WithExtensions(extension.NewStrikethroughParser()),
		)
	})
)

type reader struct {
	*prose.Builder
	// named is true if the file's name says that it is Markdown.
	named, mdx bool
	// masked is what the parser sees: Src, with the bytes that would mislead it replaced.
	masked []byte
	// base is the offset in the file of the text that the syntax tree was made from.
	base int
	// codeTag is the offset in Text of an open <code> tag, or -1.
	codeTag int
	// cells holds, for each row of an HTML table in the block, the offsets in Text of its cells.
	cells [][]int
	// admonitions holds the lines that open one.
	admonitions map[int]bool
}

func (r reader) fill(b *prose.Builder) error {
	r.Builder, r.masked, r.admonitions = b, bytes.Clone(b.Src), map[int]bool{}
	r.blank(0, b.Body)
	if err := refuseCostly(b.Doc.Source, r.masked); err != nil {
		return err
	}
	b.Doc.Plain = isPlain(r.masked, r.named)
	r.hideDialects()
	if b.Doc.Plain {
		r.readPlain()
		return nil
	}
	r.maskAdmonitions()
	root := blockParser().Parse(r.masked)
	r.blocks(root, prose.TopLevel())
	if code, ok := root.LastChild().(*ast.CodeBlock); ok && code.Pos() >= 0 && endsInFence(r.masked[code.Pos():]) {
		b.Doc.OpenCode = new(code.Pos())
	}
	return nil
}
