package detect

import (
	"math/bits"
	"slices"
	"strings"

	"adrcheck/parse/internal/english"
)

// maxRulesCompared is how many of a record's latest distinct rules a claim is compared with.
// The longest real records state about 60.
const maxRulesCompared = 200

// stemLength is how much of a word is compared, so that "validates" meets "validation".
const stemLength = 6

// emptyWords say nothing about which rule is meant.
var emptyWords = english.NewSet("use", "make", "ensure", "keep", "stay", "remain", "go", "get", "single",
	"rule", "allow", "permit", "forbid", "prohibit", "ban", "require", "other", "own", "same")

// gist is what a claim is about.
type gist struct {
	// terms are the stems of its words and its code spans, and names the latter alone, both sorted.
	terms, names []symbol
	// sketch has a bit for each term, so that most pairs are told apart at a glance.
	sketch   uint64
	scoped   bool
	headings []string
}

// Restatements returns, for each claim of one record, the index of the first claim that states
// the same rule, or its own index if there is none.
func Restatements(claims []Sentence) []int {
	first := make([]int, len(claims))
	if len(claims) < 2 {
		return first
	}
	gists := make([]gist, len(claims))
	var parsed english.Sentence
	var rules []int
	for i, claim := range claims {
		first[i], gists[i] = i, gistOf(&parsed, withoutPin(claim.Text))
		gists[i].headings = claim.Headings
		recent := rules[max(0, len(rules)-maxRulesCompared):]
		if at := slices.IndexFunc(recent, func(j int) bool { return gists[j].sameRule(&gists[i]) }); at >= 0 {
			first[i] = recent[at]
		} else {
			rules = append(rules, i)
		}
	}
	return first
}

// gistOf reads text into s, and sums it up.
func gistOf(s *english.Sentence, text string) gist {
	s.Skim(text)
	g := gist{terms: make([]symbol, 0, len(s.Tokens))}
	for i := range s.Tokens {
		t, word := s.At(i), s.Span(i, i)
		switch {
		case t.Sign():
		case scoping.Has(t.Word):
			g.scoped = true // perhaps
		case names.Has(t.Class):
			name := sym(strings.TrimRight(strings.TrimLeft(word, "`"), "`()/"))
			g.terms, g.names = append(g.terms, name), append(g.names, name)
		case t.Tag == english.Number:
			g.terms = append(g.terms, t.Word)
		case t.Content() && !emptyWords.Has(t.Lemma):
			g.terms = append(g.terms, stem(t, word))
		}
	}
	if g.scoped {
		s.Parse(text)
		g.scoped = isScoped(s)
	}
	slices.Sort(g.terms)
	slices.Sort(g.names)
	g.terms, g.names = slices.Compact(g.terms), slices.Compact(g.names)
	for _, term := range g.terms {
		g.sketch |= 1 << (term % 64)
	}
	return g
}

// stem reduces a word so that its inflections, and its opposite in "un", fall together.
func stem(t *english.Token, text string) symbol {
	if t.Class == unsafe && len(text) > 2 && strings.EqualFold(text[:2], "un") {
		text = text[2:]
	}
	if t.Is(english.Compound) {
		return sym(text)
	}
	if len(text) <= stemLength+longestEnding {
		text = withoutEnding(strings.ToLower(text))
	}
	if n := len(text); n > 2 && text[n-1] == text[n-2] {
		text = text[:n-1]
	}
	return sym(text[:min(len(text), stemLength)])
}

const longestEnding = len("ing")

func withoutEnding(word string) string {
	for _, ending := range [...]string{"ies", "ied", "ing", "ed", "es", "s", "e", "y"} {
		if root := len(word) - len(ending); root > 2 && word[root] == ending[0] && word[root:] == ending {
			return word[:root]
		}
	}
	return word
}

// sameRule reports whether two claims are about the same things. Within one section, claims that
// are nearly alike are a list of different rules, so the longer must hold all of the shorter. A
// later section that is nearly alike says the rule again.
func (g *gist) sameRule(h *gist) bool {
	const (
		mostGrowth = 3 // how many times longer a restatement may be
		manyTerms  = 4
	)
	// Each bit that only one sketch has is a term that is not shared.
	most := min(len(g.terms)-bits.OnesCount64(g.sketch&^h.sketch), len(h.terms)-bits.OnesCount64(h.sketch&^g.sketch))
	fewer, more := min(len(g.terms), len(h.terms)), max(len(g.terms), len(h.terms))
	if more > mostGrowth*most || g.scoped != h.scoped || countShared(g.names, h.names) < min(len(g.names), len(h.names)) {
		return false
	}
	shared := countShared(g.terms, h.terms)
	switch {
	case shared < 2:
		return shared == 1 && more == 1
	case more > mostGrowth*shared:
		return false
	}
	return shared == fewer || !slices.Equal(g.headings, h.headings) && shared >= manyTerms && 5*shared >= 3*fewer
}

func countShared(a, b []symbol) int {
	shared := 0
	for _, s := range a {
		_, found := slices.BinarySearch(b, s)
		shared += int(flag(found))
	}
	return shared
}
