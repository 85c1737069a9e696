package report

import (
	"strings"
	"unicode"

	"adrcheck/internal/model"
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

// excerptOf cuts a window around the finding from its source line. Tabs become spaces, so that
// the carets do not depend on the terminal's tab stops.
func excerptOf(f *model.Finding) excerpt {
	runes := []rune(strings.TrimRightFunc(f.Source, unicode.IsSpace))
	start, end := markedRange(f, len(runes))
	cells, left := layOut(runes)

	from, to := 0, len(runes)
	if left[to] > excerptWidth {
		for left[start]-left[from] > excerptLead && left[to]-left[from] > excerptWidth {
			from++
		}
		for left[to]-left[from] > excerptWidth {
			to--
		}
	}
	text, indent := strings.Join(cells[from:to], ""), left[start]-left[from]
	if from > 0 {
		text, indent = "…"+text, indent+1
	}
	if to < len(runes) {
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

// layOut returns what each character prints as, and the cell at which each starts, with the
// line's width last.
func layOut(runes []rune) (cells []string, left []int) {
	cells, left = make([]string, len(runes)), make([]int, len(runes)+1)
	// The gutter comes first on the printed line, so a leading "::" is harmless here.
	guard := lineGuard{count: 2}
	for i, r := range runes {
		cells[i] = guard.replacement(r)
		switch {
		case r == '\t' || r == '\n':
			cells[i] = strings.Repeat(" ", tabWidth-left[i]%tabWidth)
		case cells[i] == "":
			cells[i] = string(r)
		}
		left[i+1] = left[i] + textWidth(cells[i])
	}
	return cells, left
}
