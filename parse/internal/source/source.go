// Package source decodes a text file and maps places in the decoded text back to the stored bytes.
package source

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"adrcheck/internal/textfile"
)

// Text is a file as UTF-8 without a byte order mark, with "\n" for every line end and a plain
// space for every non-breaking one. Each character stands for one character of the file.
type Text struct {
	Bytes []byte
	// stored holds the file offset of each byte, and of the end. It is nil when they are equal.
	stored []int32
	lines  []int
	// last makes a series of look-ups along one long line linear.
	last struct{ offset, line, column int }
}

// Error is a fault at a place in a file.
type Error struct {
	Line, Column int
	Message      string
}

func (e *Error) Error() string { return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Message) }

const nonBreakingSpaces = "\u00a0\u2007\u202f"

// Decode decodes a file. The text shares data's memory when nothing has to change.
func Decode(data []byte) *Text {
	unchanged := utf8.Valid(data) && bytes.Equal(textfile.UTF8(data), data)
	for _, space := range nonBreakingSpaces {
		unchanged = unchanged && !bytes.ContainsRune(data, space)
	}
	if unchanged {
		return &Text{Bytes: data}
	}
	t := &Text{Bytes: make([]byte, 0, len(data)), stored: make([]int32, 0, len(data)+1)}
	for offset, r := range textfile.Characters(data) {
		if strings.ContainsRune(nonBreakingSpaces, r) {
			r = ' '
		}
		for t.Bytes = utf8.AppendRune(t.Bytes, r); len(t.stored) < len(t.Bytes); {
			t.stored = append(t.stored, int32(offset))
		}
	}
	t.stored = append(t.stored, int32(len(data)))
	return t
}

// Stored returns the file offset of a decoded offset.
func (t *Text) Stored(offset int) int {
	if t.stored == nil {
		return offset
	}
	return int(t.stored[offset])
}

// Line returns the line of a decoded offset, counting from 1.
func (t *Text) Line(offset int) int {
	if t.lines == nil {
		t.lines = []int{0}
		for line := range bytes.Lines(t.Bytes) {
			if line[len(line)-1] == '\n' {
				t.lines = append(t.lines, t.lines[len(t.lines)-1]+len(line))
			}
		}
	}
	line, _ := slices.BinarySearch(t.lines, offset+1)
	return line
}

// Position returns the line and the column, in characters, of a decoded offset.
func (t *Text) Position(offset int) (line, column int) {
	line = t.Line(offset)
	switch {
	case line != t.last.line:
		column = 1 + utf8.RuneCount(t.Bytes[t.lines[line-1]:offset])
	case offset >= t.last.offset:
		column = t.last.column + utf8.RuneCount(t.Bytes[t.last.offset:offset])
	default:
		column = t.last.column - utf8.RuneCount(t.Bytes[offset:t.last.offset])
	}
	t.last.offset, t.last.line, t.last.column = offset, line, column
	return line, column
}

// Errorf makes an error at a decoded offset.
func (t *Text) Errorf(offset int, format string, args ...any) *Error {
	line, column := t.Position(offset)
	return &Error{Line: line, Column: column, Message: fmt.Sprintf(format, args...)}
}

// Encoder returns a function that writes text in the encoding of the file data, for editing it.
func Encoder(data []byte) func(text string) ([]byte, error) {
	encoding := textfile.Encoding(data)
	return func(text string) ([]byte, error) {
		encoded, err := encoding.NewEncoder().Bytes([]byte(text))
		if err != nil {
			return nil, fmt.Errorf("the file is in %v, which cannot hold %q", encoding, text)
		}
		return encoded, nil
	}
}
