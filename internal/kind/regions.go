package kind

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"unicode"

	"adrcheck/internal/lang/languages"
	"adrcheck/internal/lang/regions"
	"adrcheck/internal/lang/scan"
)

// The values of the key in.
const inCode, inComments, inStrings = "code", "comments", "strings"

// In returns the key that confines the expressions of other keys to some regions of the source.
func In(with ...string) Key {
	choices := []string{inCode, inComments, inStrings}
	return Key{
		Name: "in", Type: List, With: with, Choices: choices,
		Check: func(region string) string {
			if !slices.Contains(choices, region) {
				return "is no region; expected one of " + strings.Join(choices, ", ")
			}
			return ""
		},
		Doc: "The regions of the source in which the expression counts; all by default.",
	}
}

// HasOutline reports whether a file's declarations can be found.
func HasOutline(path string) bool { return languages.Of(path) != nil }

// HasRegions reports whether a file's comments and strings can be told from its code.
func HasRegions(path string) bool { return HasOutline(path) || regions.Known(path) }

// Regions returns the sorted comments and strings of a file that has them.
func Regions(file *File) (comments, literals []scan.Span, err error) {
	if !HasOutline(file.Path) && regions.Known(file.Path) {
		return regions.Find(file.Path, string(file.Text))
	}
	outline, err := file.Outline()
	return outline.Comments, outline.Strings, err
}

// RegionFiles is Readable for a check with the key in.
func (p *Pass) RegionFiles() (notes []string, err error) {
	return p.Readable(HasRegions, "no scanner tells its code from its comments and strings; leave out the file, or the key in")
}

// InWords returns " in code" or the like, or "" without the key in.
func (s Settings) InWords() string {
	if !s.Has("in") {
		return ""
	}
	return " in " + strings.Join(s.List("in"), " or ")
}

// Unfollowed reports a file on which a scanner failed.
func Unfollowed(err error) Inspection {
	if fault, ok := errors.AsType[*scan.Error](err); ok {
		return Unjudged(fault.Offset, "cannot follow this file: "+fault.Message)
	}
	return Unjudged(0, "cannot follow this file: "+err.Error())
}

// Source is a file as an expression sees it under the key in. Offsets are those of the file.
type Source struct {
	// Text has spaces in place of what does not count.
	Text []byte
	// Comments and Strings are known only if regions were asked for.
	Comments, Strings []scan.Span
	regions           []string
}

// SourceOf returns a file confined to the regions, or the whole of it if there are none.
func SourceOf(file *File, regions []string) (Source, error) {
	if len(regions) == 0 {
		return Source{Text: file.Text}, nil
	}
	type masked string
	return Fact(file, masked(strings.Join(regions, " ")), func() (source Source, err error) {
		source.regions = regions
		if source.Comments, source.Strings, err = Regions(file); err != nil {
			return source, err
		}
		source.Text = bytes.Clone(file.Text)
		if source.has(inCode) {
			// Strings stay, so that an expression can name a call's arguments.
			for i := 0; i < len(source.Comments) && !source.has(inComments); i++ {
				blank(source.Text[source.Comments[i].Start:source.Comments[i].End])
			}
			return source, nil
		}
		blank(source.Text)
		for _, kept := range source.kept() {
			copy(source.Text[kept.Start:], file.Text[kept.Start:kept.End])
		}
		return source, nil
	})
}

func (s Source) has(region string) bool { return slices.Contains(s.regions, region) }

// CountsComments reports whether the regions name comments.
func (s Source) CountsComments() bool { return s.has(inComments) }

// kept returns the comments and strings that count.
func (s Source) kept() (spans []scan.Span) {
	if s.has(inComments) {
		spans = append(spans, s.Comments...)
	}
	if s.has(inStrings) {
		spans = append(spans, s.Strings...)
	}
	return spans
}

func blank(text []byte) {
	for i, c := range text {
		if c != '\n' {
			text[i] = ' '
		}
	}
}

// Hides reports whether a match that starts at an offset is none, as in code one inside a string is.
func (s Source) Hides(offset int) bool {
	i := SpanAround(s.Strings, offset)
	return s.has(inCode) && !s.has(inStrings) && i >= 0 && s.Strings[i].Start < offset
}

// Find returns up to limit matches within a span, or all if it is negative.
func (s Source) Find(pattern *Pattern, within scan.Span, limit int) (found []scan.Span) {
	wanted := limit
	if s.has(inCode) {
		wanted = -1
	}
	for _, match := range pattern.Find(s.Text[within.Start:within.End], wanted) {
		span := scan.Span{Start: within.Start + match[0], End: within.Start + match[1]}
		if trimmed := bytes.TrimLeftFunc(s.Text[span.Start:span.End], unicode.IsSpace); s.regions != nil && len(trimmed) > 0 {
			span.Start = span.End - len(trimmed)
		}
		if s.Hides(span.Start) {
			continue
		}
		if found = append(found, span); len(found) == limit {
			break
		}
	}
	return found
}

// Insertions returns texts of the file with a sample put where it should count, within a span.
func (s Source) Insertions(file *File, within scan.Span, sample string) (texts [][]byte) {
	insert := func(at int, text string) {
		texts = append(texts, Replace(file.Text, scan.Span{Start: at, End: at}, text))
	}
	if s.regions == nil || s.has(inCode) {
		closed := sample + closers(sample)
		last := max(within.Start, within.End-1)
		for _, code := range slices.Compact([]string{closed, sample}) {
			if within.Start == 0 && within.End == len(file.Text) {
				insert(within.End, "\n"+code+"\n")
				continue
			}
			insert(last, " "+code+" ")
			insert(within.End, " "+code)
			insert(last, "\n"+code+"\n")
		}
		return texts
	}
	for _, region := range s.kept() {
		// Its middle is clear of the marks that open and close it.
		if middle := (region.Start + region.End) / 2; within.Start <= middle && middle < within.End && len(texts) < 2 {
			insert(middle, " "+sample+" ")
		}
	}
	for _, wrapped := range []string{"/* %s */", "# %s\n", "`%s`", `"%s"`, "'%s'", " # %s\n", "<!-- %s -->"} {
		insert(max(within.Start, within.End-1), strings.Replace(wrapped, "%s", sample, 1))
	}
	return texts
}

// closers returns what closes the brackets and quotes that a sample leaves open.
func closers(sample string) string {
	var open []byte
	for _, c := range []byte(sample) {
		top := len(open) - 1
		switch i := strings.IndexByte("([{\"'`", c); {
		case top >= 0 && c == open[top]:
			open = open[:top]
		case top >= 0 && strings.IndexByte("\"'`", open[top]) >= 0:
		case i >= 0:
			open = append(open, ")]}\"'`"[i])
		}
	}
	slices.Reverse(open)
	return string(open)
}
