package pin

import (
	"fmt"
	"slices"

	"adrcheck/internal/engine"
	"adrcheck/model"
	"adrcheck/parse"
)

// goal is what an edit has to bring about.
type goal struct {
	Request
	sentence parse.Sentence
	before   *engine.Facts
}

func (g goal) errorf(format string, args ...any) error {
	return fmt.Errorf("%s:%d:%d: %s", g.Path, g.sentence.Line, g.sentence.Column, fmt.Sprintf(format, args...))
}

func claimAt(facts *engine.Facts, offset int) *model.Claim {
	if i := slices.IndexFunc(facts.Claims, func(c model.Claim) bool { return c.Offset == offset }); i >= 0 {
		return &facts.Claims[i]
	}
	return nil
}

func (g goal) isNewPin(pin model.Pin) bool {
	return pin.Ref == g.Ref && pin.Strength == model.ExplicitPin
}

func (g goal) metBy(claim *model.Claim) bool {
	if claim == nil {
		return false
	}
	return g.Waiver != "" && claim.Waiver != "" || slices.ContainsFunc(claim.Pins, g.isNewPin)
}

func (g goal) outcome(claim model.Claim) Outcome {
	outcome := Outcome{Claim: claim}
	if i := slices.IndexFunc(claim.Pins, g.isNewPin); i >= 0 {
		outcome.Pin = claim.Pins[i]
	}
	return outcome
}

// reached reports whether an edited record has the pin, with all its claims, pins and waivers as they were.
func (g goal) reached(after *engine.Facts) (Outcome, bool) {
	claim := claimAt(after, g.sentence.Offset)
	if !g.metBy(claim) || len(after.BadDirectives) > len(g.before.BadDirectives) {
		return Outcome{}, false
	}
	others := 0
	for _, old := range g.before.Claims {
		i := slices.IndexFunc(after.Claims, func(c model.Claim) bool { return c.ID == old.ID })
		if i < 0 || !keepsPins(old, after.Claims[i]) {
			return Outcome{}, false
		}
		if now := after.Claims[i]; now.ID != claim.ID {
			if others++; len(now.Pins) != len(old.Pins) || now.Waiver != old.Waiver {
				return Outcome{}, false
			}
		}
	}
	return g.outcome(*claim), len(after.Claims) == others+1
}

func keepsPins(old, now model.Claim) bool {
	return !slices.ContainsFunc(old.Pins, func(pin model.Pin) bool {
		return !slices.ContainsFunc(now.Pins, func(kept model.Pin) bool { return kept.Ref == pin.Ref })
	})
}
