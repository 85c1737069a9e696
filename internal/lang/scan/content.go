package scan

import (
	"strconv"
	"strings"
)

// contentTokens is the number of tokens that identify a site. It keeps nested calls linear.
const contentTokens = 256

var quoteEscapes = strings.NewReplacer(`\\`, `\`, `\'`, `'`, `\"`, `"`, "\\`", "`")

// Unescape removes the backslashes before quotes and backslashes.
func Unescape(text string) string { return quoteEscapes.Replace(text) }

// Content returns the canonical text of a range. Users' baselines hold its hash, so it must never
// change. It leaves out what formatters alter: white space, comments, semicolons, trailing commas,
// the style of quotes and numbers, quotes around a key and brackets around an arrow's one parameter.
func (t Tokens) Content(r Range) string {
	var content strings.Builder
	afterWord, kept := false, 0
	for i := r.From; i < r.To && kept < contentTokens; i++ {
		if t.isLayout(i) {
			continue
		}
		text, word := t[i].Text, t[i].Kind == Word || t[i].Kind == Number
		switch {
		case t[i].Kind == Number:
			if number, ok := ParseNumber(text); ok {
				text = strconv.FormatFloat(number, 'f', -1, 64)
			}
		case t.isQuotedKey(i):
			word = true
		case t[i].Kind == String || t[i].Kind == Template:
			text = `"` + Unescape(text) + `"`
		}
		if word && afterWord {
			content.WriteByte(' ')
		}
		content.WriteString(text)
		afterWord = word
		kept++
	}
	return content.String()
}

func (t Tokens) isQuotedKey(i int) bool {
	isWord := t[i].Text != "" && WordEnd(t[i].Text, 0) == len(t[i].Text)
	return t[i].Kind == String && t.Is(i-1, "{", ",") && t.Is(i+1, ":") && isWord
}

func (t Tokens) isLayout(i int) bool {
	switch t.Text(i) {
	case ";":
		return true
	case ",":
		return t.Kind(i+1) == Close
	case "(":
		return t[i].Pair == i+2 && t.Is(i+3, "=>")
	case ")":
		return t[i].Pair == i-2 && t.Is(i+1, "=>")
	}
	return false
}
