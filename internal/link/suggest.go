package link

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"sort"
	"strings"
	"unicode"

	"adrcheck/parse"
)

// SuggestTests returns up to five references, best first, to tests that mention the identifiers
// of a sentence. Where the sentence has none, it goes by its longer words.
func SuggestTests(tree Tree, sentence string) []string {
	const most = 5
	terms, exact := termsOf(sentence)
	if len(terms) == 0 {
		return nil
	}
	files := filter((&index{tree: tree}).files(), mayHoldTests)
	var matches []match
	counts := make([]int, len(terms))
	for _, file := range files {
		if m := matchFile(tree, file, terms, exact); len(m.terms) > 0 {
			matches = append(matches, m)
			for _, term := range m.terms {
				counts[term]++
			}
		}
	}
	// A rare term says more than one that every test has.
	for i := range matches {
		m := &matches[i]
		for _, term := range m.terms {
			weight := math.Log(1 + float64(len(files))/float64(counts[term]))
			if m.score += weight; strings.Contains(strings.ToLower(m.ref), strings.ToLower(terms[term])) {
				m.score += weight / 2
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(b.score, a.score) })
	var refs []string
	for _, m := range matches[:min(len(matches), most)] {
		refs = append(refs, m.ref)
	}
	return refs
}

func mayHoldTests(file string) bool { return parse.IsTestFile(file) || strings.HasSuffix(file, ".rs") }

// match is a test, or a file of them, with the indexes of the terms that the file mentions.
type match struct {
	ref   string
	terms []int
	score float64
}

func matchFile(tree Tree, file string, terms []string, exact bool) match {
	m := match{ref: file}
	data, err := tree.ReadFile(file)
	if err != nil {
		return m
	}
	text := data
	if !exact {
		text = bytes.ToLower(data)
	}
	for i, term := range terms {
		if bytes.Contains(text, []byte(term)) {
			m.terms = append(m.terms, i)
		}
	}
	// Plain words are everywhere, so most of them must be there.
	if len(m.terms) == 0 || !exact && len(m.terms)*3 < len(terms)*2 {
		return match{}
	}
	f := scanTests(file, data)
	if name := f.mentioning(terms, exact); name != "" {
		m.ref += "::" + name
	} else if f.extension == ".rs" {
		return match{}
	}
	return m
}

// mentioning returns the test whose own text has the most of the terms, or "".
func (f *testFile) mentioning(terms []string, exact bool) (best string) {
	most := 0
	for i, name := range f.names {
		end := len(f.text)
		if next := sort.SearchInts(f.starts, f.starts[i]+1); next < len(f.starts) {
			end = f.starts[next]
		}
		body := f.text[f.starts[i]:end]
		if !exact {
			body = strings.ToLower(body)
		}
		// A suite is not a test, and a backtick cannot be pasted into a code span.
		opening, _, _ := strings.Cut(body, "\n")
		if strings.Contains(opening, "describe") && !strings.Contains(name, "describe") || strings.Contains(name, "`") {
			continue
		}
		if n := len(filter(terms, func(term string) bool { return strings.Contains(body, term) })); n > most {
			best, most = name, n
		}
	}
	return best
}

var plainWords = strings.Fields(`true false null undefined this that with from every each only never always must when then than
	have into through their there which also will does before after should these those other`)

// termsOf returns a sentence's identifiers, or else the stems of its longer words in lower case.
func termsOf(sentence string) (terms []string, exact bool) {
	const shortest, stem, most = 4, 6, 12
	var stems []string
	for i, part := range strings.Split(sentence, "`") {
		for _, word := range strings.FieldsFunc(part, func(r rune) bool { return !isIdentifierRune(r) }) {
			lower := strings.ToLower(word)
			switch {
			case len(word) < shortest || slices.Contains(plainWords, lower):
			case i%2 == 1 || strings.Contains(word, "_") || strings.ContainsFunc(word[1:], unicode.IsUpper) && word != strings.ToUpper(word):
				terms = append(terms, word)
			default:
				lower = strings.TrimSuffix(strings.TrimSuffix(lower, "s"), "ed")
				stems = append(stems, lower[:min(len(lower), stem)])
			}
		}
	}
	if exact = len(terms) > 0; !exact {
		terms = stems
	}
	return sortedSet(terms[:min(len(terms), most)]), exact
}
