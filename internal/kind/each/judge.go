package each

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"adrcheck/internal/kind"
	"adrcheck/internal/lang/scan"
)

// judge returns what is wrong with one unit.
func (c unitCheck) judge(source *kind.File, view kind.Source, u unit) []kind.Offence {
	at := func(span scan.Span, format string, args ...any) []kind.Offence {
		found := kind.Offence{Span: span, Content: u.content, Message: fmt.Sprintf(format, args...)}
		if found.Content == "" {
			found.Content = kind.Squeeze(source.Text[u.head.Start:u.head.End])
		}
		if found.Anywhere = c.unit == file; c.unit != file {
			found.Lead = span.Start - u.Start
		}
		return []kind.Offence{found}
	}
	switch limit := kind.Value[int](c.Settings, "max_lines"); {
	case c.contains != nil && view.Find(c.contains, u.Span, 1) == nil:
		return at(u.head, "nothing in %s matches `%s`%s; add it", u.title, c.Text("contains"), c.InWords())
	case c.lacks != nil:
		return c.lacked(source, view, u)
	case c.named != nil && !c.named.MatchString(u.name):
		return at(u.head, "the name of %s does not match `%s`; rename it", u.title, c.Text("named"))
	case c.Has("sibling"):
		return missingSibling(c.Pass, source.Path).Offences
	case limit > 0 && countLines(source.Text[u.Start:u.End]) > limit:
		if c.unit == file {
			u.head.Start = lineStart(source.Text, limit)
			u.head.End = u.head.Start
		}
		lines := countLines(source.Text[u.Start:u.End])
		return at(u.head, "%s has %d lines, past the limit of %d; split it", u.title, lines, limit)
	}
	return nil
}

func (c unitCheck) lacked(source *kind.File, view kind.Source, u unit) (offences []kind.Offence) {
	for _, match := range view.Find(c.lacks, u.Span, scan.MaxSites+1) {
		row := kind.LineAround(source.Text, match.Start)
		// The reason for an allowance may well quote what it allows.
		if !bytes.Contains(source.Text[row.Start:match.Start], []byte(kind.AllowMarker)) {
			message := fmt.Sprintf("%s has %q; remove it", u.title, kind.Excerpt(source.Text[match.Start:match.End]))
			offences = append(offences, kind.PatternOffence(source.Text, match, message))
		}
	}
	return offences
}

func countLines(text []byte) int {
	return bytes.Count(bytes.TrimSuffix(text, []byte("\n")), []byte("\n")) + min(len(text), 1)
}

// lineStart returns the offset that follows so many line ends.
func lineStart(text []byte, lines int) (offset int) {
	for range lines {
		offset += bytes.IndexByte(text[offset:], '\n') + 1
	}
	return offset
}

// firstUnit returns a judged file's first unit that passes, or the first that does not.
func (c unitCheck) firstUnit(path string, passing bool) (source *kind.File, view kind.Source, u unit, found bool) {
	source, err := c.Tree.Open(path)
	if err != nil {
		return nil, view, u, false
	}
	units, view, _ := c.units(source)
	i := slices.IndexFunc(units, func(u unit) bool { return (len(c.judge(source, view, u)) == 0) == passing })
	if i < 0 {
		return nil, view, u, false
	}
	return source, view, units[i], true
}

func spoilUnit(pass *kind.Pass, seen kind.Inspection) (tries []kind.Mutation) {
	c := newUnitCheck(pass)
	source, view, u, found := c.firstUnit(seen.Path, true)
	if !found {
		return nil
	}
	place := seen.Path
	if row, _ := (&kind.Cursor{Text: source.Text}).MoveTo(u.head.Start); c.unit != file {
		place = fmt.Sprintf("%s at %s:%d", cmp.Or(u.content, "the "+c.unit), seen.Path, row)
	}
	try := func(what string, texts ...[]byte) {
		for _, text := range texts {
			tries = append(tries, kind.Change(seen.Path, text, "%s %s", what, place))
		}
	}
	switch {
	case c.Has("sibling"):
		return []kind.Mutation{removal(pass, siblingOf(seen.Path, c.Text("sibling")))}
	case c.contains != nil:
		matches := view.Find(c.contains, u.Span, -1)
		try("removed the required text from", withoutMatches(source, matches)...)
		try("removed the required text from", withoutWords(source, matches, c.Text("contains"))...)
		if c.unit == file && c.where == nil {
			try("removed the required text from", []byte{})
		}
	case c.lacks != nil:
		if sample, ok := kind.Sample(c.lacks.Regexp); ok {
			try(fmt.Sprintf("added %q to", sample), view.Insertions(source, u.Span, sample)...)
		}
	case c.named != nil && c.unit == file:
		return renamings(pass, seen.Path)
	case c.named != nil:
		try("renamed", kind.Replace(source.Text, u.head, "zz_9"), kind.Replace(source.Text, u.head, "Zz"))
	default:
		// Blank lines do no harm after an opening bracket, or else at the end of the first line.
		at := u.head.End + max(0, bytes.IndexAny(source.Text[u.head.End:u.End], "({\n")+1)
		filler := bytes.Repeat([]byte("\n"), min(kind.Value[int](c.Settings, "max_lines")+1, 1<<20))
		try("lengthened", kind.Replace(source.Text, scan.Span{Start: at, End: at}, string(filler)))
	}
	return tries
}

// withoutMatches returns texts in which the matches are spoilt. The first two keep the syntax whole.
func withoutMatches(source *kind.File, matches []scan.Span) [][]byte {
	lastWord, allWords := bytes.Clone(source.Text), bytes.Clone(source.Text)
	var removed []byte
	end := 0
	for _, match := range matches {
		kind.Scramble(allWords[match.Start:match.End])
		text := bytes.TrimRightFunc(lastWord[match.Start:match.End], func(r rune) bool { return !kind.IsWordRune(r) })
		kind.Scramble(text[len(bytes.TrimRightFunc(text, kind.IsWordRune)):])
		removed, end = append(removed, source.Text[end:match.Start]...), match.End
	}
	return [][]byte{lastWord, allWords, append(append([]byte{}, removed...), source.Text[end:]...)}
}

// withoutWords returns texts in which one of the expression's own words is spoilt. Where a match is
// the whole unit, to spoil all of it would take the unit away too.
func withoutWords(source *kind.File, matches []scan.Span, expression string) (texts [][]byte) {
	const maxWords = 3
	for word := range strings.FieldsFuncSeq(expression, func(r rune) bool { return !kind.IsWordRune(r) }) {
		if len(word) < 3 || len(texts) == maxWords {
			continue
		}
		text, spoilt := bytes.Clone(source.Text), []byte(word)
		kind.Scramble(spoilt)
		for _, match := range matches {
			copy(text[match.Start:], bytes.ReplaceAll(text[match.Start:match.End], []byte(word), spoilt))
		}
		if !bytes.Equal(text, source.Text) {
			texts = append(texts, text)
		}
	}
	return texts
}

func mendUnit(pass *kind.Pass, seen kind.Inspection) (tries []kind.Edits) {
	c := newUnitCheck(pass)
	source, view, u, found := c.firstUnit(seen.Path, false)
	var texts [][]byte
	switch {
	case !found:
	case c.Has("sibling"):
		return []kind.Edits{{siblingOf(seen.Path, c.Text("sibling")): {}}}
	case c.contains != nil:
		if sample, ok := kind.Sample(c.contains.Regexp); ok {
			texts = view.Insertions(source, u.Span, sample)
			texts = append(texts, slices.Concat([]byte(sample+"\n"), source.Text), []byte(sample))
		}
	case c.lacks != nil:
		texts = withoutMatches(source, view.Find(c.lacks, u.Span, -1))
	case c.named != nil && c.unit != file:
		sample, _ := kind.Sample(c.named.Regexp)
		texts = [][]byte{kind.Replace(source.Text, u.head, sample)}
	case c.unit == file && c.named == nil:
		texts = [][]byte{source.Text[:lineStart(source.Text, kind.Value[int](c.Settings, "max_lines"))]}
	}
	for _, text := range texts {
		tries = append(tries, kind.Edits{seen.Path: text})
	}
	return tries
}
