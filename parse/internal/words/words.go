// Package words cuts text into lower-case words and looks for listed words and phrases in them.
package words

import (
	"slices"
	"strings"
	"unicode"
)

// Of returns the words of text in lower case: its runs of letters and digits.
func Of(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// Plain returns the words of text with one space between each, so without case, punctuation or markup.
func Plain(text string) string { return strings.Join(Of(text), " ") }

// Set is a list of words.
type Set map[string]bool

// NewSet makes a set of the words of list, which white space separates.
func NewSet(list string) Set {
	fields := strings.Fields(list)
	set := make(Set, len(fields))
	for _, word := range fields {
		set[word] = true
	}
	return set
}

// Any reports whether the set holds one of the words.
func (s Set) Any(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return s[word] })
}

// Phrases is a list of phrases, kept by their first word.
type Phrases map[string][][]string

// NewPhrases makes a list of the phrases of list, which commas separate.
func NewPhrases(list string) Phrases {
	phrases := Phrases{}
	for phrase := range strings.SplitSeq(list, ",") {
		fields := strings.Fields(phrase)
		phrases[fields[0]] = append(phrases[fields[0]], fields)
	}
	return phrases
}

// Opening returns the length of the longest phrase that words starts with, or 0.
func (p Phrases) Opening(words []string) (length int) {
	if len(words) == 0 {
		return 0
	}
	for _, phrase := range p[words[0]] {
		if len(phrase) > length && len(phrase) <= len(words) && slices.Equal(phrase, words[:len(phrase)]) {
			length = len(phrase)
		}
	}
	return length
}

// In reports whether one of the phrases occurs in words.
func (p Phrases) In(words []string) bool {
	for i := range words {
		if p.Opening(words[i:]) > 0 {
			return true
		}
	}
	return false
}

// IsLower reports whether b is a lower-case ASCII letter.
func IsLower(b byte) bool { return 'a' <= b && b <= 'z' }

// IsUpper reports whether b is an upper-case ASCII letter.
func IsUpper(b byte) bool { return 'A' <= b && b <= 'Z' }

// IsLetter reports whether b is an ASCII letter.
func IsLetter(b byte) bool { return IsLower(b | 0x20) }

// IsDigit reports whether b is an ASCII digit.
func IsDigit(b byte) bool { return b-'0' < 10 }
