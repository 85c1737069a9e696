package detect

import "adrcheck/parse/internal/english"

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

// opensSubject reports whether a token is the first of its clause's subject.
func opensSubject(s *english.Sentence, at int) bool {
	clause := s.ClauseOf(at)
	if clause.Finite == english.None || at < clause.Start || at > s.SkipAdverbs(clause.Start) || at == clause.Finite {
		return false
	}
	atVerb := at <= clause.Verb && s.SkipAdverbs(at) >= clause.Finite && !s.At(clause.Verb).Nominal()
	return !atVerb && (s.At(at-1).Tag != english.Preposition || at < clause.Finite)
}

// How a clause stands to what its sentence asserts.
const (
	leading = iota
	following
	dependent // in brackets, part of another clause, or after an "if" or "when"
)

var conditions = english.NewSet("if", "when")

func standingOf(s *english.Sentence, clause *english.Clause) int {
	for clause.Link == english.Shared {
		clause = &s.Clauses[clause.Parent]
	}
	switch clause.Link {
	case english.Aside, english.Subordinate, english.Restrictive, english.Complement:
		return dependent
	default:
	}
	if first := s.At(clause.Opener + 1); first.Tag == english.Subordinator && conditions.Has(first.Class) {
		return dependent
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
