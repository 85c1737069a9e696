package markdown

import (
	"bytes"

	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/source"
	"adrcheck/parse/internal/words"
)

// The limits on one file. Each is far above what real records use, and below what makes the
// Markdown parser slow or greedy.
const (
	// maxIndent counts the columns that open a line.
	maxIndent = 1000
	// maxCells counts the cells of all tables, those that pad short rows included.
	maxCells           = 100_000
	maxLinkDefinitions = 5000
	// maxBrackets counts "[" between blank lines or bullets, and maxMarkup counts the characters
	// of inline markup in the file.
	maxBrackets = 5000
	maxMarkup   = 500_000
)

// refuseCostly looks at src, line by line, for what is past a limit. It errs towards counting.
func refuseCostly(text *source.Text, src []byte) error {
	var at, lines, columns, cells, definitions, brackets int
	for line := range bytes.Lines(src) {
		depth, indent, rest := containers(line)
		switch {
		case len(bytes.TrimSpace(rest)) == 0 && depth == 0:
			columns, indent, brackets = 0, 0, 0
		case columns == 0:
			columns = delimiterColumns(rest)
		default:
			columns = max(columns, delimiterColumns(rest))
		}
		if len(rest) > 1 && (bytes.HasPrefix(line, []byte("- ")) || bytes.HasPrefix(line, []byte("* "))) {
			brackets = 0
		}
		cells, brackets = cells+columns, brackets+bytes.Count(rest, []byte{'['})
		if len(rest) > 0 && rest[0] == '[' && bytes.Contains(rest, []byte("]:")) {
			definitions++
		}
		switch lines++; {
		case depth > prose.MaxNesting || indent > maxIndent:
			return text.Errorf(at, "nesting is past the limit of %d quotes or lists, or %d columns of indentation",
				prose.MaxNesting, maxIndent)
		case cells > maxCells:
			return text.Errorf(at, "tables are past the limit of %d table cells", maxCells)
		case definitions > maxLinkDefinitions:
			return text.Errorf(at, "past the limit of %d link definitions", maxLinkDefinitions)
		case brackets > maxBrackets:
			return text.Errorf(at, "inline markup is past the limit of %d brackets in one block", maxBrackets)
		case lines > prose.MaxLines:
			return text.Errorf(at, "past the limit of %d lines", prose.MaxLines)
		}
		at += len(line)
	}
	return refuseMarkup(text, src)
}

const inlineMarkup = "*_`[<~"

func refuseMarkup(text *source.Text, src []byte) error {
	count := 0
	for i := 0; i < len(inlineMarkup) && len(src) > maxMarkup; i++ {
		count += bytes.Count(src, []byte{inlineMarkup[i]})
	}
	if count > maxMarkup {
		return text.Errorf(0, "inline markup is past the limit of %d characters", maxMarkup)
	}
	return nil
}

// containers strips the indentation and the quote and list markers that open a line.
func containers(line []byte) (depth, indent int, rest []byte) {
	for len(line) > 0 {
		switch n := listMarker(line); {
		case line[0] == ' ':
			indent, line = indent+1, line[1:]
		case line[0] == '\t':
			indent, line = indent+4, line[1:]
		case line[0] == '>':
			depth, line = depth+1, line[1:]
		case n > 0:
			depth, line = depth+1, line[n:]
		default:
			return depth, indent, line
		}
	}
	return depth, indent, line
}

// listMarker returns the length of the bullet or number that opens line, or 0.
func listMarker(line []byte) int {
	n := 0
	for n < len(line) && n < 9 && words.IsDigit(line[n]) {
		n++
	}
	if n+1 >= len(line) || line[n+1] != ' ' && line[n+1] != '\t' {
		return 0
	}
	if b := line[n]; n == 0 && (b == '-' || b == '*' || b == '+') || n > 0 && (b == '.' || b == ')') {
		return n + 1
	}
	return 0
}

// delimiterColumns returns the number of columns if line could be a table's delimiter row, else 0.
func delimiterColumns(line []byte) int {
	if bytes.IndexByte(line, '|') < 0 || len(bytes.TrimLeft(line, "|-: \t\n\v\f")) > 0 {
		return 0
	}
	return bytes.Count(bytes.Trim(line, "| \t\n"), []byte{'|'}) + 1
}
