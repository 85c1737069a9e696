package detect

import (
	"slices"
	"strings"

	"adrcheck/parse/internal/english"
	"adrcheck/parse/internal/prose"
)

// A plainForm is a wording that is a universal claim wherever a record asserts it. The scorer
// has no say in these, so that authors can rely on them.
type plainForm string

const (
	notPlain       plainForm = ""
	everyIsGuarded plainForm = "every X is protected"
	everyMust      plainForm = "every X must"
	everyDoes      plainForm = "every X does"
	onEvery        plainForm = "on every X"
	noneDoes       plainForm = "no X does"
	onlyDoes       plainForm = "only X does"
	alwaysGuarded  plainForm = "X is always protected"
	neverDoes      plainForm = "X never does"
	banned         plainForm = "X is forbidden"
)

// The most words of a sentence that a plain form decides. A longer one often takes back what it
// opens with, or tells of work to be done once, so it is left to the scorer. The two forms that
// name a protection hold up for longer, except under Context, as criteria, with a named setting
// or if the scorer leans their way. The loosest form, "every X does", needs the scorer beyond looseWords.
const (
	looseWords      = 8
	briefWords      = 11
	protectionWords = 22
)

var rationales = english.NewSet("because", "so")

// statedLength counts the words of a sentence but for its asides and the reason that it ends with.
func statedLength(s *english.Sentence) int {
	words := 0
	for i := range s.Tokens {
		t := s.At(i)
		if rationales.Has(t.Class) && i > mainClause(s).Verb {
			break
		}
		if !t.Sign() && s.ClauseOf(i).Link != english.Aside {
			words++
		}
	}
	return words
}

// decidedBy reports whether having the form makes the sentence a claim with no more ado.
func (r *reading) decidedBy(form plainForm, c cue, likely bool) bool {
	switch {
	case form == notPlain, r.Quoted, r.Role == "future" && r.Block != prose.Paragraph, strings.HasSuffix(r.Text, ":"):
		return false
	case mayBeForPeople(&r.parsed, c):
		return false
	case r.parsed.ClauseOf(c.at).Mood == english.Will && (r.Role != "decision" || !likely): // elsewhere it foretells
		return false
	}
	switch length := statedLength(&r.parsed); {
	case (form == everyIsGuarded || form == onEvery) && r.Role != "context":
		namesSetting := form == onEvery && names.Has(r.parsed.At(r.parsed.ClauseOf(c.at).Object).Class)
		return length <= briefWords || length <= protectionWords && (likely || r.Criterion || namesSetting)
	case form == everyDoes && length > looseWords && !likely:
		return false
	default:
		return length <= briefWords && r.Block != prose.Cell
	}
}

// mayBeForPeople reports whether a cue is in a command whose object is neither code nor a secret.
// With no subject to go by, "never open an issue" has the form of "never open a socket".
func mayBeForPeople(s *english.Sentence, c cue) bool {
	clause := s.ClauseOf(c.at)
	object := s.At(clause.Object).Class
	return clause.Mood == english.Imperative && !names.Has(object) && object != secret
}

var pronouns = english.NewSet("it", "they")

// actsOnPronoun reports whether a clause's verb has only "it" or "them" for an object.
func actsOnPronoun(s *english.Sentence, clause *english.Clause) bool {
	object := clause.Verb + 1
	if s.At(object).Tag == english.Preposition {
		object++
	}
	return pronouns.Has(s.At(object).Class)
}

var several = sym("several")

// namesOpenSet is false for a cue that gives nothing to look for ("no caller uses it"), or that counts ("only two").
func (r *reading) namesOpenSet(c cue) bool {
	s := &r.parsed
	return s.At(c.at+1).Class != several && (c.family != negative || !actsOnPronoun(s, s.ClauseOf(c.at)))
}

var troubles = english.NewSet("noun cost", "noun failure")

// isAmongTroubles reports whether the lead-in announces reasons, or problems in the background.
func (r *reading) isAmongTroubles() bool {
	if !strings.HasSuffix(r.leadIn.Text, ":") {
		return false
	}
	isTrouble := func(t english.Token) bool { return troubles.Has(t.Class) }
	givesCauses := rationales.Has(r.leadIn.At(len(r.leadIn.Tokens) - 2).Class)
	return givesCauses || r.Role == "context" && slices.ContainsFunc(r.leadIn.Tokens, isTrouble)
}

// plainFormOf returns the plain form that a cue is part of.
func plainFormOf(s *english.Sentence, c cue) plainForm {
	clause := s.ClauseOf(c.at)
	if clause.Verb == english.None || clause.Link == english.Shared || !isMainStatement(s, clause) {
		return notPlain
	}
	switch clause.Mood {
	case english.Present, english.Must, english.Will:
	case english.Imperative, english.May, english.Can:
		if c.family == total && c.kind != always {
			return notPlain
		}
	default:
		return notPlain
	}
	st := statement{Sentence: s, Clause: clause, cue: c, subject: absent, verb: s.At(clause.Verb)}
	if clause.Subject != english.None {
		st.subject = s.At(clause.Subject).Class
	}
	switch {
	case actsOnPronoun(s, clause): // "no caller uses it" names nothing to look for
	case opensSubject(s, c.at), s.At(c.at-2).Word == each && c.at-2 == clause.Start:
		return st.quantifiedSubject()
	case c.kind == all && c.at == clause.Finite+1 && c.at < clause.Verb && st.protects() && !unfit.Has(st.subject):
		return everyIsGuarded // "handlers are all authenticated"
	case c.family == exclusive:
		return st.monopoly()
	case c.kind == no && st.subject == there && s.At(c.at+1).Class == unsafe:
		return noneDoes
	case c.at > clause.Verb:
		return st.quantifiedRange()
	case c.at >= clause.Finite-1:
		return st.stressedVerb()
	}
	return notPlain
}

var (
	we         = sym("we")
	committing = english.NewSet("ensure", "guarantee", "require", "decide", "enforce")
)

// isMainStatement reports whether a clause leads its sentence, or is what "we ensure".
func isMainStatement(s *english.Sentence, clause *english.Clause) bool {
	if clause.Link == english.Complement {
		clause = &s.Clauses[clause.Parent]
		if s.At(clause.Subject).Class != we || !committing.Has(s.At(clause.Verb).Lemma) {
			return false
		}
	}
	return standingOf(s, clause) == leading
}

// isOpenSet reports whether nothing between a quantifier and its noun closes the set.
func isOpenSet(s *english.Sentence, quantifier, head int) bool {
	for i := quantifier + 1; i < head; i++ {
		if closing.Has(s.At(i).Class) && s.At(i+1).Word != of {
			return false
		}
	}
	return head >= quantifier
}
