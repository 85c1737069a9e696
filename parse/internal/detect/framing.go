package detect

import (
	"cmp"

	"adrcheck/parse/internal/english"
)

// A frame is a phrase that takes back what its sentence says.
type frame struct {
	veto  veto
	words english.Set
}

// openingFrames count at the start of a sentence.
var openingFrames = []frame{
	{historical, english.NewSet("before", "this")},
	{historical, english.NewSet("before", ",")},
	{historical, english.NewSet("before", ":")},
	{historical, english.NewSet("prior", "to", "this")},
	{historical, english.NewSet("until", "now")},
	{historical, english.NewSet("in", "the", "past")},
	{historical, english.NewSet("at", "the", "time")},
	{historical, english.NewSet("at", "first")},
	{postponed, english.NewSet("in", "the", "future")},
	{postponed, english.NewSet("one", "day")},
	{postponed, english.NewSet("todo")},
	{postponed, english.NewSet("future", "work")},
	{reported, english.NewSet("according", "to")},
	{inRejected, english.NewSet("rejected", ":")},
	{inRejected, english.NewSet("alternative", ":")},
}

// hedgingFrames count at its start, and right after the verb.
var hedgingFrames = []frame{
	{hedged, english.NewSet("in", "theory")},
	{hedged, english.NewSet("in", "principle")},
	{hedged, english.NewSet("in", "most", "cases")},
	{hedged, english.NewSet("where", "possible")},
	{hedged, english.NewSet("in", "an", "ideal")},
	{hedged, english.NewSet("when", "possible")},
	{hedged, english.NewSet("in", "general")},
	{hedged, english.NewSet("most", "of", "the", "time")},
	{reported, english.NewSet("or", "so")},
}

// frameVeto returns the veto of a frame around a clause.
func frameVeto(s *english.Sentence, clause *english.Clause) veto {
	after := clause.Verb + 1
	if s.At(after).Sign() {
		after++
	}
	if standingOf(s, clause) == following {
		return frameAt(s, after, hedgingFrames)
	}
	return cmp.Or(frameAt(s, 0, openingFrames), frameAt(s, 0, hedgingFrames), frameAt(s, after, hedgingFrames))
}

func frameAt(s *english.Sentence, start int, frames []frame) veto {
	first := s.At(start).Word
	for i := range frames {
		f, matched := &frames[i], 1
		if f.words[0] != first {
			continue
		}
		for matched < len(f.words) && s.At(start+matched).Word == f.words[matched] {
			matched++
		}
		if matched == len(f.words) {
			return f.veto
		}
	}
	return asserted
}
