package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"adrcheck/model"
	"adrcheck/policies"
)

// effect is one thing that a change did. Its phrase completes "This change ..." and holds no
// text from the report; the names of what it touched are kept apart.
type effect struct {
	phrase string
	names  []string
	// ofFailedChecks says that the names are those of red checks.
	ofFailedChecks bool
	// claims are those that lost their test.
	claims []*model.Claim
}

// effects lists what the change did, the gravest first. It is empty without a base.
func (v *view) effects() []effect {
	if v.Base == nil {
		return nil
	}
	var effects []effect
	if removal, found := v.removal(); found {
		effects = append(effects, removal)
	}
	byRule := map[string][]*model.Finding{}
	for i := range v.Findings {
		if f := &v.Findings[i]; !f.Removed && !f.Untouched && traitsOf(f.Rule).Effect.One != "" {
			byRule[f.Rule] = append(byRule[f.Rule], f)
		}
	}
	inOrder := func(a, b string) int {
		return cmp.Or(traitsOf(a).Effect.Order-traitsOf(b).Effect.Order, cmp.Compare(a, b))
	}
	for _, rule := range slices.SortedFunc(maps.Keys(byRule), inOrder) {
		effects = append(effects, effectOf(traitsOf(rule), byRule[rule]))
	}
	if v.Base.Fixed > 0 {
		effects = append(effects, effect{phrase: "fixes " + plural(v.Base.Fixed, "old finding")})
	}
	return effects
}

func effectOf(traits policies.Traits, findings []*model.Finding) effect {
	wording := traits.Effect
	n, counted, checks := 0, map[string]bool{}, map[string]bool{}
	for _, f := range findings {
		if f.Check != "" {
			checks[f.Check] = true
		}
		if !counted[f.Claim] {
			n++
		}
		counted[f.Claim] = wording.CountsClaims && f.Claim != ""
	}
	phrase := fmt.Sprintf(byNumber(n, wording.One, wording.Many), n)
	return effect{phrase: phrase, names: slices.Sorted(maps.Keys(checks)), ofFailedChecks: traits.OfFailedCheck}
}

// removal describes the references that the change killed, and the claims that leaned on them.
func (v *view) removal() (effect, bool) {
	refs, records, orphans := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, f := range v.Findings {
		if f.Removed {
			refs[f.Ref], records[f.Path], orphans[f.Claim] = true, true, true
		}
	}
	if len(refs) == 0 {
		return effect{}, false
	}
	e, noun := effect{names: slices.Sorted(maps.Keys(refs))}, "test"
	notTests := []model.RefKind{model.RefCheck, model.RefTask, model.RefScript}
	for i := range v.Claims {
		c := &v.Claims[i]
		at := slices.IndexFunc(c.Pins, func(p model.Pin) bool { return refs[p.Ref] && !p.Exists })
		if at >= 0 && slices.Contains(notTests, c.Pins[at].Kind) {
			noun = "check"
		}
		if c.Verdict != model.Retired && (at >= 0 || orphans[c.ID]) {
			e.claims = append(e.claims, c)
		}
	}
	if len(e.claims) == 0 {
		e.phrase = fmt.Sprintf("removes %s that %s %s", plural(len(refs), noun),
			plural(len(records), "record"), byNumber(len(records), "cites", "cite"))
	} else {
		e.phrase = fmt.Sprintf("removes %s behind %s", byNumber(len(refs), "the "+noun, "the "+noun+"s"),
			plural(len(e.claims), "claim"))
	}
	return e, true
}

// Noteworthy reports whether r deserves a reviewer's attention: it has an error, or a warning or
// a notice that the change itself brought. The others would be repeated on every change.
func Noteworthy(r *model.Report) bool {
	return slices.ContainsFunc(r.Findings, func(f model.Finding) bool {
		if f.Untouched {
			return false
		}
		return f.Severity != model.Notice || r.Base != nil && !traitsOf(f.Rule).Standing
	})
}
