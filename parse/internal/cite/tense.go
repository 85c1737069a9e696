package cite

import (
	"strings"

	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/words"
)

// isPresent reports whether the record says that a list of references exists now.
func (f *Finder) isPresent(r refList) bool {
	s, t := f.sentence, f.tokens
	// An explicit pin counts under any heading.
	deliberate := r.tie == OpensPinnedBy || r.tie == PinnedBy && r.deliberate
	undecided := (s.Role == prose.RoleAlternatives || s.Role == prose.RoleFuture) && !deliberate
	if t[r.first].Quoted || f.block.Box == prose.Unticked || undecided || pastOpeners[t.Word(0)] {
		return false
	}
	if f.absentBefore(r) || f.absentAfter(r) && (r.tie != OpensPinnedBy || f.disowns(r)) {
		return false
	}
	// A reference that is the subject of a verb in the present exists, whatever went before it.
	if verb := t.Word(r.verb); !r.relative && (presentAuxiliaries[verb] ||
		checkVerbs[verb] && !strings.HasSuffix(verb, "ing") || touchVerbs[verb]) {
		return true
	}
	if r.tie == OpensPinnedBy || t.Word(0) == "pinned" && t.Word(1) == "by" && r.first <= 4 {
		return true
	}
	return !f.clauseIsAbsent(r) && !f.listedAsAbsent()
}

// absentBefore reads the few words before a list: "the old", "for example", "there is no".
func (f *Finder) absentBefore(r refList) bool {
	t := f.tokens
	if denials[t.Word(r.first-1)] || t.Word(r.first-1) == "new" && t.Word(r.first-2) == "a" ||
		t.Word(r.first-1) == "as" && t.Word(r.first-2) == "such" {
		return true
	}
	for i, seen := r.first-1, 0; i >= max(0, r.first-6) && seen < 3; i-- {
		word := t.Word(i)
		switch {
		case word == "from":
			return removals[t.Word(i-1)] || departures[t.Word(i-1)]
		case agentWords[word], t.Is(i, "to", "into", "and", ";", "—", "now", "→"), checkVerbs[word] && !checkNouns[word]:
			return false
		case examples[word] && seen == 0, removals[word] && !t.Is(i+1, ",", ")", "("), plans[word]:
			return true
		case t.IsWord(i) && !determiners[word]:
			seen++
		}
	}
	return false
}

// absentAfter reads what is said of a list: "is deleted", "(planned)", "booted", "will".
func (f *Finder) absentAfter(r refList) bool {
	t := f.tokens
	if i := r.last + 1; !t.IsWord(i) && t.Word(i) != ";" {
		word := t.Word(i + 1)
		if word == "now" || word == "since" || word == "later" {
			word = t.Word(i + 2)
		}
		if isGone(word) || plans[word] || word == "to" && t.Word(i+2) == "be" ||
			word == "not" && t.Word(i+2) == "yet" || t.Word(i) == "-" && word == ">" {
			return true
		}
	}
	verb := t.Word(r.verb)
	if pastWords[verb] || modals[verb] || isPastForm(verb) || departures[verb] ||
		t.Is(r.verb, "no", "never", "once", "previously", "formerly") {
		return true
	}
	if !presentAuxiliaries[verb] && verb != "gets" && verb != "can" && verb != "doesn't" && verb != "isn't" {
		return false
	}
	for i := r.verb + 1; i < r.verb+6; i++ {
		switch word := t.Word(i); {
		case isGone(word), plans[word], word == "yet", word == "exist", word == "longer", word == "be":
			return true
		case !t.Is(i, "been", "being", "not", "no", "to", "since", "therefore") && !isAdverb(word):
			return false
		}
	}
	return false
}

// disowns tells "which was deleted" from "which failed before the fix", after "Pinned by" and a list.
func (f *Finder) disowns(r refList) bool {
	for i := r.last + 1; i < r.verb+5; i++ {
		if t := f.tokens; isGone(t.Word(i)) || plans[t.Word(i)] || t.Is(i, "yet", "be", "longer", "exist", "→", ">") {
			return true
		}
	}
	return false
}

func isGone(word string) bool {
	return goneStates[word] || strings.HasSuffix(word, "ed") && (removals[word] || departures[word])
}

func isPastForm(word string) bool {
	return len(word) > 4 && strings.HasSuffix(word, "ed") && !strings.HasSuffix(word, "eed") &&
		!strings.Contains(word, "-")
}

// clauseIsAbsent goes back from a list to the verb that governs it.
func (f *Finder) clauseIsAbsent(r refList) bool {
	t := f.tokens
	for i := r.first - 1; i >= max(0, r.first-reach); i-- {
		word, before := t.Word(i), t.Word(i-1)
		opensClause := i == 0 || clauseEnds[before] || before == "we"
		mayBeVerb := !presentAuxiliaries[before] && !determiners[before]
		takesObject := before == "we" || i+1 == r.first || determiners[t.Word(i+1)]
		switch {
		case creations[word] && r.relative && checkVerbs[t.Word(r.verb)] && strings.HasSuffix(t.Word(r.verb), "s"):
			return false // "added `a`, which fails on …"
		case mayBeVerb && (pastWords[word] || isPastForm(word) && takesObject), modals[word], modals[before],
			pastOpeners[word]:
			return true
		case opensClause && (plans[word] || tasks[word] || removals[word]), otherTimes.Opening([]string{before, word}) > 0:
			return true
		case presentAuxiliaries[word], checkVerbs[word] && !checkNouns[word], word == ";", word == "now":
			return false
		case checkParticiples[word] && agentWords[t.Word(i+1)] && !t.IsWord(i-1):
			return false
		}
	}
	return f.sentence.Quoted
}

// listedAsAbsent reads the heading, lead-in, column head and neighbouring cells of a bare mention.
func (f *Finder) listedAsAbsent() bool {
	s := f.sentence
	if n := len(s.Headings); n > 0 && isAbsentList(s.Headings[n-1]) ||
		strings.HasSuffix(s.LeadIn, ":") && isAbsentList(s.LeadIn) {
		return true
	}
	if s.Block != prose.Cell {
		return false
	}
	if isAbsentList(s.Label) || absentColumns[strings.ToLower(s.Label)] {
		return true
	}
	for _, i := range [...]int{s.In - 1, s.In + 1} {
		if i < 0 || i >= len(f.Doc.Blocks) {
			continue
		}
		cell := &f.Doc.Blocks[i]
		first, _, _ := strings.Cut(cell.Text, " ")
		first = strings.ToLower(strings.Trim(first, ".,;:"))
		if cell.Kind == prose.Cell && cell.Column-f.block.Column == i-s.In &&
			(removals[first] || plans[first] || first == "create" || first == "add") {
			return true
		}
	}
	return false
}

func isAbsentList(text string) bool {
	const longest = 200
	return absentLists.In(words.Of(text[max(0, len(text)-longest):]))
}

// isForeign reports whether the words around a list put it in another project.
func (f *Finder) isForeign(r refList) bool {
	t := f.tokens
	// "Go's `exec_test.go`", but not "the CLI's".
	if owner := r.first - 1; strings.HasSuffix(t.Word(owner), "'s") && words.IsUpper(f.block.Text[t[owner].From]) &&
		!determiners[t.Word(owner-1)] {
		return true
	}
	const near = 8
	for i := max(0, r.first-near); i < min(r.last+near, len(t)); i++ {
		word := strings.TrimSuffix(t.Word(i), "'s")
		another := !ownWords[t.Word(i-1)] && (t.Is(i-2, "the") || t.Is(i-1, "another", "their"))
		if elsewhere[word] || repoNouns[word] && another {
			return true
		}
	}
	return false
}
