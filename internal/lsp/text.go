package lsp

import (
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"adrcheck/internal/live"
	"adrcheck/internal/textfile"
	"adrcheck/model"
)

const byteOrderMark = "\uFEFF"

// text is a file as the editor has it. It translates between offsets in it, adrcheck's lines and
// columns, and the protocol's positions.
type text struct {
	content  string
	encoding protocol.PositionEncodingKind
	// starts holds the offset of each line.
	starts []int
}

func newText(content string, encoding protocol.PositionEncodingKind) text {
	t := text{content: content, encoding: encoding, starts: []int{0}}
	for i := range len(content) {
		if content[i] == '\n' || content[i] == '\r' && !strings.HasPrefix(content[i+1:], "\n") {
			t.starts = append(t.starts, i+1)
		}
	}
	return t
}

// textOf returns a file's text, which is empty if it cannot be read.
func (s *server) textOf(view *live.View, path string) text {
	if buffer, open := view.Buffers[path]; open {
		return newText(string(buffer.Text), s.editor.encoding)
	}
	data, _ := view.Tree.ReadFile(path)
	content, _ := textfile.Decode(data)
	return newText(content, s.editor.encoding)
}

// line returns a line, counted from 0, without its end.
func (t text) line(number int) string {
	end := len(t.content)
	if number+1 < len(t.starts) {
		end = t.starts[number+1]
	}
	return strings.TrimRight(t.content[t.starts[number]:end], "\r\n")
}

// width returns the units of the agreed encoding in a character.
func (t text) width(r rune) int {
	switch t.encoding {
	case protocol.PositionEncodingKindUTF8:
		return utf8.RuneLen(r)
	case protocol.PositionEncodingKindUTF32:
		return 1
	default:
		return utf16.RuneLen(r)
	}
}

// offset takes a position past the end of its line, or of the text, for that end.
func (t text) offset(at protocol.Position) int {
	if uint64(at.Line) >= uint64(len(t.starts)) {
		return len(t.content)
	}
	line, units := t.line(int(at.Line)), 0
	for i, r := range line {
		if units += t.width(r); uint64(units) > uint64(at.Character) {
			return t.starts[at.Line] + i
		}
	}
	return t.starts[at.Line] + len(line)
}

func (t text) position(offset int) protocol.Position {
	line, exact := slices.BinarySearch(t.starts, offset)
	if !exact {
		line--
	}
	units := 0
	for _, r := range t.content[t.starts[line]:offset] {
		units += t.width(r)
	}
	return protocol.Position{Line: uint32(line), Character: uint32(units)}
}

func (t text) between(from, to int) protocol.Range {
	return protocol.Range{Start: t.position(from), End: t.position(to)}
}

// at returns the offset of a line and a column, which count from 1, in characters.
func (t text) at(line, column int) int {
	number := max(line, 1) - 1
	if number >= len(t.starts) {
		return len(t.content)
	}
	rest := t.line(number)
	end := t.starts[number] + len(rest)
	if number == 0 {
		rest = strings.TrimPrefix(rest, byteOrderMark)
	}
	for ; column > 1 && rest != ""; column-- {
		_, size := utf8.DecodeRuneInString(rest)
		rest = rest[size:]
	}
	return end - len(rest)
}

// span returns the range of a span. One without an end reaches to the end of its line.
func (t text) span(s model.Span) protocol.Range {
	if s.Line > len(t.starts) { // the file could not be read
		at := protocol.Position{Line: uint32(s.Line - 1)}
		return protocol.Range{Start: at, End: at}
	}
	from, to := t.at(s.Line, s.Column), t.at(s.EndLine, s.EndColumn)
	if s.EndLine == 0 {
		to = t.at(s.Line, len(t.content)+1)
	}
	return t.between(from, max(from, to))
}

// holds reports whether a position is in a span, or just after it.
func (t text) holds(s model.Span, at protocol.Position) bool {
	offset := t.offset(at)
	return t.at(s.Line, s.Column) <= offset && offset <= t.at(s.EndLine, s.EndColumn)
}

// editTo returns the one edit that turns the text into another, and touches as little as it can.
func (t text) editTo(after string) protocol.TextEdit {
	before := t.content
	// An edit starts and ends neither inside a character nor inside a line's end.
	boundary := func(s string, i int) bool {
		return i == 0 || i == len(s) || utf8.RuneStart(s[i]) && s[i-1:i+1] != "\r\n"
	}
	head, tail, most := 0, 0, min(len(before), len(after))
	for head < most && before[head] == after[head] {
		head++
	}
	for !boundary(before, head) || !boundary(after, head) {
		head--
	}
	for tail < most-head && before[len(before)-1-tail] == after[len(after)-1-tail] {
		tail++
	}
	for !boundary(before, len(before)-tail) || !boundary(after, len(after)-tail) {
		tail--
	}
	return protocol.TextEdit{Range: t.between(head, len(before)-tail), NewText: after[head : len(after)-tail]}
}
