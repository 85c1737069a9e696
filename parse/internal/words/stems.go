package words

import "strings"

// Stems finds, in one pass and with no allocation, the words that start in a listed way. It is
// the cheap test that spares most sentences a closer reading.
type Stems struct {
	stems []string
	// openings has a bit for the first three letters of each stem.
	openings [1 << openingBits / 64]uint64
}

const (
	openingLength = 3
	openingBits   = 5 * openingLength
)

// NewStems makes a list of the lower-case stems of list, which white space separates. Each has
// three letters or more.
func NewStems(list string) *Stems {
	s := &Stems{stems: strings.Fields(list)}
	for _, stem := range s.stems {
		opening := roll(roll(roll(0, stem[0]), stem[1]), stem[2])
		s.openings[opening/64] |= 1 << (opening % 64)
	}
	return s
}

// roll adds a letter, in either case, to the last three.
func roll(opening uint, b byte) uint { return (opening<<5 | uint(b&31)) & (1<<openingBits - 1) }

// In reports whether a word of text starts with one of the stems, in any letter case.
func (s *Stems) In(text string) bool {
	opening := uint(0)
	for i := range len(text) {
		opening = roll(opening, text[i])
		if s.openings[opening/64]&(1<<(opening%64)) != 0 && s.at(text, i+1-openingLength) {
			return true
		}
	}
	return false
}

func (s *Stems) at(text string, start int) bool {
	if start < 0 || start > 0 && IsLetter(text[start-1]) {
		return false
	}
	for _, stem := range s.stems {
		if stem[0] == text[start]|0x20 && HasPrefixFold(text[start:], stem) {
			return true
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
