package cite

import (
	"slices"
	"strings"

	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/words"
)

var (
	enforcementNames = words.NewSet("enforcement compliance confirmation")
	// limitingWords make a check answer for less than the list under it.
	limitingWords = words.NewSet("only some not no except but neither none cannot ;")
)

// InEnforcement reports whether a sentence stands under a heading or a label that says how the
// record's rules are checked.
func InEnforcement(s *prose.Sentence) bool {
	names := func(title string) bool { return enforcementNames.Any(words.Of(title)) }
	return s.Role == prose.RoleVerification && s.Block != prose.Heading &&
		(slices.ContainsFunc(s.Headings, names) || names(s.Label) || names(s.LeadIn))
}

// opensEntry reads "`a`: fails on …" under Enforcement, where the heading says what the list does.
func (f *Finder) opensEntry(r *refList) bool {
	t := f.tokens
	setOff := r.verb >= len(t) || t.Is(r.verb, ":", "—", "–", "-", ".")
	return r.first == 0 && f.sentence.First && setOff && InEnforcement(f.sentence)
}

// introducesRules reports whether the sentence says that a list checks the items under it, as
// "`a` enforces these:" and "The rules below are checked by `a`." do.
func (f *Finder) introducesRules(r refList) bool {
	const longestEnding = 6
	t := f.tokens
	if r.tie == Named || r.loose || !strings.HasSuffix(f.block.Text, f.sentence.Text) {
		return false
	}
	pointsOn := t.Is(len(t)-1, ":")
	for i := range t {
		if limitingWords[t.Word(i)] || i > r.verb && t.Is(i, ",") {
			return false
		}
		pointsOn = pointsOn || t.Is(i, "following", "below")
	}
	return pointsOn && len(t)-r.verb <= longestEnding+1
}
