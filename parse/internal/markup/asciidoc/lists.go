package asciidoc

import (
	"slices"
	"strings"

	"adrcheck/parse/internal/markup/lines"
	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/words"
)

// item is an open list item. Each marker that is not yet open starts a deeper list.
type item struct {
	marker string
	at     prose.Place
	// above is the item's latest paragraph, or -1.
	above int
}

// place returns where the next block stands, and the paragraph that introduces it.
func (c *container) place() (prose.Place, *int) {
	if n := len(c.items); n > 0 {
		return c.items[n-1].at, &c.items[n-1].above
	}
	return c.at, &c.above
}

// listMarker returns the marker that opens a line, in a form that all items of one list share,
// and the item's text. For a description list, that is "::" or the like and what follows it.
func listMarker(line lines.Line) (marker string, text lines.Line) {
	if end := strings.IndexAny(line.Text, " \t"); end > 0 {
		word, text := line.Text[:end], line.From(end)
		count := word[:end-1]
		switch {
		case word == "-", word == "•", strings.Trim(word, "*") == "", strings.Trim(word, ".") == "":
			return word, text
		case word[end-1] == '.' && strings.Trim(count, "0123456789") == "":
			return "1.", text
		case word[end-1] == '.' && end == 2 && words.IsLetter(word[0]):
			return "a.", text
		case word[end-1] == '>' && end > 2 && strings.Trim(count, "0123456789.") == "<":
			return "<1>", text
		}
	}
	for _, separator := range [...]string{"::::", ":::", "::", ";;"} {
		term, _, found := strings.Cut(line.Text+" ", separator+" ")
		if found && term != "" && strings.Count(term, "`")%2 == 0 && !isComment(line) {
			return separator, line.From(len(term) + len(separator))
		}
	}
	return "", line
}

// item reads the list item that opens body, and returns its length in lines.
func (c *container) item(marker string, first lines.Line, body []lines.Line) int {
	if open := slices.IndexFunc(c.items, func(i item) bool { return i.marker == marker }); open >= 0 {
		c.items = c.items[:open]
	}
	if len(c.items) == prose.MaxNesting {
		c.err = lines.TooDeep(c.Builder, body[0])
	}
	c.readTitle()
	outer, above := c.place()
	at := lines.Item(c.Under(*above, outer))
	isTerm := strings.ContainsAny(marker, ":;")
	c.items, c.attached = append(c.items, item{marker: marker}), false
	n, text := c.textLines(body)
	if text[0] = first; strings.HasPrefix(first.Text, "[*] ") {
		text[0], at.Box = first.From(len("[*]")), prose.Ticked
	}
	if isTerm {
		// The term reads as a bold label with one colon.
		written := strings.TrimRight(body[0].Text[:first.Start-body[0].Start], " \t")
		term := body[0].Part(0, len(written)-len(marker)+1)
		label := c.inline(append([]lines.Line{term}, text...))
		label.Strong(func() { label.readPart(0, len(term.Text)) })
		label.Space()
		label.readPart(len(term.Text)+1, len(label.Raw))
		c.attached = first.Blank() && len(text) == 1
	} else {
		c.inline(text).read()
	}
	block := lines.Block(c.Builder, at)
	if c.attached {
		at = c.Under(block, at)
		if rest := lines.SkipBlank(body[n:]); len(rest) > 0 {
			rest[0].Indent = 0 // an indented description is no literal block
		}
	}
	c.items[len(c.items)-1] = item{marker: marker, at: c.After(block, at), above: block}
	return n
}
