package english

// Tag is a token's part of speech.
type Tag uint8

// The tags. Those up to Number belong to function words, which have one tag wherever they stand.
const (
	Untagged Tag = iota
	Determiner
	Quantifier
	Pronoun
	Be
	Have
	Do
	Modal
	Negation
	Adverb
	Preposition
	Conjunction
	Subordinator
	Relative
	Number

	Noun
	Name // code, a path or an unknown capitalised word
	Adjective
	Verb

	Comma
	Break // a semicolon, a dash, an arrow or a full stop
	Colon
	Open
	Close
	Mark // any other sign
)

// Form is a set of the things that a word can be, and of what its spelling shows.
type Form uint16

// The forms.
const (
	Singular Form = 1 << iota
	Plural
	Base
	ThirdPerson
	PastTense
	Participle
	Gerund
	Modifier

	Negated    // ends in n't
	Possessive // ends in 's
	Compound   // holds a hyphen or a slash, and is classed by its last part
	Guessed    // not in the word lists
	Capitals   // written in capitals throughout
	Quoted     // stands between quotation marks

	anyNoun = Singular | Plural
	anyVerb = Base | ThirdPerson | PastTense | Participle | Gerund
)

// Token is a word, a code span or a sign.
type Token struct {
	// Start and End are byte offsets in the sentence.
	Start, End int32
	Word       Symbol
	// Lemma is the word without its inflection, and Class the kind of thing that it stands for.
	Lemma, Class Symbol
	Form         Form
	Tag          Tag
	// Clause is the index of the token's clause.
	Clause int16

	entry *entry
	// verbAhead is true when a word that can only be a finite verb follows in the same stretch.
	verbAhead bool
}

// Is reports whether the token has any of the forms.
func (t *Token) Is(f Form) bool { return t.Form&f != 0 }

// Nominal reports whether the token can head a noun phrase.
func (t *Token) Nominal() bool { return t.Tag == Noun || t.Tag == Name || t.Tag == Pronoun }

// Auxiliary reports whether the token is a modal or a form of be, have or do.
func (t *Token) Auxiliary() bool { return t.Tag >= Be && t.Tag <= Modal }

// Content reports whether the token is a noun, a name, an adjective or a verb.
func (t *Token) Content() bool { return t.Tag >= Noun && t.Tag <= Verb }

// Sign reports whether the token is punctuation.
func (t *Token) Sign() bool { return t.Tag >= Comma }

// verb returns the word's reading as a verb, however it is used here.
func (t *Token) verb() reading {
	if t.entry == nil {
		return reading{}
	}
	return t.entry.verb
}

// NounClass returns the token's class, or for code that of the noun that it is named after.
func (t *Token) NounClass() Symbol {
	if t.Tag == Name && t.entry != nil && t.entry.noun.class != 0 {
		return t.entry.noun.class
	}
	return t.Class
}

// settle gives an open-class word its tag, with the lemma and class of that reading.
func (t *Token) settle(tag Tag) {
	t.Tag = tag
	if t.entry == nil {
		return
	}
	reading := t.entry.noun
	switch {
	case tag == Adjective && t.entry.other.class != 0:
		reading = t.entry.other
	case tag != Noun || reading.class == 0:
		reading = t.entry.verb
	}
	if reading.class != 0 {
		t.Lemma, t.Class = reading.lemma, reading.class
	}
}
