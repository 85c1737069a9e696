package forbid

import (
	"bytes"
	"fmt"

	"adrcheck/internal/kind"
	"adrcheck/internal/lang/scan"
)

// How far the Content of a pattern's match reaches to each side of its start, in bytes.
// Baselines depend on these.
const (
	patternReachBack    = 256
	patternReachForward = 2048
)

func runPattern(pass *kind.Pass) kind.Report {
	pattern := pass.Regexp("pattern")
	return kind.Report{Files: pass.InspectCached(func(file *kind.File) kind.Inspection {
		text := file.Text
		matches := pattern.FindAllIndex(text, scan.MaxSites+1)
		if len(matches) > scan.MaxSites {
			const advice = "narrow it, or list the file under except"
			return kind.Unjudged(0, fmt.Sprintf("the pattern matches more than %d times here; %s", scan.MaxSites, advice))
		}
		seen := kind.Inspection{Text: text}
		// The reason for an allowance may well quote what it allows.
		var allowances []scan.Span
		for _, comment := range seen.AllowComments(pass.ID) {
			allowances = append(allowances, comment.Span)
		}
		for _, match := range matches {
			if kind.SpanAround(allowances, match[0]) >= 0 {
				continue
			}
			around, found := patternSurroundings(text, match[0], match[1]), kind.Excerpt(text[match[0]:match[1]])
			seen.Offences = append(seen.Offences, kind.Offence{
				Span:    scan.Span{Start: match[0], End: around.End},
				Content: kind.Squeeze(text[around.Start:around.End]),
				Message: fmt.Sprintf("%q matches the forbidden pattern; %s", found, advice(pass)),
			})
		}
		return seen
	})}
}

func breakPattern(pass *kind.Pass, before kind.Report) []kind.Mutation {
	pattern := pass.Regexp("pattern")
	sample, ok := kind.Sample(pattern)
	return before.Attempts(func(seen kind.Inspection) kind.Mutation {
		// The sample goes first, last or alone, whichever the pattern's anchors allow.
		had := len(pattern.FindAllIndex(seen.Text, -1))
		for _, text := range []string{sample + "\n" + string(seen.Text), string(seen.Text) + "\n\n" + sample, sample} {
			if ok && len(pattern.FindAllStringIndex(text, had+1)) > had {
				what := fmt.Sprintf("added %q to %s", sample, seen.Path)
				return kind.Mutation{What: what, Edits: kind.Edits{seen.Path: []byte(text)}}
			}
		}
		return kind.Mutation{}
	})
}

// patternSurroundings returns the lines of a match, continued until the brackets that open in or
// after it are closed, so that wrapping a call's arguments leaves the same text.
func patternSurroundings(text []byte, start, end int) scan.Span {
	from := max(0, start-patternReachBack)
	from += bytes.LastIndexByte(text[from:start], '\n') + 1
	depth, lineEnd := 0, -1
	limit := min(len(text), start+patternReachForward)
	for i := start; i < limit; i++ {
		switch c := text[i]; {
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth = max(0, depth-1)
		case c == '\n' && i >= end-1 && depth == 0:
			return scan.Span{Start: from, End: i}
		case c == '\n' && i >= end-1 && lineEnd < 0:
			lineEnd = i
		}
	}
	if depth > 0 && lineEnd >= 0 {
		limit = lineEnd
	}
	return scan.Span{Start: from, End: limit}
}
