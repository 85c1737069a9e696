package model

// Verdict is what the checks say of a claim.
type Verdict string

// The verdicts, in the order in which they are tried.
const (
	Retired    Verdict = "retired"
	Refuted    Verdict = "refuted"
	Overstated Verdict = "overstated"
	Waived     Verdict = "waived"
	Unverified Verdict = "unverified"
	Verified   Verdict = "verified"
	Cited      Verdict = "cited"
	Unpinned   Verdict = "unpinned"
)

// Claim is one sentence of a record that promises something.
type Claim struct {
	ID   string `json:"id"`
	Path string `json:"path"`
	Span
	Text string `json:"text"`
	// Kind is "universal" or "behaviour".
	Kind string `json:"kind"`
	// Confidence is "high" or "likely".
	Confidence string  `json:"confidence"`
	Scoped     bool    `json:"scoped"`
	Verdict    Verdict `json:"verdict"`
	Pins       []Pin   `json:"pins"`
	// Section is the heading that the claim stands under.
	Section string `json:"section,omitempty"`
	// Restates is the id of the first claim of the record that states the same rule.
	Restates string `json:"restates,omitempty"`
	// Waiver is the reason given for excusing the claim.
	Waiver string `json:"waiver,omitempty"`
	// Narrow is set when its static checks cover less than it says.
	Narrow *Narrowing `json:"narrow,omitempty"`
	// Accepted is the reason, given by an entry of pins, why it may stay overstated.
	Accepted string `json:"accepted,omitempty"`
}

// The strengths of a pin.
const (
	ExplicitPin = "explicit"
	CitedPin    = "cited"
)

// Pin ties a claim to a reference.
type Pin struct {
	Ref      string `json:"ref"`
	Strength string `json:"strength"`
	// Check is the id of the entry of Report.Checks that answers for this pin, if any does.
	Check string `json:"check,omitempty"`
	Target
}

// RefKind is the sort of thing that a reference names.
type RefKind string

// The kinds of reference.
const (
	RefCheck    RefKind = "check"
	RefTestFile RefKind = "test-file"
	RefTest     RefKind = "test"
	// RefTask is a package script or a Make target.
	RefTask RefKind = "task"
	// RefScript is a file that the sentence says enforces something.
	RefScript RefKind = "script"
)

// Target is what a reference resolves to in the repository.
type Target struct {
	Kind   RefKind `json:"kind"`
	Exists bool    `json:"exists"`
	// Resolved lists what a live reference names, sorted: "FILE" or "FILE::TEST NAME" for tests,
	// the path for a script, "FILE::NAME" for a task, the id for a check.
	Resolved []string `json:"resolved,omitempty"`
	// Nearest is the existing name that is most like a dead reference.
	Nearest string `json:"nearest,omitempty"`
}
