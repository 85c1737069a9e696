package model

// Outcome is what came of a check.
type Outcome string

// The outcomes.
const (
	Pass     Outcome = "pass"
	Debt     Outcome = "debt"
	Fail     Outcome = "fail"
	NoAnswer Outcome = "no-answer"
	NotRun   Outcome = "not-run"
)

// Check is a declared check, or a test that a record names directly, with its outcome.
type Check struct {
	ID       string  `json:"id"`
	Kind     string  `json:"kind"`
	Outcome  Outcome `json:"outcome"`
	Subjects int     `json:"subjects"`
	// Scope says what the check looked at, which is all that its pass proves.
	Scope      string      `json:"scope"`
	Violations []Violation `json:"violations"`
	// Allowances are the places where a comment overrules the check.
	Allowances []Allowance `json:"allowances,omitempty"`
	// Blind holds the evidence that the check cannot see what it names.
	Blind []string `json:"blind,omitempty"`
	// Declared is true for a check of the configuration, where it stands on Line.
	Declared bool `json:"declared"`
	Line     int  `json:"line,omitempty"`
	// Reason says why the check did not simply pass, when no violation does.
	Reason string `json:"reason,omitempty"`
	// Withheld marks a check that was not run because adrcheck, and not the user, chose so.
	Withheld bool `json:"withheld,omitempty"`
	// Output is the relevant end of a failed program's output, and Reproduce runs it again.
	Output    string `json:"output,omitempty"`
	Reproduce string `json:"reproduce,omitempty"`
	Ratchet   bool   `json:"ratchet,omitempty"`
	Due       string `json:"due,omitempty"`
	// Claims holds the ids of the claims that name the check, those with an explicit pin first.
	Claims []string `json:"claims,omitempty"`
	// Proof is set by `adrcheck prove`.
	Proof *Proof `json:"proof,omitempty"`
}

// Proof says whether a check was seen to fail when the code was broken.
type Proof struct {
	// Outcome is proved, toothless, unproved or inconclusive.
	Outcome string `json:"outcome"`
	Detail  string `json:"detail"`
}

// Violation is a place in the code that breaks a check.
type Violation struct {
	Path      string `json:"path"`
	Line      int    `json:"line"`
	Column    int    `json:"column,omitempty"`
	Message   string `json:"message"`
	Baselined bool   `json:"baselined"`
	// Undecided marks a place that the check could not judge, and so fails closed.
	Undecided bool `json:"undecided,omitempty"`
}

// Allowance is a place where an adrcheck:allow comment overrules a check.
type Allowance struct {
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Reason string `json:"reason"`
	// Debt is true when the check was sure of the violation.
	Debt bool `json:"debt"`
}
