package kind

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// excerptRunes is the length at which an excerpt is cut.
const excerptRunes = 100

// Cursor turns rising offsets into lines and columns in one pass over the text.
type Cursor struct {
	Text                 []byte
	offset, line, column int
}

// MoveTo returns the line and column of an offset, from 1.
func (c *Cursor) MoveTo(offset int) (line, column int) {
	passed := c.Text[c.offset:offset]
	if last := bytes.LastIndexByte(passed, '\n'); last >= 0 {
		c.line += bytes.Count(passed, []byte("\n"))
		c.column, passed = 0, passed[last+1:]
	}
	c.column += utf8.RuneCount(passed)
	c.offset = offset
	return c.line + 1, c.column + 1
}

// Excerpt puts the start of some code on one short, printable line.
func Excerpt(code []byte) string {
	code = code[:min(len(code), 20*excerptRunes)]
	words := strings.FieldsFunc(string(code), func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	runes := []rune(strings.Join(words, " "))
	if len(runes) > excerptRunes {
		return string(runes[:excerptRunes-1]) + "…"
	}
	return string(runes)
}

// Squeeze drops white space, semicolons and trailing commas, and makes all quotes alike.
func Squeeze(text []byte) string {
	squeezed := strings.Join(strings.Fields(string(text)), "")
	return strings.TrimSuffix(squeezer.Replace(squeezed), ",")
}

var squeezer = strings.NewReplacer("'", `"`, "`", `"`, ";", "", ",)", ")", ",]", "]", ",}", "}")

// Count puts a number before a noun.
func Count(n int, noun string) string {
	if n != 1 && strings.HasSuffix(noun, "s") {
		noun += "es"
	} else if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
