package detect

import "adrcheck/parse/internal/english"

type symbol = english.Symbol

var sym = english.Sym

// family groups the cues that say the same kind of thing.
type family uint8

const (
	total     family = iota + 1 // every, all, always
	negative                    // no, nothing, never, cannot
	exclusive                   // only, the single
	duty                        // must, mandatory
	ban                         // must not, forbidden
)

// cue is a word that can make its sentence speak of a whole set.
type cue struct {
	at     int // its token
	kind   symbol
	family family
}

// cueWords lists the cues. Each group of words counts as one kind, named by the first.
var cueWords = []struct {
	family family
	words  []string
}{
	{total, []string{"every"}},
	{total, []string{"all"}},
	{total, []string{"each"}},
	{total, []string{"any"}},
	{total, []string{"everything", "anything"}},
	{total, []string{"always", "unconditionally"}},
	{total, []string{"everywhere", "anywhere", "nowhere"}},
	{negative, []string{"no"}},
	{negative, []string{"nothing", "none"}},
	{negative, []string{"never"}},
	{negative, []string{"cannot", "can't"}},
	{negative, []string{"not", "don't", "doesn't", "mustn't", "shouldn't", "won't"}},
	{exclusive, []string{"only", "exclusively", "solely"}},
	{exclusive, []string{"single", "sole"}},
	{exclusive, []string{"exactly"}},
	{duty, []string{"must", "shall", "mandatory"}},
	{ban, []string{"forbidden", "prohibited", "banned", "disallowed", "forbid", "forbids", "prohibits", "bans", "ban"}},
}

// cueSlots is the size of cueTable, which is sparse so that most words miss at the first look.
const cueSlots = 512

type cueEntry struct {
	word, kind symbol
	family     family
}

var cueTable = func() (table [cueSlots]cueEntry) {
	for _, group := range cueWords {
		for _, word := range group.words {
			i := sym(word) % cueSlots
			for table[i].word != 0 {
				i = (i + 1) % cueSlots
			}
			table[i] = cueEntry{sym(word), sym(group.words[0]), group.family}
		}
	}
	return table
}()

func lookUpCue(word symbol) *cueEntry {
	for i := word % cueSlots; cueTable[i].word != 0; i = (i + 1) % cueSlots {
		if cueTable[i].word == word {
			return &cueTable[i]
		}
	}
	return nil
}

var (
	every, all, each, anyOf = sym("every"), sym("all"), sym("each"), sym("any")
	no, only, never, always = sym("no"), sym("only"), sym("never"), sym("always")

	cannot          = sym("cannot")
	not, must       = sym("not"), sym("must")
	mustNot, doNot  = sym("must not"), sym("do not")
	mayNot, notOkay = sym("may not"), sym("not allowed")

	// "Not" can state a rule after a negatable word, or before a permitting one.
	negatableWords        = []string{"do", "does", "may", "should", "will", "can"}
	permittingWords       = []string{"allowed", "permitted"}
	negatable, permitting = english.NewSet(negatableWords...), english.NewSet(permittingWords...)
)

// maxCues is how many cues of a sentence are weighed.
const maxCues = 12

// findCues appends the cues of a parsed sentence.
func findCues(cues []cue, s *english.Sentence) []cue {
	for i := range s.Tokens {
		e := lookUpCue(s.Tokens[i].Word)
		if e == nil {
			continue
		}
		c := cue{at: i, kind: e.kind, family: e.family}
		switch next := s.At(i + 1); {
		case c.kind == must && (next.Word == not || next.Word == never):
			c.kind, c.family = mustNot, ban
		case c.kind == not:
			c = negationCue(s, i)
		}
		if c.kind != 0 {
			if cues = append(cues, c); len(cues) == maxCues {
				break
			}
		}
	}
	return cues
}

// negationCue tells the kinds of "not" apart. Most are no cue.
func negationCue(s *english.Sentence, i int) cue {
	auxiliary := s.At(i)
	if auxiliary.Word == not {
		auxiliary = s.At(i - 1)
	}
	switch mood := s.ClauseOf(i).Mood; {
	case permitting.Has(s.At(i + 1).Word):
		return cue{i, notOkay, ban}
	case !s.At(i).Is(english.Negated) && !negatable.Has(auxiliary.Word):
		return cue{}
	case mood == english.Imperative:
		return cue{i, doNot, ban}
	case mood == english.Must:
		return cue{i, mustNot, ban}
	case mood == english.May || mood == english.Should:
		return cue{i, mayNot, ban}
	}
	return cue{i, not, negative}
}
