package header

import (
	"math"
	"path"
	"slices"
	"strings"

	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/words"
)

// The statuses.
const (
	Accepted   = "accepted"
	Proposed   = "proposed"
	Rejected   = "rejected"
	Superseded = "superseded"
	Deprecated = "deprecated"
	Unknown    = "unknown"
)

var (
	// statusFillers may come before the status: "This ADR is now accepted".
	statusFillers = words.NewSet(`status this the adr decision record is was has been now currently fully and then
		later since on as of but x`)
	partWords = words.NewSet(`partly partially partial part parts mostly largely portion portions section
		sections only some ` + foreignPartWords)
	statusFolders = map[string]string{"archived": Deprecated, "rejected": Rejected, "proposed": Proposed}
	// headerTitles are headings over a record's own fields.
	headerTitles = words.NewSet("metadata meta header info information summary details")
)

// Status returns a record's status and the line that states it, or 1. That of a log is what stands
// above its entries, or else accepted if any entry is.
func Status(file string, doc *prose.Document, matter FrontMatter, relations []Relation, parts []Part) (string, int) {
	lastOwnLine, fallback := math.MaxInt, Unknown
	for _, part := range parts {
		if part.Entry {
			lastOwnLine = min(lastOwnLine, doc.Source.Line(part.Start)-1)
		}
		if part.Entry && part.Status == Accepted {
			fallback = Accepted
		}
	}
	status, line := statedStatus(doc, matter)
	if status == Unknown || line > lastOwnLine {
		status = fallback
	}
	if status == Accepted || status == Unknown || status == Proposed {
		if i := slices.IndexFunc(relations, func(r Relation) bool { return r.Retires && r.Line <= lastOwnLine }); i >= 0 {
			status, line = Superseded, relations[i].Line
		}
	}
	if (status == Superseded || status == Deprecated) && leavesRestStanding(doc, matter, line) {
		status = Accepted
	}
	// The outermost wins, so that archived/proposed is archived.
	for folder := range strings.SplitSeq(strings.ToLower(path.Dir(file)), "/") {
		if byFolder, ok := statusFolders[folder]; ok {
			return byFolder, line
		}
	}
	return status, line
}

func statedStatus(doc *prose.Document, matter FrontMatter) (string, int) {
	firstLine := 1
	for _, name := range [...]string{"status", "adr status", "state", "statut", "estado", "stato"} {
		if value, line := matter.Text(name); stage(value) >= 0 {
			return statusOf(stage(value)), line
		} else if line > 0 {
			firstLine = line
		}
	}
	stated := statements(doc)
	for _, s := range stated {
		if s.stage >= 0 {
			return statusOf(s.stage), doc.Source.Line(s.start)
		}
	}
	if len(stated) > 0 {
		firstLine = doc.Source.Line(stated[0].start)
	}
	return Unknown, firstLine
}

// statement is a place that should state the status, with the stage that it names or -1.
type statement struct{ stage, start int }

// statements returns the status fields of the header, then the Status sections. One further
// down is often the status of something else, so it counts only if it is the only one.
func statements(doc *prose.Document) []statement {
	var early, late []statement
	end := headerEnd(doc)
	for i := range doc.Sentences {
		s := &doc.Sentences[i]
		if s.Start >= end && (!s.First || s.Block == prose.Cell) {
			continue
		}
		value, ok := statusField(doc, i)
		switch {
		case !ok:
		case s.Start < end:
			early = append(early, statement{stage(value), s.Start})
		case s.First && s.Block == prose.Paragraph && s.Role != prose.RoleAlternatives && s.Role != prose.RoleFuture &&
			len(s.Headings) <= 1,
			s.Block == prose.Heading && len(s.Headings) == 0:
			late = append(late, statement{stage(value), s.Start})
		}
	}
	for _, section := range doc.Sections {
		switch {
		case section.Role != prose.RoleStatus:
		case isOwnSection(&doc.Sentences[doc.Blocks[section.Block].First]):
			early = append(early, sectionStatement(doc, section))
		default:
			late = append(late, sectionStatement(doc, section))
		}
	}
	if len(late) == 1 {
		return append(early, late...)
	}
	return early
}

// isOwnSection tells the record's Status section from that of one of its parts.
func isOwnSection(heading *prose.Sentence) bool {
	return len(heading.Headings) == 0 || len(heading.Headings) == 1 &&
		(headerTitles.Any(words.Of(heading.Headings[0])) ||
			strings.HasPrefix(strings.ToLower(heading.Headings[0]), "decision") ||
			strings.HasPrefix(heading.Headings[0], "ADR"))
}

// headerEnd returns where the first section of substance starts.
func headerEnd(doc *prose.Document) int {
	for _, section := range doc.Sections {
		if section.Role == prose.RoleTitle || section.Role == prose.RoleStatus {
			continue
		}
		if _, _, isField := prose.Field(section.Title); !isField && section.Level > 1 &&
			!headerTitles.Any(words.Of(section.Title)) {
			return section.Start
		}
	}
	return len(doc.Source.Bytes)
}

// statusField returns the value of a "Status: x" line, of a table's Status row, or of its Status column.
func statusField(doc *prose.Document, sentence int) (string, bool) {
	s := &doc.Sentences[sentence]
	if s.Block == prose.Cell {
		b := &doc.Blocks[s.In]
		if name, value, ok := cellField(doc, s); ok && prose.IsStatusName(name) && (!b.Header || stage(value) >= 0) {
			return value, true
		}
		return s.Text, s.First && prose.IsStatusName(s.Label) && isOnlyRow(doc, s.In)
	}
	if name, value, ok := prose.Field(s.Text); ok && prose.IsStatusName(name) && value != "" {
		return value, true
	}
	if b := &doc.Blocks[s.In]; strings.EqualFold(s.Label, "status") && s.First && len(b.Text) > s.From+len("status:") {
		return b.Text[s.From+len("status"):], true
	}
	// Under a term or the title of a call-out, or in the next cell of an HTML table.
	if prose.IsStatusName(s.Previous) || prose.IsStatusName(s.LeadIn) && s.Block == prose.Paragraph ||
		followsStatusTerm(doc, s) {
		if stage(s.Text) >= 0 && !strings.HasSuffix(s.Text, " by") {
			return s.Text, true
		}
	}
	// "Date: 2026-01-02 · Status: accepted"
	const longestLine = 200
	if at := strings.Index(s.Text[:min(len(s.Text), longestLine)], " Status:"); at > 0 &&
		strings.Contains(s.Text[:at], ":") {
		return s.Text[at:], true
	}
	return "", false
}

// followsStatusTerm reports whether a sentence opens the block after one that is only the word
// "Status", and no heading.
func followsStatusTerm(doc *prose.Document, s *prose.Sentence) bool {
	if !s.First || s.In == 0 || doc.Blocks[s.In].Box == prose.Unticked {
		return false
	}
	term := &doc.Blocks[s.In-1]
	opensSection := term.Section >= 0 && doc.Sections[term.Section].Block == s.In-1
	return !opensSection && prose.IsStatusName(term.Text)
}

// cellField reads a table row of a name and a value.
func cellField(doc *prose.Document, s *prose.Sentence) (name, value string, ok bool) {
	if len(s.Text) > longestName || doc.Blocks[s.In].Column != 0 || s.In+1 == len(doc.Blocks) ||
		doc.Blocks[s.In+1].Column != 1 {
		return "", "", false
	}
	return fieldName(s.Text), doc.Blocks[s.In+1].Text, true
}

// isOnlyRow reports whether a cell is in the one row under its table's header.
func isOnlyRow(doc *prose.Document, cell int) bool {
	first, last := doc.RowOf(cell)
	return first > 0 && doc.Blocks[first-1].Header &&
		(last+1 == len(doc.Blocks) || doc.Blocks[last+1].Kind != prose.Cell)
}

// sectionStatement reads a Status section. A history of short lines ends at its latest stage.
func sectionStatement(doc *prose.Document, section prose.Section) statement {
	const longestSection, shortLine = 12, 40
	found := statement{-1, section.Start}
	for i := section.Block; i < min(len(doc.Blocks), section.Block+longestSection) &&
		doc.Blocks[i].Start < section.End; i++ {
		b := &doc.Blocks[i]
		text := doc.Sentences[b.First].Text
		if b.Box == prose.Unticked || b.Header {
			continue
		}
		n := stage(text)
		if n > found.stage && (found.stage < 0 || len(text) <= shortLine &&
			!strings.Contains(strings.ToLower(text), " by")) {
			found = statement{n, b.Start}
		}
	}
	return found
}
