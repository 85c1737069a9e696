package cite

import (
	"strings"

	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/words"
)

// isVague reports whether the sentence says "tests pin this" or "pinned by tests".
func (f *Finder) isVague() bool {
	s, t := f.sentence, f.tokens
	if s.Quoted || s.Block == prose.Heading || f.block.Box == prose.Unticked || strings.HasSuffix(s.Text, ":") ||
		strings.HasSuffix(s.Text, "?") ||
		s.Role == prose.RoleAlternatives || s.Role == prose.RoleFuture || s.Role == prose.RoleContext {
		return false
	}
	for i := range t {
		if testNouns[t[i].Word] && !t[i].Quoted && (f.testsPin(i) || f.pinnedByTests(i)) {
			return true
		}
	}
	return false
}

var (
	vagueVerbs       = words.NewSet("pin pins enforce enforces guard guards guarantee guarantees")
	suppositions     = words.NewSet("must if once when until unless whether than cannot be")
	vagueParticiples = words.NewSet("pinned enforced guarded guaranteed")
)

// isAsserted reports whether nothing in the clause before a word denies it or puts it in another time.
func (f *Finder) isAsserted(i int) bool {
	for j := i - 1; j >= max(0, i-reach) && !clauseEnds[f.tokens.Word(j)]; j-- {
		if word := f.tokens.Word(j); denials[word] || modals[word] || pastWords[word] || plans[word] ||
			suppositions[word] || j == 0 && tasks[word] {
			return false
		}
	}
	return true
}

func (f *Finder) testsPin(noun int) bool {
	t := f.tokens
	for i := noun + 1; i < min(noun+reach/2, len(t)) && !clauseEnds[t.Word(i)]; i++ {
		word, before := t.Word(i), t.Word(i-1)
		if i > noun+1 && before != "and" && !isAdverb(before) ||
			!checkVerbs[word] && !touchVerbs[word] && !vagueVerbs[word] {
			continue
		}
		hasObject := i+1 < len(t) && (t.IsWord(i+1) || t[i+1].Mark != nil) && !presentAuxiliaries[t.Word(i+1)]
		if hasObject && (vagueVerbs[word] || pointers[t.Word(i+1)] && !strings.HasPrefix(word, "fail")) {
			return f.isAsserted(i)
		}
	}
	return false
}

func (f *Finder) pinnedByTests(noun int) bool {
	const modifiers = 5
	for i := noun - 2; i >= max(0, noun-modifiers-1); i-- {
		word := f.tokens.Word(i)
		if agentWords[f.tokens.Word(i+1)] && (vagueParticiples[word] ||
			checkParticiples[word] && i > 0 && f.subjectPointsBack(i)) {
			return f.isAsserted(i)
		}
	}
	return false
}
