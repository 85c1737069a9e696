package report

import (
	"fmt"
	"maps"
	"slices"

	"adrcheck/model"
)

// effect is one thing that a change did. Its phrase completes "This change ..." and holds no
// text from the report; the names of what it touched are kept apart.
type effect struct {
	phrase string
	names  []string
	// claims are those that lost their test.
	claims []*model.Claim
}

// ruleEffect words what the findings of one rule mean when a change brought them.
type ruleEffect struct{ rule, one, many string }

var ruleEffects = []ruleEffect{
	{"refuted-claim", "leaves %d claim refuted", "leaves %d claims refuted"},
	{"baseline-growth", "adds %d entry to the baseline", "adds %d entries to the baseline"},
	{"check-violation", "has %d new violation", "has %d new violations"},
	{"weakened-check", "weakens the gate in %d place", "weakens the gate in %d places"},
	{"dead-pin", "cites %d test that does not exist", "cites %d tests that do not exist"},
	{"unpinned-claim", "adds %d claim that names no check", "adds %d claims that name no check"},
	{"reworded-claim", "rewords %d pinned claim", "rewords %d pinned claims"},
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
	for _, wording := range ruleEffects {
		if e, found := v.effectOf(wording); found {
			effects = append(effects, e)
		}
	}
	if v.Base.Fixed > 0 {
		effects = append(effects, effect{phrase: "fixes " + plural(v.Base.Fixed, "old finding")})
	}
	return effects
}

func (v *view) effectOf(wording ruleEffect) (effect, bool) {
	n, counted, checks := 0, map[string]bool{}, map[string]bool{}
	for i := range v.Findings {
		f := &v.Findings[i]
		if f.Rule != wording.rule || f.Removed {
			continue
		}
		if f.Check != "" {
			checks[f.Check] = true
		}
		// Two checks can refute one claim, and it is still one claim.
		if f.Rule == "refuted-claim" && f.Claim != "" && counted[f.Claim] {
			continue
		}
		counted[f.Claim] = true
		n++
	}
	return effect{phrase: fmt.Sprintf(byNumber(n, wording.one, wording.many), n), names: slices.Sorted(maps.Keys(checks))}, n > 0
}

// removal describes the references that the change killed, and the claims that leaned on them.
func (v *view) removal() (effect, bool) {
	refs, records, orphans := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, f := range v.Findings {
		if f.Rule == "dead-pin" && f.Removed {
			refs[f.Ref], records[f.Path], orphans[f.Claim] = true, true, true
		}
	}
	if len(refs) == 0 {
		return effect{}, false
	}
	e, noun := effect{names: slices.Sorted(maps.Keys(refs))}, "test"
	for i := range v.Claims {
		c := &v.Claims[i]
		at := slices.IndexFunc(c.Pins, func(p model.Pin) bool { return refs[p.Ref] && !p.Exists })
		if at >= 0 && slices.Contains([]model.RefKind{model.RefCheck, model.RefTask, model.RefScript}, c.Pins[at].Kind) {
			noun = "check"
		}
		if c.Verdict != model.Retired && (at >= 0 || orphans[c.ID]) {
			e.claims = append(e.claims, c)
		}
	}
	if len(e.claims) == 0 {
		e.phrase = fmt.Sprintf("removes %s that %s %s", plural(len(refs), noun), plural(len(records), "record"), byNumber(len(records), "cites", "cite"))
	} else {
		e.phrase = fmt.Sprintf("removes %s behind %s", byNumber(len(refs), "the "+noun, "the "+noun+"s"), plural(len(e.claims), "claim"))
	}
	return e, true
}

// standingRules give notices about the project or the run, not about a change.
var standingRules = []string{"unused-check", "unverified-claim", "stale-baseline"}

// Noteworthy reports whether r deserves a reviewer's attention: it has an error or a warning, or
// a notice that the change itself brought. Other notices would be repeated on every change.
func Noteworthy(r *model.Report) bool {
	return slices.ContainsFunc(r.Findings, func(f model.Finding) bool {
		return f.Severity != model.Notice || r.Base != nil && !slices.Contains(standingRules, f.Rule)
	})
}
