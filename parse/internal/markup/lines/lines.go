// Package lines holds what the readers of line-based markup share: lines, inline text that runs
// over several of them, and tables.
package lines

import (
	"bytes"
	"strings"

	"adrcheck/parse/internal/prose"
)

// Line is a line of the file, or a part of one, without the white space around it.
type Line struct {
	Text string
	// Start is the offset of Text, and Indent the column at which it starts, from 0.
	Start, Indent int
}

// Split returns the lines of the builder's file that follow its front matter.
func Split(b *prose.Builder) ([]Line, error) {
	all := make([]Line, 0, min(bytes.Count(b.Src, []byte{'\n'}), prose.MaxLines)+1)
	at := b.Body
	for text := range strings.Lines(string(b.Src[at:])) {
		if len(all) == prose.MaxLines {
			return nil, b.Doc.Source.Errorf(at, "past the limit of %d lines", prose.MaxLines)
		}
		all = append(all, Line{Text: text, Start: at}.Part(0, len(text)))
		at += len(text)
	}
	return all, nil
}

// Blank reports whether the line has no text.
func (l Line) Blank() bool { return l.Text == "" }

// End returns the offset after the line's text.
func (l Line) End() int { return l.Start + len(l.Text) }

// From returns the line without its first n bytes.
func (l Line) From(n int) Line { return l.Part(n, len(l.Text)) }

// Part returns a stretch of the line's text as a line.
func (l Line) Part(from, to int) Line {
	const tabStop = 8
	text := strings.TrimLeft(l.Text[from:to], " \t\f\v")
	skipped := to - len(text)
	for _, c := range l.Text[:skipped] {
		if l.Indent++; c == '\t' {
			l.Indent += (tabStop - l.Indent%tabStop) % tabStop
		}
	}
	return Line{Text: strings.TrimRight(text, " \t\f\v\n"), Start: l.Start + skipped, Indent: l.Indent}
}

// Repeats reports whether the line is one character, at least n times over.
func (l Line) Repeats(n int) bool {
	return len(l.Text) >= n && strings.Trim(l.Text, l.Text[:1]) == ""
}

// While returns how many lines at the start of all meet the condition.
func While(all []Line, condition func(Line) bool) int {
	for i, line := range all {
		if !condition(line) {
			return i
		}
	}
	return len(all)
}

// SkipBlank returns the lines from the first that has text.
func SkipBlank(all []Line) []Line { return all[While(all, Line.Blank):] }

// Comment notes a comment whose text runs from the start of one line to the end of another.
func Comment(b *prose.Builder, start int, first, last Line) {
	end := max(first.Start, last.End())
	b.Doc.Comments = append(b.Doc.Comments, prose.Comment{
		Text: string(b.Src[first.Start:end]), Start: start, End: end, TextStart: first.Start,
	})
}

// TooDeep is the error for blocks that are nested past the limit.
func TooDeep(b *prose.Builder, at Line) error {
	return b.Doc.Source.Errorf(at.Start, "nesting is past the limit of %d blocks", prose.MaxNesting)
}
