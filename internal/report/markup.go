package report

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file turns hostile text into Markdown that renders as that text and does nothing else.

const (
	// markupCharacters mean something within a line, to CommonMark or to a forge.
	markupCharacters = "\\`*_[]~|$#!{"
	// referenceSigils make a forge link to, or notify, whatever is named right after them.
	referenceSigils = "@#!~%&$"
	// referenceBreak is a zero-width space. A backslash would not do, since forges look for
	// references in the rendered text.
	referenceBreak = "&#8203;"
)

var htmlEntities = map[rune]string{'<': "&lt;", '>': "&gt;", '&': "&amp;"}

// literal escapes text for use within a line of Markdown, though not at its start.
func literal(text string) string {
	var b strings.Builder
	runes := []rune(flatten(text))
	for i, r := range runes {
		next := ' '
		if i+1 < len(runes) {
			next = runes[i+1]
		}
		switch {
		case unprintable(r):
			b.WriteString(`\` + spell(r))
		case htmlEntities[r] != "":
			b.WriteString(htmlEntities[r])
		case strings.ContainsRune(markupCharacters, r):
			b.WriteString(`\` + string(r))
		default:
			b.WriteRune(r)
		}
		if strings.ContainsRune(referenceSigils, r) && !unicode.IsSpace(next) || startsLink(runes[:i+1], next) {
			b.WriteString(referenceBreak)
		}
	}
	return b.String()
}

// startsLink reports whether next would complete the opening of a bare address or of "GH-12".
func startsLink(before []rune, next rune) bool {
	tail := strings.ToLower(string(before[max(len(before)-3, 0):]))
	address := next == '/' && strings.HasSuffix(tail, ":") || next == '.' && tail == "www"
	return address || tail == "gh-" && unicode.IsDigit(next)
}

// sentencePart is a stretch of prose or of code.
type sentencePart struct {
	Text string
	Code bool
}

// sentenceParts splits text at single backticks, if they pair up.
func sentenceParts(text string) []sentencePart {
	pieces := strings.Split(text, "`")
	if len(pieces)%2 == 0 || strings.Contains(text, "``") {
		return []sentencePart{{Text: text}}
	}
	parts := make([]sentencePart, len(pieces))
	for i, text := range pieces {
		parts[i] = sentencePart{text, i%2 == 1}
	}
	return parts
}

// prose is literal, but keeps what the text sets in backticks as code.
func prose(text string) string {
	var b strings.Builder
	for _, part := range sentenceParts(text) {
		if part.Code {
			// Some renderers read a word, the backtick and the code as one e-mail address.
			if before := b.String(); before != "" && !strings.HasSuffix(before, " ") && strings.Contains(part.Text, "@") {
				b.WriteString(referenceBreak)
			}
			b.WriteString(code(part.Text))
		} else {
			b.WriteString(literal(part.Text))
		}
	}
	return b.String()
}

// code sets text as a code span, in which forges look for no references.
func code(text string) string {
	text = oneLine(text)
	if text == "" {
		return ""
	}
	ticks := strings.Repeat("`", longestBacktickRun(text)+1)
	if len(ticks) > 1 {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

// codeBlock fences lines. They are indented, since GitLab takes a line that starts with a slash
// for a quick action, and so that the block can stand in a list item.
func codeBlock(lines []string) string {
	body := Plain(strings.Join(lines, "\n"))
	fence := strings.Repeat("`", max(3, longestBacktickRun(body)+1))
	return "  " + fence + "text\n  " + strings.ReplaceAll(body, "\n", "\n  ") + "\n  " + fence + "\n"
}

func longestBacktickRun(text string) int {
	longest, run := 0, 0
	for i := range len(text) {
		run++
		if text[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return longest
}

// shellWord quotes a word for a POSIX shell, if it needs that.
func shellWord(word string) string {
	needsQuotes := func(r rune) bool {
		return r >= utf8.RuneSelf || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._/-", r)
	}
	if !strings.ContainsFunc(word, needsQuotes) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
