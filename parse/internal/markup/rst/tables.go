package rst

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"adrcheck/parse/internal/markup/lines"
)

// maxColumns is how many columns of a table are told apart. The last takes the rest of the row.
const maxColumns = 100

func isGridBorder(line lines.Line) bool {
	return len(line.Text) > 2 && line.Text[0] == '+' && strings.HasSuffix(line.Text, "+") &&
		strings.Trim(line.Text, "+-=") == ""
}

func isSimpleBorder(line lines.Line) bool {
	return strings.Contains(line.Text, "= ") && strings.Trim(line.Text, "= ") == ""
}

func isBorder(line lines.Line) bool { return isGridBorder(line) || isSimpleBorder(line) }

// readTable reads the table whose top border opens body, and returns its length in lines.
func readTable(body []lines.Line) (lines.Table, int) {
	if isGridBorder(body[0]) {
		n := lines.While(body, func(l lines.Line) bool { return !l.Blank() && strings.ContainsAny(l.Text[:1], "+|") })
		return gridTable(body[:n]), n
	}
	return simpleTable(body)
}

func gridTable(grid []lines.Line) (table lines.Table) {
	for len(grid) > 1 {
		n := lines.While(grid[1:], func(l lines.Line) bool { return !isGridBorder(l) })
		border, text := grid[0], grid[1:1+n]
		if strings.Contains(border.Text, "=") {
			table.HeaderRows = len(table.Rows)
		}
		var edges []int
		for i, c := range border.Text {
			if c == '+' && len(edges) < maxColumns {
				edges = append(edges, border.Indent+i)
			}
		}
		table.Rows, grid = append(table.Rows, gridRow(text, edges)), grid[1+n:]
	}
	return table
}

// gridRow cuts lines at those of the edges where all of them have a bar; the others are spanned.
func gridRow(text []lines.Line, edges []int) (row []lines.Cell) {
	indexes := make([][]int, len(text))
	for i, line := range text {
		indexes[i] = indexesOf(line, edges)
	}
	isBar := func(edge int) bool {
		for i, line := range text {
			if at := indexes[i][edge]; at == len(line.Text) || line.Text[at] != '|' && line.Text[at] != '+' {
				return false
			}
		}
		return true
	}
	for left, right := 0, 1; right < len(edges); right++ {
		if right < len(edges)-1 && !isBar(right) {
			continue
		}
		cell := lines.Cell{Column: left}
		for i, line := range text {
			to := indexes[i][right]
			if right == len(edges)-1 {
				to = len(strings.TrimRight(line.Text, "|+"))
			}
			part := partOf(line, min(indexes[i][left]+1, to), to)
			if strings.Trim(part.Text, "-=") == "" { // a border beside a cell that spans rows
				part.Text = ""
			}
			cell.Lines = append(cell.Lines, part)
		}
		row, left = append(row, cell), right
	}
	return row
}

// partOf returns a stretch of a line, indented from the stretch's start.
func partOf(line lines.Line, from, to int) lines.Line {
	return lines.Line{Text: line.Text[from:to], Start: line.Start + from}.Part(0, to-from)
}

// indexesOf returns where in a line's text each of the rising columns of the screen lies.
func indexesOf(line lines.Line, columns []int) []int {
	indexes, column := make([]int, 0, len(columns)), line.Indent
	for i, c := range line.Text {
		for len(indexes) < len(columns) && columns[len(indexes)] <= column {
			indexes = append(indexes, i)
		}
		if kind := width.LookupRune(c).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			column += 2
		} else if !unicode.Is(unicode.Mn, c) {
			column++
		}
	}
	return append(indexes, slices.Repeat([]int{len(line.Text)}, len(columns)-len(indexes))...)
}

// simpleTable reads a table whose columns are marked by runs of equals signs.
func simpleTable(body []lines.Line) (table lines.Table, length int) {
	top := body[0]
	var starts []int
	for i := range top.Text {
		if top.Text[i] == '=' && (i == 0 || top.Text[i-1] == ' ') && len(starts) < maxColumns {
			starts = append(starts, top.Indent+i)
		}
	}
	for i := 1; i < len(body); i++ {
		line := body[i]
		switch {
		case isSimpleBorder(line) && (i+1 == len(body) || body[i+1].Blank()):
			return table, i + 1
		case isSimpleBorder(line):
			table.HeaderRows = len(table.Rows)
			continue
		case strings.Trim(line.Text, "- ") == "":
			continue
		case i+1 < len(body) && underlines(body[i+1], line) && body[i-1].Blank():
			return table, i // the bottom border was left out, and a section starts
		}
		indexes := append(indexesOf(line, starts), len(line.Text))
		if len(table.Rows) == 0 || indexes[1] > 0 {
			table.Rows = append(table.Rows, make([]lines.Cell, len(starts)))
		}
		row := table.Rows[len(table.Rows)-1]
		for column := range row {
			part := partOf(line, indexes[column], indexes[column+1])
			part.Indent = 0
			row[column] = lines.Cell{Lines: append(row[column].Lines, part), Column: column}
		}
	}
	return table, len(body)
}
