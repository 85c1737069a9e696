package model

// Version is the format version of the report and of the policy input.
const Version = 1

// Report is the result of one run. Its lists are never nil.
type Report struct {
	Version int `json:"version"`
	// Root is the path from the git root to the folder that all other paths are relative to.
	Root      string     `json:"root"`
	Base      *Base      `json:"base,omitempty"`
	Excused   Excused    `json:"excused"`
	Documents []Document `json:"documents"`
	Claims    []Claim    `json:"claims"`
	Checks    []Check    `json:"checks"`
	// Findings holds what is still open, sorted by path, line, column and rule.
	Findings []Finding `json:"findings"`
	// Rules describes each rule that has a finding, sorted by id.
	Rules []Rule `json:"rules"`
}

// Base describes the comparison that --base made.
type Base struct {
	Commit string `json:"commit"`
	// Head is the commit under review: on a pull request, its head and not the merge commit.
	Head string `json:"head"`
	// Fixed counts the findings and violations that stood at the base and are gone.
	Fixed int `json:"fixed"`
}

// Excused counts the findings that were left out, by what excused them.
type Excused struct {
	Baseline int `json:"baseline"`
	Base     int `json:"base"`
}

// Span is a stretch of a file. Lines and columns are numbered from 1, columns in characters.
// Offsets are positions in the bytes on disk. Each end points just past the stretch.
type Span struct {
	Line      int `json:"line"`
	Column    int `json:"column"`
	EndLine   int `json:"end_line"`
	EndColumn int `json:"end_column"`
	Offset    int `json:"offset"`
	EndOffset int `json:"end_offset"`
}

// Severity says how much a finding matters.
type Severity string

// The severities. Off appears only in the configuration.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Notice  Severity = "notice"
	Off     Severity = "off"
)

// Rank orders severities: the higher, the graver. Off and unknown values rank 0.
func (s Severity) Rank() int {
	switch s {
	case Error:
		return 3
	case Warning:
		return 2
	case Notice:
		return 1
	default:
		return 0
	}
}

// Finding is one thing that a rule objects to.
type Finding struct {
	Rule      string   `json:"rule"`
	Severity  Severity `json:"severity"`
	Path      string   `json:"path"`
	Line      int      `json:"line"`
	Column    int      `json:"column"`
	EndLine   int      `json:"end_line,omitempty"`
	EndColumn int      `json:"end_column,omitempty"`
	Message   string   `json:"message"`
	Hints     []string `json:"hints"`
	// Claim and Check are the ids of what the finding is about, where it has such a subject.
	Claim string `json:"claim,omitempty"`
	Check string `json:"check,omitempty"`
	// Ref is the reference that a dead-pin or unrun-pin finding is about.
	Ref string `json:"ref,omitempty"`
	// Removed marks a dead-pin whose reference still resolved at the base: this change killed it.
	Removed bool `json:"removed,omitempty"`
	// Untouched marks a warning about something that the change under --base left alone.
	Untouched bool `json:"untouched,omitempty"`
	// Source is the text of Line, when the file has one.
	Source string `json:"source,omitempty"`
	// Fingerprint is unique within a report and survives moved lines.
	Fingerprint string `json:"fingerprint"`
	// Suggestion is the best check for an unpinned claim. It is worked out only for the findings that fail
	// the run and are shown, and it is no part of a policy's input.
	Suggestion *Suggestion `json:"suggestion,omitempty"`
}

// Suggestion is a way to pin a claim.
type Suggestion struct {
	// Text says on one line what the check is, or where the claim is false.
	Text string `json:"text"`
	// Command is the shell command that writes the pin.
	Command string `json:"command"`
}

// Rule describes a built-in or a user's rule.
type Rule struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Description is Markdown: why the rule exists and how to satisfy it.
	Description string `json:"description"`
	// Severity is the rule's default.
	Severity Severity `json:"severity"`
}
