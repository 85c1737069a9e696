package parse

import (
	"adrcheck/model"
	"adrcheck/parse/internal/detect"
)

// Record is a decision record, a ticket or any other text, as Parse reads it.
type Record struct {
	Path string
	// ID is "29" for 0029-x.md or adr-029.md, "ARCH-4" for ARCH-004-x.md, the date of a dated
	// record, or "". It need not be unique.
	ID     string
	Title  string
	Status Status
	// StatusLine is where the status is stated, or 1.
	StatusLine int
	// PartlySuperseded is true when the status says that a part of the record no longer holds.
	PartlySuperseded bool
	// FrontMatter holds only what JSON can. It is never nil.
	FrontMatter map[string]any
	Sections    []Section
	// Parts are the sections with a status of their own.
	Parts     []Part
	Relations []Relation
	Claims    []Claim
	Citations []Citation
	// VaguePins are the sentences that say tests pin something, and name none.
	VaguePins []Passage
	// Problems are the adrcheck comments that do not work.
	Problems []Error
	// Unread says why the record, or the rest of it, gave no prose to judge. It is nil for most.
	Unread *Error

	data []byte
	// judgements holds what the classifier said of each sentence.
	judgements []detect.Judgement
	// names holds the code spans that could be the id of a check, and are not among the citations.
	names []name
}

// name is a word at a stretch of the decoded text.
type name struct {
	text       string
	start, end int32
}

// Status is the stage that a record has reached.
type Status string

// The statuses.
const (
	Accepted   Status = "accepted"
	Proposed   Status = "proposed"
	Rejected   Status = "rejected"
	Superseded Status = "superseded"
	Deprecated Status = "deprecated"
	Unknown    Status = "unknown"
)

// Span is a stretch of a file. Lines and columns are numbered from 1, columns in characters.
// Offsets are positions in the bytes on disk. Each end points just past the stretch.
type Span = model.Span

// Passage is a sentence, without its markup but for the backticks of code, and its place.
type Passage = model.Passage

// Section is a heading, or a bold label that stands for one, and the lines under it.
// Its Level is 1 to 6 for a heading, and 7 for a label.
type Section = model.Section

// Part is an entry of a one-file log, or a section that is marked as superseded.
type Part = model.Part

// Relation is a record's statement that it amends or supersedes another, or the reverse.
type Relation struct {
	// Kind is amends, amended-by, supersedes or superseded-by.
	Kind string
	// Text is the reference to the other record as written. It gives that record's File (a path
	// from the root), its ID, or both.
	Text, File, ID string
	Line, Column   int
	// Quotes are the other record's words that this one amends or withdraws.
	Quotes []string
	// Partial is true when the statement limits itself to a part of the older record.
	Partial bool
}

// Claim is one sentence that promises something.
type Claim struct {
	// ID comes from the record's path and the sentence's words, and from nothing of its layout.
	ID string
	Passage
	// Kind is "universal" or "behaviour", and Confidence "high" or "likely".
	Kind, Confidence string
	// Scoped is true when the claim speaks only of what is new.
	Scoped bool
	// ByPin is true when only an explicit pin makes the sentence a claim.
	ByPin bool
	// Section is the heading that the claim stands under.
	Section string
	// Restates is the id of the record's first claim that states the same rule.
	Restates string
	// Waiver is the reason given for excusing the claim.
	Waiver string
	Pins   []Pin
}

// Pin ties a claim to one of its record's citations.
type Pin struct {
	// Citation indexes Record.Citations.
	Citation int
	Explicit bool
}

// Citation is a reference in a record. Parse goes by the words alone, so only a look at the
// repository can tell whether one that is not Sure names anything.
type Citation struct {
	Reference
	Span
	// Linked is true for a link, whose files are whole paths from the root.
	Linked bool
	// Present is true when the record says that the thing exists now.
	Present bool
	// Sure is true when it can only be meant as a test or a check, so that its absence is a fault.
	Sure bool
	// Checks is true when the record says that it pins, enforces or checks something.
	Checks bool
	// Removed is true when the record itself, here or elsewhere, removes or replaces the thing.
	// Old is true when this sentence tells of the state before the decision or of a plan, or is not in
	// English, so that its tense cannot be read. Either way, its absence is a fault only for an explicit pin.
	Removed, Old bool
	// Spellings are the places that spell out the name of its file.
	Spellings []Spelling
}

// Spelling is the name of a file as it stands in a record.
type Spelling struct {
	Passage
	// Target is true for the destination of a link, which is relative to the record.
	Target bool
}
