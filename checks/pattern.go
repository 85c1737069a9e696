package checks

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"adrcheck/internal/lang/scan"
)

// How far the Content of a pattern's match reaches to each side of its start, in bytes.
// Baselines depend on these.
const (
	patternReachBack    = 256
	patternReachForward = 2048
)

// compileLineRegexp compiles a validated expression, with ^ and $ matching at each line.
func compileLineRegexp(expression string) *regexp.Regexp {
	return regexp.MustCompile("(?m)" + expression)
}

func patternInspector(spec Spec) textInspector {
	pattern := compileLineRegexp(spec.Pattern)
	return func(_ string, text []byte) inspection {
		matches := pattern.FindAllIndex(text, scan.MaxSites+1)
		if len(matches) > scan.MaxSites {
			return unreadFile(0, "the pattern matches more than %d times here; narrow it, or list the file under except", scan.MaxSites)
		}
		seen := inspection{text: text}
		// The reason for an allowance may well quote what it allows.
		var allowances []scan.Span
		for _, comment := range findAllowComments(spec.ID, seen) {
			allowances = append(allowances, comment.Span)
		}
		for _, match := range matches {
			if spanAround(allowances, match[0]) >= 0 {
				continue
			}
			around := patternSurroundings(text, match[0], match[1])
			seen.offences = append(seen.offences, offence{
				Span:    scan.Span{Start: match[0], End: around.End},
				content: squeezeText(text[around.Start:around.End]),
				message: fmt.Sprintf("%q matches the forbidden pattern; %s", siteExcerpt(text[match[0]:match[1]]), forbidAdvice(spec)),
			})
		}
		return seen
	}
}

func forbidAdvice(spec Spec) string {
	if len(spec.Except) == 0 {
		return "remove it"
	}
	return "it belongs only in " + strings.Join(spec.Except, ", ")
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

// squeezeText drops white space, semicolons and trailing commas, and makes all quotes alike.
func squeezeText(text []byte) string {
	squeezed := strings.Join(strings.Fields(string(text)), "")
	return strings.TrimSuffix(textSqueezer.Replace(squeezed), ",")
}

var textSqueezer = strings.NewReplacer("'", `"`, "`", `"`, ";", "", ",)", ")", ",]", "]", ",}", "}")
