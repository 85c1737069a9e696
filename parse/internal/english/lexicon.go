package english

import (
	_ "embed"
	"strings"
	"sync"
)

var (
	//go:embed words/function.txt
	functionWords string
	//go:embed words/nouns.txt
	nouns string
	//go:embed words/verbs.txt
	verbs string
	//go:embed words/adjectives.txt
	adjectives string
)

// tagNames are the tags as the word lists spell them.
var tagNames = [...]string{
	Determiner: "determiner", Quantifier: "quantifier", Pronoun: "pronoun", Be: "be", Have: "have",
	Do: "do", Modal: "modal", Negation: "negation", Adverb: "adverb", Preposition: "preposition",
	Conjunction: "conjunction", Subordinator: "subordinator", Relative: "relative", Number: "number",
	Noun: "noun", Adjective: "adjective", Verb: "verb",
}

// reading is one way to understand a word.
type reading struct{ lemma, class Symbol }

// entry is all that is known of one spelling. The first list to give a reading keeps it.
type entry struct {
	word              Symbol
	noun, verb, other reading
	form              Form
	tag               Tag // of a function word
}

// lexiconSlots is a power of two, about four times the number of spellings, so that most are
// found at the first look.
const lexiconSlots = 1 << 15

// lexicon is an open-addressed table of spellings, which is built and read faster than a map.
type lexicon struct {
	slots   [lexiconSlots]uint16 // an index into entries; 0 is a free slot
	entries []entry
}

var loadLexicon = sync.OnceValue(newLexicon)

func newLexicon() *lexicon {
	l := &lexicon{entries: make([]entry, 1, lexiconSlots/4)}
	for _, list := range []string{functionWords, nouns, verbs, adjectives} {
		l.addList(list)
	}
	return l
}

func (l *lexicon) slot(word Symbol) *uint16 {
	for i := word ^ word>>15; ; i++ {
		if s := &l.slots[i%lexiconSlots]; *s == 0 || l.entries[*s].word == word {
			return s
		}
	}
}

func (l *lexicon) find(word Symbol) *entry {
	if s := *l.slot(word); s != 0 {
		return &l.entries[s]
	}
	return nil
}

func (l *lexicon) addList(list string) {
	var tag Tag
	var class Symbol
	for line := range strings.Lines(list) {
		switch line[0] {
		case '#':
		case '[':
			tag, class = readHeader(line)
		default:
			for word := range strings.FieldsSeq(line) {
				l.addWord(word, tag, class)
			}
		}
	}
}

// readHeader reads a line such as "[noun unit]". The class of a noun, verb or adjective is named
// with its tag, as "noun unit"; that of a function word alone.
func readHeader(line string) (Tag, Symbol) {
	header := strings.Trim(line, "[]\r\n")
	name, class, _ := strings.Cut(header, " ")
	tag := Untagged
	for t, known := range tagNames {
		if known == name {
			tag = Tag(t)
		}
	}
	if tag >= Noun {
		class = header
	}
	return tag, Sym(class)
}

func (l *lexicon) addWord(listed string, tag Tag, class Symbol) {
	word, irregular, _ := strings.Cut(listed, "/")
	if len(word) == 1 { // the slash of "i/o" is part of the word
		word, irregular = listed, ""
	}
	r := reading{Sym(word), class}
	switch tag {
	case Noun:
		l.add(r.lemma, Singular, r)
		l.add(withS(word), Plural, r)
		for plural := range strings.FieldsFuncSeq(irregular, func(r rune) bool { return r == '/' }) {
			l.add(Sym(plural), Plural, r)
		}
	case Verb:
		l.addVerb(word, irregular, r)
	case Adjective:
		l.add(r.lemma, Modifier, r)
	default:
		l.add(r.lemma, 0, r).tag = tag
	}
}

func (l *lexicon) add(word Symbol, form Form, r reading) *entry {
	s := l.slot(word)
	if *s == 0 {
		*s = uint16(len(l.entries))
		l.entries = append(l.entries, entry{word: word})
	}
	e := &l.entries[*s]
	e.form |= form
	kept := &e.other
	if form&anyNoun != 0 {
		kept = &e.noun
	} else if form&anyVerb != 0 {
		kept = &e.verb
	}
	if kept.class == 0 {
		*kept = r
	}
	return e
}
