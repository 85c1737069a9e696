package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"adrcheck/model"
)

const (
	// maxHints and maxOutputLines keep one finding from taking the room of many.
	maxHints       = 5
	maxOutputLines = 20
	outputWidth    = 200
	maxSites       = 10
	// note opens a line under a finding. The arrow keeps what follows from being a heading, a list or a box.
	note = "  - → "
)

func (m *markdownReport) effectList(effects []effect) list {
	item := func(i int) string {
		e := effects[i]
		names := make([]string, len(e.names))
		for j := range names[:min(len(names), maxNamed)] {
			names[j] = name(e.names[j])
		}
		text := "- " + joinNonEmpty(": ", e.phrase, someOf(names, maxNamed)) + "\n"
		for j, c := range e.claims {
			if j == maxNamed {
				return text + "  - and " + plural(len(e.claims)-j, "more claim") + "\n"
			}
			text += "  - " + m.quoteClaim(c) + "\n"
		}
		return text
	}
	cut := func(i int) string {
		return fmt.Sprintf("_%d more of this change's effects did not fit._", len(effects)-i)
	}
	title := "Open: " + m.findingTotals() + ". This change:\n\n"
	return list{length: len(effects), item: item, title: title, foldAt: len(effects), cut: cut}
}

// findingList lists the entries, of which the first open ones are not folded away.
func (m *markdownReport) findingList(entries []entry, open int) list {
	from := func(i int) int {
		total := 0
		for _, e := range entries[i:] {
			total += e.size()
		}
		return total
	}
	foldTitle := plural(from(open), "more finding")
	if open == 0 {
		foldTitle = m.findingTotals()
	}
	return list{
		length: len(entries), title: "#### Findings\n\n", foldAt: open, foldTitle: foldTitle,
		item: func(i int) string { return m.finding(entries[i]) },
		cut: func(i int) string {
			return fmt.Sprintf("_%s did not fit here. The command below, with `--all`, lists everything._",
				plural(from(i), "more finding"))
		},
	}
}

func (m *markdownReport) finding(e entry) string {
	var b strings.Builder
	fmt.Fprintf(&b, "- **%s** %s: %s (%s)\n", severityOf(e.Finding), m.placeLink(e.Path, e.Line),
		prose(clip(e.Message, messageLength)), name(e.Rule))
	sites, others := m.related(e)
	// The hints of a refuted claim name the places that follow.
	if len(sites) == 0 {
		for _, hint := range e.Hints[:min(len(e.Hints), maxHints)] {
			b.WriteString(note + prose(clip(hint, messageLength)) + "\n")
		}
	}
	b.WriteString(notes(sites, maxSites, "more place") + notes(others, maxNamed, "more finding"))
	if s := e.Suggestion; s != nil {
		// Half a command is of no use.
		command := code(s.Command)
		if len(s.Command) > messageLength {
			command = ""
		}
		b.WriteString(note + "suggested: " + joinNonEmpty(": ", prose(clip(s.Text, messageLength)), command) + "\n")
	}
	if claim := m.claimByID[e.Claim]; claim != nil && claim.Path != e.Path {
		b.WriteString(note + "the claim: " + m.quoteClaim(claim) + "\n")
	}
	if len(e.restated) > 0 {
		places := make([]string, len(e.restated))
		for i, f := range e.restated[:min(len(places), maxRestated)] {
			places[i] = m.placeLink(f.Path, f.Line)
		}
		b.WriteString(note + "restated at " + someOf(places, maxRestated) + "\n")
	}
	if c := m.checkByID[e.Check]; c != nil && troubled(c) && !m.explained[c.ID] {
		m.explained[c.ID] = true
		if c.Reproduce != "" {
			b.WriteString(note + "to run the check again: " + code(clip(c.Reproduce, messageLength)) + "\n")
		}
		if output := lastLines(c.Output); len(output) > 0 {
			b.WriteString(codeBlock(output))
		}
	}
	return b.String()
}

// related words the other findings of an entry's cause: those in the code, and the rest.
func (m *markdownReport) related(e entry) (sites, others []string) {
	if len(e.related) == 0 {
		return nil, nil
	}
	violationAt := violationsOf(m.checkByID[e.Check])
	violationAt(e.Finding)
	for _, f := range e.related {
		switch violation, claim := violationAt(f), m.claimByID[f.Claim]; {
		case violation != nil:
			sites = append(sites, m.placeLink(f.Path, f.Line)+": "+prose(clip(violation.Message, messageLength)))
		case claim != nil && !f.Removed:
			others = append(others, "it also refutes "+m.quoteClaim(claim))
		case f.Removed:
			others = append(others, "also cited at "+m.placeLink(f.Path, f.Line))
		default:
			others = append(others, m.placeLink(f.Path, f.Line)+": "+prose(clip(f.Message, messageLength)))
		}
	}
	return slices.Compact(sites), others
}

// notes lists the first texts under a finding, and counts the rest.
func notes(texts []string, limit int, more string) string {
	var b strings.Builder
	for _, text := range texts[:min(len(texts), limit)] {
		b.WriteString(note + text + "\n")
	}
	if len(texts) > limit {
		b.WriteString(note + "and " + plural(len(texts)-limit, more) + "\n")
	}
	return b.String()
}

// lastLines returns the end of a program's output, cut to a size for a comment.
func lastLines(output string) []string {
	kept := lines(output)
	if len(kept) > maxOutputLines {
		kept = append([]string{"…"}, kept[len(kept)-maxOutputLines:]...)
	}
	for i, line := range kept {
		kept[i] = clip(line, outputWidth)
	}
	return kept
}

// outcomeOrder lists the outcomes from the worst.
var outcomeOrder = []model.Outcome{model.Fail, model.NoAnswer, model.Debt, model.Pass, model.NotRun}

// checksWorstFirst returns the checks, with those that need attention first.
func (v *view) checksWorstFirst() []model.Check {
	return slices.SortedStableFunc(slices.Values(v.Checks), func(a, b model.Check) int {
		return cmp.Compare(slices.Index(outcomeOrder, a.Outcome), slices.Index(outcomeOrder, b.Outcome))
	})
}

func (m *markdownReport) checkList() list {
	checks := m.checksWorstFirst()
	return list{
		length: len(checks), foldTitle: "What " + plural(len(checks), "check") + " looked at",
		item: func(i int) string {
			c := &checks[i]
			outcome := literal(clip(string(c.Outcome), nameLength))
			scope := prose(clip(joinNonEmpty("; ", scopeOf(c), proofOf(c)), messageLength))
			return "- check " + name(c.ID) + ": " + joinNonEmpty(", ", outcome, scope) + "\n"
		},
		cut: func(i int) string { return "_" + plural(len(checks)-i, "more check") + " did not fit here._" },
	}
}
