package forbid

import (
	"fmt"
	"slices"

	"adrcheck/internal/kind"
	"adrcheck/internal/kind/uses"
	"adrcheck/internal/lang"
	"adrcheck/internal/lang/scan"
)

func runPattern(pass *kind.Pass) (report kind.Report, err error) {
	if pass.Has("in") {
		if report.Notes, err = pass.RegionFiles(); err != nil {
			return report, err
		}
	}
	pattern, advice := pass.Pattern("pattern"), uses.Advice(pass)
	report.Watched = "`" + pass.Text("pattern") + "`" + pass.InWords()
	report.Files = pass.InspectCached(func(file *kind.File) kind.Inspection {
		if !pattern.Possible(file.Text) {
			return kind.Inspection{}
		}
		source, err := kind.SourceOf(file, pass.List("in"))
		if err != nil {
			return kind.Unfollowed(err)
		}
		matches := source.Find(pattern, scan.Span{End: len(file.Text)}, scan.MaxSites+1)
		if len(matches) > scan.MaxSites {
			return kind.TooMany("the pattern matches")
		}
		return kind.Inspection{Offences: patternOffences(pass.ID, file.Text, matches, advice)}
	})
	return report, nil
}

func patternOffences(check string, text []byte, matches []scan.Span, advice string) (offences []kind.Offence) {
	// The reason for an allowance may well quote what it allows.
	var allowances []scan.Span
	for _, comment := range (kind.Inspection{Text: text}).AllowComments(check) {
		allowances = append(allowances, comment.Span)
	}
	for _, match := range matches {
		if kind.SpanAround(allowances, match.Start) < 0 {
			message := fmt.Sprintf("%q matches the forbidden pattern; %s", kind.Excerpt(text[match.Start:match.End]), advice)
			offences = append(offences, kind.PatternOffence(text, match, message))
		}
	}
	return offences
}

func breakPattern(pass *kind.Pass, before kind.Report) [][]kind.Mutation {
	pattern := pass.Pattern("pattern")
	sample, ok := kind.Sample(pattern.Regexp)
	count := func(path string, text []byte) int {
		source, _ := kind.SourceOf(&kind.File{Path: path, Text: text}, pass.List("in")) // One that fails has no match.
		return len(source.Find(pattern, scan.Span{End: len(source.Text)}, -1))
	}
	return [][]kind.Mutation{before.Attempts(func(seen kind.Inspection) kind.Mutation {
		file := &kind.File{Path: seen.Path, Text: seen.Text}
		source, err := kind.SourceOf(file, pass.List("in"))
		if !ok || err != nil {
			return kind.Mutation{}
		}
		// Some languages take a statement only in a function.
		var body scan.Span
		outline, _ := file.Outline() // Without one there is no such place.
		isFunction := func(d lang.Declaration) bool { return d.Kind == lang.Function }
		if i := slices.IndexFunc(outline.Declarations, isFunction); i >= 0 {
			body = outline.Declarations[i].Span
		}
		// The sample goes first, last or alone, whichever the pattern's anchors allow.
		texts := slices.Concat(
			[][]byte{[]byte(sample + "\n" + string(seen.Text)), []byte(string(seen.Text) + "\n\n" + sample)},
			source.Insertions(file, scan.Span{End: len(seen.Text)}, sample), source.Insertions(file, body, sample),
			[][]byte{[]byte(sample)},
		)
		had := count(seen.Path, seen.Text)
		if i := slices.IndexFunc(texts, func(text []byte) bool { return count(seen.Path, text) > had }); i >= 0 {
			return kind.Change(seen.Path, texts[i], "added %q to %s", kind.Excerpt([]byte(sample)), seen.Path)
		}
		return kind.Mutation{}
	})}
}
