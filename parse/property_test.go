package parse_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"adrcheck/parse"
	"adrcheck/parse/internal/words"
)

// TestMain fixes the seed of the property tests; -rapid.seed picks another.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

var sampleSentences = []string{
	"Every spawn is bounded.", "**Every handler** is *authenticated*.", "Every café's `order id` is validated.", "Pinned by `spawn-timeouts`.",
	"No adapter reads the [environment](env.md).", "The \"old\" launcher hung, e.g. on Windows.", "`launch.test.ts` enforces this.",
	"Only `store/` opens the database.", "Tests pin this.", "All writes must go through the journal (see the notes).",
}

// sampleBlock is the words of a block, with what opens its first line and its others.
type sampleBlock struct {
	first, rest string
	words       []string
}

func drawBlocks(t *rapid.T) []sampleBlock {
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) sampleBlock {
		margins := rapid.SampledFrom([][2]string{{"", ""}, {"- ", "  "}, {"1. ", "   "}, {"> ", "> "}, {"- [x] ", "  "}}).Draw(t, "margins")
		sentences := rapid.SliceOfN(rapid.SampledFrom(sampleSentences), 1, 4).Draw(t, "sentences")
		return sampleBlock{margins[0], margins[1], strings.Fields(strings.Join(sentences, " "))}
	}), 1, 5).Draw(t, "blocks")
}

func layOut(blocks []sampleBlock, width int, space string) string {
	var out strings.Builder
	out.WriteString(opening)
	for _, block := range blocks {
		line := block.first + block.words[0]
		for _, word := range block.words[1:] {
			if len(line)+len(word) > width {
				out.WriteString(line + "\n")
				line = block.rest + word
			} else {
				line += space + word
			}
		}
		out.WriteString(line + "\n\n")
	}
	return out.String()
}

// encodings gives the start of a file in each encoding, which is enough for parse.Encoder to go on in it.
var encodings = []string{"", "\xef\xbb\xbf", "\xff\xfe", "\xfe\xff", "\xff\xfe\x00\x00", "\xe9"}

// drawSaved writes blocks as some editor might, and returns the file and its encoding.
func drawSaved(t *rapid.T, blocks []sampleBlock) (data []byte, encoding string) {
	text := layOut(blocks, rapid.IntRange(1, 120).Draw(t, "width"), rapid.SampledFrom([]string{" ", "  ", "\t", "\u00a0"}).Draw(t, "space"))
	if rapid.Bool().Draw(t, "smart quotes") {
		text = strings.NewReplacer(`"old"`, "“old”", "'", "’").Replace(text)
	}
	text = strings.ReplaceAll(text, "\n", rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "line end"))
	encoding = rapid.SampledFrom(encodings).Draw(t, "encoding")
	data, err := parse.Encoder([]byte(encoding))(text)
	if err != nil {
		t.Fatal(err)
	}
	return append([]byte(strings.TrimPrefix(encoding, "\xe9")), data...), encoding
}

func summary(t *rapid.T, data []byte) (lines []string) {
	record, err := parse.Parse(recordPath, data)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range record.Claims {
		lines = append(lines, fmt.Sprint(c.ID, c.Text, c.Kind, c.Confidence, c.Pins))
	}
	return append(lines, fmt.Sprint(record.Status, len(record.Citations), len(record.VaguePins)))
}

func TestSavingKeepsClaimsAndIDs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		blocks := drawBlocks(t)
		saved, _ := drawSaved(t, blocks)
		if got, want := summary(t, saved), summary(t, []byte(layOut(blocks, 1000, " "))); !slices.Equal(got, want) {
			t.Fatalf("%q\n got %q\nwant %q", saved, got, want)
		}
	})
}

func TestPositionsPointAtTheText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data, encoding := drawSaved(t, drawBlocks(t))
		record, err := parse.Parse(recordPath, data)
		if err != nil {
			t.Fatal(err)
		}
		lines := parse.Lines(data)
		for _, c := range record.Claims {
			stored := strings.Join(parse.Lines(append([]byte(strings.TrimPrefix(encoding, "\xe9")), data[c.Offset:c.EndOffset]...)), "\n")
			if words.Plain(strings.ReplaceAll(stored, "(env.md)", "")) != words.Plain(c.Text) {
				t.Fatalf("offsets of %q hold %q", c.Text, stored)
			}
			shown := slices.Clone(lines[c.Line-1 : c.EndLine])
			shown[len(shown)-1] = string([]rune(shown[len(shown)-1])[:c.EndColumn-1])
			shown[0] = string([]rune(shown[0])[c.Column-1:])
			if got := strings.Join(shown, "\n"); got != stored {
				t.Fatalf("lines and columns of %q hold %q", stored, got)
			}
		}
	})
}

func TestRepeatsGetTheirOwnIDs(t *testing.T) {
	twice := mustParse(t, recordPath, opening+bounded+"\n\n"+bounded).Claims
	moved := mustParse(t, recordPath, opening+"Text.\n\n- *every* spawn is bounded").Claims
	elsewhere := mustParse(t, "other.md", opening+bounded).Claims
	if twice[0].ID == twice[1].ID || twice[1].Restates != twice[0].ID || moved[0].ID != twice[0].ID || elsewhere[0].ID == twice[0].ID {
		t.Errorf("twice %+v\nmoved %+v\nelsewhere %+v", twice, moved, elsewhere)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(opening+strings.Join(sampleSentences, " ")), uint8(0))
	f.Add([]byte("---\namends: [ADR-1]\n---\n# T\n| a | b |\n|-|-|\n| Status | `x\\|y` [t](a.test.ts) |\n<!-- adrcheck: section pinned-by a.test.ts::b -->"), uint8(0))
	f.Add([]byte("Title of the ticket\r\nStatus\r\nAmends ADR 2 (\"a b c\"):\n> x\n• [x] Pinned by a.test.ts.\n<!-- adrcheck: waive x -->"), uint8(1))
	f.Add([]byte("import a\n\n<A>\n    <code>b</code> &amp; ~~c~~ {/* adrcheck: pinned-by `{a,b}_test.go` */}\n</A>\n[r][d] ``\n a ``\n\n[d]: <a b.spec.js>"), uint8(2))
	f.Fuzz(func(t *testing.T, data []byte, format uint8) {
		before := bytes.Clone(data)
		parse.LooksLikeTemplate(data)
		record, err := parse.Parse([]string{recordPath, "-", "a.mdx"}[format%3], data)
		if !bytes.Equal(data, before) {
			t.Fatal("Parse changed its input")
		}
		if err != nil {
			if placed, ok := errors.AsType[*parse.Error](err); !ok || placed.Line < 1 || placed.Column < 1 {
				t.Fatalf("unplaced error %v", err)
			}
			return
		}
		var spans []parse.Span
		ids := map[string]bool{}
		for _, c := range record.Claims {
			spans, ids[c.ID] = append(spans, c.Span), true
		}
		for _, c := range record.Citations {
			spans = append(spans, c.Span)
		}
		for _, s := range spans {
			if s.Offset < 0 || s.Offset >= s.EndOffset || s.EndOffset > len(data) || s.Line < 1 || s.Line > s.EndLine || s.Column < 1 {
				t.Fatalf("bad span %+v", s)
			}
		}
		if len(ids) != len(record.Claims) {
			t.Fatal("two claims share an id")
		}
		record.Mentions(record)
		record.Quoted([]string{"a b"})
	})
}

func FuzzReference(f *testing.F) {
	for _, seed := range []string{"a/{b,c}.test.ts::x y", "npm -w a run b", "TestA/b", "a::tests::b", "go test -run ^TestA$", `a\b_test.go:12`,
		"cd a && A=1 go test ./... -run '^Test(A|B)$'", "cargo test --test a b", "aTest#b",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		refs, err := parse.ReadReferences(text)
		if err == nil && (len(refs) == 0 || slices.ContainsFunc(refs, func(ref parse.Reference) bool { return ref.Form == "" || len(ref.Text) > len(text)+len("tests/.rs") })) {
			t.Fatalf("%q was read as %+v", text, refs)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	plain := "The worker takes a job from the `queue`, runs it in a [sandbox](sandbox.md) and reports the result to its owner. "
	section := "## Part\n\n" + strings.Repeat(plain, 4) + "\n\n- " + plain + "\n- " + strings.Join(sampleSentences[:4], " ") + "\n\n"
	data := []byte(opening + strings.Repeat(section, 10))
	b.SetBytes(int64(len(data)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := parse.Parse(recordPath, data); err != nil {
			b.Fatal(err)
		}
	}
}
