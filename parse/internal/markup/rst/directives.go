package rst

import (
	"strconv"
	"strings"

	"adrcheck/parse/internal/markup/lines"
	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/words"
)

var (
	// notProse are the directives that hold code, pictures or settings. The body of any other is read.
	notProse = words.NewSet(`code code-block sourcecode parsed-literal literalinclude include raw math highlight doctest
		testcode testoutput testsetup productionlist prompt ipython jupyter-execute image figure graphviz graph digraph
		uml plantuml mermaid blockdiag seqdiag actdiag nwdiag ditaa kroki tikz plot toctree contents sectnum meta index
		role default-role tabularcolumns autosummary`)
	// callOuts take their text from the directive's own line on, and titled take a title there.
	callOuts = words.NewSet("attention caution danger error hint important note tip warning seealso todo")
	titled   = words.NewSet("admonition topic sidebar rubric dropdown")
	quoting  = words.NewSet("epigraph pull-quote highlights")
)

// isExplicit reports whether a line opens a directive, a comment, a footnote or a definition.
func isExplicit(line lines.Line) bool {
	return line.Text == ".." || strings.HasPrefix(line.Text, ".. ") || strings.HasPrefix(line.Text, "..\t") ||
		strings.HasPrefix(line.Text, "__ ")
}

// isOurs reports whether a line opens an adrcheck comment, which counts even without the blank
// line that should come before it.
func isOurs(line lines.Line) bool {
	return isExplicit(line) && words.HasPrefixFold(line.From(len("..")).Text, "adrcheck")
}

func explicitLength(body []lines.Line) int {
	if body[0].Text == ".." && len(body) > 1 && body[1].Blank() {
		return 1
	}
	return 1 + indented(body[1:], body[0].Indent)
}

// readDefinitions notes the link targets and substitutions, which may follow their use.
func (r *reader) readDefinitions(all []lines.Line) {
	for i, line := range all {
		if rest, ok := strings.CutPrefix(line.Text, ".. |"); ok {
			if name, value, ok := strings.Cut(rest, "| replace:: "); ok {
				r.substitutions.Set(name, value)
			}
		} else if name, _, ok := strings.Cut(line.Text+" ", ": "); ok && strings.HasPrefix(name, ".. _") {
			target := line.From(len(name) + 1)
			if target.Blank() && i+1 < len(all) && all[i+1].Indent > line.Indent {
				target = all[i+1]
			}
			r.targets[referenceName(strings.Trim(name[len(".. _"):], "`"))] = target
		}
	}
}

func referenceName(text string) string {
	return strings.ToLower(strings.Join(strings.Fields(text), " "))
}

// explicit reads a block that opens with two dots.
func (r *reader) explicit(block []lines.Line, above int, at prose.Place) {
	first := block[0].From(len(".."))
	name, _, isDirective := strings.Cut(first.Text+" ", ":: ")
	switch {
	case block[0].Text[0] == '_', strings.HasPrefix(first.Text, "_"), strings.HasPrefix(first.Text, "|"):
	case strings.HasPrefix(first.Text, "[") && strings.Contains(first.Text+" ", "] "):
		r.blocks(hanging(first.From(strings.IndexByte(first.Text, ']')+1), block[1:]), at)
	case isDirective && !strings.Contains(strings.TrimSpace(name), " ") && !isOurs(block[0]):
		r.directive(strings.ToLower(strings.TrimSpace(name)), first.From(len(name)+len("::")), block[1:], above, at)
	default:
		for block[len(block)-1].Blank() {
			block = block[:len(block)-1]
		}
		lines.Comment(r.Builder, block[0].Start, first, block[len(block)-1])
	}
}

// hanging lines up the text on a marker's own line with the body under it.
func hanging(first lines.Line, body []lines.Line) []lines.Line {
	for _, line := range body {
		if !line.Blank() {
			first.Indent = min(first.Indent, line.Indent)
		}
	}
	return append([]lines.Line{first}, body...)
}

func (r *reader) directive(name string, argument lines.Line, body []lines.Line, above int, at prose.Place) {
	if notProse[name] {
		return
	}
	options := map[string]lines.Line{}
	for len(body) > 0 && fieldName(body[0]) != "" {
		option := fieldName(body[0])
		options[option] = body[0].From(len(option) + len("::"))
		if option == "status" {
			r.field(body[:1], at)
		}
		body = body[1+lines.While(body[1:], func(l lines.Line) bool { return !l.Blank() && l.Indent > body[0].Indent }):]
	}
	switch {
	case name == "list-table" || name == "csv-table":
		directiveTable(name, options, body).Read(r.Builder, r.Under(above, at), r.blocks)
		return
	case callOuts[name]:
		if body = hanging(argument, body); name == "todo" {
			at.Role = prose.RoleFuture
		}
	case titled[name]:
		title := r.inline([]lines.Line{argument})
		title.Strong(title.read)
		if name == "rubric" {
			lines.Block(r.Builder, at)
		} else {
			at = r.Titled(at)
		}
	default:
		at = r.Under(above, at)
		at.Quoted = at.Quoted || quoting[name]
	}
	r.blocks(body, at)
}

func directiveTable(name string, options map[string]lines.Line, body []lines.Line) (table lines.Table) {
	table.HeaderRows, _ = strconv.Atoi(options["header-rows"].Text) // no number, no header
	if name == "list-table" {
		for _, row := range items(body) {
			var cells []lines.Cell
			for column, cell := range items(row) {
				cells = append(cells, lines.Cell{Lines: cell, Column: column})
			}
			table.Rows = append(table.Rows, cells)
		}
		return table
	}
	if header, ok := options["header"]; ok {
		body = append([]lines.Line{header}, body...)
		table.HeaderRows++
	}
	for _, line := range body {
		if !line.Blank() {
			table.Rows = append(table.Rows, lines.Separated(line, ','))
		}
	}
	return table
}
