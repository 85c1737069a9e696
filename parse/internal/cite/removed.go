package cite

import (
	"slices"
	"strings"

	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/words"
)

// A record that removes a test names it, often more than once and in the present tense. What is
// read here matters only for a test that is missing, so it can be more generous than the tense is.

var (
	removalVerbs = words.NewSet(`delete deletes deleted deleting deletion deletions remove removes removed removing
		removal removals drop drops dropped dropping retire retires retired retiring replace replaces replaced
		replacing rename renames renamed renaming fold folds folded folding consolidate consolidates consolidated
		consolidating supersedes superseded absorbs absorbed subsumes subsumed excise excised untrack untracked
		eliminate eliminates eliminated`)
	// turningWords lead from what is removed to what stays or takes its place.
	turningWords = words.NewSet(`with by into to in for see keep keeps kept keeping add adds added adding new now
		but while so because when if that which ; →`)
	oldStates = words.NewPhrases(`before, old, previous, prior, former, status quo, current state,
		current situation, current behavior, current behaviour, current implementation, current tests,
		existing tests, what exists today, today`)
	plannedEndings = words.NewPhrases("to be, planned, not yet, todo, tbd, pending, future, follow up")
	removalTitles  = words.NewSet(`remove removes removing removal retire retires retiring retirement delete
		deleting deletion`)
	planHeadings = words.NewPhrases("implementation plan, migration plan, rollout plan, action items, files to")
	// standIns open a sentence that goes on about the test before it.
	standIns = words.NewPhrases(`it, they, both, the file, that file, this file, the test, that test, this test,
		these, those`)
)

// isRemoved reports whether the record says here that a list is removed, replaced or folded into another.
func (f *Finder) isRemoved(r refList) bool {
	s := f.sentence
	if s.Role == prose.RoleAlternatives || s.Role == prose.RoleFuture || f.block.Box == prose.Unticked ||
		r.tie >= PinnedBy {
		return false
	}
	if f.removedAfter(r) || f.removedInNextSentence() || f.isRemovedSubject(r) {
		return true
	}
	verb := f.tokens.Word(r.verb)
	acts := !r.relative && f.tokens.IsWord(r.verb) &&
		(checkVerbs[verb] || touchVerbs[verb] || strings.HasSuffix(verb, "s"))
	return !acts && (f.removedBefore(r) || f.listedAsRemoved(r))
}

// removedAfter reads "is deleted", "will be folded into" and "`a`: remove".
func (f *Finder) removedAfter(r refList) bool {
	t := f.tokens
	for i := r.verb; i < r.verb+5 && !t.Is(i, ";", "."); i++ {
		word := t.Word(i)
		told := removalVerbs[word] && !t.IsWord(i-1) && t[i-1].Mark == nil && !strings.HasSuffix(word, "s")
		switch {
		case strings.HasSuffix(word, "ed") && i == r.verb &&
			(determiners[t.Word(i+1)] || i+1 < len(t) && t[i+1].Mark != nil):
			return false // "`a` replaced `b`"
		case told && (!t.IsWord(i+1) || t.Is(i+1, "with", "by", "it", "in", "entirely")),
			isGone(word) && word != "missing",
			removalVerbs[word] && strings.HasSuffix(word, "ed"), t.Is(i, "→", "⇒"),
			t.Is(i, "exist", "exists") && t.Is(i-1, "not", "longer"):
			return !t.Is(i-1, "not", "never") || t.Is(i, "exist")
		case t.IsWord(i) && !presentAuxiliaries[word] && !modals[word] && !isAdverb(word) &&
			!t.Is(i, "was", "were", "be", "been", "being", "not", "no", "longer", "since", "get", "gets"):
			return false
		}
	}
	return false
}

// isRemovedSubject reads "The `a` test, which …, is removed."
func (f *Finder) isRemovedSubject(r refList) bool {
	t := f.tokens
	last := len(t) - 2
	afterAside := t.Is(last-2, ",", "-", "—", "–", ")")
	return r.first <= 1 && last > r.last && afterAside && t.Is(last-1, "is", "are", "was", "were") &&
		isGone(t.Word(last))
}

// removedInNextSentence reads "… `a`. The file was deleted."
func (f *Finder) removedInNextSentence() bool {
	const near = 80
	rest := f.block.Text[f.sentence.From+len(f.sentence.Text):]
	next := words.Of(rest[:min(len(rest), near)])
	n := standIns.Opening(next)
	return n > 0 && n+1 < len(next) && (presentAuxiliaries[next[n]] || pastWords[next[n]]) &&
		(isGone(next[n+1]) || n+2 < len(next) && next[n+1] != "not" && isGone(next[n+2]))
}

// removedBefore goes back from a list to a verb that removes it.
func (f *Finder) removedBefore(r refList) bool {
	t := f.tokens
	for i := r.first - 1; i >= max(0, r.first-3*reach); i-- {
		word := t.Word(i)
		switch {
		case removalVerbs[word] && (!determiners[t.Word(i-1)] || t.Is(i-1, "this")),
			t.Is(i, "old", "former", "obsolete") && i >= r.first-3:
			return !denials[t.Word(i-1)] && !denials[t.Word(i-2)]
		case word == "from":
			return removalVerbs[t.Word(i-1)] && !t.Is(i-1, "removed", "deleted", "dropped") || departures[t.Word(i-1)]
		case word == "with" && t.Is(i-1, "along", "together"):
		case turningWords[word], checkVerbs[word] && !checkNouns[word] && !t.Is(i+1, "("),
			t.Is(i, "and") && t.Is(i-1, ",") && r.tie > Named:
			return false
		}
	}
	return false
}

// listedAsRemoved reads the heading, lead-in, label or row of a list that opens its block.
func (f *Finder) listedAsRemoved(r refList) bool {
	s := f.sentence
	if !s.First || slices.ContainsFunc(f.tokens[:r.first], func(t prose.Token) bool { return turningWords[t.Word] }) {
		return false
	}
	if s.Block == prose.Cell {
		opensWithRemoval := func(cell prose.Block) bool {
			found := words.Of(cell.Text[:min(len(cell.Text), len("consolidated "))])
			return len(found) > 0 && cell.Text[0] != '`' && removalVerbs[found[0]]
		}
		return f.block.Column == 0 && slices.ContainsFunc(f.Doc.Row(s.In), opensWithRemoval) || namesRemoval(s.Label)
	}
	return s.Block == prose.Item && (namesRemoval(s.LeadIn) || s.LeadIn == "" && namesRemoval(f.heading()))
}

func namesRemoval(text string) bool {
	const longest = 200
	found := words.Of(text[max(0, len(text)-longest):])
	at := slices.IndexFunc(found, func(word string) bool { return removalVerbs[word] })
	return at >= 0 && !denials.Any(found[:at]) && !slices.Contains(found[at:], "by") &&
		!slices.Contains(found[at:], "with")
}

func (f *Finder) heading() string {
	if n := len(f.sentence.Headings); n > 0 {
		return f.sentence.Headings[n-1]
	}
	return ""
}

// isStep reports whether the sentence is a step of a plan, which may never have been taken.
func (f *Finder) isStep() bool {
	s := f.sentence
	opening := words.Of(s.LeadIn[:min(len(s.LeadIn), len("implement "))])
	aside := strings.LastIndexByte(s.Text, '(')
	return aside >= 0 && plannedEndings.Opening(words.Of(s.Text[aside:])) > 0 ||
		len(opening) > 0 && tasks[opening[0]] && strings.HasSuffix(s.LeadIn, ":") ||
		slices.ContainsFunc(s.Headings, func(heading string) bool { return planHeadings.In(words.Of(heading)) })
}

// describesOldState reports whether the sentence tells how things stood before the decision.
func (f *Finder) describesOldState(r refList) bool {
	s := f.sentence
	names := func(title string) bool {
		const longest = 4
		found := words.Of(title[:min(len(title), 80)])
		return len(found) <= longest && oldStates.Opening(found) > 0
	}
	// A record that removes something takes stock of it first, tests and all.
	takesStock := r.tie == Named && s.Role != prose.RoleVerification && removalTitles.Any(words.Of(s.Title))
	return takesStock || names(f.heading()) || names(s.Label) || names(s.LeadIn) || s.Role == prose.RoleContext
}
