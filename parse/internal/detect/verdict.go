package detect

import "adrcheck/parse/internal/english"

var (
	pronouns = english.NewSet("it", "they")
	several  = sym("several")
)

// actsOnPronoun reports whether a clause's verb has only "it" or "them" for an object.
func actsOnPronoun(s *english.Sentence, clause *english.Clause) bool {
	object := clause.Verb + 1
	if s.At(object).Tag == english.Preposition {
		object++
	}
	return pronouns.Has(s.At(object).Class)
}

func (r *reading) isClear(c cue) bool { return !r.isUnclear(c) && !r.leavesNoTrace(c) }

// isUnclear reports whether a cue stands outside what the sentence asserts, or names no open set.
func (r *reading) isUnclear(c cue) bool {
	s := &r.parsed
	clause := s.ClauseOf(c.at)
	standing := standingOf(s, clause)
	return standing == bracketed || standing == conditioned || clause.Link == english.Restrictive ||
		pronouns.Has(s.At(setOf(s, c)).Class) || c.family == negative && actsOnPronoun(s, clause) || s.At(c.at+1).Class == several
}

var (
	people, pass = sym("noun person"), sym("pass")
	tests        = english.NewSet("noun test", "noun checker")
)

// leavesNoTrace reports whether a cue's clause is about what people do, or says only that tests pass.
func (r *reading) leavesNoTrace(c cue) bool {
	s := &r.parsed
	clause := s.ClauseOf(c.at)
	subject, verb := s.At(clause.Subject), s.At(clause.Verb)
	testsPass := tests.Has(subject.Class) && verb.Lemma == pass && clause.Object == english.None
	return subject.Class == people || byPeople.Has(verb.Lemma) || testsPass
}
