package model

// Document is a decision record as the report lists it.
type Document struct {
	Path  string `json:"path"`
	ID    string `json:"id"`
	Title string `json:"title"`
	// Status is accepted, proposed, rejected, superseded, deprecated or unknown.
	Status    string     `json:"status"`
	Relations []Relation `json:"relations"`
	// Parts are the sections with a status of their own, in the order in which they start.
	Parts []Part `json:"parts,omitempty"`
}

// Part is an entry of a one-file log, or a section that is marked as superseded.
type Part struct {
	ID      string `json:"id"`
	Title   string `json:"title"`
	Status  string `json:"status"`
	Line    int    `json:"line"`
	EndLine int    `json:"end_line"`
}

// At returns the document with the status that holds on a line. Within what is not in force,
// no part is.
func (d Document) At(line int) Document {
	for _, part := range d.Parts {
		if part.Line > line || d.Retired() {
			break
		}
		if line <= part.EndLine && (d.InForce() || Document{Status: part.Status}.Retired()) {
			d.Status = part.Status
		}
	}
	return d
}

// InForce reports whether the record binds the project today.
func (d Document) InForce() bool { return d.Status == "accepted" || d.Status == "unknown" }

// Retired reports whether the record neither binds the project nor is proposed to.
func (d Document) Retired() bool { return !d.InForce() && d.Status != "proposed" }

// Relation is one record's statement that it amends or supersedes another, or the reverse.
type Relation struct {
	// Kind is amends, amended-by, supersedes or superseded-by.
	Kind string `json:"kind"`
	// Target is the other record's path, or the reference as written when there is none.
	Target string `json:"target"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Exists bool   `json:"exists"`
	// PointsBack is true when the other record mentions this one.
	PointsBack bool `json:"points_back"`
	// Standing holds the ids of the other record's claims that this relation quotes as amended
	// or withdrawn, and that are still there.
	Standing []string `json:"standing,omitempty"`
	// Partial is true when the statement limits itself to a part of the older record.
	Partial bool `json:"partial,omitempty"`
	// StillAccepted is true when all of the other record is superseded, and its status does not say so.
	StillAccepted bool `json:"still_accepted,omitempty"`
}

// Record is a document with all that policies may ask of it.
type Record struct {
	Document
	// StatusLine is where the status is stated, or 1.
	StatusLine  int            `json:"status_line"`
	FrontMatter map[string]any `json:"front_matter"`
	Sections    []Section      `json:"sections"`
	Citations   []Citation     `json:"citations"`
	// VaguePins are the sentences that say tests pin something and name none.
	VaguePins []Passage `json:"vague_pins"`
	// Unread says why the record, or the rest of it, gave no prose to judge.
	Unread *Problem `json:"unread,omitempty"`
}

// Section is a heading and the lines under it.
type Section struct {
	Title string `json:"title"`
	Level int    `json:"level"`
	// Role is title, status, context, decision, consequences, alternatives, verification,
	// future, references or other.
	Role    string `json:"role"`
	Line    int    `json:"line"`
	EndLine int    `json:"end_line"`
}

// Passage is a sentence with its place.
type Passage struct {
	Span
	Text string `json:"text"`
}

// Citation is a reference to a check, test, task or script, anywhere in a record.
type Citation struct {
	Ref string `json:"ref"`
	Span
	Target
	// Present is true when the record says that the thing exists now, and false for history,
	// plans, examples and rejected options.
	Present bool `json:"present"`
	// Claims holds the ids of the claims that the citation pins.
	Claims []string `json:"claims"`
}

// Problem is a fault at a place: an unreadable record, or a directive that does not work.
type Problem struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
}
