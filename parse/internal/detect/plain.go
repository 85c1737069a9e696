package detect

import (
	"slices"
	"strings"

	"adrcheck/parse/internal/english"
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

// The most tokens of a sentence that a plain form decides. A longer one often takes back what it
// opens with, or tells of work to be done once, so it is left to the scorer. The two forms that
// name a protection hold up for longer, except under Context.
const (
	briefTokens      = 14
	protectionTokens = 24
)

// What a plain form can be about.
var (
	// parts are the things in a repository that a change can add one more of.
	parts = english.NewSet("noun unit", "noun mechanism", "noun feature", "noun layer", "noun file", "noun test", "noun dependency")
	// guardable are the things that happen, or travel, at run time and need protection.
	guardable = english.NewSet("noun operation", "noun secret")
	declared  = english.NewSet("noun declaration", "noun resource", "unknown")
	names     = english.NewSet("code", "path", "call")
	// unfit are the things that no program can look through.
	unfit = english.NewSet("noun person", "noun cost", "noun idea", "noun world", "anybody", "you", "it", "they", "absent")
	// closing words make a set one that is already complete: "all three", "every existing".
	closing = english.NewSet("several", "one", "pair", "pointing", "definite", "adjective old", "adjective other")
)

// What it can say of that.
var (
	protections = english.NewSet("verb guard", "verb oversee", "adjective safe")
	// byPeople are the protections that leave no trace for a program to find.
	byPeople   = english.NewSet("review", "approve", "evaluate", "vet", "monitor", "inspect")
	structural = english.NewSet("verb guard", "verb oversee", "verb depend", "verb declare", "verb reside", "verb route")
	reaching   = english.NewSet("verb depend", "verb operate", "verb transfer")
	// alsoReaching are verbs of other classes that tell of one thing getting at another.
	alsoReaching = english.NewSet("talk", "communicate", "start", "create", "commit", "expose", "log", "contain", "include", "hold", "handle")
	applying     = english.NewSet("verb guard", "verb oversee", "verb declare", "verb provide", "verb route", "verb require")
	applyingTo   = english.NewSet("on", "for", "to", "in")
	// belongings are what "every package has a ..." can require.
	belongings = english.NewSet("noun document", "noun test", "noun file", "noun safeguard", "noun chokepoint")

	verbBan, verbPermit, verbRoute = sym("verb ban"), sym("verb permit"), sym("verb route")
	unsafe, safeguard, secret      = sym("adjective unsafe"), sym("noun safeguard"), sym("noun secret")
	through, with, without         = sym("through"), sym("with"), sym("without")
	nothing                        = sym("nothing")
)

// decidedBy reports whether having the form makes the sentence a claim with no more ado.
func (r *reading) decidedBy(form plainForm) bool {
	switch {
	case form == notPlain, r.Quoted, r.Role == "future" && r.Block != Paragraph, strings.HasSuffix(r.Text, ":"):
		return false
	case r.Role == "context" && strings.HasSuffix(r.LeadIn, ":") && slices.ContainsFunc(r.leadIn.Tokens, isTrouble):
		return false // an item of a list of problems
	case (form == everyIsGuarded || form == onEvery) && r.Role != "context":
		return len(r.parsed.Tokens) <= protectionTokens
	}
	return len(r.parsed.Tokens) <= briefTokens && r.Block != Cell
}

var troubles = english.NewSet("noun cost", "noun failure")

func isTrouble(t english.Token) bool { return troubles.Has(t.Class) }

// statement is a cue's clause, as the plain forms see it.
type statement struct {
	*english.Sentence
	*english.Clause
	cue
	subject symbol // its class
	verb    *english.Token
}

// plainFormOf returns the plain form that a cue is part of.
func plainFormOf(s *english.Sentence, c cue) plainForm {
	clause := s.ClauseOf(c.at)
	if clause.Verb == english.None || clause.Link == english.Shared || !isMainStatement(s, clause) {
		return notPlain
	}
	switch clause.Mood {
	case english.Present, english.Must:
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
	switch place := placeOf(s, c.at); {
	case place == opensSubject:
		return st.quantifiedSubject()
	case place == afterPreposition:
		return st.quantifiedRange()
	case c.at <= clause.Verb && c.at >= clause.Finite-1:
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
		if closing.Has(s.At(i).Class) && s.At(quantifier).Word != only {
			return false
		}
	}
	return head >= quantifier
}

func (st statement) protects() bool {
	return protections.Has(st.verb.Class) && !byPeople.Has(st.verb.Lemma)
}

func (st statement) reaches() bool {
	return reaching.Has(st.verb.Class) || alsoReaching.Has(st.verb.Lemma)
}

// safeguardAfter reports whether the verb goes on like "with a timeout".
func (st statement) safeguardAfter(preposition symbol) bool {
	return st.At(st.Verb+1).Class == preposition && st.At(st.Head(st.Verb+2)).Class == safeguard
}

// quantifiedSubject tells the forms that open with their quantifier.
func (st statement) quantifiedSubject() plainForm {
	part, guarded := parts.Has(st.subject), guardable.Has(st.subject)
	switch {
	case !isOpenSet(st.Sentence, st.at, st.Subject) || unfit.Has(st.subject) || st.Negated:
	case st.family == total && st.At(st.at).Tag == english.Quantifier:
		return st.everySubject(part, guarded)
	case st.kind == no || st.kind == nothing:
		actor := (part || guarded || st.kind == nothing && st.At(st.at+1).Tag == english.Preposition) && !st.Passive
		if st.verb.Class == unsafe || st.safeguardAfter(without) || st.reaches() && (actor || st.subject == secret) ||
			actor && st.At(st.Object).Class == safeguard {
			return noneDoes
		}
	case st.kind == only:
		if (part || names.Has(st.subject)) && st.reaches() && !st.Passive {
			return onlyDoes
		}
	}
	return notPlain
}

func (st statement) everySubject(part, guarded bool) plainForm {
	object, after := st.At(st.Object).Class, st.At(st.Verb+1)
	described := st.Passive || st.verb.Tag == english.Adjective
	switch {
	case described && st.protects(), st.verb.Class == verbRoute && after.Class == through, guarded && st.safeguardAfter(with):
		return everyIsGuarded
	case st.Mood == english.Must && (part || guarded || declared.Has(st.subject)) && !byPeople.Has(st.verb.Lemma):
		return everyMust
	case part && !st.Passive && structural.Has(st.verb.Class) && !after.Sign(),
		part && st.verb.Tag == english.Have && belongings.Has(object), (part || guarded) && object == safeguard:
		return everyDoes
	}
	return notPlain
}

// quantifiedRange tells "X sets Y on every Z".
func (st statement) quantifiedRange() plainForm {
	head := setOf(st.Sentence, st.cue)
	set := st.At(head).NounClass()
	if (st.kind == every || st.kind == all) && applyingTo.Has(st.At(st.at-1).Class) && applying.Has(st.verb.Class) &&
		st.Subject != english.None && !st.Negated && (parts.Has(set) || guardable.Has(set)) && isOpenSet(st.Sentence, st.at, head) {
		return onEvery
	}
	return notPlain
}

// stressedVerb tells the forms whose cue stands at the verb.
func (st statement) stressedVerb() plainForm {
	command := st.Mood == english.Imperative
	switch {
	case st.family == ban && st.Passive && (st.verb.Class == verbBan && !st.Negated || st.verb.Class == verbPermit && st.Negated):
		return banned
	case st.kind == always:
		if st.protects() && (st.verb.Tag == english.Verb && !unfit.Has(st.subject) || command || guardable.Has(st.subject)) {
			return alwaysGuarded
		}
	case st.kind == never || st.family == ban:
		actor := parts.Has(st.subject) || command || st.family == ban && names.Has(st.subject)
		if st.reaches() && (actor && !st.Passive || st.subject == secret) {
			return neverDoes
		}
	}
	return notPlain
}
