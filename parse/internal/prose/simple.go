package prose

import (
	"bytes"

	"github.com/yuin/goldmark/v2/ast"
	extast "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"

	"adrcheck/parse/internal/words"
)

// A simple block has no inline markup but code between single backticks on one line. Most blocks
// are simple, and the inline pass is two thirds of the Markdown parser's work, so they skip it.

// simpleBlock is a node of the tree with the lines that were taken from it.
type simpleBlock struct {
	node  ast.Node
	lines []text.Segment
}

// readerKey finds the reader in the parser's context.
var readerKey = parser.NewContextKey()

// simpleSkipper parses nothing. It is an inline parser to be called at the end of each block's
// inline pass, the first of which comes when the tree of blocks is whole.
type simpleSkipper struct{}

func (simpleSkipper) Trigger() []byte                                      { return nil }
func (simpleSkipper) Parse(ast.Node, text.Reader, parser.Context) ast.Node { return nil }

func (simpleSkipper) CloseBlock(first ast.Node, _ text.Reader, context parser.Context) {
	r, ok := context.Get(readerKey).(*reader)
	if !ok {
		return
	}
	context.Set(readerKey, nil)
	root := first
	for root.Parent() != nil {
		root = root.Parent()
	}
	r.takeSimple(root, first)
}

// takeSimple empties the simple blocks of a container, but for one that has had its inline pass.
func (r *reader) takeSimple(container, done ast.Node) {
	for node := container.FirstChild(); node != nil; node = node.NextSibling() {
		switch node.(type) {
		case *ast.Paragraph, *ast.Heading, *extast.TableCell:
			if block := node.(ast.BlockNode); node != done && r.isSimple(block.Source()) {
				r.simple = append(r.simple, simpleBlock{node, block.Source()})
				block.SetSource(nil)
			}
		default:
			r.takeSimple(node, done)
		}
	}
}

var mayOpenMarkup = [256]bool{'*': true, '_': true, '`': true, '[': true, '<': true, '~': true, '\\': true}

func (r *reader) isSimple(lines []text.Segment) bool {
	for _, line := range lines {
		if line.Padding != 0 || line.Start >= line.Stop || !isSimpleLine(r.masked[line.Start:line.Stop]) {
			return false
		}
	}
	return true
}

func isSimpleLine(line []byte) bool {
	isWordAt := func(i int) bool {
		return i >= 0 && i < len(line) && (words.IsLetter(line[i]) || words.IsDigit(line[i]))
	}
	for i := 0; i < len(line); i++ {
		switch b := line[i]; {
		case !mayOpenMarkup[b]:
		case b == '`':
			n := bytes.IndexByte(line[i+1:], '`')
			if i += n + 1; n < 1 || i+1 < len(line) && line[i+1] == '`' {
				return false
			}
		case b != '_' || !isWordAt(i-1) || !isWordAt(i+1):
			return false
		}
	}
	return true
}

// readInline makes the text of a heading, a paragraph or a cell. Blocks must come in the file's order.
func (r *reader) readInline(block ast.Node) {
	r.reset()
	if r.nextSimple == len(r.simple) || r.simple[r.nextSimple].node != block {
		r.flatten(block)
		return
	}
	for _, line := range r.simple[r.nextSimple].lines {
		r.simpleLine(line.Start, line.Stop)
	}
	r.nextSimple++
}

func (r *reader) simpleLine(at, end int) {
	for {
		before, rest, found := bytes.Cut(r.masked[at:end], []byte{'`'})
		if !found {
			break
		}
		r.copyText(at, at+len(before), false)
		start := at + len(before) + 1
		stop := start + bytes.IndexByte(rest, '`')
		r.codeSpan([]text.Index{{Start: start, Stop: stop}})
		at = stop + 1
	}
	r.copyText(at, text.NewSegment(at, end).TrimRightSpace(r.masked).Stop, false)
	if r.masked[end-1] == '\n' {
		r.wrap()
	}
}
