package kind

import (
	"bytes"
	"fmt"

	"adrcheck/internal/lang/scan"
)

// How far the Content of a pattern's match reaches to each side of its start, in bytes.
// Baselines depend on these.
const (
	patternReachBack    = 256
	patternReachForward = 2048
)

// PatternOffence is an offence at a match of an expression.
func PatternOffence(text []byte, match scan.Span, message string) Offence {
	around := patternSurroundings(text, match.Start, match.End)
	return Offence{
		Span:    scan.Span{Start: match.Start, End: max(match.Start, around.End)},
		Content: Squeeze(text[around.Start:around.End]), Message: message,
	}
}

// TooMany reports a file in which something happens at more sites than are kept.
func TooMany(what string) Inspection {
	const format = "%s more than %d times here; narrow it, or list the file under except"
	return Unjudged(0, fmt.Sprintf(format, what, scan.MaxSites))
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
