package lines

import (
	"strings"

	"adrcheck/parse/internal/prose"
)

// Cell is the lines of a table's cell, and its column from 0.
type Cell struct {
	Lines  []Line
	Column int
}

// Table is rows of cells, of which the first HeaderRows name the columns.
type Table struct {
	Rows       [][]Cell
	HeaderRows int
}

// Read hands each cell to read, with its place.
func (t Table) Read(b *prose.Builder, at prose.Place, read func([]Line, prose.Place)) {
	at.Kind, at.OpensItem = prose.Cell, false
	heads := map[int]string{}
	for i, row := range t.Rows {
		for _, cell := range row {
			if at.Header, at.Column, at.Head = i < t.HeaderRows, cell.Column, heads[cell.Column]; at.Header {
				at.Head = ""
			}
			first := len(b.Doc.Blocks)
			if read(cell.Lines, at); at.Header && len(b.Doc.Blocks) > first {
				heads[cell.Column] = b.Doc.Blocks[first].Text
			}
		}
	}
}

// Separated returns the cells of a line of values that a separator divides. One in double
// quotation marks may hold the separator.
func Separated(line Line, separator byte) (row []Cell) {
	from, quoted := 0, false
	for i := 0; i <= len(line.Text); i++ {
		if i < len(line.Text) && (quoted || line.Text[i] != separator) {
			quoted = quoted != (line.Text[i] == '"')
			continue
		}
		value := Line{Text: line.Text[from:i], Start: line.Start + from}.Part(0, i-from)
		if len(value.Text) > 1 && strings.HasPrefix(value.Text, `"`) && strings.HasSuffix(value.Text, `"`) {
			value = value.Part(1, len(value.Text)-1)
		}
		value.Indent = 0
		row, from = append(row, Cell{Lines: []Line{value}, Column: len(row)}), i+1
	}
	return row
}

// Block makes a block of the text read so far, and returns its index or -1. Only outside a table
// can a label open a section.
func Block(b *prose.Builder, at prose.Place) int {
	if at.Kind == prose.Cell {
		return b.Add(at)
	}
	return b.Paragraph(at)
}

// Item returns the place of a list item's blocks. In a table they stay cells.
func Item(at prose.Place) prose.Place {
	if at.OpensItem = true; at.Kind != prose.Cell {
		at.Kind = prose.Item
	}
	return at
}
