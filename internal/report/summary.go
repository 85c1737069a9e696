package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"adrcheck/model"
	"adrcheck/policies"
)

const (
	// maxIDColumn keeps one long test name from pushing every scope to the right.
	maxIDColumn = 32
	// maxNamedUnrun bounds the checks that are named as not run.
	maxNamedUnrun = 5
)

// notShown counts, by rule, the findings that were left out of the list.
func (t *textReport) notShown(hidden []entry) {
	if len(hidden) == 0 {
		return
	}
	counts := countByRule(hidden)
	total := 0
	for _, c := range counts {
		total += c.count
	}
	t.line(piece{bold, plural(total, "more finding")}, piece{normal, " not shown (--all lists everything):"})
	for _, c := range counts {
		t.line(piece{normal, fmt.Sprintf("  %*d  ", len(strconv.Itoa(total)), c.count)},
			piece{severityStyles[c.severity], pad(string(c.severity), len(model.Warning))}, piece{normal, "  " + c.rule})
	}
	t.line()
}

// summary closes a run: what was looked at, what was excused, and the result.
func (t *textReport) summary() {
	t.scopes()
	t.say(t.claimTotals())
	if excused := t.excusedTotals(); excused != "" {
		t.say(excused)
	}
	if t.Base != nil {
		fixed := ""
		if t.Base.Fixed > 0 {
			fixed = plural(t.Base.Fixed, "finding") + " fixed"
		}
		t.say(joinNonEmpty(": ", joinNonEmpty(" ", "Compared with the base", shortCommit(t.Base.Commit)), fixed))
	}
	word, outcome := t.result()
	t.line(piece{outcomeStyles[outcome], word + ": "}, piece{bold, t.findingTotals()})
	if outcome == model.Fail {
		t.line(piece{bold, "Next: "}, piece{normal, t.nextStep()})
	}
}

// result gives the run's last word, and the outcome whose colour it takes.
func (v *view) result() (string, model.Outcome) {
	switch {
	case slices.ContainsFunc(v.Findings, func(f model.Finding) bool { return v.fails(f.Severity) }):
		return "Failed", model.Fail
	case v.FailOn == model.Off && len(v.Findings) > 0:
		return "Not enforced", model.Debt
	default:
		return "Passed", model.Pass
	}
}

// scopes prints what each check looked at, since that is all that its pass proves.
func (t *textReport) scopes() {
	var ran []*model.Check
	var unrun []string
	idWidth, outcomeWidth := 0, 0
	for i := range t.Checks {
		c := &t.Checks[i]
		if c.Outcome == model.NotRun && c.Proof == nil {
			unrun = append(unrun, c.ID)
			continue
		}
		ran = append(ran, c)
		idWidth = min(max(idWidth, textWidth(c.ID)), maxIDColumn)
		outcomeWidth = max(outcomeWidth, len(c.Outcome))
	}
	if len(ran) > 0 {
		t.line(piece{bold, "Checks"})
	}
	for _, c := range ran {
		t.line(piece{outcomeStyles[c.Outcome], "  " + pad(string(c.Outcome), outcomeWidth)},
			piece{normal, "  " + pad(c.ID, idWidth) + "  " + scopeOf(c)})
		t.note(strings.Repeat(" ", outcomeWidth+3), proofOf(c))
	}
	if len(unrun) > 0 {
		t.say(plural(len(unrun), "check") + " not run: " + someOf(unrun, maxNamedUnrun))
	}
}

// someOf joins the first names and counts the rest.
func someOf(names []string, limit int) string {
	if len(names) <= limit {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:limit], ", "), len(names)-limit)
}

// nextStep says what to do about a failed run.
func (v *view) nextStep() string {
	worst := worstFirst(v.singleEntries())[0]
	explain := "`adrcheck explain " + worst.Rule + "` says how to mend such a finding."
	recordable := slices.ContainsFunc(v.Findings, func(f model.Finding) bool {
		rule, _ := policies.BuiltIn(f.Rule)
		return v.fails(f.Severity) && rule.BaselineKey != ""
	})
	if !v.HasConfig && v.Base == nil && recordable {
		return "`adrcheck init` records today's findings as old debt, so that only new ones fail. " + explain
	}
	return explain
}
