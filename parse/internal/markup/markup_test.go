package markup_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"adrcheck/parse/internal/markup"
	"adrcheck/parse/internal/prose"
)

func read(t *testing.T, path, text string) []prose.Sentence {
	t.Helper()
	doc, err := markup.Read(path, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return doc.Sentences
}

func TestSentences(t *testing.T) {
	for text, want := range map[string]string{
		"One is here. Two is\nwrapped! Three?":               "One is here.|Two is wrapped!|Three?",
		"Use it, e.g. Go 1.2, etc. and more. Stop.":          "Use it, e.g. Go 1.2, etc. and more.|Stop.",
		"Call `a. B` now. `c` follows. npm runs it.":         "Call `a. B` now.|`c` follows.|npm runs it.",
		`It says "One. Two." Then (see A. B) it ends.`:       `It says "One. Two."|Then (see A. B) it ends.`,
		"**1. Bold one.** Plain ~~gone~~ &amp; \\*two\\*.":   "1. Bold one.|Plain & *two*.",
		"Status: accepted\nDate: today\nThe text\nGoes on.":  "Status: accepted|Date: today|The text Goes on.",
		"| a. B |\n|-|\n| `x\\|y`<br>Next |":                 "a. B|`x|y`|Next",
		"<details><summary>Sum</summary>\nBody.\n</details>": "Sum|Body.",
		"```\nCode.\n```\n\n    Code.\n\n<pre>Code.</pre>":   "",
		":::note\nInside ~5 or ~6.\n:::":                     "Inside ~5 or ~6.",
		"## Head. Line {#id}":                                "Head. Line",
		"一つ。二つ。":                                             "一つ。|二つ。",
	} {
		var got []string
		for _, s := range read(t, "a.md", text) {
			got = append(got, s.Text)
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestExtents(t *testing.T) {
	text := "# Head\n\n- [x] **Bold** one. `` a ``\n  and [link](a(b).md \"t\")\n\n> [ref][r] &amp;\n\n| `x\\|y` |\n|-|\n\n[r]: x\n"
	var got []string
	for _, s := range read(t, "a.md", text) {
		got = append(got, text[s.Offset:s.EndOffset])
	}
	if want := []string{"Head", "**Bold** one.", "`` a ``\n  and [link](a(b).md \"t\")", "[ref][r] &amp;", "`x\\|y`"}; !slices.Equal(got, want) {
		t.Errorf("\n got %q\nwant %q", got, want)
	}
}

func TestSurroundings(t *testing.T) {
	sentences := read(t, "a.md", "# T\n\n## Decision\n\n### Rules\n\nOne. These hold:\n\n- [x] **Rejected:** two. Three.\n\n> Four.\n\n| Head |\n|-|\n| Five |\n")
	under := []string{"Decision", "Rules"}
	for i, want := range map[int]prose.Sentence{
		0: {Text: "T", Block: prose.Heading, First: true, Role: "title"},
		2: {Text: "Rules", Block: prose.Heading, First: true, Role: "decision", Headings: under[:1]},
		6: {Text: "Three.", Block: prose.Item, Previous: "Rejected: two.", LeadIn: "These hold:", Label: "Rejected", Role: "alternatives", Headings: under, Criterion: true},
		7: {Text: "Four.", Block: prose.Paragraph, First: true, LeadIn: "These hold:", Role: "decision", Headings: under, Quoted: true},
		9: {Text: "Five", Block: prose.Cell, First: true, LeadIn: "These hold:", Label: "Head", Role: "decision", Headings: under},
	} {
		got := sentences[i]
		got.Offset, got.EndOffset, got.Start, got.End, got.In, got.From, got.Marks = 0, 0, 0, 0, 0, 0, nil
		if want.Title = "T"; !reflect.DeepEqual(got, want) {
			t.Errorf("\n got %+v\nwant %+v", got, want)
		}
	}
}

func FuzzSentences(f *testing.F) {
	f.Add("# T\n\nOne (a. B). \"Two.\" `c`\n- [x] **d:** e<br>f\n\n| a |\n|-|\n| [b](c) |\n", false)
	f.Add("Status\r\n• one\nand “two”\n<!-- c -->\n== Head\n", true)
	f.Fuzz(func(t *testing.T, text string, plain bool) {
		doc, err := markup.Read(map[bool]string{true: "-", false: "a.md"}[plain], []byte(text))
		if err != nil {
			return
		}
		for _, s := range doc.Sentences {
			if s.Text == "" || s.Text != strings.Trim(s.Text, " ") || strings.ContainsAny(s.Text, "\n\r\t") || s.Offset >= s.EndOffset || s.EndOffset > len(text) {
				t.Fatalf("bad sentence %+v", s)
			}
			s.Tokens()
		}
	})
}
