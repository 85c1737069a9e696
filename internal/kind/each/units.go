package each

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"adrcheck/internal/kind"
	"adrcheck/internal/lang"
	"adrcheck/internal/lang/scan"
)

// unit is a stretch of a file of which something is asked.
type unit struct {
	scan.Span
	// name is that of a file, class or function, and head is where a violation is reported.
	name string
	head scan.Span
	// title names it in a message, and content in the baseline.
	title, content string
}

// unitCheck asks something of the files, classes, functions, calls, blocks or lines that where selects.
type unitCheck struct {
	*kind.Pass
	unit                          string
	where, contains, lacks, named *kind.Pattern
}

func newUnitCheck(pass *kind.Pass) unitCheck {
	return unitCheck{
		pass, unitOf(pass.Settings),
		pass.Pattern("where"), pass.Pattern("contains"), pass.Pattern("lacks"), pass.Pattern("named"),
	}
}

func runUnits(pass *kind.Pass) (report kind.Report, err error) {
	c := newUnitCheck(pass)
	switch {
	case c.unit == class || c.unit == function:
		const needs = "no scanner finds the functions and classes of its language; use unit line or file, or a command"
		report.Notes, err = pass.Readable(kind.HasOutline, needs)
	case pass.Has("in"):
		report.Notes, err = pass.RegionFiles()
	}
	if err != nil {
		return report, err
	}
	report.Files = pass.InspectCached(c.inspect)
	if c.unit != file || c.where != nil {
		report.Subject = c.unit
		report.NoSubjects = fmt.Sprintf("%s searched, and there is no %s", kind.Count(len(pass.Files), "file"), c.unit)
	}
	return report, nil
}

func (c unitCheck) inspect(source *kind.File) (seen kind.Inspection) {
	if c.where != nil && !c.where.Possible(source.Text) {
		return seen
	}
	units, view, err := c.units(source)
	if err != nil {
		return kind.Unfollowed(err)
	}
	seen.Subjects = len(units)
	reported := map[int]bool{}
	for _, u := range units {
		for _, found := range c.judge(source, view, u) {
			// What a nested function holds, the one around it holds too.
			if !reported[found.Start] {
				reported[found.Start], seen.Offences = true, append(seen.Offences, found)
			}
		}
		if len(seen.Offences) > scan.MaxSites {
			return kind.TooMany("the check fails")
		}
	}
	return seen
}

// units returns what where selects in a file, and the file as contains and lacks see it.
func (c unitCheck) units(source *kind.File) (units []unit, view kind.Source, err error) {
	if view, err = kind.SourceOf(source, c.List("in")); err != nil {
		return nil, view, err
	}
	// In code, a comment that mentions what where looks for selects nothing.
	selecting := view
	if !slices.Contains(c.List("in"), "code") {
		selecting = kind.Source{Text: source.Text}
	}
	switch whole := (scan.Span{End: len(source.Text)}); c.unit {
	case file:
		if c.where == nil || selecting.Find(c.where, whole, 1) != nil {
			units = []unit{{Span: whole, name: path.Base(source.Path), title: "this file", content: kind.WholeFileContent}}
		}
	case line:
		units = c.lines(selecting)
	case call, block:
		units, err = c.bracketed(source)
	default:
		units, err = c.declarations(source, view, selecting)
	}
	return units, view, err
}

func (c unitCheck) lines(source kind.Source) (units []unit) {
	start := 0
	for whole := range bytes.Lines(source.Text) {
		span, row := scan.Span{Start: start}, bytes.TrimSuffix(whole, []byte("\n"))
		span.End, start = start+len(row), start+len(whole)
		indent := len(row) - len(bytes.TrimLeft(row, " \t"))
		words := bytes.TrimLeftFunc(row, func(r rune) bool { return !kind.IsWordRune(r) })
		isAllowance := bytes.HasPrefix(words, []byte(kind.AllowMarker))
		if indent == len(row) || isAllowance || c.where != nil && source.Find(c.where, span, 1) == nil {
			continue
		}
		head := scan.Span{Start: span.Start + indent, End: span.End}
		units = append(units, unit{Span: span, head: head, title: "this line"})
	}
	return units
}

// bracketed takes each match of where, as far as the bracket that closes the first ( or { in or after it.
func (c unitCheck) bracketed(source *kind.File) (units []unit, err error) {
	var regions []string
	if kind.HasRegions(source.Path) {
		regions = []string{"code"}
	}
	code, err := kind.SourceOf(source, regions)
	if err != nil {
		return nil, err
	}
	for _, match := range code.Find(c.where, scan.Span{End: len(code.Text)}, scan.MaxSites+1) {
		span := scan.Span{Start: match.Start, End: bracketsEnd(code, match, c.unit)}
		head := scan.Span{Start: span.Start, End: min(span.End, kind.LineAround(code.Text, span.Start).End)}
		units = append(units, unit{Span: span, head: head, title: "this " + c.unit})
	}
	return units, nil
}

// maxBracketedBytes bounds the search for a closing bracket.
const maxBracketedBytes = 256 << 10

// bracketsEnd also stops where a call's line, or a block's statement, ends before any bracket opens.
func bracketsEnd(code kind.Source, match scan.Span, unit string) int {
	var opener, closer, end byte = '(', ')', '\n'
	if unit == block {
		opener, closer, end = '{', '}', ';'
	}
	depth, limit := 0, min(len(code.Text), match.Start+maxBracketedBytes)
	for i := match.Start; i < limit; i++ {
		c := code.Text[i]
		if c != opener && c != closer && c != end || kind.SpanAround(code.Strings, i) >= 0 {
			continue
		}
		switch c {
		case opener:
			depth++
		case closer:
			depth--
		}
		if depth <= 0 && i >= match.End-1 {
			return i + 1
		}
	}
	return limit
}

func (c unitCheck) declarations(source *kind.File, view, selecting kind.Source) (units []unit, err error) {
	outline, err := source.Outline()
	isOther := func(d lang.Declaration) bool { return string(d.Kind) != c.unit }
	all := slices.DeleteFunc(slices.Clone(outline.Declarations), isOther)
	for i, d := range all {
		excepts := func(entry string) bool { return kind.Excepts(entry, source.Path, d) }
		if !c.selects(selecting, d, all[i+1:]) || slices.ContainsFunc(c.List("except"), excepts) {
			continue
		}
		name := strings.TrimPrefix(d.Owner+"."+d.Name, ".")
		u := unit{Span: d.Span, name: d.Name, head: d.NameSpan, title: c.unit + " " + name, content: c.unit + " " + name}
		if view.CountsComments() {
			u.Start = commentsAbove(source.Text, view.Comments, u.Start)
		}
		units = append(units, u)
	}
	return units, err
}

// selects gives a match of where to the innermost declaration that holds it.
func (c unitCheck) selects(source kind.Source, d lang.Declaration, later []lang.Declaration) bool {
	if c.where == nil {
		return true
	}
	var nested []scan.Span
	for i := 0; i < len(later) && later[i].Start < d.End; i++ {
		if len(nested) == 0 || later[i].Start >= nested[len(nested)-1].End {
			nested = append(nested, later[i].Span)
		}
	}
	limit := -1
	if len(nested) == 0 {
		limit = 1
	}
	return slices.ContainsFunc(source.Find(c.where, d.Span, limit), func(match scan.Span) bool {
		return kind.SpanAround(nested, match.Start) < 0
	})
}

// commentsAbove returns the start of the comments that stand directly above an offset.
func commentsAbove(text []byte, comments []scan.Span, start int) int {
	before, _ := slices.BinarySearchFunc(comments, start, func(s scan.Span, offset int) int { return s.Start - offset })
	for _, comment := range slices.Backward(comments[:before]) {
		gap := text[min(comment.End, start):start]
		ownLine := len(bytes.TrimSpace(text[kind.LineAround(text, comment.Start).Start:comment.Start])) == 0
		if !ownLine || len(bytes.TrimSpace(gap)) > 0 || bytes.Count(gap, []byte("\n")) > 1 {
			break
		}
		start = comment.Start
	}
	return start
}
