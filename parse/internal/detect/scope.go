package detect

import (
	"slices"

	"adrcheck/parse/internal/english"
)

var (
	newWords = []string{"new", "newly", "future"}
	novel    = english.NewSet(newWords...)
	// No sentence is scoped that has none of the scopingWords.
	scopingWords = append([]string{"added", "henceforth", "forward", "now"}, newWords...)
	scoping      = english.NewSet(scopingWords...)
	// everyAge words, beside "new", extend a rule to what is already there.
	everyAge = english.NewSet("existing", "old", "current", "legacy", "present", "past")

	// afterNow words, after "added", leave out what is already there.
	afterNow = english.NewSet("after", "from", "since", "later")

	from, now, on, going = sym("from"), sym("now"), sym("on"), sym("going")
	forward, henceforth  = sym("forward"), sym("henceforth")
	added, indefinite    = sym("added"), sym("indefinite")
)

// isScoped reports whether a sentence speaks only of what is new: "no new spawn", "new handlers
// must", "every table added from now on".
func isScoped(s *english.Sentence) bool {
	if !slices.ContainsFunc(s.Tokens, func(t english.Token) bool { return scoping.Has(t.Word) }) || protectsOld(s) {
		return false
	}
	main, quantified := mainClause(s), false
	for i := range s.Tokens {
		t, before := s.At(i), s.At(i-1)
		switch {
		case novel.Has(t.Word) && !t.Is(english.Quoted):
			if (inGenericSubject(s, main, i) || !quantified && givesRange(s, main, i)) && !includesOld(s, i) {
				return true
			}
		case t.Word == added && afterNow.Has(s.At(i+1).Word) && s.At(i-1).Nominal():
			return true
		case t.Word == henceforth, t.Word == forward && before.Word == going, t.Word == now && before.Word == from && s.At(i+1).Word == on:
			return main.Mood != english.Present
		}
		// Only the first quantifier gives the sentence its range.
		quantified = quantified || before.Tag == english.Quantifier
	}
	return false
}

// protectsOld finds "and every existing one is bounded", and not "all existing ones are debt".
func protectsOld(s *english.Sentence) bool {
	for i := range s.Tokens {
		if everyAge.Has(s.At(i).Word) && (s.At(i-1).Tag == english.Quantifier || s.At(i-2).Tag == english.Quantifier) {
			if clause := s.ClauseOf(i); i < clause.Verb && protections.Has(s.At(clause.Verb).Class) {
				return true
			}
		}
	}
	return false
}

// inGenericSubject tells "new handlers are" and "a new handler must" from "the new handler is".
func inGenericSubject(s *english.Sentence, main *english.Clause, i int) bool {
	first := s.At(main.Start)
	return main.Start <= i && i <= main.Subject && (first.Tag != english.Determiner || first.Class == indefinite && main.Mood == english.Must)
}

// givesRange reports whether the word at i opens what a rule is about: "no new spawn", "in new code",
// "do not add new spawns".
func givesRange(s *english.Sentence, main *english.Clause, i int) bool {
	before := s.At(i - 1).Tag
	return before == english.Quantifier || main.Negated && i == main.Verb+1 ||
		before == english.Preposition && (i == 1 || main.Mood != english.Present)
}

// includesOld reports whether the word at i is part of a phrase such as "new and existing".
func includesOld(s *english.Sentence, i int) bool {
	const reach = 4
	joins := func(at int) bool { return s.At(at).Tag == english.Conjunction }
	for j := i - reach; j <= i+reach; j++ {
		if everyAge.Has(s.At(j).Word) && (joins(j-2) || joins(j-1) || joins(j+1)) {
			return true
		}
	}
	return false
}
