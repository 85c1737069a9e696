// Package english is a shallow grammar of the English that decision records are written in.
// It cuts a sentence into tagged tokens and clauses, and knows what kind of thing common words
// stand for. It guesses, in one pass and without backtracking, and never fails.
package english

// Symbol stands for a word or a word class, whatever its letter case. It is a hash of the name,
// so that comparing and combining words needs no strings. Zero stands for nothing.
type Symbol uint32

// The parameters of 32-bit FNV-1a.
const (
	emptyHash Symbol = 2166136261
	hashPrime Symbol = 16777619
)

// Sym returns the symbol of a word or class.
func Sym(name string) Symbol { return emptyHash.extend(name) }

// extend returns the symbol of s's name followed by text.
func (s Symbol) extend(text string) Symbol {
	for i := range len(text) {
		s = (s ^ Symbol(lower(text[i]))) * hashPrime
	}
	return s
}

func lower(c byte) byte {
	if isUpper(c) {
		return c + 'a' - 'A'
	}
	return c
}

func isUpper(c byte) bool { return c-'A' < 26 }
func isDigit(c byte) bool { return c-'0' < 10 }

// Set is a short list of words or classes.
type Set []Symbol

// NewSet returns the set of the given names.
func NewSet(names ...string) Set {
	set := make(Set, len(names))
	for i, name := range names {
		set[i] = Sym(name)
	}
	return set
}

// Has reports whether s is in the set.
func (set Set) Has(s Symbol) bool {
	for _, member := range set {
		if member == s {
			return true
		}
	}
	return false
}
