package english

// Link says how a clause hangs on the rest of its sentence.
type Link uint8

// The links.
const (
	Main        Link = iota
	Coordinated      // after "and" or "but", with a subject of its own
	Shared           // a further verb of the subject before
	Juxtaposed       // after a semicolon or a dash
	Announced        // after a colon
	Subordinate      // after "if", "because", "so" and the like
	Restrictive      // a relative clause
	Complement       // what something says, means or ensures
	Aside            // in brackets
)

// Mood is the tense or modality of a clause.
type Mood uint8

// The moods.
const (
	Verbless Mood = iota
	Present
	Past
	Perfect
	Imperative
	Elliptical // a participle with no auxiliary: "all input validated"
	Must
	Should
	Will
	Can
	May
	Would
)

// None is the index of a token or clause that is not there.
const None = -1

// Clause is a subject and its verb, as far as the sentence has them.
type Clause struct {
	Link Link
	Mood Mood
	// Parent is the clause that this one hangs on.
	Parent int
	// Opener is the word or sign that opens the clause, and Start the token after it.
	Opener, Start int
	// Subject and Object are the heads of those phrases.
	Subject, Object int
	// Finite is the first word of the verb group. Verb is its last, or the adjective or noun that
	// follows a form of be.
	Finite, Verb     int
	Passive, Negated bool
}

// Sentence is a parsed sentence. The zero value is ready for Parse, which reuses its memory.
type Sentence struct {
	Text    string
	Tokens  []Token
	Clauses []Clause
}

// nowhere is what At returns outside the sentence.
var nowhere = Token{Tag: Break}

// At returns token i. Outside the sentence it returns a break, which must not be changed.
func (s *Sentence) At(i int) *Token {
	if uint(i) >= uint(len(s.Tokens)) {
		return &nowhere
	}
	return &s.Tokens[i]
}

// Span returns the text from token first to token last.
func (s *Sentence) Span(first, last int) string {
	return s.Text[s.Tokens[first].Start:s.Tokens[last].End]
}

// ClauseOf returns the clause that holds token i.
func (s *Sentence) ClauseOf(i int) *Clause { return &s.Clauses[s.Tokens[i].Clause] }

// maxPhrase is the most tokens that a search for one phrase looks at.
const maxPhrase = 12

// Head returns the head of the noun phrase that starts at token i: its last noun before anything
// that is no part of it.
func (s *Sentence) Head(i int) int {
	head := None
	for end := i + maxPhrase; i < end; i++ {
		switch t := s.At(i); {
		case t.Tag == Adjective && head == None && (s.At(i+1).Auxiliary() || s.At(i+1).Tag == Verb || s.At(i+1).Tag == Break || s.At(i+1).Tag == Open):
			return i // it stands for a noun: "all alerting is"
		case t.Tag == Pronoun && head == None:
			return i
		case t.Tag == Name && head != None && s.At(head).Tag == Noun && !s.At(i+1).Content():
			return head // the name stands in apposition: "the module `x`"
		case t.Tag == Noun || t.Tag == Name:
			head = i
		case t.Tag == Adjective || t.Tag == Number:
		case head == None && s.leadsToHead(i):
		default:
			return head
		}
	}
	return head
}

// leadsToHead reports whether token i can stand in a noun phrase before its first noun.
func (s *Sentence) leadsToHead(i int) bool {
	switch t := s.At(i); t.Tag {
	case Determiner, Quantifier, Adverb, Mark:
		return true
	case Comma, Conjunction:
		return s.At(i-1).Tag == Adjective || s.At(i-1).Tag == Quantifier
	case Preposition:
		return t.Class == of && !s.At(i-1).Content()
	default:
		return false
	}
}

// SkipAdverbs returns the first token from i on that is no adverb or negation.
func (s *Sentence) SkipAdverbs(i int) int {
	for end := i + maxPhrase; i < end && (s.At(i).Tag == Adverb || s.At(i).Tag == Negation); {
		i++
	}
	return i
}

// before returns the last token before i that is no adverb or negation.
func (s *Sentence) before(i int) int {
	i--
	for end := i - maxPhrase; i > end && (s.At(i).Tag == Adverb || s.At(i).Tag == Negation); {
		i--
	}
	return i
}
