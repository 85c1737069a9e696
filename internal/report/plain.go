package report

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Plain makes text safe for a terminal or a CI log. It keeps line feeds and tabs, spells out
// other control characters, and puts a backslash into whatever a CI runner would obey.
func Plain(s string) string {
	var guard lineGuard
	return string(guard.appendSafe(make([]byte, 0, len(s)), strings.ReplaceAll(s, "\r\n", "\n")))
}

// oneLine is Plain for text that must not break its line.
func oneLine(s string) string { return Plain(flatten(s)) }

func flatten(s string) string {
	if !strings.Contains(s, "\n") && !strings.Contains(s, "\t") && utf8.ValidString(s) {
		return s
	}
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' {
			return ' '
		}
		return r
	}, strings.ReplaceAll(s, "\r\n", "\n"))
}

// clip shortens s to at most limit characters.
func clip(s string, limit int) string {
	if len(s) <= limit || utf8.RuneCountInString(s) <= limit {
		return s
	}
	return string([]rune(s)[:limit-1]) + "…"
}

// commandOpeners start a command when "[" follows, anywhere in a line: GitHub's, then Azure's.
var commandOpeners = []string{"##", "##vso"}

// lineGuard makes text safe a character at a time, so that a line built from several strings is
// judged as a whole. It looks through characters of no width, as a runner's comparison may.
type lineGuard struct {
	// recent holds the last characters of the line, not counting its indentation.
	recent [5]byte
	count  int
}

// midLineGuard is the guard for text that does not start its line, where "::" is harmless.
func midLineGuard() lineGuard { return lineGuard{count: len("::")} }

// appendSafe appends the next stretch of the line to out.
func (g *lineGuard) appendSafe(out []byte, s string) []byte {
	for {
		n := g.pass(s)
		if out = append(out, s[:n]...); n == len(s) {
			return out
		}
		r, size := utf8.DecodeRuneInString(s[n:])
		out, s = g.appendRune(out, r), s[n+size:]
	}
}

func (g *lineGuard) appendRune(out []byte, r rune) []byte {
	if safe := g.replacement(r); safe != "" {
		return append(out, safe...)
	}
	return utf8.AppendRune(out, r)
}

// pass takes the guard over the printable ASCII that opens text and needs no closer look, and
// returns its length.
func (g *lineGuard) pass(text string) (n int) {
	if g.count < len("::") {
		for g.count == 0 && n < len(text) && text[n] == ' ' {
			n++
		}
		return n
	}
	for n < len(text) && ' ' <= text[n] && text[n] <= '~' && text[n] != '[' {
		n++
	}
	kept := min(n, len(g.recent))
	copy(g.recent[:], g.recent[kept:])
	copy(g.recent[len(g.recent)-kept:], text[n-kept:n])
	g.count += n
	return n
}

// replacement returns what to print in place of the next character, or "" if it may stand.
func (g *lineGuard) replacement(r rune) string {
	safe := ""
	switch {
	case r == '\n':
		*g = lineGuard{}
		return ""
	case unprintable(r):
		safe = spell(r)
	case runeWidth(r) == 0, g.count == 0 && unicode.IsSpace(r):
		return ""
	case r == ':' && g.count == 1 && g.endsWith(":"), r == '[' && g.endsWith(commandOpeners...):
		safe = `\` + string(r)
	}
	copy(g.recent[:], g.recent[1:])
	g.recent[len(g.recent)-1] = byte(min(r, utf8.RuneSelf))
	g.count++
	return safe
}

func (g *lineGuard) endsWith(suffixes ...string) bool {
	for _, suffix := range suffixes {
		if string(g.recent[len(g.recent)-len(suffix):]) == suffix {
			return true
		}
	}
	return false
}

// unprintable reports whether r could drive a terminal, break a line or reorder what is shown.
func unprintable(r rune) bool {
	switch {
	case r == '\t' || r == '\n':
		return false
	case r <= unicode.MaxLatin1:
		return unicode.IsControl(r)
	default:
		// U+2028 to U+202E are the line separators and the embeddings; U+2066 on, the isolates.
		return r >= 0x2028 && r <= 0x202e || r >= 0x2066 && r <= 0x2069
	}
}

func spell(r rune) string {
	if r < utf8.RuneSelf {
		return fmt.Sprintf(`\x%02x`, r)
	}
	return fmt.Sprintf(`\u%04x`, r)
}

// runeWidth is the number of terminal cells that r takes.
func runeWidth(r rune) int {
	if r < utf8.RuneSelf {
		return 1
	}
	if unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

func textWidth(s string) int {
	total := 0
	for _, r := range s {
		total += runeWidth(r)
	}
	return total
}
