package detect

import "adrcheck/parse/internal/english"

var (
	newWords = []string{"new", "newly", "future"}
	novel    = english.NewSet(newWords...)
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
	main, quantified := mainClause(s), false
	for i := range s.Tokens {
		t, before := s.At(i), s.At(i-1)
		switch {
		case novel.Has(t.Word) && !t.Is(english.Quoted):
			inSubject := i <= main.Subject && i >= main.Start && (s.At(main.Start).Tag != english.Determiner || s.At(main.Start).Class == indefinite && main.Mood == english.Must)
			ranged := !quantified && (before.Tag == english.Quantifier || before.Tag == english.Preposition && (i == 1 || main.Mood != english.Present))
			if (inSubject || ranged || main.Negated && i == main.Verb+1) && !includesOld(s, i) {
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

// includesOld reports whether the word at i is part of a phrase such as "new and existing".
func includesOld(s *english.Sentence, i int) bool {
	const reach = 4
	for j := i - reach; j <= i+reach; j++ {
		if everyAge.Has(s.At(j).Word) && (s.At(j-1).Tag == english.Conjunction || s.At(j+1).Tag == english.Conjunction || s.At(j-2).Tag == english.Conjunction) {
			return true
		}
	}
	return false
}
