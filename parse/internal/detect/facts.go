package detect

import "adrcheck/parse/internal/english"

// fact names one thing that is known about a cue or its sentence.
type fact uint8

const (
	// The cue, and where it stands in its clause.
	cueKind fact = iota
	cueFamily
	position
	preposition
	wordBefore
	wordAfter
	governor // the class of the nearest verb before the cue

	// The set that the cue ranges over.
	setWord
	setClass
	setRealm
	setModifier
	afterSet

	// The cue's clause.
	link
	standing // the link, coarsely, and that of the clauses above
	mood
	voice
	subjectWord
	subjectClass
	subjectRealm
	subjectShape
	verbWord
	verbClass
	verbRealm
	afterVerb
	objectClass
	objectRealm
	clauseCues
	plain

	// The sentence and its place.
	role
	block
	depth // of the section
	opening
	mainMood
	mainVerbClass
	length
	ending
	codeSpans
	leadInKind
	leadInMood

	factCount
)

// facts holds the value of each fact, or zero where it does not apply.
type facts [factCount]symbol

var (
	every, all, each, anyOf = sym("every"), sym("all"), sym("each"), sym("any")
	no, only, never, always = sym("no"), sym("only"), sym("never"), sym("always")
	absent                  = sym("absent")
)

// number turns a small enumeration or count into the value of a fact.
func number[T ~uint8 | ~int](n T) symbol { return symbol(n) + 1 }

func flag(b bool) int {
	if b {
		return 1
	}
	return 0
}

// wordAt returns the lemma and the class of a token that may be missing.
func wordAt(s *english.Sentence, i int) (lemma, class symbol) {
	if i == english.None {
		return absent, absent
	}
	t := s.At(i)
	return t.Lemma, t.Class
}

// shapeAt describes a token by its class if it is a function word, else by its tag.
func shapeAt(s *english.Sentence, i int) symbol {
	t := s.At(i)
	if t.Content() || t.Sign() {
		return number(t.Tag)
	}
	return t.Class
}
