// Package kind is the contract for a kind of check. Each kind fills it in a package of its own below
// this one, package kinds lists them, and package checks drives them.
package kind

import (
	"context"

	"adrcheck/internal/lang/scan"
	"adrcheck/internal/parallel"
	"adrcheck/model"
)

// Kind is one kind of check. Decoding, validation, the schema and the comparison with the base
// all follow from its Keys.
type Kind struct {
	// Name is the value of the key kind, and Doc says when such a check holds.
	Name, Doc string
	Keys      []Key
	// Subject is Report.Subject for the scope of a check that found no file.
	Subject string
	// OneOf names the keys of which a check has exactly one.
	OneOf []string
	// Expand, if set, fills in what presets and defaults stand for. It may change its argument.
	Expand func(Settings)
	// Validate, if set, returns a *Fault for what the keys' own rules cannot say.
	Validate func(Settings) error

	// Choose, if set, takes the place of Tree.Choose in giving a check its Files.
	Choose func(*Tree, Settings) ([]string, error)
	// ReadsClaims is true if Run needs the pinned sentences, even for a proof.
	ReadsClaims bool
	// Run looks at all of a check's files. Its error is the reason why the check has no answer.
	// It is nil for the kinds that start a program, which checks.Executor runs.
	Run func(*Pass) (Report, error)
	// Break returns the ways in which a check must be able to fail, given what it reports now.
	// Each way is a list of attempts, of which one has to be caught.
	Break func(*Pass, Report) [][]Mutation
}

// Pass is one run of one static check.
type Pass struct {
	Context context.Context
	ID      string
	// Settings are valid and expanded.
	Settings
	Tree *Tree
	// Files are the sorted files that the keys files and except choose.
	Files []string
	// Claims are the sentences that are pinned to the check.
	Claims []model.Claim
	Jobs   int
}

// Report is what a check saw.
type Report struct {
	Files []Inspection
	// Subject is the noun for what Inspection.Subjects counts. Without one, each file is a subject.
	Subject string
	// NoSubjects is the reason why there is no answer, should there be neither subject nor offence.
	NoSubjects string
	// Scope, if set, takes the place of "3 files of src".
	Scope string
	// Watched says what was looked for, for the scope.
	Watched string
	// Blind holds the evidence that the check cannot see what it names.
	Blind []string
	// Notes are added to the scope.
	Notes []string
}

// Inspection is what a check saw in one file.
type Inspection struct {
	Path     string
	Text     []byte
	Subjects int
	Offences []Offence
	// Passed holds places that keep the rule, for a proof to spoil.
	Passed []scan.Span
	// Scanned is true when a scanner followed the file, and so Comments are known.
	Scanned  bool
	Comments []scan.Span
	// Unjudged is true when the only offence says why the file could not be judged.
	Unjudged bool
	// Unfollowed is true when its syntax cannot be followed, but it mentions nothing that is watched.
	Unfollowed bool
	// Unresolved holds its imports that look local and lead nowhere.
	Unresolved []string
	// Err says why the file could not be read.
	Err error
	// Unmarked is true when Text is known to lack AllowMarker, and need not be searched for it.
	Unmarked bool
}

// Offence is a violation before it has a line and before allowances are applied.
type Offence struct {
	scan.Span
	// Content identifies the site in baselines, so it must stay the same between releases.
	Content, Message string
	Undecided        bool
	// Lead is the length of what opens the site before its Start, such as a function's decorators.
	// An allowance on those lines, or above them, overrules it too.
	Lead int
	// Anywhere lets an allowance on any line of the file overrule it.
	Anywhere bool
}

// Inspect reads each of the check's files and looks at it, several at a time.
func (p *Pass) Inspect(look func(*File) Inspection) []Inspection {
	seen := make([]Inspection, len(p.Files))
	// The driver looks at the context when the run returns.
	_ = parallel.Each(p.Context, p.Jobs, len(seen), func(i int) {
		file, err := p.Tree.Open(p.Files[i])
		if err == nil {
			seen[i] = look(file)
			seen[i].Text = file.Text
		}
		seen[i].Path, seen[i].Err = p.Files[i], err
	})
	return seen
}

// Unjudged reports a file that could not be judged, at the offset of the cause.
func Unjudged(offset int, message string) Inspection {
	cause := Offence{Span: scan.Span{Start: offset, End: offset}, Message: message, Undecided: true}
	return Inspection{Unjudged: true, Offences: []Offence{cause}}
}

// WholeFileContent is constant, so that a file can be edited without disturbing its entry in the baseline.
const WholeFileContent = "whole file"

// WholeFile is a sure violation by a whole file.
func WholeFile(message string) Inspection {
	return Inspection{Offences: []Offence{{Content: WholeFileContent, Message: message, Anywhere: true}}}
}
