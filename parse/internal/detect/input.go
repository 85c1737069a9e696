package detect

import (
	"strings"

	"adrcheck/parse/internal/english"
	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/scorer"
)

// The most tokens that the model reads: from the start of a heading, a label and the sentence, and
// from the end of a lead-in.
const (
	headingTokens  = 6
	labelTokens    = 4
	leadInTokens   = 10
	sentenceTokens = 96
)

// The families of features besides words. Each is mixed into its values, to keep the families apart.
const (
	classFeature uint32 = iota + 1
	formFeature
	clauseFeature
	partFeature
	roleFeature
	blockFeature
	settingFeature
)

// The parts of the model's input that come before the sentence.
const (
	headingPart = iota
	leadInPart
	labelPart
)

func feature(family, value uint32) uint32 {
	const oddA, oddB = 0x9e3779b1, 0x85ebca6b
	return (value+1)*oddA ^ family*oddB
}

// input is what the model reads: a token for the sentence's place, then its heading, its lead-in,
// its label and itself.
type input struct {
	tokens []scorer.Token
	// words holds the text of each token.
	words []string
	// The lead-in and the label are tokens[leadIn:sentence].
	leadIn, sentence int
}

// heading returns the nearest heading above the sentence.
func heading(s *Sentence) string {
	if n := len(s.Headings); n > 0 && s.Block != prose.Heading {
		return s.Headings[n-1]
	}
	return ""
}

// introduction returns the sentence's lead-in, or the sentence before it if that ends in a colon.
func introduction(s *Sentence) string {
	if strings.HasSuffix(s.Previous, ":") {
		return s.Previous
	}
	return s.LeadIn
}

// label returns the sentence's label, unless the sentence itself opens with it.
func label(s *Sentence) string {
	if s.Block != prose.Cell && strings.HasPrefix(s.Text, s.Label) {
		return ""
	}
	return s.Label
}

// encode fills r.input from a parsed sentence.
func (r *reading) encode() {
	in := &r.input
	in.words = append(in.words[:0], "")
	in.tokens = append(in.tokens[:0], scorer.Token{
		feature(roleFeature, uint32(sym(r.Role))),
		feature(blockFeature, uint32(sym(string(r.Block)))),
		feature(settingFeature, flag(r.Quoted)<<1|flag(r.Criterion)),
	})
	r.aside.Skim(heading(r.Sentence))
	in.addContext(&r.aside, 0, headingTokens, headingPart)
	in.leadIn = len(in.tokens)
	in.addContext(&r.leadIn, max(0, len(r.leadIn.Tokens)-leadInTokens), leadInTokens, leadInPart)
	r.aside.Skim(label(r.Sentence))
	in.addContext(&r.aside, 0, labelTokens, labelPart)
	in.sentence = len(in.tokens)
	for i := range min(len(r.parsed.Tokens), sentenceTokens) {
		in.add(&r.parsed, i, feature(clauseFeature, syntaxOf(&r.parsed, i)))
	}
}

func (in *input) addContext(s *english.Sentence, from, most int, part uint32) {
	for i := from; i < min(from+most, len(s.Tokens)); i++ {
		in.add(s, i, feature(partFeature, part))
	}
}

func (in *input) add(s *english.Sentence, i int, place uint32) {
	const shown = english.Plural | english.Participle | english.Gerund | english.Negated | english.Possessive |
		english.Compound | english.Capitals | english.Quoted
	t := &s.Tokens[i]
	spelling, word, form := s.Span(i, i), t.Word, uint32(t.Form&shown)<<8|uint32(t.Tag)
	if strings.HasPrefix(spelling, "`") {
		// Whole identifiers are each project's own, but their last words are not. Word tells what kind of code it is.
		spelling, form = english.LastWord(spelling), form^uint32(t.Word)
		word = english.Sym(spelling)
	}
	in.tokens = append(in.tokens, scorer.Token{uint32(word), feature(classFeature, uint32(t.NounClass())), feature(formFeature, form), place})
	in.words = append(in.words, spelling)
}

// syntaxOf packs what the grammar found of a token: its clause's link, and the mood at the verb.
func syntaxOf(s *english.Sentence, i int) uint32 {
	clause := s.ClauseOf(i)
	link := uint32(clause.Link) << 8
	switch i {
	case clause.Verb:
		return link | 1<<7 | flag(clause.Passive)<<6 | uint32(clause.Mood)
	case clause.Subject:
		return link | 1
	case clause.Object:
		return link | 2
	}
	return link
}

func flag(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}
