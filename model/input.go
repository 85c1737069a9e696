package model

// Input is what policies see. Its lists are never nil.
type Input struct {
	Version int `json:"version"`
	// Today is a day in UTC, as YYYY-MM-DD.
	Today     string   `json:"today"`
	Run       Run      `json:"run"`
	Documents []Record `json:"documents"`
	Claims    []Claim  `json:"claims"`
	Checks    []Check  `json:"checks"`
	// Unreadable lists the records that could not be read, and BadDirectives the adrcheck
	// comments and pins: entries that do not work.
	Unreadable    []Problem `json:"unreadable"`
	BadDirectives []Problem `json:"bad_directives"`
	// Severities holds each rule's severity in this run.
	Severities map[string]Severity `json:"severities"`
	// History is empty for the rules whose findings the baseline may hold, since it depends on them.
	History History `json:"history"`
}

// Run says how adrcheck was started.
type Run struct {
	// Config and Baseline are the paths of those files, whether or not they exist.
	Config   string `json:"config"`
	Baseline string `json:"baseline"`
	// Partial is true when only the records named on the command line were read.
	Partial bool `json:"partial"`
	// Base is the merge base under --base, and else empty.
	Base string `json:"base"`
}

// History compares the present with the baseline and with the base.
type History struct {
	// Stale holds the baseline's entries that were looked for and not found.
	Stale []StaleEntry `json:"stale"`
	// Added holds the entries that the base's baseline lacks.
	Added   []AddedEntry `json:"added"`
	Changes []Change     `json:"changes"`
}

// BaselineEntry is a line of the baseline. It belongs to a check or to a rule.
type BaselineEntry struct {
	Line    int    `json:"line"`
	Check   string `json:"check,omitempty"`
	Rule    string `json:"rule,omitempty"`
	Path    string `json:"path"`
	Excerpt string `json:"excerpt"`
}

// StaleEntry is a line of the baseline whose debt is not where it says.
type StaleEntry struct {
	BaselineEntry
	// AtBase is true under --base when the entry was stale there already.
	AtBase bool `json:"at_base,omitempty"`
	// MovedTo is the file that the change moved the debt to, if it did.
	MovedTo string `json:"moved_to,omitempty"`
}

// AddedEntry is a new line of the baseline, with what the base says of it.
type AddedEntry struct {
	BaselineEntry
	// AtBase is true when the same finding stood at the base, judged by today's configuration.
	AtBase bool `json:"at_base"`
	// NeedsProgram is true for a command check's entry, which cannot be looked for at the base.
	NeedsProgram  bool `json:"needs_program"`
	CheckIsNew    bool `json:"check_is_new"`
	FileUnchanged bool `json:"file_unchanged"`
}

// Change is one difference from the base in what guards the project.
type Change struct {
	// Subject is check, runner, rule, policy, configuration, record, claim, test, path, waiver or allowance,
	// and Name says which.
	Subject string `json:"subject"`
	Name    string `json:"name"`
	// Key is what changed about the subject, or empty when the whole of it came or went.
	Key string `json:"key"`
	// Before and After are the values, as text. An empty one was not set.
	Before string `json:"before"`
	After  string `json:"after"`
	// Lost holds what a list or a set of globs covered before and covers no longer.
	Lost []string `json:"lost"`
	// Weakens says, for a key of a check or runner, what sort of change to it may loosen the check.
	Weakens string `json:"weakens,omitempty"`
	// Claim is the id of today's claim, for a change to one.
	Claim string `json:"claim,omitempty"`
	Path  string `json:"path"`
	Line  int    `json:"line"`
}
