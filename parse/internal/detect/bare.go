package detect

import (
	"strings"

	"adrcheck/parse/internal/english"
	"adrcheck/parse/internal/prose"
)

// A bare sentence says one thing of every member of a set, and nothing else: "Every token expires
// within an hour". It gives the scorer too little to go by, and a reader no way to take it but as a rule.

// The most words of a bare sentence, and of one that is sure enough to be high.
const (
	bareWords     = 7
	bareRuleWords = 6
)

var (
	// unruled are subjects that are no part of a program or of its work.
	unruled = english.NewSet("noun process", "noun time", "noun document", "everything", "anything")
	// remarks are the verbs of plans, benefits and opinions.
	remarks = english.NewSet("verb change", "verb weigh", "verb need", "verb say", "verb think", "verb mean",
		"verb decide", "verb stay", "verb exist", "adjective good", "adjective bad", "adjective state")
	// chores, in the passive, tell of work that was done once.
	chores = english.NewSet("update", "delete", "convert", "drop", "regenerate", "rebuild", "restore", "revert",
		"merge", "port", "complete", "finish", "resolve", "duplicate", "copy", "touch", "modify", "edit", "break")
	// equipping verbs say what a thing comes with.
	equipping     = english.NewSet("has", "have", "set", "use", "support", "accept", "take", "provide")
	tests         = english.NewSet("noun test", "noun checker")
	own, strictly = sym("own"), sym("strictly")
)

// isBare reports whether a cue opens a bare sentence.
func (r *reading) isBare(c cue) bool {
	s := &r.parsed
	if len(s.Clauses) > 1 || c.at != 0 || c.kind != every && c.kind != all && c.kind != each || words(s) > bareWords {
		return false
	}
	main := &s.Clauses[0]
	subject, verb, object := s.At(main.Subject).Class, s.At(main.Verb), s.At(main.Object).Class
	switch {
	case main.Mood != english.Present || main.Negated || strings.HasSuffix(r.Text, ":"),
		!isOpenSet(s, c.at, main.Subject) || unfit.Has(subject) || unruled.Has(subject) && !belongings.Has(object),
		remarks.Has(verb.Class) || byPeople.Has(verb.Lemma) || unfit.Has(object):
		return false
	case main.Passive:
		return !chores.Has(verb.Lemma) || s.At(main.Verb+1).Class == strictly
	}
	return !s.At(main.Verb+1).Sign() && (verb.Tag == english.Verb || verb.Tag == english.Have)
}

// isBareRule reports whether a bare sentence is about code, and cannot well be a complaint or a report.
func (r *reading) isBareRule(c cue) bool {
	s := &r.parsed
	if !r.isBare(c) || words(s) > bareRuleWords || r.Quoted || r.Block == prose.Cell || r.Role == "context" || r.Role == "future" {
		return false
	}
	st := statement{Sentence: s, Clause: &s.Clauses[0]}
	subject := s.At(st.Subject).Class
	switch {
	case !parts.Has(subject) && !guardable.Has(subject) || subject == mechanism || tests.Has(subject) && st.Passive:
		return false
	case st.Passive:
		return c.kind != all // "all modules are loaded" often tells what happens once
	}
	return equipping.Has(s.At(st.Verb).Lemma) && s.At(st.Verb+2).Word != own && !actsOnPronoun(s, st.Clause) || st.safeguardAfter(with)
}

func words(s *english.Sentence) int {
	n := 0
	for i := range s.Tokens {
		if !s.Tokens[i].Sign() {
			n++
		}
	}
	return n
}
