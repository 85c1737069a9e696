package report

import (
	"flag"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	markdownhtml "github.com/yuin/goldmark/v2/renderer/html"
	"pgregory.net/rapid"
)

// TestMain fixes the seed of the property test; -rapid.seed picks another.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // rapid declares the flag
	m.Run()
}

var hostileTexts = []string{
	"::error::forged", "\n \t::add-mask::x\n", "\r::stop-commands::x", "\u200b:\u200d:warning::x", "a ##[group]x", "#\u200b#[error]x", "##vso[task.x]", "[##", ":",
	"\x1b]0;title\x07\x1b[2J\u009b31m\u202e\u2028\x00\x7f\xff",
	"<script>alert(1)</script><img src=x onerror=alert(1)></details></pre><!--", `"><svg onload=alert(1)>`,
	"@octocat @org/team #12 !7 ~bug GH-12 a@example.com", "&#64;octocat &commat;x", "\n/approve\n/close", "\n```\n/merge\n@all\n```\n",
	"[x](https://evil.example) ![i](//evil.example/i.png) www.evil.example <https://evil.example>", "`", "` @a `` <b> `", "\\", "`\\`<i>", "` `", "\n# h\n---\n| a |", "*a* _b_ ~~c~~ $d$",
	"www`@a", "a`b@c.example`", "@a.x.example\\`",
}

func TestPlain(t *testing.T) {
	for text, want := range map[string]string{
		"two\r\n\tlines":     "two\n\tlines",
		"a.test.js::name":    "a.test.js::name",
		"x\n  ::error::y":    "x\n  :\\:error::y",
		"see ##[error]":      `see ##\[error]`,
		"\x1b[31m\rx\u202e":  `\x1b[31m\x0dx\u202e`,
		"naïve 日本語 👩\u200d💻": "naïve 日本語 👩\u200d💻",
		"\xff":               "\ufffd",
	} {
		if got := Plain(text); got != want {
			t.Errorf("Plain(%q) = %q, want %q", text, got, want)
		}
	}
}

var ownAnnotation = regexp.MustCompile(`^::(error|warning|notice) file=[^:,]*,line=\d+(,\w+=\d+)*,title=[^:,]*::`)

// wantInertInLog returns the number of annotations.
func wantInertInLog(t *testing.T, format, output string) (annotations int) {
	t.Helper()
	if !utf8.ValidString(output) {
		t.Errorf("%s is not UTF-8", format)
	}
	visible := strings.NewReplacer("\u200b", "", "\u200d", "").Replace(output)
	for line := range strings.Lines(visible) {
		control := strings.ContainsFunc(line, func(r rune) bool {
			return unicode.IsControl(r) && r != '\n' && r != '\t' || r == '\u202e' || r == '\u2028'
		})
		own := format == "github" && ownAnnotation.MatchString(line)
		if own {
			annotations++
		}
		if control || strings.Contains(line, "##[") || strings.Contains(line, "##vso[") || !own && strings.HasPrefix(strings.TrimSpace(line), "::") {
			t.Errorf("%s has a live line: %q", format, line)
		}
	}
	return annotations
}

var (
	tag       = regexp.MustCompile(`</?([a-zA-Z0-9!-]+)([^>]*)>`)
	codeSpan  = regexp.MustCompile(`(?s)<code[^>]*>.*?</code>`)
	reference = regexp.MustCompile(`[@#!~]\w|GH-\d|://|www\.`)
)

// wantInertMarkdown renders the comment as a forge would, raw HTML included, and looks at what came of it.
func wantInertMarkdown(t *testing.T, markdown string) {
	t.Helper()
	var out strings.Builder
	tree := parser.New(parser.WithExtensions(extension.NewGFMParser())).Parse([]byte(markdown))
	if err := markdownhtml.New(markdownhtml.WithUnsafe(), markdownhtml.WithExtensions(extension.NewGFMHTMLRenderer())).Render(&out, []byte(markdown), tree); err != nil {
		t.Fatal(err)
	}
	page := out.String()
	for _, m := range tag.FindAllStringSubmatch(page, -1) {
		known := slices.Contains([]string{"h3", "h4", "p", "ul", "li", "strong", "code", "pre", "a", "details", "summary"}, m[1])
		if !known || m[1] == "a" && m[2] != "" && !strings.HasPrefix(m[2], ` href="`+blobURL+"/") {
			t.Fatalf("%s came of:\n%s", m[0], markdown)
		}
	}
	text := html.UnescapeString(tag.ReplaceAllString(codeSpan.ReplaceAllString(page, " "), " "))
	if found := reference.FindString(text); found != "" {
		t.Errorf("%q is a live reference in:\n%s", found, text)
	}
	wantNone(t, markdown, "\n/")
	wantAll(t, page, "<strong>Totals:</strong>", "<p>To reproduce")
}

func FuzzHostileText(f *testing.F) {
	for _, text := range hostileTexts {
		f.Add(text, false)
		f.Add(text, true)
	}
	tagsOf := func(page string) int {
		return strings.Count(page, "<script") + strings.Count(page, "<img") + strings.Count(page, "<svg onload")
	}
	f.Fuzz(func(t *testing.T, text string, everywhere bool) {
		wantInertInLog(t, "Plain", Plain(text))
		r := poisoned(text, everywhere)
		for _, format := range append(Formats(), "claims") {
			got := rendered(t, format, r, Options{BlobURL: blobURL})
			annotations := wantInertInLog(t, format, got)
			switch {
			case format == "github" && annotations != len(r.Findings):
				t.Errorf("%d annotations for %d findings:\n%s", annotations, len(r.Findings), got)
			case format == "html" && tagsOf(got) != 1:
				t.Errorf("text became an element of the page")
			case format == "markdown":
				wantInertMarkdown(t, got)
			}
		}
	})
}

func TestRedactReachesEveryString(t *testing.T) {
	const token = "tok_0123456789"
	r := poisoned(token+"-long", true)
	Redact(r, []string{"", token, token + "-long"})
	got := rendered(t, "json", r, Options{})
	wantNone(t, got, "tok_", "-long")
	wantAll(t, got, `"text": "***Every spawn is bounded***"`)
}

// Byte-wise fuzzing seldom spells out markup, so this joins whole pieces of it.
func TestMixturesOfMarkupStayInert(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"`", "``", "```", `\`, " ", "\n", "\r", "\t", "\u200b", "@a", "@", "#", "##", "[", "]", "(", ")", ":", "::", "/", "<i>", "<", "&", "!", "*", "1.", "a", "www", ".x.example", "https",
	})
	rapid.Check(t, func(rt *rapid.T) {
		r := poisoned(strings.Join(rapid.SliceOfN(pieces, 1, 7).Draw(rt, "pieces"), ""), rapid.Bool().Draw(rt, "everywhere"))
		for _, format := range []string{"text", "claims", "github", "markdown"} {
			wantInertInLog(t, format, rendered(t, format, r, Options{BlobURL: blobURL}))
		}
		wantInertMarkdown(t, rendered(t, "markdown", r, Options{BlobURL: blobURL}))
	})
}
