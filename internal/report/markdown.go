package report

import (
	"bufio"
	"fmt"
	"math"
	"slices"
	"strings"

	"adrcheck/model"
)

const (
	// openFindings is how many findings stand before the rest are folded away.
	openFindings = 10
	// maxCountedRules bounds the totals by rule, so that the totals always fit.
	maxCountedRules = 30
	// maxNamed bounds the names and claims that are listed under one effect.
	maxNamed = 5
	// nameLength and messageLength bound, in characters, a path or id and any longer text.
	nameLength    = 160
	messageLength = 600
)

// markdownReport writes the comment and the step summary. No line of it starts with text from
// the report, so none can be a quick action or a workflow command.
type markdownReport struct {
	*view
	explained map[string]bool
	// room is the number of bytes that are not spoken for.
	room int
}

// writeMarkdown gives the headline and the totals their room first. What is left goes to the
// effects, then the findings and the checks' scopes; each list says how much of it was cut.
func writeMarkdown(out *bufio.Writer, v *view) error {
	m := &markdownReport{view: v, explained: map[string]bool{}, room: v.MaxBytes}
	if m.room <= 0 {
		m.room = math.MaxInt
	}
	effects := onceEach(v.effects())
	headline, totals := m.headline(effects), m.totals()
	if m.room -= len(headline) + len(totals); m.room < 0 {
		return fmt.Errorf("a limit of %d bytes leaves no room for the report's totals", v.MaxBytes)
	}
	entries := v.commentEntries()
	open := 0
	if m.noteworthy() {
		open = min(len(entries), openFindings)
	}
	// The headline has said it.
	if len(effects) == 1 && len(effects[0].claims) == 0 && v.Base.Fixed <= 0 {
		effects = nil
	}

	changes := m.fit(m.room/2, m.effectList(effects))
	forChecks := m.room / 5
	checks := m.fit(forChecks, m.checkList())
	findings := m.fit(m.room, m.findingList(entries, open))
	fmt.Fprint(out, headline, changes, findings, checks, totals)
	return nil
}

// onceEach drops an effect that only tells again of the red checks of an earlier one.
func onceEach(effects []effect) []effect {
	told := map[string]bool{}
	return slices.DeleteFunc(effects, func(e effect) bool {
		if !e.ofFailedChecks {
			return false
		}
		repeats := len(e.names) > 0
		for _, check := range e.names {
			repeats, told[check] = repeats && told[check], true
		}
		return repeats
	})
}

func (m *markdownReport) noteworthy() bool {
	return Noteworthy(m.Report) || slices.ContainsFunc(m.Findings, func(f model.Finding) bool {
		return f.Untouched && m.fails(f.Severity)
	})
}

func (m *markdownReport) leftOut() (n int) {
	for i := range m.Findings {
		if m.leavesOut(&m.Findings[i]) {
			n++
		}
	}
	return n
}

// Unrun is the comment, in Markdown, for a commit on which the gate gave no report.
func Unrun(root, commit string) string {
	m := markdownReport{view: &view{Report: &model.Report{Root: root}}}
	return m.title() + ": could not run\n\n" + joinNonEmpty(" at ", "There is no result", code(shortCommit(commit))) +
		", so nothing is known of this change. The job's log gives the cause.\n"
}

// list is a run of items that can be cut short.
type list struct {
	length int
	item   func(i int) string
	// title, if set, stands above the items that are not folded.
	title string
	// The items from foldAt on are folded under foldTitle.
	foldAt    int
	foldTitle string
	// cut words the note that stands for the items from i on.
	cut func(i int) string
}

// fit renders as much of the list as the budget holds, and takes that from the room.
func (m *markdownReport) fit(budget int, l list) string {
	const closing, longestNote = "\n</details>\n", 160
	if l.length == 0 || budget < len(closing)+longestNote {
		return ""
	}
	var b strings.Builder
	shown := 0
	for ; shown < l.length; shown++ {
		item := l.item(shown)
		switch shown {
		case l.foldAt:
			item = "\n<details><summary>" + l.foldTitle + "</summary>\n\n" + item
		case 0:
			item = "\n" + l.title + item
		}
		if b.Len()+len(item) > budget-len(closing)-longestNote {
			break
		}
		b.WriteString(item)
	}
	if shown > l.foldAt {
		b.WriteString(closing)
	}
	if shown < l.length {
		b.WriteString("\n" + l.cut(shown) + "\n")
	}
	m.room -= b.Len()
	return b.String()
}

func (m *markdownReport) title() string {
	if m.nested() {
		return "### adrcheck in " + name(m.Root)
	}
	return "### adrcheck"
}

func (m *markdownReport) headline(effects []effect) string {
	switch title := m.title(); {
	case !m.noteworthy() && m.leftOut() > 0:
		return title + ": nothing new\n"
	case !m.noteworthy():
		return title + ": all clear\n"
	case len(effects) > 1 || len(effects) == 1 && m.Base.Fixed <= 0:
		return title + ": this change " + effects[0].phrase + "\n"
	default:
		// A change that only fixes things is not the cause of what is open.
		return title + ": " + m.findingTotals() + "\n"
	}
}

func (m *markdownReport) totals() string {
	var byRule []string
	for _, c := range countByRule(m.singleEntries()) {
		byRule = append(byRule, fmt.Sprintf("%d %s", c.count, code(clip(c.rule, 40))))
	}
	findings := "**Totals:** " + m.findingTotals()
	if byRule != nil {
		findings += " (" + someOf(byRule, maxCountedRules) + ")"
	}
	if n := m.leftOut(); n > 0 {
		findings += ". Not listed: " + plural(n, "warning") + " that this change did not touch"
	}
	command := "adrcheck"
	if m.nested() {
		command += " -C " + shellWord(clip(m.Root, nameLength))
	}
	where := ""
	if m.Base != nil {
		if base := shortCommit(m.Base.Commit); base != "" {
			command += " --base " + base
		}
		if head := shortCommit(m.Base.Head); head != "" {
			where = " at " + code(head)
		}
	}
	totals := joinNonEmpty(". ", findings, m.claimTotals(), m.excusedTotals())
	return "\n" + totals + ".\n\nTo reproduce" + where + ": " + code(command) + "\n"
}

func name(s string) string { return code(clip(s, nameLength)) }

// placeLink names a line, as a link when there is an address for it.
func (m *markdownReport) placeLink(path string, line int) string {
	label := code(place(clip(m.repoPath(path), nameLength), line, 0))
	if address := m.link(path, line); address != "" && label != "" {
		return "[" + label + "](" + address + ")"
	}
	return label
}

func (m *markdownReport) quoteClaim(c *model.Claim) string {
	return "“" + prose(clip(c.Text, nameLength)) + "” " + m.placeLink(c.Path, c.Line)
}
