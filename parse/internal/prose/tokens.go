package prose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"adrcheck/parse/internal/words"
)

// Token is a word, a punctuation mark, a code span or a link.
type Token struct {
	// Word is a word in lower case, or a punctuation mark. It is empty for a code span or a link.
	Word string
	// From and To are offsets in the text of the block.
	From, To int
	Mark     *Mark
	// Quoted is true between double quotation marks, and Aside between round brackets.
	Quoted, Aside bool
}

// Tokens is a sentence cut into tokens.
type Tokens []Token

// Word returns the word of the token at i, or "" past either end.
func (t Tokens) Word(i int) string {
	if i < 0 || i >= len(t) {
		return ""
	}
	return t[i].Word
}

// Is reports whether the token at i is one of the words.
func (t Tokens) Is(i int, words ...string) bool { return slices.Contains(words, t.Word(i)) }

// IsWord reports whether the token at i is a word.
func (t Tokens) IsWord(i int) bool {
	word := t.Word(i)
	return word != "" && (words.IsLetter(word[0]) || words.IsDigit(word[0]))
}

// Tokens returns the tokens of a sentence. A path or a name such as "ADR-12" is one word.
func (s *Sentence) Tokens() Tokens {
	const usualToken = 5 // bytes
	tokens := make(Tokens, 0, len(s.Text)/usualToken+1)
	marks, quoted, depth := s.Marks, false, 0
	for i := 0; i < len(s.Text); {
		for len(marks) > 0 && (marks[0].Kind == Strong || marks[0].From < s.From+i) {
			marks = marks[1:]
		}
		limit := len(s.Text)
		if len(marks) > 0 {
			limit = min(limit, marks[0].From-s.From)
		}
		token := Token{From: s.From + i, Quoted: quoted, Aside: depth > 0}
		switch {
		case i == limit:
			token.Mark = &marks[0]
			i = min(marks[0].To-s.From, len(s.Text))
		case s.Text[i] == ' ':
			i++
			continue
		default:
			n := tokenLength(s.Text[i:limit])
			token.Word = strings.ToLower(s.Text[i : i+n])
			i += n
		}
		switch token.Word {
		case `"`:
			quoted = !quoted && strings.IndexByte(s.Text[i:], '"') >= 0
		case "(":
			depth++
		case ")":
			depth = max(0, depth-1)
		}
		token.To = s.From + i
		tokens = append(tokens, token)
	}
	return tokens
}

func tokenLength(text string) int {
	n := 0
	for n < len(text) {
		b := text[n]
		switch {
		case isWordByte(b):
			n++
		case b >= utf8.RuneSelf:
			r, size := utf8.DecodeRuneInString(text[n:])
			if !unicode.IsLetter(r) && !unicode.IsMark(r) {
				if n == 0 {
					return size
				}
				return n
			}
			n += size
		case n > 0 && n+1 < len(text) && isWordByte(text[n+1]) && (b == '-' || b == '.' || b == '/' || b == '\''):
			n++
		case n > 0 && n+2 < len(text) && text[n:n+2] == "::" && isWordByte(text[n+2]):
			n += 2
		default:
			return max(n, 1)
		}
	}
	return n
}

func isWordByte(b byte) bool { return words.IsLetter(b) || words.IsDigit(b) || b == '_' }
