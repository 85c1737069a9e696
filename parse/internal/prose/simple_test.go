package prose

import (
	"reflect"
	"testing"

	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"

	"adrcheck/parse/internal/detect"
	"adrcheck/parse/internal/source"
)

func TestSimpleBlocksSkipTheInlinePass(t *testing.T) {
	r := newReader(&Document{Source: source.Decode([]byte("# Title\n\nOne `a`.\n\n- snake_case\n- *two*\n"))})
	r.readMarkdown()
	if len(r.simple) != 2 || r.nextSimple != 2 {
		t.Errorf("%d blocks were taken and %d read, want 2 of each", len(r.simple), r.nextSimple)
	}
}

// FuzzSimpleBlocks holds the short cuts to what the library's stock parser gives.
func FuzzSimpleBlocks(f *testing.F) {
	for _, seed := range []string{
		"One `a` and ` b `.  \nTwo `c`\nsnake_case &amp; more! ]",
		"## A `b` ##\n\nUnder `c`\n---\n\n> - `x\\`\n>   y\t\n\n-\tz `a``b` `open\nclose`",
		"| a | `b` |\n|-|-|\n| `x\\|y` | |\n| _c_ |\n\n[d]: /e\nSee `f`.\n\n[d] ~5 <b>",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, body string) {
		data := []byte("# Title\n\n" + body)
		got, err := Read("a.md", data)
		if err != nil || got.Plain {
			t.Skip()
		}
		want := &Document{Source: source.Decode(data)}
		r := newReader(want)
		r.hideDialects()
		stock := parser.New(parser.WithExtensions(extension.NewTableParser(), extension.NewStrikethroughParser()))
		r.blocks(stock.Parse(r.masked), place{kind: detect.Paragraph, parent: -1})
		if !reflect.DeepEqual(got.Blocks, want.Blocks) {
			t.Errorf("%q:\ngot  %+v\nwant %+v", body, got.Blocks, want.Blocks)
		}
	})
}
