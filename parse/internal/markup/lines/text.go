package lines

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"adrcheck/parse/internal/prose"
)

// Text is the lines of one block, joined by line feeds. Its methods take indexes of Raw, and
// append to the builder.
type Text struct {
	*prose.Builder
	Raw   string
	lines []Line
	// starts holds the index at which each line starts.
	starts []int
}

// Join starts a new block of the builder with the lines as its source.
func Join(b *prose.Builder, all []Line) *Text {
	t := &Text{Builder: b, lines: all, starts: make([]int, len(all))}
	var raw strings.Builder
	for i, line := range all {
		if i > 0 {
			raw.WriteByte('\n')
		}
		t.starts[i] = raw.Len()
		raw.WriteString(line.Text)
	}
	t.Raw = raw.String()
	b.Reset()
	return t
}

func (t *Text) lineOf(i int) int { return sort.SearchInts(t.starts, i+1) - 1 }

// Offset returns where an index lies in the file.
func (t *Text) Offset(i int) int {
	n := t.lineOf(i)
	return t.lines[n].Start + i - t.starts[n]
}

// Plain appends a stretch that holds no markup.
func (t *Text) Plain(from, to int) {
	for from < to {
		part, _, wraps := strings.Cut(t.Raw[from:to], "\n")
		start := t.Offset(from)
		if t.Copy(start, start+len(part)); wraps {
			t.Wrap()
		}
		from += len(part) + 1
	}
}

// Span is a piece of inline markup: it runs from Open to Close, and its content from From to To.
type Span struct{ Open, From, To, Close int }

// Code appends a span as inline code.
func (t *Text) Code(s Span) {
	content := strings.TrimLeftFunc(t.Raw[s.From:s.To], unicode.IsSpace)
	mark := prose.Mark{Kind: prose.Code, From: len(t.Text), Start: t.Offset(s.Open), End: t.Offset(s.Close-1) + 1}
	t.Put(mark.Start, '`')
	t.Plain(s.To-len(content), s.To)
	t.CloseCode(mark)
}

// Strong appends what content does, in bold.
func (t *Text) Strong(content func()) { t.Marked(prose.Mark{Kind: prose.Strong}, content) }

// Link appends what content does as a link. targetAt is the target's offset in the file, or -1.
func (t *Text) Link(s Span, target string, targetAt int, content func()) {
	t.Marked(prose.Mark{
		Kind: prose.Link, Start: t.Offset(s.Open), End: t.Offset(s.Close-1) + 1, Target: target, TargetStart: targetAt,
	}, content)
}

// Before returns the character before an index, or a space at the start.
func (t *Text) Before(i int) rune {
	if i <= 0 {
		return ' '
	}
	c, _ := utf8.DecodeLastRuneInString(t.Raw[:i])
	return c
}

// After returns the character at an index, or a space at the end.
func (t *Text) After(i int) rune {
	if i >= len(t.Raw) {
		return ' '
	}
	c, _ := utf8.DecodeRuneInString(t.Raw[i:])
	return c
}

// IsWord reports whether a character is a letter or a digit.
func IsWord(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }

// Closers finds the delimiters that end inline markup, from left to right. It remembers those
// that are missing, so that a block full of openers is not searched once for each.
type Closers map[string]bool

// Find returns the index of the first delimiter in text, from an index on, that fits, or -1.
func (missing Closers) Find(text string, from int, delimiter string, fits func(at int) bool) int {
	for !missing[delimiter] && from < len(text) {
		n := strings.Index(text[from:], delimiter)
		if n < 0 {
			break
		}
		if fits(from + n) {
			return from + n
		}
		from += n + 1
	}
	missing[delimiter] = true
	return -1
}

// Variables holds the attributes or substitutions of a file.
type Variables struct {
	values   map[string]string
	expanded int
}

// maxExpanded is how many bytes the references of one file may stand for. Later ones stay as written.
const maxExpanded = 64 << 10

// Set defines a variable.
func (v *Variables) Set(name, value string) {
	if v.values == nil {
		v.values = map[string]string{}
	}
	v.values[strings.ToLower(name)] = value
}

// Get returns a variable's value.
func (v *Variables) Get(name string) (string, bool) {
	value, ok := v.values[strings.ToLower(name)]
	if v.expanded += len(value); v.expanded > maxExpanded {
		return "", false
	}
	return value, ok
}

// Expand appends the value of the variable that a span names, if it is text without markup.
func (t *Text) Expand(s Span, variables *Variables) bool {
	value, ok := variables.Get(t.Raw[s.From:s.To])
	if !ok || strings.ContainsAny(value, "`[*") {
		return false
	}
	// The first character stands at the reference's start and the others at its end, so that a
	// sentence's extent holds the reference.
	at := t.Offset(s.Open)
	for _, c := range value {
		t.Character(at, c)
		at = t.Offset(s.Close - 1)
	}
	return true
}
