// Package rst reads reStructuredText, with the directives and roles that Sphinx adds.
package rst

import (
	"slices"
	"strings"
	"unicode/utf8"

	"adrcheck/parse/internal/markup/lines"
	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/words"
)

// Format is reStructuredText.
func Format() prose.Format {
	return prose.Format{
		Name: "reStructuredText", Extensions: []string{".rst", ".rest"}, Searched: true,
		Code:    func(text string) string { return "``" + text + "``" },
		Comment: [2]string{".. ", ""}, Fill: fill,
	}
}

type reader struct {
	*prose.Builder
	// styles holds the adornments of titles in the order of their first use, which gives their levels.
	styles        []string
	targets       map[string]lines.Line
	substitutions lines.Variables
	depth         int
	err           error
}

func fill(b *prose.Builder) error {
	all, err := lines.Split(b)
	if err != nil {
		return err
	}
	r := reader{Builder: b, targets: map[string]lines.Line{}}
	r.readDefinitions(all)
	r.blocks(all, prose.TopLevel())
	return r.err
}

// blocks reads a body: the file, or what is indented under an item, a field or a directive.
func (r *reader) blocks(body []lines.Line, at prose.Place) {
	if body = lines.SkipBlank(body); len(body) == 0 || r.err != nil {
		return
	}
	if r.depth++; r.depth > prose.MaxNesting {
		r.err = lines.TooDeep(r.Builder, body[0])
		return
	}
	margin, above := body[0].Indent, -1
	for _, line := range body {
		if !line.Blank() {
			margin = min(margin, line.Indent)
		}
	}
	for ; len(body) > 0 && r.err == nil; body = lines.SkipBlank(body) {
		var n int
		n, above = r.block(body, margin, above, at)
		body, at = body[n:], r.After(above, at)
	}
	r.depth--
}

// block reads the block that opens body. It returns its length in lines, and the index of the
// paragraph that introduces what follows, or -1.
func (r *reader) block(body []lines.Line, margin, above int, at prose.Place) (length, leadIn int) {
	line, under := body[0], r.Under(above, at)
	if n := r.title(body, at); n > 0 {
		return n, -1
	}
	switch {
	case line.Indent > margin:
		n := indented(body, margin)
		// Writers indent lists and tables without meaning a quotation.
		under.Quoted = at.Quoted || marker(body) == 0 && !isExplicit(line) && !isBorder(line)
		r.blocks(body[:n], under)
		return n, above
	case isExplicit(line):
		n := explicitLength(body)
		r.explicit(body[:n], above, at)
		return n, above
	case marker(body) > 0:
		item := itemBody(body)
		r.blocks(item, lines.Item(under))
		return len(item), above
	case fieldName(line) != "":
		n := 1 + indented(body[1:], margin)
		r.field(body[:n], at)
		return n, -1
	case isBorder(line):
		table, n := readTable(body)
		table.Read(r.Builder, under, r.blocks)
		return n, above
	case strings.HasPrefix(line.Text, ">>>"):
		return lines.While(body, func(l lines.Line) bool { return !l.Blank() }), above
	case isAdornment(line) && len(line.Text) >= shortestRule:
		return 1, above
	}
	return r.paragraph(body, margin, above, at)
}

// indented returns how many lines at the start of body are blank or indented past the margin.
func indented(body []lines.Line, margin int) int {
	return lines.While(body, func(l lines.Line) bool { return l.Blank() || l.Indent > margin })
}

// shortestRule is the length from which a line of punctuation is a rule, or underlines a longer title.
const shortestRule = 4

func isAdornment(line lines.Line) bool {
	return line.Repeats(1) && strings.ContainsAny(line.Text[:1], "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~")
}

func underlines(adornment, title lines.Line) bool {
	long := len(adornment.Text) >= min(shortestRule, utf8.RuneCountInString(title.Text))
	return isAdornment(adornment) && long && !title.Blank() && !isAdornment(title)
}

// title reads the section title that opens body, if one does, and returns its length in lines.
func (r *reader) title(body []lines.Line, at prose.Place) int {
	const deepest = 6
	var n int
	switch {
	case r.depth > 1:
		return 0
	case len(body) > 2 && underlines(body[2], body[1]) && body[0].Repeats(1) && body[0].Text[0] == body[2].Text[0]:
		n = 3
	case len(body) > 1 && underlines(body[1], body[0]) && body[0].Indent == body[1].Indent:
		n = 2
	default:
		return 0
	}
	style := strings.Repeat(body[n-1].Text[:1], n)
	if !slices.Contains(r.styles, style) {
		r.styles = append(r.styles, style)
	}
	r.inline(body[n-2 : n-1]).read()
	r.Heading(min(slices.Index(r.styles, style)+1, deepest), at)
	return n
}

// paragraph reads a paragraph with any literal block after it, or a term with its definition.
func (r *reader) paragraph(body []lines.Line, margin, above int, at prose.Place) (length, leadIn int) {
	n := 1 + lines.While(body[1:], func(l lines.Line) bool { return !l.Blank() && l.Indent == margin && !isOurs(l) })
	text, rest := slices.Clone(body[:n]), body[n:]
	if text[0].Text == "|" || strings.HasPrefix(text[0].Text, "| ") {
		n = lines.While(body, func(l lines.Line) bool { return !l.Blank() })
		text = lineBlock(body[:n])
	} else if last := &text[n-1]; strings.HasSuffix(last.Text, "::") {
		// "Example::" reads "Example:", and "Example ::" reads "Example".
		last.Text = strings.TrimSuffix(last.Text, ":")
		if last.Text == ":" || strings.HasSuffix(last.Text, " :") {
			*last = last.Part(0, len(last.Text)-1)
		}
		n += indented(rest, margin)
	} else if len(rest) > 0 && !rest[0].Blank() && rest[0].Indent > margin {
		definition := rest[:indented(rest, margin)]
		r.term(text, definition, above, at)
		return n + len(definition), above
	}
	r.inline(text).read()
	if block := lines.Block(r.Builder, at); block >= 0 {
		above = block
	}
	return n, above
}

func lineBlock(block []lines.Line) (text []lines.Line) {
	for _, line := range block {
		text = append(text, line.From(len(line.Text)-len(strings.TrimPrefix(line.Text, "|"))))
	}
	return text
}

// term reads a line with indented text right under it.
func (r *reader) term(term, definition []lines.Line, above int, at prose.Place) {
	if words.IsLower(definition[0].Text[0]) && marker(definition) == 0 && len(term[len(term)-1].Text) > longestTerm {
		// A wrapped sentence that was given a hanging indent.
		for i := range definition[:lines.While(definition, func(l lines.Line) bool { return !l.Blank() })] {
			definition[i].Indent = term[0].Indent
		}
		r.blocks(slices.Concat(term, definition), at)
		return
	}
	if text := r.inline(term); prose.IsSectionName(text.Raw) {
		at = lines.Item(r.Under(above, at))
		text.Strong(text.read)
	} else {
		text.read()
	}
	r.blocks(definition, r.Under(lines.Block(r.Builder, at), at))
}

const longestTerm = 40

// fieldName returns the name of the field that a line opens, as in ":Status: Accepted", or "".
func fieldName(line lines.Line) string {
	rest, opens := strings.CutPrefix(line.Text+" ", ":")
	name, _, closes := strings.Cut(strings.ReplaceAll(rest, "\t", " "), ": ")
	if !opens || !closes || strings.HasPrefix(name, " ") || strings.Contains(name, "`") {
		return ""
	}
	return name
}

// field reads a field as the paragraph "Name: value", and the rest of its body under that.
func (r *reader) field(field []lines.Line, at prose.Place) {
	n := 1
	if marker(field[1:]) == 0 {
		n += lines.While(field[1:], func(l lines.Line) bool { return !l.Blank() && !isOurs(l) })
	}
	name := fieldName(field[0])
	r.inline(append([]lines.Line{field[0].From(1)}, field[1:n]...)).read()
	if _, value, _ := strings.Cut(string(r.Text), ":"); len(r.Doc.Sections) <= 1 {
		r.Doc.Attributes = append(r.Doc.Attributes, [2]string{strings.ToLower(name), strings.TrimSpace(value)})
	}
	r.blocks(field[n:], r.Under(lines.Block(r.Builder, at), at))
}
