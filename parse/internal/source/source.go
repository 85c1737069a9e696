// Package source decodes a text file and maps places in the decoded text back to the stored bytes.
package source

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"
	"unicode/utf8"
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

// Decode reads UTF-8, UTF-16, UTF-32 or Windows-1252. It does not keep or change data's bytes
// unless they need no decoding.
func Decode(data []byte) *Text {
	if isClean(data) {
		return &Text{Bytes: data}
	}
	enc, at := sniff(data)
	t := &Text{Bytes: make([]byte, 0, len(data)), stored: make([]int32, 0, len(data)+1)}
	afterCR := false
	for at < len(data) {
		r, size := enc.next(data[at:])
		if r != '\n' || !afterCR {
			t.Bytes = utf8.AppendRune(t.Bytes, plain(r))
			for len(t.stored) < len(t.Bytes) {
				t.stored = append(t.stored, int32(at))
			}
		}
		afterCR = r == '\r'
		at += size
	}
	t.stored = append(t.stored, int32(len(data)))
	return t
}

const hardSpaces = "\u00a0\u2007\u202f"

func isClean(data []byte) bool {
	if bytes.IndexByte(data, '\r') >= 0 || bytes.IndexByte(data, 0) >= 0 || bytes.HasPrefix(data, []byte(byteOrderMark)) {
		return false
	}
	for _, space := range hardSpaces {
		if bytes.ContainsRune(data, space) {
			return false
		}
	}
	return utf8.Valid(data)
}

func plain(r rune) rune {
	switch r {
	case '\r':
		return '\n'
	case '\u00a0', '\u2007', '\u202f':
		return ' '
	}
	return r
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
		t.lines = make([]int, 1, bytes.Count(t.Bytes, []byte{'\n'})+1)
		for at := 0; ; {
			n := bytes.IndexByte(t.Bytes[at:], '\n')
			if n < 0 {
				break
			}
			at += n + 1
			t.lines = append(t.lines, at)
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
		column = 1 + countCharacters(t.Bytes[t.lines[line-1]:offset])
	case offset >= t.last.offset:
		column = t.last.column + countCharacters(t.Bytes[t.last.offset:offset])
	default:
		column = t.last.column - countCharacters(t.Bytes[offset:t.last.offset])
	}
	t.last.offset, t.last.line, t.last.column = offset, line, column
	return line, column
}

func countCharacters(text []byte) (n int) {
	// Eight bytes at a time: all count but those whose top bits are 10.
	for ; len(text) >= 8; text = text[8:] {
		eight := binary.LittleEndian.Uint64(text)
		n += 8 - bits.OnesCount64(eight&^(eight<<1)&0x8080808080808080)
	}
	for _, b := range text {
		if utf8.RuneStart(b) {
			n++
		}
	}
	return n
}

// Errorf makes an error at a decoded offset.
func (t *Text) Errorf(offset int, format string, args ...any) *Error {
	line, column := t.Position(offset)
	return &Error{Line: line, Column: column, Message: fmt.Sprintf(format, args...)}
}
