package prose

import (
	"bytes"
	"strings"

	"adrcheck/parse/internal/detect"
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

var bareHeadings = words.NewPhrases(`status, context, problem, problem statement, context and problem statement, background,
	motivation, summary, description, decision, decisions, decision outcome, decision drivers, proposal, rationale,
	consequences, positive, negative, neutral, positive consequences, negative consequences, negative tradeoffs, tradeoffs,
	trade offs, risks, alternatives, alternatives considered, considered alternatives, rejected alternatives, options,
	considered options, options considered, verification, testing, test plan, confirmation, compliance, enforcement,
	acceptance criteria, definition of done, done when, future work, follow ups, open questions, out of scope, non goals,
	references, related, links, see also, notes, what to build, blocked by, activity, metadata`)

// IsSectionName reports whether text is only the usual name of a section, such as "Decision".
func IsSectionName(text string) bool { return isBareHeading([]byte(text)) }

func isBareHeading(line []byte) bool {
	const longest = 40
	if len(line) == 0 || len(line) > longest || line[len(line)-1] == '.' || words.IsLower(line[0]) && bytes.IndexByte(line, ' ') > 0 {
		return false
	}
	found := words.Of(string(line))
	return len(found) > 0 && bareHeadings.Opening(found) == len(found)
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
	r.hideDialects()
	var (
		code  fences
		items []plainItem
	)
	above := -1
	for at := 0; at < len(r.src); {
		end := lineEnd(r.src, at)
		line := bytes.TrimLeft(r.masked[at:end], " \t")
		start := end - len(line)
		indent := start - at
		switch at = end; {
		case len(bytes.TrimSpace(line)) == 0 || code.inside(line):
		case bytes.HasPrefix(line, []byte("<!--")):
			at = r.comment(start, "<!--", "-->")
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
	r.heading(level, place{parent: -1})
}

// isPlainTitle takes for the title the first line that is neither a sentence, nor a field, nor one
// of the few words that a web page puts above it.
func (r *reader) isPlainTitle(line []byte) bool {
	const chrome, shortest, longest = 3, 4, 160
	if len(r.doc.Sections) > 0 || len(r.doc.Blocks) > chrome || len(line) > longest {
		return false
	}
	text := strings.TrimSpace(string(line))
	if _, _, isField := Field(text); isField || strings.ContainsAny(text[len(text)-1:], ".!:;,") {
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
	if box, _ := openingBox(string(line[:min(len(line), 8)])); box != NoBox {
		return 0
	}
	return -1
}

// continued extends a line over those that plainly go on with its sentence: it is long, stops
// with no punctuation, and the next starts in lower case.
func (r *reader) continued(start, end int) int {
	const shortestWrap = 50
	for end < len(r.src) {
		line := bytes.TrimSpace(r.src[start:end])
		next := lineEnd(r.src, end)
		following := bytes.TrimSpace(r.src[end:next])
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
	at := r.under(above, place{kind: detect.Item, parent: -1, opensItem: true})
	r.reset()
	r.flattenRange(start, end)
	return append(items, plainItem{indent, r.paragraph(at)})
}

// reportingVerbs end a line that introduces a quotation, which pasted text no longer marks.
var reportingVerbs = words.NewSet("asserts asserted says said reads read claims claimed stated wrote writes promised quote quotes")

func (r *reader) plainParagraph(above, start, end int) int {
	at := place{kind: detect.Paragraph, parent: -1}
	if above >= 0 && above == len(r.doc.Blocks)-1 && strings.HasSuffix(r.doc.Blocks[above].Text, ":") {
		at = r.under(above, at)
		lead := words.Of(at.leadIn)
		at.quoted = reportingVerbs.Any(lead[max(0, len(lead)-2):])
	}
	if r.src[start] == '>' {
		at.quoted, start = true, start+1
	}
	r.reset()
	r.flattenRange(start, end)
	return r.paragraph(at)
}
