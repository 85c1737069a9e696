package scan

import (
	"bytes"
	"slices"
	"strings"
)

// Prefilter tells, without scanning, that most files can hold no site. A site's name is put
// together from words of the file and of its path, so each word of a watched name is in one of them.
type Prefilter [][]Needle

// NewPrefilter returns the prefilter for a query.
func NewPrefilter(query Query) Prefilter {
	names := slices.Concat(query.Calls, query.Imports)
	if query.Module != "" {
		names = []string{query.Module}
	}
	filter := make(Prefilter, len(names))
	for i, name := range names {
		name = strings.TrimPrefix(name, "node:")
		if strings.ContainsAny(name, `[{\`) {
			continue
		}
		for _, word := range strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("./:-*?!$", r) }) {
			// An import may leave out "index" and an extension, so no short word but the first is required.
			if len(word) > 3 && word != "index" || len(filter[i]) == 0 && word != "index" {
				filter[i] = append(filter[i], NewNeedle(word))
			}
		}
	}
	return filter
}

// Admits reports whether a file may hold a site.
func (p Prefilter) Admits(path string, text []byte) bool {
	return slices.ContainsFunc(p, func(words []Needle) bool {
		return !slices.ContainsFunc(words, func(word Needle) bool {
			return !word.In(text) && !bytes.Contains([]byte(path), word.word)
		})
	})
}

// commonBytes lists bytes from the most frequent in source code to the least.
const commonBytes = "etsnroiacldpumfhg:bvywx_k"

// Needle is a word that is searched for by its rarest byte, since a search stops at each one.
type Needle struct {
	word []byte
	rare int
}

// NewNeedle returns the needle for a word.
func NewNeedle(word string) Needle {
	// A byte that is not listed ranks last.
	rank := func(i int) uint { return uint(strings.IndexByte(commonBytes, word[i])) }
	rare := 0
	for i := range len(word) {
		if rank(i) > rank(rare) {
			rare = i
		}
	}
	return Needle{[]byte(word), rare}
}

// In is bytes.Contains.
func (n Needle) In(text []byte) bool {
	for from := n.rare; from <= len(text); from++ {
		gap := bytes.Index(text[from:], n.word[n.rare:])
		if gap < 0 {
			break
		}
		if from += gap; bytes.HasPrefix(text[from-n.rare:], n.word) {
			return true
		}
	}
	return false
}
