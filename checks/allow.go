package checks

import (
	"bytes"
	"slices"
	"sort"
	"strings"
	"unicode"

	"adrcheck/internal/lang/scan"
)

const allowMarker = "adrcheck:allow"

// Where no scanner knows a file's comments, these marks stand in for them.
var (
	commentOpeners = []string{"//", "#", "/*", "{/*", "*", "<!--", "--", ";", "%"}
	commentClosers = []string{"*/", "-->"}
)

// allowComment is an adrcheck:allow comment that names the check at hand.
type allowComment struct {
	scan.Span
	line, column int
	// target is the line of code that it speaks for: its own, or the next below its comment block.
	target int
	reason string
	used   bool
}

// findAllowComments returns the comments for one check, in order.
func findAllowComments(check string, seen inspection) []*allowComment {
	if !bytes.Contains(seen.text, []byte(allowMarker)) {
		return nil
	}
	var found, waiting []*allowComment
	cursor := sourceCursor{text: seen.text}
	start, number := 0, 0
	for line := range bytes.Lines(seen.text) {
		number++
		if comment := parseAllowComment(check, seen, start, string(line)); comment != nil {
			comment.line, comment.column = cursor.moveTo(comment.Start)
			comment.target = number + 1
			found, waiting = append(found, comment), append(waiting, comment)
		}
		if !seen.onlyComment(start, line) {
			for _, comment := range waiting {
				comment.target = number
			}
			waiting = nil
		}
		start += len(line)
	}
	return found
}

func parseAllowComment(check string, seen inspection, start int, line string) *allowComment {
	for at := 0; ; at += len(allowMarker) {
		gap := strings.Index(line[at:], allowMarker)
		if gap < 0 {
			return nil
		}
		at += gap
		rest, named := strings.CutPrefix(strings.TrimLeft(line[at+len(allowMarker):], " \t"), check)
		rest = strings.TrimPrefix(rest, ":")
		if !named || rest != "" && !unicode.IsSpace(rune(rest[0])) || !seen.inComment(start+at, line[:at]) {
			continue
		}
		end := start + len(line) - len(rest)
		for _, closer := range append([]string{"\n", allowMarker}, commentClosers...) {
			rest, _, _ = strings.Cut(rest, closer)
		}
		reason := strings.Trim(rest, " \t-–—:/#")
		if !strings.ContainsFunc(reason, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
			reason = ""
		}
		return &allowComment{Span: scan.Span{Start: start + at, End: end + len(rest)}, reason: reason}
	}
}

// inComment reports whether the offset, which follows before on its line, lies in a comment.
func (seen inspection) inComment(offset int, before string) bool {
	if seen.scanned {
		return spanAround(seen.comments, offset) >= 0
	}
	before = strings.TrimRight(before, " \t")
	return slices.ContainsFunc(commentOpeners, func(opener string) bool { return strings.HasSuffix(before, opener) })
}

// onlyComment reports whether the line at start holds a comment and no code.
func (seen inspection) onlyComment(start int, line []byte) bool {
	// Braces wrap a comment in JSX.
	trimmed := bytes.TrimLeft(line, " \t{")
	start += len(line) - len(trimmed)
	trimmed = bytes.TrimRight(trimmed, " \t\n}")
	if seen.scanned {
		i := spanAround(seen.comments, start)
		return i >= 0 && seen.comments[i].End >= start+len(trimmed)
	}
	return slices.ContainsFunc(commentOpeners, func(opener string) bool { return bytes.HasPrefix(trimmed, []byte(opener)) })
}

// spanAround returns the index of the sorted span that holds the offset, or -1.
func spanAround(spans []scan.Span, offset int) int {
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End > offset })
	if i < len(spans) && spans[i].Start <= offset {
		return i
	}
	return -1
}

// settleOffences gives each offence its place, and makes it a violation or an allowance.
func settleOffences(check, file string, seen inspection) fileOutcome {
	outcome := fileOutcome{calls: seen.calls, err: seen.err}
	comments := findAllowComments(check, seen)
	byLine := allowCommentsByLine(comments, seen)
	sortOffences(seen.offences)
	cursor := sourceCursor{text: seen.text}
	for _, found := range seen.offences {
		site := Site{Path: file, Content: found.content, Excerpt: siteExcerpt(seen.text[found.Start:found.End])}
		site.Line, site.Column = cursor.moveTo(found.Start)
		if site.Excerpt == "" {
			site.Excerpt = siteExcerpt([]byte(found.message))
		}
		comment := byLine[site.Line]
		if comment == nil && len(comments) > 0 {
			comment = commentAfter(found, comments, seen.text)
		}
		if comment != nil {
			comment.used = true
			if comment.reason != "" {
				outcome.allowances = append(outcome.allowances, Allowance{site, comment.reason, !found.undecided})
				continue
			}
			found.message += " (its " + allowMarker + " gives no reason, so it does not count)"
		}
		outcome.violations = append(outcome.violations, Violation{site, found.message, found.undecided})
	}
	for _, comment := range comments {
		if !comment.used {
			excerpt := siteExcerpt(seen.text[comment.Start:comment.End])
			outcome.idle = append(outcome.idle, Site{file, comment.line, comment.column, excerpt, excerpt})
		}
	}
	return outcome
}

// commentAfter returns the comment on an offence's last line, where a formatter that wraps a call
// leaves it, or nil. For an offence of the whole file any comment will do.
func commentAfter(found offence, comments []*allowComment, text []byte) *allowComment {
	i := sort.Search(len(comments), func(i int) bool { return comments[i].Start >= found.End })
	if i < len(comments) && (found.anywhere || bytes.IndexByte(text[found.End:comments[i].Start], '\n') < 0) {
		return comments[i]
	}
	return nil
}

// allowCommentsByLine maps each line to the comment that speaks for it.
func allowCommentsByLine(comments []*allowComment, seen inspection) map[int]*allowComment {
	if len(comments) == 0 {
		return nil
	}
	byLine := map[int]*allowComment{}
	for _, comment := range comments {
		byLine[comment.target], byLine[comment.line] = comment, comment
		// A pattern can match in a comment, so the line below counts even when it is one.
		if !seen.scanned && comment.target > comment.line {
			byLine[comment.line+1] = comment
		}
	}
	return byLine
}
