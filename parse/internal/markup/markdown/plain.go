package markdown

import (
	"bytes"
	"strings"

	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/words"
)

// isPlain reports whether a file is plain text. One with a Markdown heading is not, whatever its
// name; one named as Markdown is only if it has bare lines for headings, as pasted pages do.
func isPlain(src []byte, namedMarkdown bool) bool {
	var code fences
	bare, afterText := 0, false
	for line := range bytes.Lines(src) {
		if line = bytes.TrimSpace(line); code.inside(line) {
			continue
		}
		rest := bytes.TrimLeft(line, "#")
		if len(rest) < len(line) && len(rest) > 0 && rest[0] <= ' ' {
			return false
		}
		if afterText && len(line) >= 3 && (len(bytes.Trim(line, "=")) == 0 || len(bytes.Trim(line, "-")) == 0) {
			return false
		}
		if afterText = len(line) > 0; afterText && words.IsLetter(line[0]) && isBareHeading(line) {
			bare++
		}
	}
	return !namedMarkdown || bare >= 2
}

// subheadings stand under another heading, which plain text cannot show.
var subheadings = words.NewSet("positive negative neutral")

func bareLevel(heading []byte) int {
	if subheadings.Any(words.Of(string(heading))) {
		return 3
	}
	return 2
}

// plainItem is an open list item of plain text.
type plainItem struct{ indent, block int }

// readPlain reads text in which each line is a block.
func (r *reader) readPlain() {
	var (
		code  fences
		items []plainItem
	)
	above := -1
	for at := 0; at < len(r.Src); {
		end := prose.LineEnd(r.Src, at)
		line := bytes.TrimLeft(r.masked[at:end], " \t")
		start := end - len(line)
		indent := start - at
		switch at = end; {
		case len(bytes.TrimSpace(line)) == 0 || code.inside(line):
		case bytes.HasPrefix(line, []byte("<!--")):
			at = r.Comment(start, "<!--", "-->")
		case isBareHeading(bytes.TrimSpace(line)):
			r.plainHeading(bareLevel(line), start, end)
			above, items = -1, nil
		case line[0] == '=' && bytes.HasPrefix(bytes.TrimLeft(line, "="), []byte{' '}):
			level := len(line) - len(bytes.TrimLeft(line, "="))
			r.plainHeading(level, start+level, end)
			above, items = -1, nil
		case plainBullet(line) >= 0:
			at = r.continued(start, end)
			items = r.plainItem(items, above, indent, start+plainBullet(line), at)
		case r.isPlainTitle(line):
			r.plainHeading(1, start, end)
		default:
			at = r.continued(start, end)
			above, items = r.plainParagraph(above, start, at), nil
		}
	}
}

func (r *reader) plainHeading(level, start, end int) {
	r.reset()
	r.flattenRange(start, end)
	r.heading(level, prose.TopLevel())
}

// isPlainTitle takes for the title the first line that is neither a sentence, nor a field, nor one
// of the few words that a web page puts above it.
func (r *reader) isPlainTitle(line []byte) bool {
	const chrome, shortest, longest = 3, 4, 160
	if len(r.Doc.Sections) > 0 || len(r.Doc.Blocks) > chrome || len(line) > longest {
		return false
	}
	text := strings.TrimSpace(string(line))
	if _, _, isField := prose.Field(text); isField || strings.ContainsAny(text[len(text)-1:], ".!:;,") {
		return false
	}
	return len(strings.Fields(text)) >= shortest || strings.HasPrefix(strings.ToLower(text), "adr")
}

// plainBullet returns the length of the bullet that opens a line, or -1. A box needs no bullet.
func plainBullet(line []byte) int {
	if n := listMarker(line); n > 0 {
		return n
	}
	for _, bullet := range []string{"•", "◦", "▪", "‣", "·"} {
		if bytes.HasPrefix(line, []byte(bullet)) {
			return len(bullet)
		}
	}
	if box, _ := prose.OpeningBox(string(line[:min(len(line), 8)])); box != prose.NoBox {
		return 0
	}
	return -1
}

// continued extends a line over those that plainly go on with its sentence: it is long, stops
// with no punctuation, and the next starts in lower case.
func (r *reader) continued(start, end int) int {
	const shortestWrap = 50
	for end < len(r.Src) {
		line := bytes.TrimSpace(r.Src[start:end])
		next := prose.LineEnd(r.Src, end)
		following := bytes.TrimSpace(r.Src[end:next])
		if len(line) < shortestWrap || bytes.ContainsAny(line[len(line)-1:], ".!?:") ||
			len(following) == 0 || !words.IsLower(following[0]) && following[0] != '`' || isBareHeading(following) {
			break
		}
		start, end = end, next
	}
	return end
}

func (r *reader) plainItem(items []plainItem, above, indent, start, end int) []plainItem {
	for len(items) > 0 && items[len(items)-1].indent >= indent {
		items = items[:len(items)-1]
	}
	if len(items) > 0 {
		above = items[len(items)-1].block
	}
	at := r.Under(above, prose.Place{Kind: prose.Item, Parent: -1, OpensItem: true})
	r.reset()
	r.flattenRange(start, end)
	return append(items, plainItem{indent, r.Paragraph(at)})
}

// reportingVerbs end a line that introduces a quotation, which pasted text no longer marks.
var reportingVerbs = words.NewSet(`asserts asserted says said reads read claims claimed stated wrote writes
	promised quote quotes`)

func (r *reader) plainParagraph(above, start, end int) int {
	at := prose.TopLevel()
	if above >= 0 && above == len(r.Doc.Blocks)-1 && strings.HasSuffix(r.Doc.Blocks[above].Text, ":") {
		at = r.Under(above, at)
		lead := words.Of(at.LeadIn)
		at.Quoted = reportingVerbs.Any(lead[max(0, len(lead)-2):])
	}
	if r.Src[start] == '>' {
		at.Quoted, start = true, start+1
	}
	r.reset()
	r.flattenRange(start, end)
	return r.Paragraph(at)
}

func isBareHeading(line []byte) bool { return prose.IsSectionName(string(line)) }
