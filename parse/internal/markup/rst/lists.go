package rst

import (
	"strings"

	"adrcheck/parse/internal/markup/lines"
	"adrcheck/parse/internal/words"
)

// marker returns the length of the bullet or enumerator that opens body, or 0.
func marker(body []lines.Line) int {
	if len(body) == 0 {
		return 0
	}
	n, numbered := markerOf(body[0])
	// "A. Smith wrote this" is an item only if no line goes on with it at the margin.
	if n > 0 && !numbered && len(body) > 1 && !body[1].Blank() && body[1].Indent == body[0].Indent {
		if next, _ := markerOf(body[1]); next == 0 {
			return 0
		}
	}
	return n
}

// markerOf returns the length of a line's marker, and whether that is a bullet or a number.
func markerOf(line lines.Line) (length int, certain bool) {
	word := line.Text
	if end := strings.IndexAny(word, " \t"); end >= 0 {
		word = word[:end]
	}
	switch word {
	case "":
		return 0, false
	case "*", "-", "+", "•", "‣", "⁃":
		return len(word), true
	}
	count := word[:len(word)-1]
	if strings.HasSuffix(word, ")") {
		count = strings.TrimPrefix(count, "(")
	} else if !strings.HasSuffix(word, ".") {
		return 0, false
	}
	switch {
	case count == "":
		return 0, false
	case count == "#" || strings.Trim(count, "0123456789") == "":
		return len(word), true
	case len(count) == 1 && words.IsLetter(count[0]), strings.Trim(count, "ivx") == "", strings.Trim(count, "IVX") == "":
		return len(word), false
	}
	return 0, false
}

// itemBody returns the lines of the list item that opens body, without its marker. As in Markdown,
// the lines that go on with its first paragraph need not be lined up.
func itemBody(body []lines.Line) []lines.Line {
	margin := body[0].Indent
	first := body[0].From(marker(body))
	item := []lines.Line{first}
	nested, _ := markerOf(first)
	opening := nested == 0 && !first.Blank() && !isExplicit(first) && !isBorder(first)
	for _, line := range body[1:] {
		n, _ := markerOf(line)
		opening = opening && !line.Blank() && n == 0 && !isExplicit(line) &&
			!strings.HasSuffix(item[len(item)-1].Text, "::")
		if opening {
			line.Indent = first.Indent
		} else if !line.Blank() && line.Indent <= margin {
			break
		}
		// A paragraph under the item that is indented less than its text is still no quotation.
		line.Indent = max(line.Indent, min(first.Indent, line.Indent+len("10. ")))
		item = append(item, line)
	}
	return item
}

// items returns the bodies of the items of a list.
func items(list []lines.Line) (all [][]lines.Line) {
	for list = lines.SkipBlank(list); marker(list) > 0; {
		item := itemBody(list)
		all, list = append(all, item), lines.SkipBlank(list[len(item):])
	}
	return all
}
