package words

import "strings"

// Stems finds the words that start in a listed way. It is the cheap test that spares most
// sentences a closer reading. The stems are kept by their first letter.
type Stems ['z' - 'a' + 1][]string

// NewStems makes a list of the lower-case stems of list, which white space separates.
func NewStems(list string) *Stems {
	s := new(Stems)
	for stem := range strings.FieldsSeq(list) {
		s[stem[0]-'a'] = append(s[stem[0]-'a'], stem)
	}
	return s
}

// In reports whether a word of text starts with one of the stems, in any letter case.
func (s *Stems) In(text string) bool {
	for i := 0; i < len(text); i++ {
		if !IsLetter(text[i]) {
			continue
		}
		for _, stem := range s[text[i]|0x20-'a'] {
			if HasPrefixFold(text[i:], stem) {
				return true
			}
		}
		for i < len(text) && IsLetter(text[i]) {
			i++
		}
	}
	return false
}

// HasPrefixFold reports whether text starts with a prefix of lower-case ASCII letters, in any case.
func HasPrefixFold(text, prefix string) bool {
	if len(text) < len(prefix) {
		return false
	}
	for i := range len(prefix) {
		if text[i]|0x20 != prefix[i] {
			return false
		}
	}
	return true
}
