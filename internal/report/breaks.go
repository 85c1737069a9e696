package report

import (
	"slices"

	"adrcheck/model"
)

// leavesOut reports whether the comment omits a finding: it would repeat it on every change.
func (v *view) leavesOut(f *model.Finding) bool { return f.Untouched && !v.fails(f.Severity) }

// commentEntries returns what the comment lists, the worst first. One break has one entry, though it
// has a finding at each place in the code and at each claim.
func (v *view) commentEntries() []entry {
	type cause struct{ check, removed string }
	var entries []entry
	first := map[cause]int{}
	for _, e := range worstFirst(v.foldedEntries()) {
		var key cause
		switch {
		case v.leavesOut(e.Finding):
			continue
		case e.Removed:
			key.removed = e.Ref
		case traitsOf(e.Rule).OfFailedCheck && v.checkByID[e.Check] != nil && v.checkByID[e.Check].Outcome == model.Fail:
			key.check = e.Check
		}
		at, told := first[key]
		if !told || key == (cause{}) {
			first[key], entries = len(entries), append(entries, e)
			continue
		}
		entries[at].related = slices.Concat(entries[at].related, []*model.Finding{e.Finding}, e.restated)
	}
	return entries
}

// violationsOf returns a function that finds the violation that a finding on this check stands at.
// It gives each violation once, and nil for a finding that stands elsewhere.
func violationsOf(c *model.Check) func(*model.Finding) *model.Violation {
	type line struct {
		path   string
		number int
	}
	open := map[line][]*model.Violation{}
	for i := 0; c != nil && i < len(c.Violations); i++ {
		if v := &c.Violations[i]; !v.Baselined {
			open[line{v.Path, v.Line}] = append(open[line{v.Path, v.Line}], v)
		}
	}
	return func(f *model.Finding) (found *model.Violation) {
		if here := open[line{f.Path, f.Line}]; len(here) > 0 {
			found, open[line{f.Path, f.Line}] = here[0], here[1:]
		}
		return found
	}
}

// Shown returns the findings of r that a reader meets first in this format, and on which a
// suggestion is therefore worth its cost. For json they are those of the comment that is made from it.
func Shown(format string, r *model.Report, o Options) []*model.Finding {
	v := newView(r, o)
	var entries []entry
	switch format {
	case "text":
		entries, _ = v.textEntries()
	case "markdown", "json", "github":
		entries = v.commentEntries()
		entries = entries[:min(len(entries), openFindings)]
	case "html":
		entries = worstFirst(v.singleEntries())
		entries = entries[:min(len(entries), maxShown)]
	}
	findings := make([]*model.Finding, len(entries))
	for i, e := range entries {
		findings[i] = e.Finding
	}
	return findings
}
