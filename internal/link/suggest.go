package link

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"adrcheck/internal/lang/languages"
	"adrcheck/model"
)

// SuggestTests returns up to five references, best first, to tests that mention the identifiers
// of a sentence. Where the sentence has none, it goes by its longer words.
func SuggestTests(tree model.Tree, sentence string) []string {
	const most = 5
	terms, exact := termsOf(sentence)
	if len(terms) == 0 {
		return nil
	}
	files := filter(tree.Files(), mayHoldTests)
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

// match is a test, or a file of them, with the indexes of the terms that the file mentions.
type match struct {
	ref   string
	terms []int
	score float64
}

func matchFile(tree model.Tree, file string, terms []string, exact bool) match {
	m := match{ref: file}
	source := readTestSource(tree, file)
	text := source.text
	if !exact {
		text = strings.ToLower(text)
	}
	for i, term := range terms {
		if strings.Contains(text, term) {
			m.terms = append(m.terms, i)
		}
	}
	// Plain words are everywhere, so most of them must be there.
	if len(m.terms) == 0 || !exact && len(m.terms)*3 < len(terms)*2 {
		return match{}
	}
	if name := source.scan().mentioning(terms, exact); name != "" {
		m.ref += "::" + name
	} else if languages.HasInlineTests(file) {
		return match{}
	}
	return m
}

// mentioning returns the test whose own text has the most of the terms, or "".
func (s *testSource) mentioning(terms []string, exact bool) (best string) {
	most := 0
	for _, test := range s.Tests {
		body := s.text[test.Start:test.End]
		if !exact {
			body = strings.ToLower(body)
		}
		// A suite is not a test, and a backtick cannot be pasted into a code span.
		if test.Suite || strings.Contains(test.Name, "`") {
			continue
		}
		if n := len(filter(terms, func(term string) bool { return strings.Contains(body, term) })); n > most {
			best, most = test.Name, n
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
		for _, word := range identifiers(part) {
			lower := strings.ToLower(word)
			camelCase := strings.ContainsFunc(word[1:], unicode.IsUpper) && word != strings.ToUpper(word)
			switch {
			case len(word) < shortest || slices.Contains(plainWords, lower):
			case i%2 == 1 || strings.Contains(word, "_") || camelCase:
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
