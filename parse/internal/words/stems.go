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

// letterCodes numbers the letters of either case from 1, and gives other bytes 0.
var letterCodes = func() (table [256]uint8) {
	for b := byte('a'); b <= 'z'; b++ {
		table[b], table[b-'a'+'A'] = b&31, b&31
	}
	return table
}()

// roll adds a byte to the last few.
func roll(recent uint32, b byte) uint32 { return recent<<5 | uint32(letterCodes[b]) }

// In reports whether a word of text starts with one of the stems, in any letter case.
func (s *Stems) In(text string) bool {
	recent := uint32(0)
	for i := range len(text) {
		recent = roll(recent, text[i])
		opening, before := recent%(1<<openingBits), recent>>openingBits&31
		// One comparison for "listed, and after no letter", which seldom holds and so is well predicted.
		if uint32(s.openings[opening/64]>>(opening%64)&1) > before && s.opens(text[i+1-openingLength:]) {
			return true
		}
	}
	return false
}

func (s *Stems) opens(text string) bool {
	for _, stem := range s.stems {
		if stem[0] == text[0]|0x20 && HasPrefixFold(text, stem) {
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
