package kind

import (
	"bytes"
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode"

	"adrcheck/internal/lang/scan"
)

// AllowMarker opens the comment that overrules a check at a site.
const AllowMarker = "adrcheck:allow"

// Where no scanner knows a file's comments, these marks stand in for them.
var (
	commentOpeners = []string{"//", "#", "/*", "{/*", "*", "<!--", "--", ";", "%"}
	commentClosers = []string{"*/", "-->"}
)

// AllowComment is an adrcheck:allow comment that names the check at hand.
type AllowComment struct {
	scan.Span
	Line, Column int
	// target is the line of code that it speaks for: its own, or the next below its comment block.
	target int
	Reason string
}

// AllowComments returns the comments for one check, in order.
func (seen Inspection) AllowComments(check string) []*AllowComment {
	if !bytes.Contains(seen.Text, []byte(AllowMarker)) {
		return nil
	}
	var found, waiting []*AllowComment
	cursor := Cursor{Text: seen.Text}
	start, number := 0, 0
	for line := range bytes.Lines(seen.Text) {
		number++
		if comment := parseAllowComment(check, seen, start, string(line)); comment != nil {
			comment.Line, comment.Column = cursor.MoveTo(comment.Start)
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

func parseAllowComment(check string, seen Inspection, start int, line string) *AllowComment {
	for at := 0; ; at += len(AllowMarker) {
		gap := strings.Index(line[at:], AllowMarker)
		if gap < 0 {
			return nil
		}
		at += gap
		rest, named := strings.CutPrefix(strings.TrimLeft(line[at+len(AllowMarker):], " \t"), check)
		rest = strings.TrimPrefix(rest, ":")
		if !named || rest != "" && !unicode.IsSpace(rune(rest[0])) || !seen.inComment(start+at, line[:at]) {
			continue
		}
		end := start + len(line) - len(rest)
		for _, closer := range append([]string{"\n", AllowMarker}, commentClosers...) {
			rest, _, _ = strings.Cut(rest, closer)
		}
		reason := strings.Trim(rest, " \t-–—:/#")
		if !strings.ContainsFunc(reason, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
			reason = ""
		}
		return &AllowComment{Span: scan.Span{Start: start + at, End: end + len(rest)}, Reason: reason}
	}
}

// inComment reports whether the offset, which follows before on its line, lies in a comment.
func (seen Inspection) inComment(offset int, before string) bool {
	if seen.Scanned {
		return SpanAround(seen.Comments, offset) >= 0
	}
	before = strings.TrimRight(before, " \t")
	return slices.ContainsFunc(commentOpeners, func(opener string) bool { return strings.HasSuffix(before, opener) })
}

// onlyComment reports whether the line at start holds a comment and no code.
func (seen Inspection) onlyComment(start int, line []byte) bool {
	// Braces wrap a comment in JSX.
	trimmed := bytes.TrimLeft(line, " \t{")
	start += len(line) - len(trimmed)
	trimmed = bytes.TrimRight(trimmed, " \t\n}")
	if seen.Scanned {
		i := SpanAround(seen.Comments, start)
		return i >= 0 && seen.Comments[i].End >= start+len(trimmed)
	}
	opens := func(opener string) bool { return bytes.HasPrefix(trimmed, []byte(opener)) }
	return slices.ContainsFunc(commentOpeners, opens)
}

// SpanAround returns the index of the sorted span that holds the offset, or -1.
func SpanAround(spans []scan.Span, offset int) int {
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End > offset })
	if i < len(spans) && spans[i].Start <= offset {
		return i
	}
	return -1
}

// Allowances matches each offence, in rising order, with the comment that overrules it, or nil. It also returns the
// comments that overrule nothing.
func (seen Inspection) Allowances(check string) (matched, idle []*AllowComment) {
	comments := seen.AllowComments(check)
	if len(comments) == 0 {
		return make([]*AllowComment, len(seen.Offences)), nil
	}
	byLine := allowCommentsByLine(comments, seen)
	cursor, used := Cursor{Text: seen.Text}, map[*AllowComment]bool{}
	for _, found := range seen.Offences {
		line, _ := cursor.MoveTo(found.Start)
		comment := cmp.Or(byLine[line], commentAfter(found, comments, seen.Text))
		for above := bytes.Count(seen.Text[found.Start-found.Lead:found.Start], []byte("\n")); above > 0; above-- {
			comment = cmp.Or(comment, byLine[line-above])
		}
		matched, used[comment] = append(matched, comment), true
	}
	return matched, slices.DeleteFunc(comments, func(comment *AllowComment) bool { return used[comment] })
}

// commentAfter returns the comment on an offence's last line, where a formatter that wraps a call
// leaves it, or nil. For an offence of the whole file any comment will do.
func commentAfter(found Offence, comments []*AllowComment, text []byte) *AllowComment {
	if found.Anywhere && len(comments) > 0 {
		return comments[0]
	}
	i := sort.Search(len(comments), func(i int) bool { return comments[i].Start >= found.End })
	if i < len(comments) && (bytes.IndexByte(text[found.End:comments[i].Start], '\n') < 0) {
		return comments[i]
	}
	return nil
}

// allowCommentsByLine maps each line to the comment that speaks for it.
func allowCommentsByLine(comments []*AllowComment, seen Inspection) map[int]*AllowComment {
	byLine := map[int]*AllowComment{}
	for _, comment := range comments {
		byLine[comment.target], byLine[comment.Line] = comment, comment
		// A pattern can match in a comment, so the line below counts even when it is one.
		if !seen.Scanned && comment.target > comment.Line {
			byLine[comment.Line+1] = comment
		}
	}
	return byLine
}
