package prose

import (
	"bytes"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

var (
	// markdownParser reads CommonMark, with its parsers in the library's own order, and tables.
	markdownParser = sync.OnceValue(func() parser.Parser {
		return parser.New(
			parser.WithDefaultParsers(false),
			parser.WithBlockParsers(inOrder(
				parser.NewSetextHeadingParser(), parser.NewThematicBreakParser(), parser.NewListParser(), parser.NewListItemParser(),
				parser.NewCodeBlockParser(), parser.NewATXHeadingParser(), parser.NewFencedCodeBlockParser(),
				parser.NewBlockquoteParser(), parser.NewHTMLBlockParser(), parser.NewParagraphParser(),
			)...),
			parser.WithParagraphTransformers(inOrder[parser.ParagraphTransformer](linkDefinitions{})...),
			withInlineParsers(),
			parser.WithExtensions(extension.NewTableParser(), extension.NewStrikethroughParser()),
		)
	})
	// inlineParser takes its whole input for paragraphs.
	inlineParser = sync.OnceValue(func() parser.Parser {
		return parser.New(
			parser.WithDefaultParsers(false),
			parser.WithBlockParsers(inOrder(parser.NewParagraphParser())...),
			withInlineParsers(),
			parser.WithExtensions(extension.NewStrikethroughParser()),
		)
	})
)

func withInlineParsers() parser.Option {
	return parser.WithInlineParsers(inOrder[parser.InlineParser](
		parser.NewCodeSpanParser(), parser.NewLinkParser(), parser.NewAutoLinkParser(), parser.NewRawHTMLParser(),
		parser.NewEmphasisParser(), simpleSkipper{},
	)...)
}

// inOrder ranks parsers as they are listed, and before those of extensions.
func inOrder[T comparable](parsers ...T) (ranked []util.PrioritizedValue[T]) {
	for i, p := range parsers {
		ranked = append(ranked, util.Prioritized(p, i))
	}
	return ranked
}

// linkDefinitions takes link definitions out of a paragraph, and costs nothing where there is none.
type linkDefinitions struct{}

func (linkDefinitions) Transform(paragraph *ast.Paragraph, source text.Reader, context parser.Context) {
	lines := paragraph.Source()
	if len(lines) == 0 || bytes.Contains(source.Source()[lines[0].Start:lines[len(lines)-1].Stop], []byte("]:")) {
		parser.LinkReferenceParagraphTransformer.Transform(paragraph, source, context)
	}
}
