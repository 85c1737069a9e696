package policies

import (
	"context"
	"fmt"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"adrcheck/model"
)

// verdictCase is all that a verdict depends on. Thousands of claims share a handful of cases, so
// each case is judged once.
type verdictCase struct {
	Status string       `json:"status"`
	Scoped bool         `json:"scoped"`
	Waived bool         `json:"waived"`
	Narrow bool         `json:"narrow"`
	Pins   []verdictPin `json:"pins"`
}

type verdictPin struct {
	Explicit    bool          `json:"explicit"`
	Exists      bool          `json:"exists"`
	Outcome     model.Outcome `json:"outcome"`
	HasSubjects bool          `json:"has_subjects"`
	Blind       bool          `json:"blind"`
}

func (c verdictCase) equal(other verdictCase) bool {
	sameClaim := c.Status == other.Status && c.Scoped == other.Scoped && c.Waived == other.Waived && c.Narrow == other.Narrow
	return sameClaim && slices.Equal(c.Pins, other.Pins)
}

// Judge sets the verdict of each of the input's claims.
func (s *Set) Judge(ctx context.Context, input *model.Input) error {
	cases, caseOf := verdictCases(input)
	value, err := s.over(encode(cases)).query(ctx, unlimited(), ast.MustParseRef("data.adrcheck.verdict.of_each"))
	if err != nil {
		return err
	}
	verdicts, err := texts(value)
	if err != nil || len(verdicts) != len(cases) {
		return fmt.Errorf("the verdict policy answered %d cases with %.200s", len(cases), value)
	}
	for i := range input.Claims {
		input.Claims[i].Verdict = model.Verdict(verdicts[caseOf[i]])
	}
	return nil
}

func verdictCases(input *model.Input) (cases []verdictCase, caseOf []int) {
	documents := make(map[string]model.Document, len(input.Documents))
	for _, document := range input.Documents {
		documents[document.Path] = document.Document
	}
	checks := make(map[string]model.Check, len(input.Checks))
	for _, check := range input.Checks {
		checks[check.ID] = check
	}
	caseOf = make([]int, len(input.Claims))
	for i, claim := range input.Claims {
		status := documents[claim.Path].At(claim.Line).Status
		c := verdictCase{Status: status, Scoped: claim.Scoped, Waived: claim.Waiver != ""}
		c.Narrow = claim.Narrow != nil
		for _, pin := range claim.Pins {
			check := checks[pin.Check]
			p := verdictPin{
				Explicit: pin.Strength == model.ExplicitPin, Exists: pin.Exists,
				Outcome: outcomeFor(claim, check), HasSubjects: check.Subjects > 0, Blind: len(check.Blind) > 0,
			}
			if !slices.Contains(c.Pins, p) {
				c.Pins = append(c.Pins, p)
			}
		}
		if caseOf[i] = slices.IndexFunc(cases, c.equal); caseOf[i] < 0 {
			caseOf[i], cases = len(cases), append(cases, c)
		}
	}
	return cases, caseOf
}

// outcomeFor gives a claim its own share of a value check, which judges each sentence by itself.
func outcomeFor(claim model.Claim, check model.Check) model.Outcome {
	if check.Kind != "value" || check.Outcome != model.Fail && check.Outcome != model.Debt {
		return check.Outcome
	}
	outcome := model.Pass
	for _, v := range check.Violations {
		if v.Path == claim.Path && v.Line == claim.Line && v.Column == claim.Column {
			if outcome = model.Debt; !v.Baselined {
				return model.Fail
			}
		}
	}
	allowed := func(a model.Allowance) bool { return a.Path == claim.Path && a.Line == claim.Line }
	// A reason with such an outcome says that the configuration declares debt.
	if check.Reason != "" || slices.ContainsFunc(check.Allowances, allowed) {
		return model.Debt
	}
	return outcome
}
