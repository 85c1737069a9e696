package cite

import "strings"

// A sentence may name further pins after remarks on its first.

// mayOpenPin reports whether the sentence starts with "Pinned", or follows one that does.
func (f *Finder) mayOpenPin() bool {
	for i := range min(len(f.tokens), reach) {
		if f.tokens.IsWord(i) {
			return f.afterPin || f.tokens.Word(i) == "pinned"
		}
	}
	return false
}

// addsPin reports whether a "pinned by" has no subject of its own: "; also pinned by", "and it is pinned by".
func (f *Finder) addsPin(pinned int) bool {
	t := f.tokens
	i := pinned - 1
	for i > pinned-reach && (isAdverb(t.Word(i)) || pointers[t.Word(i)] || ruleNouns[t.Word(i)] ||
		t.Word(i) == "is" || t.Word(i) == "the") {
		i--
	}
	return i >= 0 && (joiners[t.Word(i)] || !t.IsWord(i) && t[i].Mark == nil)
}

// continuePins gives a list the tie of the pins before it, in "pinned by `a` on Linux and `b` on Windows".
func (f *Finder) continuePins(r *refList, pins refList) {
	t := f.tokens
	const farthest = 4 * reach
	if pins.tie < PinnedBy || r.tie >= PinnedBy || r.first-pins.last > farthest ||
		t[r.first].Aside != t[pins.first].Aside {
		return
	}
	join, by := r.first-1, false
	for join > r.first-6 && (fillers[t.Word(join)] || t.Word(join) == "by") {
		join, by = join-1, by || t.Word(join) == "by"
	}
	parallel := f.remarkOn(*r) == f.remarkOn(pins)
	switch word := t.Word(join); {
	case joiners[word], word == "as" && t.Word(join-1) == "well":
	case (word == "," || word == ";") && (parallel || by):
	default:
		return
	}
	// "and `b` covers the rest" is a clause of its own.
	if verb := t.Word(r.verb); !r.relative && !parallel &&
		(presentAuxiliaries[verb] || pastWords[verb] || modals[verb] || isPastForm(verb) ||
			strings.HasSuffix(verb, "s") && verb != "as" && verb != "across" && verb != "plus") {
		return
	}
	// In "which reads `x` once and `y` twice", the list belongs to the remark.
	remarks := false
	for i := pins.last + 1; i < join; i++ {
		if t[i].Mark != nil && !parallel && !by && t.Word(join-1) != "," || !t[i].Aside && t[pins.first].Aside {
			return
		}
		remarks = remarks || relatives[t.Word(i)] || t[i].Mark != nil
	}
	r.tie, r.back, r.loose, r.deliberate, r.ofVersion = pins.tie, pins.back, false, pins.deliberate, pins.ofVersion
	r.doubtful = pins.doubtful || remarks && !parallel && !by
	r.describes = r.describes && !pinNouns[t.Word(r.last+1)]
}

// remarkOn returns the word that opens what is said after a list, such as "on" or "which".
func (f *Finder) remarkOn(r refList) string {
	next := r.last + 1
	if f.tokens.Word(next) == "," {
		next++
	}
	return f.tokens.Word(next)
}
