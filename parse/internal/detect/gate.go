package detect

import "strings"

// signs are what one quick look at a sentence's letters finds.
type signs uint8

const (
	cueSign signs = 1 << iota
	// strongSign is a cue that can make a claim of a long sentence, wherever in it it stands.
	strongSign
	notSign
	// negatableSign is a word with which "not" is a cue.
	negatableSign
	// newSign is a word that can scope a sentence to what is new.
	newSign
	// scopeSign is such a word, or one that does so only in some phrases.
	scopeSign
	pinSign
)

// cued reports whether the sentence can hold a cue. Most cannot, and are spared the parser.
func (s signs) cued() bool {
	const negation = notSign | negatableSign
	return s&cueSign != 0 || s&negation == negation
}

var strongWords = []string{"every", "all", "always", "never", "must", "shall", "forbidden", "prohibited", "banned"}

// A sentence of more than longBytes needs a strong cue, or any cue in its first openingBytes. The
// others would be much of the grammar's work, and give fewer than one claim in fifty.
const (
	longBytes    = 200
	openingBytes = 40
)

// isFaint reports whether a cued text is too long for the cues that it has.
func (s signs) isFaint(text string) bool {
	return len(text) > longBytes && s&strongSign == 0 && !survey(text[:openingBytes]).cued()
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

// gate is a trie of words that is walked without a branch.
type gate struct {
	letters [256]uint8
	// next holds the next state in its low byte, and in its high one the signs of a word that has ended.
	next   [256][alphabetSize]uint16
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
	g.add(strongSign, strongWords...)
	g.add(notSign, "not")
	g.add(negatableSign, negatableWords...)
	g.add(negatableSign, permittingWords...)
	g.add(newSign, newWords...)
	g.add(scopeSign, scopingWords...)
	g.add(pinSign, "pinned")
	return g
}()

func (g *gate) add(sign signs, words ...string) {
	for _, word := range words {
		state := uint16(outside)
		for i := range len(word) {
			next := &g.next[state][g.letters[word[i]]]
			if *next == unlisted {
				*next = uint16(g.states)
				g.states++
			}
			state = *next
		}
		g.next[state][boundary] |= uint16(sign) << 8
	}
}

// survey returns the signs of the words of text. Each step waits for the one before, so the two
// halves of the text are walked side by side.
func survey(text string) signs {
	middle := len(text) / 2
	for middle > 0 && text[middle] != ' ' {
		middle--
	}
	g, front, back := signGate, text[:middle], text[middle:]
	var found signs
	var a, b uint16
	for i := range len(front) {
		a, b = g.step(a, front[i]), g.step(b, back[i])
		found |= signs((a | b) >> 8)
	}
	for i := len(front); i < len(back); i++ {
		b = g.step(b, back[i])
		found |= signs(b >> 8)
	}
	return found | signs((g.step(a, ' ')|g.step(b, ' '))>>8)
}

func (g *gate) step(state uint16, c byte) uint16 {
	return g.next[uint8(state)][g.letters[c]%alphabetSize]
}
