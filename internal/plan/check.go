package plan

import (
	"slices"

	"adrcheck/checks"
	"adrcheck/internal/config"
	"adrcheck/model"
)

// Check is a check that a run has to answer for.
type Check struct {
	Spec checks.Spec
	// Declared is nil for tests that a record names directly.
	Declared *config.Check
	// Pinned holds the claims that have a pin for which the check answers.
	Pinned []model.Claim
	// debt is the reason why a pass counts only as debt.
	debt string
	// explicit and cited hold the ids of the claims that name the check.
	explicit, cited []string
}

// Ratchets reports whether the baseline may hold the check's violations.
func (c *Check) Ratchets() bool { return c.Declared != nil && c.Declared.Ratchet }

func (c *Check) namedBy(claim string, pin model.Pin) {
	ids := &c.cited
	if pin.Strength == model.ExplicitPin {
		ids = &c.explicit
	}
	// Claims come in order, so a repeat is the last one.
	if n := len(*ids); n == 0 || (*ids)[n-1] != claim {
		*ids = append(*ids, claim)
	}
}

// Run is a check with its result.
type Run struct {
	*Check
	Result checks.Result
	// Withheld is true when adrcheck, and not the user, chose not to start it.
	Withheld bool
}

// ListsViolations is true when the result holds all of the check's violations.
func (r Run) ListsViolations() bool {
	outcome := r.Result.Outcome
	return outcome == checks.Pass || outcome == checks.Debt || outcome == checks.Fail && len(r.Result.Violations) > 0
}

// Describe returns the run as the report has it. baselined is parallel to its violations, or nil.
func (r Run) Describe(baselined []bool) model.Check {
	result := r.Result
	check := model.Check{
		ID: r.Spec.ID, Kind: string(r.Spec.Kind), Outcome: result.Outcome, Withheld: r.Withheld,
		Subjects: result.Subjects, Scope: result.Scope, Reason: result.Reason, Output: result.Output, Blind: result.Blind,
		Reproduce: result.Reproduce, Violations: []model.Violation{}, Claims: slices.Clone(r.explicit),
	}
	for _, id := range r.cited {
		if !slices.Contains(r.explicit, id) {
			check.Claims = append(check.Claims, id)
		}
	}
	if c := r.Declared; c != nil {
		check.Declared, check.Line, check.Ratchet, check.Due = true, c.Line, c.Ratchet, c.Due
	}
	for i, v := range result.Violations {
		check.Violations = append(check.Violations, model.Violation{
			Path: v.Path, Line: max(v.Line, 1), Column: v.Column, Message: v.Message, Undecided: v.Undecided,
			Baselined: baselined != nil && baselined[i],
		})
	}
	for _, a := range result.Allowances {
		allowance := model.Allowance{Path: a.Path, Line: a.Line, Reason: a.Reason, Debt: a.Debt}
		check.Allowances = append(check.Allowances, allowance)
	}
	switch {
	case check.Outcome == model.Fail && len(baselined) > 0 && !slices.Contains(baselined, false):
		check.Outcome, check.Output, check.Reproduce = model.Debt, "", ""
	case check.Outcome == model.Pass && r.debt != "":
		check.Outcome, check.Reason = model.Debt, "it passes only through debt of its own: "+r.debt
	}
	return check
}
