package detect

import (
	"slices"
	"strings"

	"adrcheck/parse/internal/english"
)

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
	tagAfter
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
	headingCued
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

// place is where a cue stands in its clause.
type place uint8

const (
	opensSubject place = iota + 1
	inSubject
	opensFragment
	inFragment
	atVerb
	opensObject
	afterPreposition
	inPredicate
	inOpeningPhrase
)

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

// describeCue fills in the facts of one cue.
func (r *reading) describeCue(f *facts, c cue) {
	s := &r.parsed
	clause := s.ClauseOf(c.at)
	f[cueKind], f[cueFamily] = c.kind, number(c.family)
	f[position] = number(placeOf(s, c.at))
	f[wordBefore], f[wordAfter], f[tagAfter] = s.At(c.at-1).Lemma|1, s.At(c.at+1).Lemma|1, shapeAt(s, c.at+1)
	f[preposition], f[governor] = 0, 0
	if before := s.At(c.at - 1); before.Tag == english.Preposition {
		f[preposition] = before.Class
	}
	for i := c.at - 1; i >= clause.Start && f[governor] == 0; i-- {
		if t := s.At(i); t.Tag == english.Verb {
			f[governor] = t.Class
		}
	}

	head := setOf(s, c)
	f[setWord], f[setClass] = wordAt(s, head)
	if head != english.None && c.family == total {
		f[setClass] = s.At(head).NounClass()
	}
	f[setRealm], f[setModifier], f[afterSet] = realmOf(f[setClass]), absent, 0
	if head > c.at {
		f[afterSet] = shapeAt(s, head+1)
		for i := head - 1; i > c.at; i-- {
			if t := s.At(i); t.Tag != english.Noun || f[setModifier] == absent {
				f[setModifier] = t.Class
			}
		}
	}
	r.describeClause(f, clause)
	f[plain] = 0
	if r.form = plainFormOf(s, c); r.form != notPlain {
		f[plain] = sym(string(r.form))
	}
}

// setOf returns the head of the phrase that the cue ranges over: the one that it opens, or else
// its clause's subject.
func setOf(s *english.Sentence, c cue) int {
	t, clause := s.At(c.at), s.ClauseOf(c.at)
	switch {
	case t.Tag == english.Pronoun && s.At(c.at+1).Tag != english.Preposition:
		return c.at
	case t.Tag == english.Quantifier || c.family == exclusive || t.Tag == english.Pronoun:
		start := c.at + 1
		if s.At(start).Tag == english.Preposition {
			start++
		}
		if head := s.Head(start); head != english.None {
			return head
		}
	}
	if clause.Subject == english.None {
		return clause.Object
	}
	return clause.Subject
}

func placeOf(s *english.Sentence, at int) place {
	clause := s.ClauseOf(at)
	opens := at <= s.SkipAdverbs(clause.Start)
	switch {
	case at < clause.Start:
		return inOpeningPhrase
	case clause.Finite == english.None && opens:
		return opensFragment
	case s.At(at-1).Tag == english.Preposition && (clause.Finite == english.None || at > clause.Finite):
		return afterPreposition
	case clause.Finite == english.None:
		return inFragment
	case at <= clause.Verb && s.SkipAdverbs(at) >= clause.Finite && !s.At(clause.Verb).Nominal(), at == clause.Finite:
		return atVerb
	case opens:
		return opensSubject
	case at < clause.Finite:
		return inSubject
	case at <= clause.Verb+2:
		return opensObject
	}
	return inPredicate
}

func (r *reading) describeClause(f *facts, clause *english.Clause) {
	s := &r.parsed
	f[link] = number(clause.Link)
	if clause.Link == english.Subordinate {
		f[link] = s.At(clause.Opener).Class
	}
	f[standing] = number(standingOf(s, clause))
	f[mood] = number(clause.Mood)
	f[voice] = number(flag(clause.Passive) + 2*flag(clause.Negated) + 4*flag(s.At(clause.Finite).Tag == english.Be))
	f[subjectWord], f[subjectClass] = wordAt(s, clause.Subject)
	f[subjectRealm], f[subjectShape] = realmOf(f[subjectClass]), absent
	if clause.Subject != english.None {
		start := clause.Start
		if clause.Link == english.Shared {
			start = s.ClauseOf(clause.Subject).Start
		}
		f[subjectShape] = shapeAt(s, start) + symbol(flag(s.At(clause.Subject).Is(english.Plural)))<<8
	}
	f[verbWord], f[verbClass] = wordAt(s, clause.Verb)
	f[verbRealm], f[afterVerb] = realmOf(f[verbClass]), 0
	if clause.Verb != english.None {
		f[afterVerb] = shapeAt(s, clause.Verb+1)
	}
	_, f[objectClass] = wordAt(s, clause.Object)
	f[objectRealm] = realmOf(f[objectClass])
	f[clauseCues] = 0
	for _, c := range r.cues {
		if s.ClauseOf(c.at) == clause {
			f[clauseCues] |= 1 << c.family
		}
	}
}

// How a clause stands to what its sentence asserts.
const (
	leading = iota
	following
	dependent
	bracketed
	conditioned // asserted, but only for the case that an "if" or "when" before it names
)

var conditions = english.NewSet("if", "when")

func standingOf(s *english.Sentence, clause *english.Clause) int {
	for clause.Link == english.Shared {
		clause = &s.Clauses[clause.Parent]
	}
	switch clause.Link {
	case english.Aside:
		return bracketed
	case english.Subordinate, english.Restrictive, english.Complement:
		return dependent
	default:
	}
	if first := s.At(clause.Opener + 1); first.Tag == english.Subordinator && conditions.Has(first.Class) {
		return conditioned
	}
	if clause == mainClause(s) {
		return leading
	}
	return following
}

// mainClause returns the first clause, or the one after it if the first is only a label.
func mainClause(s *english.Sentence) *english.Clause {
	if first := &s.Clauses[0]; first.Finite != english.None {
		return first
	}
	for i := range s.Clauses {
		if c := &s.Clauses[i]; c.Link == english.Announced || c.Link == english.Juxtaposed {
			return c
		}
	}
	return &s.Clauses[0]
}

// describeSentence fills in the facts that all cues of the sentence share.
func (r *reading) describeSentence(f *facts) {
	s := &r.parsed
	main := mainClause(s)
	f[role] = sym(r.Role)
	f[block] = sym(string(r.Block)) + symbol(flag(r.First))
	f[depth], f[headingCued] = number(min(len(r.Headings), maxHeadings+1)), 0
	if n := len(r.Headings); n > 0 {
		f[headingCued] = symbol(flag(survey(r.Headings[n-1]).cued()))
	}
	f[opening] = shapeAt(s, 0)
	f[mainMood] = number(main.Mood)
	_, f[mainVerbClass] = wordAt(s, main.Verb)
	f[length] = number(bucket(len(s.Tokens), 4, 7, 11, 16, 23, 32, 45))
	f[ending] = absent
	if last := s.At(len(s.Tokens) - 1); last.Sign() {
		f[ending] = last.Word
	}
	spans := 0
	for i := range s.Tokens {
		spans += flag(s.Text[s.Tokens[i].Start] == '`')
	}
	f[codeSpans] = number(bucket(spans, 0, 1, 3))
	f[leadInKind], f[leadInMood] = absent, 0
	if r.LeadIn != "" {
		f[leadInMood] = number(mainClause(&r.leadIn).Mood)
		cued := slices.ContainsFunc(r.leadIn.Tokens, func(t english.Token) bool { return t.Tag == english.Quantifier || t.Class == must })
		f[leadInKind] = number(flag(strings.HasSuffix(r.LeadIn, ":")) + 2*flag(cued))
	}
}

// bucket returns how many of the limits n is above.
func bucket(n int, limits ...int) int {
	above := 0
	for _, limit := range limits {
		above += flag(n > limit)
	}
	return above
}
