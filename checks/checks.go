// Package checks runs each kind of check and brings them all to one Result.
//
// Static checks only read files. Test and command checks start programs.
// A Result knows nothing of the baseline: recorded debt is the caller's business.
package checks

import (
	"time"

	"adrcheck/internal/kind"
	"adrcheck/model"
)

// Tree is the files of a repository.
type Tree = model.Tree

// Kind is the sort of a check.
type Kind string

// The kinds of check.
const (
	Call    Kind = "call"
	Forbid  Kind = "forbid"
	Each    Kind = "each"
	Same    Kind = "same"
	Value   Kind = "value"
	Rego    Kind = "rego"
	Test    Kind = "test"
	Command Kind = "command"
)

// Spec declares a check. Its fields follow the keys of the configuration.
type Spec struct {
	ID   string
	Kind Kind

	// Files and Except are the globs that choose a static check's files.
	Files, Except []string

	// A call check has a Preset, or Module, Calls, Option and MustBe. A forbid check has one of
	// Calls (with Module, if wanted), Imports and Pattern.
	Preset, Module, Option, MustBe string
	Calls, Imports                 []string
	Pattern                        string

	// An each check has one of Contains, Sibling and Key. Equals is the key's value as JSON.
	Contains, Sibling, Key, Equals string

	// A test check names Tests, each "FILE" or "FILE::TEST NAME" with FILE relative to the root.
	Runner string
	Tests  []string

	// A command check runs Run, without a shell. Output is "" or "sarif".
	Run    []string
	Output string

	Launch
	Breaks []Break

	// Ratchet, Due (a day, as YYYY-MM-DD) and Debt say how the caller treats debt. No run reads them.
	Ratchet   bool
	Due, Debt string

	// More holds the keys that have no field, by their names in the configuration. A value is a
	// string, []string, bool or int, or a map like this one.
	More map[string]any
}

// Launch says how the program of a test or command check is started.
type Launch struct {
	// Command replaces the words that start a test runner.
	Command []string
	// Dir is the working folder, relative to the root.
	Dir string
	Env map[string]string
	// Timeout is the program's budget; zero means the default.
	Timeout time.Duration
	// Platforms lists the systems on which the check runs; empty means all.
	Platforms []string
}

// Break is an edit that must turn a check red: in File, each Find becomes Replace.
type Break = kind.Break

// SpecError is a fault in a Spec, with a Message. Its Key is the configuration key at fault, or ""
// for the whole check.
type SpecError = kind.Fault

// Outcome is what came of a check.
type Outcome = model.Outcome

// The outcomes. A check has Debt when it passes only through allowances of sure violations.
const (
	Pass     = model.Pass
	Debt     = model.Debt
	Fail     = model.Fail
	NoAnswer = model.NoAnswer
	NotRun   = model.NotRun
)

// Result is the answer of one check.
type Result struct {
	Outcome Outcome
	// Subjects counts call sites for a call check, tests for a test check, and else files.
	Subjects int
	// Scope says what was looked at, such as "30 calls in 25 files of test/**/*.ts".
	Scope string
	// Violations and Allowances are sorted by path and place.
	Violations []Violation
	Allowances []Allowance
	// IdleAllowances are the check's adrcheck:allow comments that overrule nothing. They leave the
	// outcome alone, since the code keeps the rule, and Scope names the first.
	IdleAllowances []Site
	// Blind holds the evidence that a static check cannot see what it names. It leaves the outcome alone.
	Blind []string
	// Reason is the cause of NoAnswer, of NotRun and of a Fail without violations.
	Reason string
	// Output is the relevant end of what a failed program printed.
	Output string
	// Reproduce is a shell command that runs a failed program again from the root.
	Reproduce string
	// failures holds all that each failed test printed, with the stack frames that Output leaves out.
	failures []string
}

// Site is a place in the code.
type Site struct {
	Path         string
	Line, Column int
	// Content identifies the site for the baseline. It survives moved lines, reformatting, other
	// quotes, trailing commas, CRLF and a renamed file, and stays the same between releases.
	Content string
	// Excerpt is the site on one short line, for people.
	Excerpt string
}

// Violation is a site that breaks a check.
type Violation struct {
	Site
	Message string
	// Undecided marks a site, or a whole file, that the check could not judge.
	Undecided bool
}

// Allowance is a site where an adrcheck:allow comment overrules the check.
type Allowance struct {
	Site
	Reason string
	// Debt is true when the check was sure of the violation.
	Debt bool
}

// ProofOutcome says whether a check was seen to fail.
type ProofOutcome string

// The outcomes of a proof.
const (
	// Proved means that every break turned the check red.
	Proved ProofOutcome = "proved"
	// Toothless means that the code was broken and the check stayed green.
	Toothless ProofOutcome = "toothless"
	// Unproved means that there is no way to break the check, such as a test check without breaks.
	Unproved ProofOutcome = "unproved"
	// Inconclusive means that the trial failed: the check was red before, an edit did not apply,
	// or the broken code did not build.
	Inconclusive ProofOutcome = "inconclusive"
)

// Proof is the result of trying to make a check fail.
type Proof struct {
	Outcome ProofOutcome
	// Detail says what was broken and what happened, or why nothing could be tried.
	Detail string
}
