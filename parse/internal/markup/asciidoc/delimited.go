package asciidoc

import (
	"strconv"
	"strings"

	"adrcheck/parse/internal/markup/lines"
)

// delimiter returns the line that would close the block which a line opens, or "".
func delimiter(line lines.Line) string {
	text := line.Text
	switch {
	case line.Indent > 0 || len(text) < 2:
		return ""
	case strings.HasPrefix(text, "```") && !strings.Contains(text[3:], "`"):
		return "```"
	case text == "--", line.Repeats(4) && strings.ContainsAny(text[:1], "-.=*_+/"):
		return text
	case strings.ContainsAny(text[:1], "|,:!") && strings.HasPrefix(text[1:], "===") &&
		strings.Trim(text[1:], "=") == "":
		return text
	}
	return ""
}

// delimited reads the delimited block that opens body, and returns its length in lines.
func (c *container) delimited(body []lines.Line) int {
	closer := delimiter(body[0])
	n := lines.While(body[1:], func(l lines.Line) bool { return l.Text != closer || l.Indent > 0 })
	inside, closed := body[1:1+n], n+1 < len(body)
	switch kind := closer[0]; {
	case kind == '/' && n > 0:
		lines.Comment(c.Builder, body[0].Start, lines.Line{Start: inside[0].Start}, inside[n-1])
		comment := &c.Doc.Comments[len(c.Doc.Comments)-1]
		comment.Unclosed, comment.End = !closed, body[min(n+1, len(body)-1)].End()
	case strings.ContainsRune("/.+`", rune(kind)), kind == '-' && closer != "--", c.isVerbatim():
		if !closed && c.depth == 1 {
			c.Doc.OpenCode = &body[0].Start
		}
	case strings.HasSuffix(closer, "=") && kind != '=':
		c.readTitle()
		at, above := c.place()
		readTable(inside, kind, c.style).Read(c.Builder, c.Under(*above, at), c.blocks)
	default:
		at, above := c.place()
		switch {
		case kind == '_' || c.isQuotation():
			at = c.Under(*above, at)
			at.Quoted = true
		case c.title != nil:
			title := c.inline(c.title)
			title.Strong(title.read)
			at = c.Titled(at)
		case closer == "--":
			at = c.Under(*above, at)
		}
		c.blocks(inside, at)
	}
	return min(n+2, len(body))
}

// cell is a table's cell, with how many columns and rows it takes.
type cell struct {
	lines         []lines.Line
	columns, rows int
}

// maxSpan bounds the columns of a table, and those that one cell takes.
const maxSpan = 100

// readTable reads the lines between a table's delimiters. separator is the delimiter's first character.
func readTable(body []lines.Line, separator byte, style string) (table lines.Table) {
	// A first row on one line with a blank line under it is the header.
	implicit := len(body) > 1 && !body[0].Blank() && body[1].Blank()
	if !strings.Contains(style, "noheader") && (implicit || strings.Contains(style, "header")) {
		table.HeaderRows = 1
	}
	if strings.Contains(style, "csv") {
		separator = ','
	}
	if separator == ',' || separator == ':' {
		for _, line := range body {
			if !line.Blank() {
				table.Rows = append(table.Rows, lines.Separated(line, separator))
			}
		}
		return table
	}
	cells, inFirstLine := splitCells(body, separator)
	width := declaredColumns(style)
	if width == 0 {
		width = inFirstLine
	}
	// taken holds, for each column, the first row that no cell above reaches into.
	taken := make([]int, min(max(width, 1), maxSpan))
	for row := 0; len(cells) > 0; row++ {
		var found []lines.Cell
		for column := 0; column < len(taken) && len(cells) > 0; column++ {
			if taken[column] > row {
				continue
			}
			found = append(found, lines.Cell{Lines: cells[0].lines, Column: column})
			for i := column; i < min(column+cells[0].columns, len(taken)); i++ {
				taken[i] = row + cells[0].rows
			}
			cells = cells[1:]
		}
		if found != nil {
			table.Rows = append(table.Rows, found)
		}
	}
	return table
}

// declaredColumns counts the columns of cols="1,2a", cols="3*" or cols=3. It is 0 without them.
func declaredColumns(style string) (count int) {
	_, value, found := strings.Cut(style, "cols=")
	if !found {
		return 0
	}
	if quote := value[:1]; quote == `"` || quote == "'" {
		value, _, _ = strings.Cut(value[1:], quote)
	} else {
		value, _, _ = strings.Cut(value, ",")
	}
	if n, err := strconv.Atoi(value); err == nil {
		return n
	}
	for column := range strings.SplitSeq(strings.ReplaceAll(value, ";", ","), ",") {
		if times, _, repeated := strings.Cut(column, "*"); repeated {
			count += number(strings.TrimSpace(times))
		} else {
			count++
		}
	}
	return count
}

// number reads a count of columns or rows, which is 1 where none is written.
func number(text string) int {
	n, _ := strconv.Atoi(text)
	return min(max(n, 1), maxSpan)
}

// splitCells cuts lines at each separator, and also returns how many columns the first line fills.
func splitCells(body []lines.Line, separator byte) (cells []cell, inFirstLine int) {
	add := func(line lines.Line, from, to int) {
		if len(cells) > 0 && (from < to || line.Blank()) {
			part := lines.Line{Text: line.Text[from:to], Start: line.Start + from}.Part(0, to-from)
			part.Indent = 0
			cells[len(cells)-1].lines = append(cells[len(cells)-1].lines, part)
		}
	}
	for _, line := range body {
		from, first := 0, len(cells) == 0
		for i := 0; i < len(line.Text) && !isComment(line); i++ {
			if line.Text[i] != separator || i > 0 && line.Text[i-1] == '\\' {
				continue
			}
			start := from + strings.LastIndexAny(line.Text[from:i], " \t") + 1
			next, isSpecifier := specifier(line.Text[start:i])
			if !isSpecifier || start == from && from > 0 {
				next, start = cell{columns: 1, rows: 1}, i
			}
			add(line, from, start)
			if cells, from = append(cells, next), i+1; first {
				inFirstLine += next.columns
			}
		}
		add(line, from, len(line.Text))
	}
	return cells, inFirstLine
}

// specifier reads what may stand before a cell's separator, such as "2+", ".3+^" or "a".
func specifier(text string) (c cell, ok bool) {
	c = cell{columns: 1, rows: 1}
	if end := strings.IndexAny(text, "+*"); end > 0 && strings.Trim(text[:end], "0123456789.") == "" {
		columns, rows, _ := strings.Cut(text[:end], ".")
		c, text = cell{columns: number(columns), rows: number(rows)}, text[end+1:]
	}
	text = strings.TrimLeft(text, "<^>.")
	return c, text == "" || len(text) == 1 && strings.ContainsAny(text, "adehlms")
}
