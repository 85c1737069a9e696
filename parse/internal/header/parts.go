package header

import (
	"path"
	"slices"
	"strings"

	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/words"
)

// Part is a stretch of a record with a status of its own: an entry of a log, or a section that is
// marked as superseded.
type Part struct {
	ID, Title, Status string
	Start, End        int
	// Entry is true in a log.
	Entry bool
}

var (
	logSubjects   = words.NewSet("decisions decisionlog adrs")
	logQualifiers = words.NewSet(`adr decision log logs record records register architecture architectural design
		technical tech engineering project key`)
)

// NamesLog reports whether a file is named like a log of many decisions, such as DECISIONS.md.
func NamesLog(file string) bool {
	name := words.Of(strings.TrimSuffix(path.Base(file), path.Ext(file)))
	other := slices.ContainsFunc(name, func(word string) bool { return !logSubjects[word] && !logQualifiers[word] })
	singular := slices.Contains(name, "decision") || slices.Contains(name, "adr")
	return !other && (logSubjects.Any(name) || singular && len(name) > 1 || slices.Equal(name, []string{"adr"}))
}

// Parts returns the parts of a record, in the order in which they start.
func Parts(file string, doc *prose.Document) (parts []Part) {
	isLog := NamesLog(file)
	if !isLog && IDOf(file) == "" {
		numbered := 0
		for i, section := range doc.Sections {
			if entryID(section.Title) != "" && ownStage(doc, i) >= 0 {
				numbered++
			}
		}
		isLog = numbered > 1 && entryID(doc.Title) == "" || numbered > 1 && doc.Sections[0].End < len(doc.Source.Bytes)
	}
	for i, section := range doc.Sections {
		coversAll := section.Role == prose.RoleTitle && (!isLog || section.End == len(doc.Source.Bytes))
		if coversAll || section.Role == prose.RoleStatus || section.Level == prose.LabelLevel {
			continue
		}
		part := Part{Title: section.Title, Start: section.Start, End: section.End}
		stage := markedStage(doc, section, isLog)
		if isLog {
			stage = max(stage, ownStage(doc, i))
			part.ID = entryID(section.Title)
			part.Entry = stage >= 0 || part.ID != ""
		}
		if part.Status = statusOf(stage); stage >= 0 || part.Entry {
			parts = append(parts, part)
		}
	}
	if isLog {
		parts = append(parts, rows(doc)...)
		slices.SortStableFunc(parts, func(a, b Part) int { return a.Start - b.Start })
	}
	return parts
}

// entryID returns the id that opens a heading such as "ADR-4: Queue" or "D-012 Queue". A bare
// number is as likely that of a chapter.
func entryID(title string) string {
	if title == "" || !words.IsUpper(title[0]) {
		return ""
	}
	return openingID(title)
}

// ownBlocks returns the indexes of the blocks of a section that stand before its first subsection.
func ownBlocks(doc *prose.Document, section prose.Section) (from, to int) {
	from = section.Block + 1
	for to = from; to < len(doc.Blocks) && doc.Blocks[to].Start < section.End && doc.Blocks[to].Kind != prose.Heading; {
		to++
	}
	return from, to
}

// ownStage returns the stage that an entry states in a field or a Status subsection, or -1.
func ownStage(doc *prose.Document, index int) int {
	section := doc.Sections[index]
	from, to := ownBlocks(doc, section)
	for _, block := range doc.Blocks[from:to] {
		for i := block.First; i < block.Last; i++ {
			if value, ok := statusField(doc, i); ok && stage(value) >= 0 {
				return stageInBlock(stage(value), block)
			}
		}
	}
	for next := index + 1; next < len(doc.Sections) && doc.Sections[next].Start < section.End; next++ {
		child := doc.Sections[next]
		direct := child.Level == doc.Sections[index+1].Level || child.Level == section.Level+1
		if _, value, isField := prose.Field(child.Title); direct && child.Role == prose.RoleStatus {
			if isField && stage(value) >= 0 {
				return stage(value)
			}
			return sectionStatement(doc, child).stage
		}
	}
	return -1
}

// stageInBlock keeps in force what is retired by a block that goes on to say that the rest holds.
func stageInBlock(stage int, block prose.Block) int {
	if stage > acceptedStage && restStands(block.Text) {
		return acceptedStage
	}
	return stage
}

var (
	// retiringWords can only be said of the section itself. "Deprecated" may be said of its subject.
	retiringWords = words.NewSet("superseded superceded obsolete withdrawn reverted reversed revoked")
	retiringStems = words.NewStems("supers superc obsolete withdrawn rever revoked")
	// survivals say that something in a marked section still holds.
	survivals = words.NewPhrases(`still holds, still stands, still applies, still valid, remains current,
		remains valid, remain valid`)
	// markEndings may follow the word in a mark.
	markEndings = words.NewSet("by in on see since")
	// sectionSubjects may open a mark.
	sectionSubjects = words.NewPhrases(`status, note, this section is, this section was, this section has been,
		this decision is, this decision was, this decision has been`)
)

// markedStage returns the stage that a section's heading or opening words mark it with, or -1.
// Outside a log, only a mark that retires it counts.
func markedStage(doc *prose.Document, section prose.Section, isLog bool) int {
	from, to := ownBlocks(doc, section)
	mayBeMarked := retiringStems.In(section.Title) ||
		from < to && retiringStems.In(doc.Sentences[doc.Blocks[from].First].Text)
	if !isLog && !mayBeMarked {
		return -1
	}
	phrases := strings.FieldsFunc(strings.ReplaceAll(section.Title, " - ", "—"), func(c rune) bool {
		return strings.ContainsRune("—–()[]:·|", c)
	})
	for i, phrase := range phrases {
		groups := isLog && len(phrases) == 1 && len(words.Of(phrase)) <= 2 && !strings.HasSuffix(phrase, " by")
		found := stage(strings.Join(phrases[i:], " "))
		if groups && found > acceptedStage || len(phrases) > 1 && isMark(phrase, found, isLog) {
			return found
		}
	}
	if from == to || doc.Blocks[from].Kind != prose.Paragraph && !prose.IsStatusName(fieldOf(doc.Blocks[from].Text)) {
		return -1
	}
	block := doc.Blocks[from]
	opening := words.Of(doc.Sentences[block.First].Text)
	phrase := strings.Join(opening[sectionSubjects.Opening(opening):], " ")
	if found := stageInBlock(stage(phrase), block); found > acceptedStage && isMark(phrase, found, false) &&
		!survivals.In(words.Of(block.Text)) {
		return found
	}
	return -1
}

// isMark reports whether a phrase is only a status, perhaps with a date or a successor.
func isMark(phrase string, stage int, anyStatus bool) bool {
	found := words.Of(phrase)
	_, length := openingStage(found)
	if length == 0 || !anyStatus && (stage <= acceptedStage || !retiringWords[found[0]]) {
		return false
	}
	rest := found[length:]
	return stage >= 0 && (len(rest) == 0 || words.IsDigit(rest[0][0]) || retiringWords[found[0]] && markEndings[rest[0]])
}

func fieldOf(text string) string {
	name, _, _ := prose.Field(text)
	return name
}

// rows returns the entries of a log that is a table with a Status column.
func rows(doc *prose.Document) (parts []Part) {
	for i, cell := range doc.Blocks {
		if cell.Kind != prose.Cell || cell.Header ||
			!prose.IsStatusName(strings.ToLower(doc.Sentences[cell.First].Label)) {
			continue
		}
		if found := stageInBlock(stage(cell.Text), cell); found >= 0 {
			first, last := doc.RowOf(i)
			title := doc.Blocks[first].Text
			parts = append(parts, Part{
				ID: entryID(title), Title: title, Status: statusOf(found), Entry: true,
				Start: doc.Blocks[first].Start, End: doc.Blocks[last].End,
			})
		}
	}
	return parts
}
