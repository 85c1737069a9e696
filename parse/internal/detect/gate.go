package detect

import "strings"

// signs are what one quick look at a sentence's letters finds.
type signs uint8

const (
	cueSign signs = 1 << iota
	notSign
	// negatableSign is a word with which "not" is a cue.
	negatableSign
	// newSign is a word that can scope a sentence to what is new.
	newSign
	pinSign
)

// cued reports whether the sentence can hold a cue. Most cannot, and are spared the parser.
func (s signs) cued() bool {
	const negation = notSign | negatableSign
	return s&cueSign != 0 || s&negation == negation
}

// The letters of the gate's alphabet, besides a to z, which are 1 to 26.
const (
	boundary     = 0
	joiner       = 27 // a digit, a hyphen or an underscore
	alphabetSize = 32
)

// The states of the gate that spell no listed word: between words, and inside an unlisted one.
const (
	outside = iota
	unlisted
)

// gate is a trie of words that is walked without a branch, at about a nanosecond a byte.
type gate struct {
	letters [256]uint8
	next    [256][alphabetSize]uint8
	// ends holds the signs of the word that each state spells.
	ends   [256]signs
	states int
}

var signGate = func() *gate {
	g := &gate{states: unlisted + 1}
	for i, letter := range "abcdefghijklmnopqrstuvwxyz" {
		g.letters[letter], g.letters[letter-'a'+'A'] = uint8(i+1), uint8(i+1)
	}
	for _, c := range "0123456789-_" {
		g.letters[c] = joiner
	}
	for state := range g.next {
		for letter := boundary + 1; letter < alphabetSize; letter++ {
			g.next[state][letter] = unlisted
		}
	}
	for _, group := range cueWords {
		for _, word := range group.words {
			if word != "not" && !strings.Contains(word, "'") {
				g.add(cueSign, word)
			}
		}
	}
	g.add(cueSign, "t") // what is left of "don't" and "can't" after the apostrophe
	g.add(notSign, "not")
	g.add(negatableSign, negatableWords...)
	g.add(negatableSign, permittingWords...)
	g.add(newSign, newWords...)
	g.add(pinSign, "pinned")
	return g
}()

func (g *gate) add(sign signs, words ...string) {
	for _, word := range words {
		state := uint8(outside)
		for i := range len(word) {
			next := &g.next[state][g.letters[word[i]]]
			if *next == unlisted {
				*next = uint8(g.states)
				g.states++
			}
			state = *next
		}
		g.ends[state] |= sign
	}
}

// survey returns the signs of the words of text.
func survey(text string) signs {
	g := signGate
	var found signs
	state := uint8(outside)
	for i := range len(text) {
		letter := g.letters[text[i]] % alphabetSize
		ending := g.ends[state]
		if letter != boundary {
			ending = 0
		}
		found |= ending
		state = g.next[state][letter]
	}
	return found | g.ends[state]
}
