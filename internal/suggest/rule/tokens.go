package rule

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

type kind int

const (
	word kind = iota
	code
	mark
	// aside is all that stands in a pair of brackets.
	aside
)

type token struct {
	kind kind
	// lower is what phrases are matched with: a word in lower case, a mark, or "".
	text, lower string
	start, end  int
	inner       []token
}

// is reports whether the token is one of the phrases.
func (t token) is(phrases string) bool { return phraseAt([]token{t}, phrases) == 1 }

// phraseAt returns the length of the first of the phrases that tokens open with, or 0.
func phraseAt(tokens []token, phrases string) int {
	if len(tokens) == 0 || tokens[0].lower == "" || !strings.Contains(phrases, tokens[0].lower) {
		return 0
	}
next:
	for phrase := range strings.SplitSeq(phrases, "|") {
		n := 0
		for part := range strings.SplitSeq(phrase, " ") {
			if n == len(tokens) || tokens[n].lower != part {
				continue next
			}
			n++
		}
		return n
	}
	return 0
}

// mentions reports whether one of the phrases stands anywhere, in brackets too.
func mentions(tokens []token, phrases string) bool {
	for i, t := range tokens {
		if phraseAt(tokens[i:], phrases) > 0 || mentions(t.inner, phrases) {
			return true
		}
	}
	return false
}

func inWord(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("'’-_/.#@+", r)
}

// tokenize cuts a sentence into words, code spans, marks and asides. Asides do not nest.
func tokenize(sentence string) []token {
	var tokens []token
	opened := -1
	for at := 0; at < len(sentence); {
		t := tokenAt(sentence, at)
		at = t.end
		switch {
		case strings.TrimSpace(t.text) == "":
		case t.lower == "(" && opened < 0:
			opened, tokens = len(tokens), append(tokens, t)
		case t.lower == ")" && opened >= 0:
			group := token{kind: aside, start: tokens[opened].start, end: t.end, inner: slices.Clone(tokens[opened+1:])}
			opened, tokens = -1, append(tokens[:opened], group)
		default:
			tokens = append(tokens, t)
		}
	}
	return tokens
}

func tokenAt(sentence string, at int) token {
	rest := sentence[at:]
	first, size := utf8.DecodeRuneInString(rest)
	if first == '`' {
		if text, _, closed := strings.Cut(rest[1:], "`"); closed {
			return token{kind: code, text: text, start: at, end: at + len(text) + 2}
		}
	}
	t := token{kind: mark, text: rest[:size], start: at}
	length := strings.IndexFunc(rest, func(r rune) bool { return !inWord(r) })
	if length < 0 {
		length = len(rest)
	}
	if text := strings.TrimRight(rest[:length], ".'’"); strings.Trim(text, "-/+") != "" {
		t.kind, t.text = word, text
	}
	t.lower, t.end = strings.ReplaceAll(strings.ToLower(t.text), "’", "'"), at+len(t.text)
	return t
}

// splitClauses cuts at the marks that end a statement, and before a coordinated one.
func splitClauses(tokens []token) [][]token {
	clauses := [][]token{nil}
	for i := 0; i < len(tokens); i++ {
		if n := phraseAt(tokens[i:], ";|:|.|!|—|–|-|, so|, but|"+assertions); n > 0 {
			clauses, i = append(clauses, nil), i+n-1
			continue
		}
		last := len(clauses) - 1
		clauses[last] = append(clauses[last], tokens[i])
	}
	return clauses
}
