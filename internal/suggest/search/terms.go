package search

import (
	"iter"
	"strings"
	"unicode"

	"github.com/kljensen/snowball/english"
)

// A word of a sentence counts for more when it is code, and for less when it is only context.
const (
	wordWeight    = 1.0
	codeWeight    = 1.5
	contextWeight = 0.3
)

// maxWord keeps hashes and encoded data out of the vocabulary.
const maxWord = 64

// modal reports whether a word makes a sentence a rule, and says nothing of what the rule is about.
func modal(word string) bool {
	switch word {
	case "every", "always", "never", "must", "shall", "may", "cannot", "use", "uses", "used", "via", "also", "one":
		return true
	}
	return false
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isWordByte(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' || b == '_' || isDigit(b) }

// words yields the runs of ASCII letters, digits and underscores, with their offsets.
func words(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for end := 0; end < len(text); end++ {
			start := end
			for end < len(text) && isWordByte(text[end]) {
				end++
			}
			if size := end - start; size > 0 && size <= maxWord && !yield(start, text[start:end]) {
				return
			}
		}
	}
}

// parts splits an identifier at underscores and changes of case: HTTPClient_v2 is http, client and v2.
func parts(word string) []string {
	var found []string
	upper := func(i int) bool { return i < len(word) && unicode.IsUpper(rune(word[i])) }
	start := 0
	for i := 1; i <= len(word); i++ {
		endsAcronym := i+1 < len(word) && unicode.IsLower(rune(word[i+1]))
		if i == len(word) || word[i] == '_' || upper(i) && (!upper(i-1) || endsAcronym) {
			if part := strings.Trim(word[start:i], "_"); len(part) > 1 {
				found = append(found, strings.ToLower(part))
			}
			start = i
		}
	}
	return found
}

// termsOf returns the stems of a word's parts, and the whole of a word that has several.
func termsOf(word string) []string {
	split := parts(word)
	var terms []string
	for _, part := range split {
		if !english.IsStopWord(part) && !modal(part) && !isDigit(part[0]) {
			terms = append(terms, english.Stem(part, true))
		}
	}
	if len(split) > 1 {
		terms = append(terms, strings.Join(split, ""))
	}
	return terms
}

// term is one thing that a query looks for.
type term struct {
	id     int32
	weight float64
	// word is how the sentence spells it, or "" for context and for the part of an identifier.
	word string
}

// vocabulary numbers the terms of all queries. Files are indexed for those alone.
type vocabulary map[string]int32

func (v vocabulary) id(text string) int32 {
	id, known := v[text]
	if !known {
		id = int32(len(v))
		v[text] = id
	}
	return id
}

// read returns a query's terms, each once, with its greatest weight.
func (v vocabulary) read(q Query) []term {
	var terms []term
	at := map[int32]int{}
	add := func(text string, weight float64) {
		for _, word := range words(text) {
			stems := termsOf(word)
			for n, stem := range stems {
				t := term{id: v.id(stem), weight: weight}
				// The last term of a word is the whole of it.
				if weight > contextWeight && n == len(stems)-1 {
					t.word = word
				}
				if i, seen := at[t.id]; !seen {
					at[t.id], terms = len(terms), append(terms, t)
				} else if weight > terms[i].weight {
					terms[i] = t
				}
			}
		}
	}
	// A check restates the rule, and seldom its reason.
	rule, reason, _ := strings.Cut(q.Text, " because ")
	for i, piece := range strings.Split(rule, "`") {
		add(piece, [...]float64{wordWeight, codeWeight}[i%2])
	}
	add(reason+"\n"+q.Context, contextWeight)
	return terms
}

// literals returns the code spans of a sentence that their words alone would not tell from prose, such as --force.
func literals(sentence string) []string {
	const shortest = 4
	var spans []string
	for i, piece := range strings.Split(sentence, "`") {
		piece = strings.TrimRight(piece, "*().")
		if i%2 == 1 && len(piece) >= shortest && strings.ContainsAny(piece, "-/@.:") {
			spans = append(spans, piece)
		}
	}
	return spans
}
