package history

import (
	"slices"
	"strings"

	"adrcheck/model"
)

// Untouched reports whether a finding is a warning about something that the change left alone. It is
// for the rules that the base does not excuse, whose warnings would else be laid on every change.
func (c Comparison) Untouched(f *Finding) bool {
	return c.change != nil && f.Severity == model.Warning && f.Entry == nil && c.change.leftAlone(f)
}

func (c *change) leftAlone(f *Finding) bool {
	for _, rule := range c.head.Rules {
		// A user's rule may rest on any part of the input.
		if rule.ID == f.Rule && (rule.SeverityFromBase || rule.Path != "") {
			return false
		}
	}
	config := c.head.Config.Path
	if !c.unchanged(f.Path) || config != "" && !c.unchanged(config) || f.Check == "" {
		return false
	}
	today, known := c.head.run(f.Check)
	if !known || !slices.Equal(c.head.blind(f.Check), c.base.blind(f.Check)) {
		return false
	}
	if then, ran := c.base.run(f.Check); ran && today.Spec.Kind.Static() {
		return then.Result.Outcome == today.Result.Outcome && len(then.Result.Violations) >= len(today.Result.Violations)
	}
	// Programs do not run at the base, so a test goes by its own file.
	changed := func(test string) bool {
		file, _, _ := strings.Cut(test, "::")
		return !c.unchanged(file)
	}
	return len(today.Spec.Tests) > 0 && !slices.ContainsFunc(today.Spec.Tests, changed)
}

// blind returns the evidence that a check cannot see what it names.
func (s *State) blind(id string) []string {
	if at := slices.IndexFunc(s.Input.Checks, func(c model.Check) bool { return c.ID == id }); at >= 0 {
		return s.Input.Checks[at].Blind
	}
	return nil
}
