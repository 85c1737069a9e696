package cite

import (
	"strings"
)

// reach is how many tokens to either side of a reference can bear on it.
const reach = 24

// refList is what a sentence says of a list of references, such as "`a`, `b` and `c`".
type refList struct {
	// first and last index the tokens of the list, and verb the word that it is the subject of.
	first, last, verb int
	// relative is true when "which" or "that" comes before the verb.
	relative bool
	tie      Tie
	// loose is true when words stand between the tie and the list, so that only what looks like
	// a test can be meant.
	loose bool
	// deliberate is true when "pinned by" is set off as a remark of its own.
	deliberate, ofVersion bool
	// describes is true in "the `login` scenario", where the list only says which scenario.
	describes bool
	// doubtful is true when the list may go on with an earlier "pinned by", or with a remark on it.
	doubtful bool

	present, back, foreign bool
	removed, old, forward  bool
	calledTest             bool
	// timed is true once present and the like are known.
	timed bool
}

func (f *Finder) readList(first int, afterPins bool) refList {
	t := f.tokens
	r := refList{first: first, last: first}
	for next := f.nextInList(first); next > 0; next = f.nextInList(next) {
		// In "pinned by `a`, which scans `src`, and `b`", the last is no item of the remark's list.
		if afterPins && r.last == first && t.Word(first+1) == "," && t.Word(first+2) == "and" {
			break
		}
		r.last = next
	}
	r.verb, r.relative = f.verbAfter(first, r.last)
	before, after := t.Word(first-1), t.Word(r.last+1)
	r.calledTest = testNouns[before] || testNouns[after]
	r.describes = determiners[before] && t.IsWord(r.last+1) && !idNouns[after] && !separators[after] &&
		!agentWords[after] && !relatives[after]
	if !f.readPinnedBy(&r) && !exceptions[before] && (f.readActive(&r) || f.readPassive(&r) || f.opensEntry(&r)) {
		r.tie = Checks
	}
	r.describes = r.describes && (r.tie != OpensPinnedBy || !pinNouns[after])
	return r
}

// nextInList returns the index of the code span or link that the list goes on with, or 0.
func (f *Finder) nextInList(i int) int {
	t := f.tokens
	start := f.pastAside(i + 1)
	next := start
	for next < start+3 && separators[t.Word(next)] {
		next++
	}
	// ", and `b` checks" starts a clause of its own.
	if next == start || next >= len(t) || t[next].Mark == nil || t.Word(start) == "by" ||
		t.Word(start) == "," && strings.HasSuffix(t.Word(next+1), "s") && checkVerbs[t.Word(next+1)] {
		return 0
	}
	return next
}

// pastAside returns the index after the brackets that open at i, or i.
func (f *Finder) pastAside(i int) int {
	if f.tokens.Word(i) == "(" {
		for end := i + 1; end < min(i+reach, len(f.tokens)); end++ {
			if f.tokens.Word(end) == ")" {
				return end + 1
			}
		}
	}
	return i
}

// verbAfter skips from a list to the word that would be its verb.
func (f *Finder) verbAfter(first, last int) (verb int, relative bool) {
	t := f.tokens
	for verb = f.pastAside(last + 1); verb < min(last+reach, len(t)); verb++ {
		word, next := t.Word(verb), t.Word(verb+1)
		switch {
		case relatives[word], word == "," && (relatives[next] || checkVerbs[next]):
			relative = true
		case word == ")" && t.Is(first-1, "(", "see"), word == "'" && next == "s", word == "s", isAdverb(word):
		case word == "in" && verb+1 < len(t) && t[verb+1].Mark != nil:
			verb++
		case word == "will" && checkVerbs[next] && (next == "fail" || next == "catch" || next == "reject"):
		case checkNouns[word] && !f.isVerb(verb):
		default:
			return verb, relative
		}
	}
	return verb, relative
}

func isAdverb(word string) bool {
	return adverbs[word] || strings.HasSuffix(word, "ly") && word != "only" && !removals[word]
}

// isVerb tells "`a` checks the rule" from "the `a` check fails".
func (f *Finder) isVerb(i int) bool {
	word, next := f.tokens.Word(i), f.tokens.Word(i+1)
	if !checkVerbs[word] && !touchVerbs[word] || checkVerbs[next] || touchVerbs[next] || presentAuxiliaries[next] ||
		pastWords[next] {
		return false
	}
	if next == ":" && i+2 == len(f.tokens) {
		return strings.HasSuffix(word, "s") && word != "tests" // "`a` checks:"
	}
	if !f.tokens.IsWord(i+1) && (i+1 >= len(f.tokens) || f.tokens[i+1].Mark == nil) {
		return false
	}
	return strings.HasSuffix(word, "s") && word != "tests" || determiners[next] || pointers[next] ||
		next == "that" && !checkVerbs[f.tokens.Word(i+2)]
}

func (f *Finder) readPinnedBy(r *refList) bool {
	t := f.tokens
	by := r.first - 1
	for by > r.first-4 && fillers[t.Word(by)] {
		by--
	}
	if t.Word(by) != "by" || t.Word(by-1) != "pinned" {
		return false
	}
	pinned, opens := by-1, true
	for i := pinned - 1; i >= max(0, pinned-reach); i-- {
		opens = opens && !t.IsWord(i) && t[i].Mark == nil
		r.ofVersion = r.ofVersion || versionWords[t.Word(i)]
	}
	r.tie, r.deliberate = PinnedBy, !t.IsWord(pinned-1) && (pinned == 0 || t[pinned-1].Mark == nil)
	switch {
	case denials[t.Word(pinned-1)] || denials[t.Word(pinned-2)] &&
		(isAdverb(t.Word(pinned-1)) || t.Word(pinned-1) == "longer" || t.Word(pinned-1) == "yet"):
		r.tie = Named
	case opens, f.afterPin && f.subjectPointsBack(pinned), f.opened && f.addsPin(pinned):
		r.tie, r.back = OpensPinnedBy, true
	case f.subjectPointsBack(pinned):
		r.tie, r.back = Checks, true
	}
	return true
}

// subjectPointsBack reports whether all that comes before a participle is "This is", "The rule is" or nothing.
func (f *Finder) subjectPointsBack(participle int) bool {
	for i := range participle {
		word := f.tokens.Word(i)
		if i > reach || !pointers[word] && !ruleNouns[word] && !presentAuxiliaries[word] && !isAdverb(word) &&
			word != "the" && word != "that" && word != "they" && word != "(" {
			return false
		}
	}
	return true
}

// readActive reads "`a` checks it" and "`a` walks the tree and fails on one".
func (f *Finder) readActive(r *refList) bool {
	t := f.tokens
	verb := r.verb
	if word := t.Word(verb); !checkVerbs[word] && !touchVerbs[word] {
		if !strings.HasSuffix(word, "s") || presentAuxiliaries[word] || pastWords[word] {
			return false
		}
		for r.loose = true; verb < r.verb+reach && (t.Word(verb-1) != "and" || !checkVerbs[t.Word(verb)]); verb++ {
			if clauseEnds[t.Word(verb)] {
				return false
			}
		}
	}
	word, object := t.Word(verb), t.Word(verb+1)
	if object == "only" || object == "nothing" || object == "none" ||
		strings.HasPrefix(word, "fail") && (object == "to" || object == "today") {
		return false
	}
	r.back = strings.HasPrefix(word, "fail") || f.objectPointsBack(verb+1)
	return checkVerbs[word] || touchVerbs[word] && r.back
}

func (f *Finder) objectPointsBack(object int) bool {
	t := f.tokens
	if word := t.Word(object); pointers[word] || word == "that" && !t.IsWord(object+1) || word == "any" ||
		word == "every" || word == "each" {
		return true
	}
	for i := object; i < object+4; i++ {
		if ruleNouns[t.Word(i)] && (determiners[t.Word(i-1)] || t.Word(i-1) == "that") || breaches[t.Word(i)] {
			return true
		}
	}
	return false
}

// readPassive reads "enforced by `a`", "Check: `a`", "a new one fails `a`" and "a test rejects it (`a`)".
func (f *Finder) readPassive(r *refList) bool {
	t := f.tokens
	r.loose = false
	before := r.first - 1
	for before > r.first-4 && fillers[t.Word(before)] {
		if t.Word(before) == ":" && before <= 2 && checkLabels[t.Word(before-1)] {
			r.back = true
			return true
		}
		before--
	}
	if t.Word(before) == "fails" || t.Word(before) == "fail" {
		r.back = true
		return true
	}
	const farthest = 10
	for i := before; i >= max(0, before-farthest) && !exceptions[t.Word(i)] && t.Word(i) != ";"; i-- {
		if checkParticiples[t.Word(i)] && (agentWords[t.Word(i+1)] || agentWords[t.Word(i+2)] && isAdverb(t.Word(i+1))) {
			r.loose, r.back = !agentWords[t.Word(before)] && t.Word(before) != "(", f.subjectPointsBack(i)
			return !denials[t.Word(i-1)] && !denials[t.Word(i-2)]
		}
	}
	if t.Word(before) == "(" || t.Word(before) == "see" && t.Word(before-1) == "(" {
		if verb := f.checkerVerb(max(0, before-reach), before); verb > 0 {
			r.loose, r.back = true, strings.HasPrefix(t.Word(verb), "fail") || f.objectPointsBack(verb+1)
			return true
		}
	}
	return false
}

// checkerVerb returns the index of the verb in "a test rejects" or "CI fails", or 0.
func (f *Finder) checkerVerb(from, to int) int {
	for i := from; i+1 < to; i++ {
		if word := f.tokens.Word(i); (checkNouns[word] || word == "ci") && checkVerbs[f.tokens.Word(i+1)] &&
			f.tokens.Word(i+2) != "to" {
			return i + 1
		}
	}
	return 0
}
