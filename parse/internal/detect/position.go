package detect

import "adrcheck/parse/internal/english"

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
