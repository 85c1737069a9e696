package words

import "strings"

// Stems finds, in one pass and with no allocation, the words that start in a listed way. It is
// the cheap test that spares most sentences a closer reading.
type Stems struct {
	byOpening [32 * 32][]string
}

// NewStems makes a list of the lower-case stems of list, which white space separates. Each has
// two letters or more.
func NewStems(list string) *Stems {
	s := new(Stems)
	for stem := range strings.FieldsSeq(list) {
		s.byOpening[opening(stem)] = append(s.byOpening[opening(stem)], stem)
	}
	return s
}

func opening(text string) int { return int(text[0]&31)<<5 | int(text[1]&31) }

// In reports whether a word of text starts with one of the stems, in any letter case.
func (s *Stems) In(text string) bool {
	previous := byte(' ')
	for i := 0; i+1 < len(text); i++ {
		// Every letter is above '@', and what comes before a word mostly is not.
		if previous < '@' {
			for _, stem := range s.byOpening[opening(text[i:])] {
				if HasPrefixFold(text[i:], stem) {
					return true
				}
			}
		}
		previous = text[i]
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
