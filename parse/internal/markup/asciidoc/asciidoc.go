// Package asciidoc reads AsciiDoc as Asciidoctor does. It follows no include and takes every
// branch of a conditional.
package asciidoc

import (
	"slices"
	"strings"
	"unicode/utf8"

	"adrcheck/parse/internal/markup/lines"
	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/words"
)

// Format is AsciiDoc.
func Format() prose.Format {
	return prose.Format{
		Name: "AsciiDoc", Extensions: []string{".adoc", ".asciidoc"}, Searched: true,
		Code: code, Comment: [2]string{"// ", ""}, Fill: fill,
	}
}

func code(text string) string {
	if strings.ContainsAny(text, "*_#+{[<^~") || strings.Contains(text, "::") {
		return "`+" + text + "+`"
	}
	return "`" + text + "`"
}

type reader struct {
	*prose.Builder
	attributes lines.Variables
	depth      int
	err        error
}

func fill(b *prose.Builder) error {
	all, err := lines.Split(b)
	if err != nil {
		return err
	}
	r := reader{Builder: b}
	for name, value := range map[string]string{"nbsp": " ", "sp": " ", "empty": "", "zwsp": "", "plus": "+",
		"vbar": "|"} {
		r.attributes.Set(name, value)
	}
	r.blocks(all, prose.TopLevel())
	return r.err
}

// container is the file, a delimited block or a cell, while its blocks are read.
type container struct {
	*reader
	at prose.Place
	// above is the paragraph that introduces the next list or table, or -1.
	above int
	items []item
	// attached is true when the next block belongs to the innermost item.
	attached bool
	// style and title are what the lines before a block say of it.
	style string
	title []lines.Line
}

func (r *reader) blocks(body []lines.Line, at prose.Place) {
	if len(body) == 0 || r.err != nil {
		return
	}
	if r.depth++; r.depth > prose.MaxNesting {
		r.err = lines.TooDeep(r.Builder, body[0])
		return
	}
	c := container{reader: r, at: at, above: -1}
	for body = lines.SkipBlank(body); len(body) > 0 && r.err == nil; body = lines.SkipBlank(body) {
		n := c.preamble(body)
		if n == 0 {
			n = c.block(body)
			c.style, c.title = "", nil
		}
		body = body[n:]
	}
	r.depth--
}

// preamble reads a line that is no block of its own, and returns how many lines it took.
func (c *container) preamble(body []lines.Line) int {
	line := body[0]
	switch {
	case isComment(line):
		c.comment(line)
	case line.Text == "+":
		c.attached = true
	case isStyle(line):
		c.style += strings.Trim(line.Text, "[]") + ","
	case line.Indent > 0, c.isVerbatim() && line.Text == "---":
		return 0
	case len(line.Text) > 1 && line.Text[0] == '.' && !strings.ContainsAny(line.Text[1:2], ". \t"):
		c.title = []lines.Line{line.From(1)}
	case attributeName(line) != "":
		return c.attribute(body)
	case isBlockMacro(line), slices.Contains([]string{"'''", "<<<", "---", "***", "* * *", "- - -"}, line.Text):
		c.style, c.title = "", nil
	default:
		return 0
	}
	return 1
}

// isComment reports whether a line is a comment. Ours counts even if it is indented.
func isComment(line lines.Line) bool {
	text, opens := strings.CutPrefix(line.Text, "//")
	return opens && !strings.HasPrefix(text, "/") &&
		(line.Indent == 0 || words.HasPrefixFold(strings.TrimSpace(text), "adrcheck"))
}

func (r *reader) comment(line lines.Line) {
	lines.Comment(r.Builder, line.Start, line.From(len("//")), line)
}

func isStyle(line lines.Line) bool {
	inside, opens := strings.CutPrefix(line.Text, "[")
	closes := strings.HasSuffix(inside, "]") && (strings.HasPrefix(inside, "[") || strings.Count(inside, "]") == 1)
	return opens && closes && line.Indent == 0 && !strings.HasPrefix(inside, " ")
}

func isBlockMacro(line lines.Line) bool {
	name, rest, found := strings.Cut(line.Text, "::")
	return found && isName(name) && strings.HasSuffix(rest, "]") && strings.Contains(rest, "[") && rest[0] != ' '
}

func isName(text string) bool {
	return text != "" && !strings.ContainsFunc(text,
		func(c rune) bool { return !lines.IsWord(c) && c != '-' && c != '_' })
}

// attributeName returns the name that a line such as ":status: accepted" defines, or "".
func attributeName(line lines.Line) string {
	rest, opens := strings.CutPrefix(line.Text+" ", ":")
	name, _, closes := strings.Cut(strings.ReplaceAll(rest, "\t", " "), ": ")
	if !opens || !closes || !isName(strings.Trim(name, "!")) {
		return ""
	}
	return name
}

// attribute defines an attribute. One that is a record's field, such as the status, is also a block.
func (c *container) attribute(body []lines.Line) int {
	n := min(len(body), 1+lines.While(body, func(l lines.Line) bool { return strings.HasSuffix(l.Text, ` \`) }))
	text := slices.Clone(body[:n])
	for i := range text {
		text[i].Text = strings.TrimSuffix(text[i].Text, ` \`)
	}
	text[0] = text[0].From(1)
	field := c.inline(text)
	name, value, _ := strings.Cut(strings.ReplaceAll(field.Raw, "\n", " "), ":")
	value = c.expand(strings.TrimSpace(value))
	c.attributes.Set(name, value)
	if len(c.Doc.Sections) <= 1 {
		c.Doc.Attributes = append(c.Doc.Attributes, [2]string{strings.ToLower(name), value})
	}
	if _, _, isField := prose.Field(field.Raw); isField {
		field.read()
		c.Add(c.at)
	}
	return n
}

// block reads the block that opens body, and returns its length in lines.
func (c *container) block(body []lines.Line) int {
	line := body[0]
	if n := c.heading(body); n > 0 {
		c.above, c.items = -1, nil
		return n
	}
	if marker, text := listMarker(line); marker != "" && !c.isVerbatim() {
		return c.item(marker, text, body)
	}
	if !c.attached {
		c.items = nil
	}
	c.attached = false
	if delimiter(line) != "" {
		return c.delimited(body)
	}
	n, text := c.textLines(body)
	if c.isVerbatim() || line.Indent > 0 {
		return n
	}
	c.readTitle()
	at, above := c.place()
	if label, _, found := strings.Cut(line.Text, ": "); found && callOuts[label] {
		text[0] = line.From(len(label) + 1)
	} else if strings.HasPrefix(line.Text, "> ") || c.isQuotation() {
		at = c.Under(*above, at)
		for i, line := range text {
			text[i] = line.From(len(line.Text) - len(strings.TrimLeft(line.Text, "> ")))
		}
		at.Quoted, above = true, new(int)
	}
	c.inline(text).read()
	*above = lines.Block(c.Builder, at)
	c.at.OpensItem = false
	return n
}

var (
	callOuts       = words.NewSet("NOTE TIP IMPORTANT WARNING CAUTION")
	verbatimStyles = words.NewSet(`source listing literal pass comment stem latexmath asciimath plantuml mermaid
		graphviz ditaa`)
)

// styleName returns the first positional attribute of the next block, such as "source".
func (c *container) styleName() string { return c.style[:max(0, strings.IndexAny(c.style, ",.#%"))] }

func (c *container) isVerbatim() bool  { return verbatimStyles[c.styleName()] }
func (c *container) isQuotation() bool { return c.styleName() == "quote" || c.styleName() == "verse" }

// readTitle reads the title of the next block as the paragraph that introduces it.
func (c *container) readTitle() {
	if c.title != nil {
		at, above := c.place()
		title := c.inline(c.title)
		title.Strong(title.read)
		*above = lines.Block(c.Builder, lines.Item(at))
	}
}

// textLines returns the length of the paragraph that opens body, and its lines without comments.
func (c *container) textLines(body []lines.Line) (length int, text []lines.Line) {
	text = []lines.Line{body[0]}
	for length = 1; length < len(body); length++ {
		line := body[length]
		marker, _ := listMarker(line)
		switch {
		case line.Blank(), line.Text == "+", isStyle(line), delimiter(line) != "", marker != "" && len(c.items) > 0:
			return length, text
		case isComment(line):
			c.comment(line)
		case !isBlockMacro(line):
			text = append(text, line)
		}
	}
	return length, text
}

// heading reads the heading that opens body, if one does, and returns its length in lines.
func (c *container) heading(body []lines.Line) int {
	const deepest = 6
	line, n := body[0], 1
	level := len(line.Text) - len(strings.TrimLeft(line.Text, line.Text[:1]))
	isMarked := strings.ContainsAny(line.Text[:1], "=#") && level <= deepest && line.From(level).Start > line.Start+level
	switch {
	case line.Indent > 0 || c.at.Kind == prose.Cell:
		return 0
	case isMarked:
		marks := " " + line.Text[:level]
		line = line.From(level)
		line.Text = strings.TrimSuffix(line.Text, marks)
	case len(body) > 1 && c.depth == 1 && !c.attached && underlinedLevel(line, body[1]) > 0:
		level, n = underlinedLevel(line, body[1]), 2
	default:
		return 0
	}
	c.inline([]lines.Line{line}).read()
	if c.Heading(level, c.at); level == 1 && len(c.Doc.Sections) == 1 {
		n += bylines(body[n:])
	}
	return n
}

// underlinedLevel returns the level of a heading in the old style of two lines, or 0.
func underlinedLevel(title, under lines.Line) int {
	excess := utf8.RuneCountInString(title.Text) - len(under.Text)
	if marker, _ := listMarker(title); !under.Repeats(2) || excess < -1 || excess > 1 || marker != "" ||
		!strings.ContainsFunc(title.Text, lines.IsWord) {
		return 0
	}
	return strings.IndexByte("=-~^+", under.Text[0]) + 1
}

// bylines counts the lines of authors and revision under the title. Prose that stands there by mistake is kept.
func bylines(body []lines.Line) int {
	return lines.While(body[:min(len(body), 2)], func(l lines.Line) bool {
		_, _, isField := prose.Field(l.Text)
		marker, _ := listMarker(l)
		return !l.Blank() && !isField && marker == "" && lines.IsWord(rune(l.Text[0])) && !strings.HasSuffix(l.Text, ".")
	})
}
