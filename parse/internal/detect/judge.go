package detect

import (
	"slices"
	"strings"
)

// Judge says whether the sentence is a claim. It is safe for concurrent use.
func Judge(s Sentence) Judgement { return Explain(s).Judgement }

// Explain judges the sentence as Judge does, and gives the grounds.
func Explain(s Sentence) Explanation {
	words := strings.Fields(strings.ToLower(strings.NewReplacer(",", " ", ".", " ", ":", " ").Replace(s.Text)))
	has := func(list ...string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return slices.Contains(list, w) })
	}
	e := Explanation{Judgement: Judgement{Scoped: has("new")}}
	cue := slices.IndexFunc(words, func(w string) bool {
		return slices.Contains([]string{"every", "all", "each", "no", "only", "always", "never"}, w)
	})
	switch {
	case cue < 0:
		e.Reasons = []string{"it has no word such as every, no, only or never"}
	case s.Quoted || strings.HasSuffix(s.Previous+s.LeadIn, "asserts:") || strings.Contains(s.Text, `"`):
		e.Reasons = []string{"it is quoted"}
	case s.Role == "alternatives":
		e.Reasons = []string{"it stands among the alternatives"}
	case has("was", "were", "would", "could", "might", "may", "ideally", "not") || len(words) < 4:
		e.Reasons = []string{"it is not asserted as true now"}
	case cue == 0 || words[cue] == "always" || words[cue] == "every" && words[cue-1] == "on":
		e.Kind, e.Confidence = "universal", "high"
		e.Words, e.Reasons = words[cue:cue+1], []string{"it speaks of a whole set"}
	case has("must"):
		e.Kind, e.Confidence = "universal", "likely"
		e.Words, e.Reasons = words[cue:cue+1], []string{"it states a rule"}
	default:
		e.Reasons = []string{"the quantifier is not what the sentence is about"}
	}
	return e
}

// Restatements returns, for each claim of one record, the index of the first claim that states
// the same rule, or its own index if there is none.
func Restatements(claims []Sentence) []int {
	first := make([]int, len(claims))
	seen := map[string]int{}
	for i, c := range claims {
		key := strings.ToLower(strings.TrimRight(c.Text, "."))
		if _, ok := seen[key]; !ok {
			seen[key] = i
		}
		first[i] = seen[key]
	}
	return first
}
