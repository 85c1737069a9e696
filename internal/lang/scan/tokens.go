package scan

import (
	"errors"
	"strconv"
	"strings"
)

// Kind is the sort of a token.
type Kind uint8

// The sorts of token.
const (
	Punct Kind = iota
	Word
	Number
	// String is a whole string, and Template one stretch of text in a string that holds code.
	String
	Template
	// Literal is any other literal, such as a regular expression.
	Literal
	Open
	Close
)

// Token is a piece of code. Comments and white space have none.
type Token struct {
	// Text is the token as written, but for a String or Template only what lies within the quotes.
	Text string
	Span
	// Pair is the matching bracket, and Parent the bracket that encloses the token; either may be -1.
	Pair, Parent int
	Kind         Kind
	// Newline is true for the first token of a line.
	Newline bool
	// Operand is true when an expression can end with this token.
	Operand bool
}

// Tokens is a file's tokens. Its methods take any index, and find nothing outside the file.
type Tokens []Token

// Range is the tokens from From up to, but without, To.
type Range struct{ From, To int }

// Len returns the number of tokens.
func (r Range) Len() int { return r.To - r.From }

// At returns a token.
func (t Tokens) At(i int) Token {
	if i < 0 || i >= len(t) {
		return Token{Pair: -1, Parent: -1}
	}
	return t[i]
}

// Text returns a token's text, or "" for a string, so that text is never taken for code.
func (t Tokens) Text(i int) string {
	if i < 0 || i >= len(t) || t[i].Kind == String || t[i].Kind == Template {
		return ""
	}
	return t[i].Text
}

// Is reports whether a token is one of the given words or marks.
func (t Tokens) Is(i int, texts ...string) bool {
	text := t.Text(i)
	if text == "" {
		return false
	}
	for _, candidate := range texts {
		// Most candidates differ in length or in their first byte, which saves a call.
		if len(text) == len(candidate) && text[0] == candidate[0] && text == candidate {
			return true
		}
	}
	return false
}

// Kind returns a token's kind.
func (t Tokens) Kind(i int) Kind {
	if i < 0 || i >= len(t) {
		return Punct
	}
	return t[i].Kind
}

// Skip returns the index after a token, or after the whole group that it opens.
func (t Tokens) Skip(i int) int { return max(i, t.At(i).Pair) + 1 }

// Inside returns the range between a bracket and its pair; for -1 that is the whole file.
func (t Tokens) Inside(open int) Range {
	if open < 0 {
		return Range{0, len(t)}
	}
	return Range{open + 1, t[open].Pair}
}

// Split divides a range at its own commas, and leaves out empty parts.
func (t Tokens) Split(r Range) []Range {
	var parts []Range
	for from := r.From; from < r.To; {
		to := t.Find(Range{from, r.To}, ",")
		if to > from {
			parts = append(parts, Range{from, to})
		}
		from = to + 1
	}
	return parts
}

// Find returns the first of the texts in a range, outside its brackets, or else the range's end.
func (t Tokens) Find(r Range, texts ...string) int {
	i := r.From
	for i < r.To && !t.Is(i, texts...) {
		i = t.Skip(i)
	}
	return min(i, r.To)
}

// Ends returns, for each token and for the file's end, the next token of its group at which stop
// is true, or else the group's end. One pass gives all, where a search from each would be quadratic.
func (t Tokens) Ends(stop func(i int) bool) []int {
	ends := make([]int, len(t)+1)
	ends[len(t)] = len(t)
	for i := len(t) - 1; i >= 0; i-- {
		if t[i].Kind == Close || stop(i) {
			ends[i] = i
		} else {
			ends[i] = ends[t.Skip(i)]
		}
	}
	return ends
}

// Span returns the bytes of a range.
func (t Tokens) Span(r Range) Span {
	if r.Len() <= 0 {
		return Span{}
	}
	return Span{t[r.From].Start, t[r.To-1].End}
}

// Strings returns the spans of the string literals, without the code that they hold.
func (t Tokens) Strings() (spans []Span) {
	for _, token := range t {
		if token.Kind == String || token.Kind == Template {
			spans = append(spans, token.Span)
		}
	}
	return spans
}

// Site returns the site that a range makes.
func (t Tokens) Site(r Range, use Use, name string) Site {
	return Site{Span: t.Span(r), Use: use, Name: name, Content: t.Content(r)}
}

// Constants maps a language's words for nothing, true and false to their kinds.
type Constants map[string]ValueKind

// Value reads a range as a literal, or else as an Expression.
func (t Tokens) Value(r Range, constants Constants) Value {
	value := Value{Span: t.Span(r)}
	first, sign := r.From, 1.0
	if r.Len() == 2 && t.Is(first, "-", "+") && t.Kind(first+1) == Number {
		if first++; t.Is(r.From, "-") {
			sign = -1
		}
	}
	if t.Skip(first) != r.To {
		return value
	}
	switch token := t[first]; token.Kind {
	case Number:
		if number, ok := ParseNumber(token.Text); ok {
			value.Kind, value.Number = Numeric, sign*number
		}
	case Word:
		value.Kind = constants[token.Text]
	case String, Literal:
		value.Kind = Other
	case Open:
		if token.Text != "(" {
			value.Kind = Other
		}
	}
	return value
}

// ParseNumber reads a number in any base, with separators and a type's suffix.
func ParseNumber(text string) (float64, bool) {
	text = strings.ToLower(strings.ReplaceAll(text, "_", ""))
	suffixes := "nuifl"
	if strings.HasPrefix(text, "0x") {
		suffixes = "nuil"
	}
	if i := strings.IndexAny(text, suffixes); i > 0 {
		text = text[:i]
	}
	if whole, err := strconv.ParseUint(text, 0, 64); err == nil {
		return float64(whole), true
	}
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil || errors.Is(err, strconv.ErrRange)
}
