package report

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"adrcheck/model"
)

const (
	// excerptWidth is the most terminal cells that a source line takes.
	excerptWidth = 110
	// excerptLead is how much of a long line is kept before the marked words.
	excerptLead = 20
	tabWidth    = 4
)

// excerpt is a source line ready to print, with the carets that go under it.
type excerpt struct{ text, carets string }

// layout is a source line as it prints. It keeps its memory from one line to the next.
type layout struct {
	text []byte
	// offset and left hold the byte of text and the cell at which each character starts, with the
	// end of the last one last.
	offset, left []int
}

// excerptOf cuts a window around the finding from its source line. Tabs become spaces, so that
// the carets do not depend on the terminal's tab stops.
func (l *layout) excerptOf(f *model.Finding) excerpt {
	length := l.fill(strings.TrimRightFunc(f.Source, unicode.IsSpace), max(f.Column, 1)-1)
	start, end := markedRange(f, length)

	from, to, left := 0, length, l.left
	if left[to] > excerptWidth {
		for left[start]-left[from] > excerptLead && left[to]-left[from] > excerptWidth {
			from++
		}
		for left[to]-left[from] > excerptWidth {
			to--
		}
	}
	text, indent := string(l.text[l.offset[from]:l.offset[to]]), left[start]-left[from]
	if from > 0 {
		text, indent = "…"+text, indent+1
	}
	if to < length {
		text += "…"
	}
	if f.Column < 1 {
		return excerpt{text: text}
	}
	return excerpt{text, strings.Repeat(" ", indent) + strings.Repeat("^", max(left[min(end, to)]-left[start], 1))}
}

// markedRange returns the characters to underline, within a line of the given length.
func markedRange(f *model.Finding, length int) (start, end int) {
	start = min(max(f.Column, 1)-1, length)
	end = start + 1
	switch {
	case f.EndLine > f.Line:
		end = length
	case f.EndColumn > max(f.Column, 1):
		end = f.EndColumn - 1
	}
	return start, min(end, length)
}

// fill lays out a line until it overflows a window that starts at the marked character, and
// returns the number of characters that it took.
func (l *layout) fill(line string, marked int) int {
	text, offset, left := l.text[:0], l.offset[:0], l.left[:0]
	offset, left = append(offset, 0), append(left, 0)
	guard, width := midLineGuard(), 0
	for line != "" && (len(left) <= marked || width-left[marked] <= excerptWidth) {
		n := guard.pass(line[:min(len(line), excerptWidth)])
		for i := 1; i <= n; i++ {
			offset, left = append(offset, len(text)+i), append(left, width+i)
		}
		text, width, line = append(text, line[:n]...), width+n, line[n:]
		if n > 0 {
			continue
		}
		r, size := utf8.DecodeRuneInString(line)
		at := len(text)
		if text = guard.appendRune(text, r); r == '\t' || r == '\n' {
			text = append(text[:at], strings.Repeat(" ", tabWidth-width%tabWidth)...)
		}
		width, line = width+textWidth(string(text[at:])), line[size:]
		offset, left = append(offset, len(text)), append(left, width)
	}
	l.text, l.offset, l.left = text, offset, left
	return len(left) - 1
}
