package header

import (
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
		sections only some`)
	statusStems   = words.NewStems("stat")
	statusFields  = words.NewSet("status state")
	statusFolders = map[string]string{"archived": Deprecated, "rejected": Rejected, "proposed": Proposed}
	// headerTitles are headings over a record's own fields.
	headerTitles = words.NewSet("metadata meta header info information summary details")
)

// Status returns a record's status and the line that states it, or 1.
func Status(file string, doc *prose.Document, matter FrontMatter, relations []Relation) (string, int) {
	status, line := statedStatus(doc, matter)
	if status == Accepted || status == Unknown || status == Proposed {
		if i := slices.IndexFunc(relations, func(r Relation) bool { return r.Retires }); i >= 0 {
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
	for _, name := range [...]string{"status", "adr status", "state"} {
		if value, line := matter.Text(name); stage(value) >= 0 {
			return statusWords[stage(value)].status, line
		} else if line > 0 {
			firstLine = line
		}
	}
	stated := statements(doc)
	for _, s := range stated {
		if s.stage >= 0 {
			return statusWords[s.stage].status, doc.Source.Line(s.start)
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
		if s.Start >= end && (!s.First || s.Block == prose.Cell ||
			!statusStems.In(s.Text[:min(len(s.Text), len("decision status"))])) {
			continue
		}
		value, ok := statusField(doc, s)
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

func isStatusName(name string) bool {
	return statusFields[name] || name == "adr status" || name == "decision status" || name == "current status"
}

// statusField returns the value of a "Status: x" line, of a table's Status row, or of its Status column.
func statusField(doc *prose.Document, s *prose.Sentence) (string, bool) {
	if s.Block == prose.Cell {
		b := &doc.Blocks[s.In]
		if name, value, ok := cellField(doc, s); ok && isStatusName(name) && (!b.Header || stage(value) >= 0) {
			return value, true
		}
		return s.Text, s.First && strings.EqualFold(s.Label, "status") && isOnlyRow(doc, s.In)
	}
	if name, value, ok := prose.Field(s.Text); ok && isStatusName(name) && value != "" {
		return value, true
	}
	if b := &doc.Blocks[s.In]; strings.EqualFold(s.Label, "status") && s.First && len(b.Text) > s.From+len("status:") {
		return b.Text[s.From+len("status"):], true
	}
	// "Date: 2026-01-02 · Status: accepted"
	const longestLine = 200
	if at := strings.Index(s.Text[:min(len(s.Text), longestLine)], " Status:"); at > 0 &&
		strings.Contains(s.Text[:at], ":") {
		return s.Text[at:], true
	}
	return "", false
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
	first, last := cell, cell
	for first > 0 && !doc.Blocks[first-1].Header && doc.Blocks[first-1].Column < doc.Blocks[first].Column {
		first--
	}
	for last+1 < len(doc.Blocks) && doc.Blocks[last+1].Column > doc.Blocks[last].Column {
		last++
	}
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
