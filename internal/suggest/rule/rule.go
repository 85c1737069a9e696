// Package rule reads a sentence as one of the few shapes that a guard can check, such as "X does not import Y".
// It goes by the words alone, and gives up at any word that it cannot account for: a qualifier that is dropped
// turns a true sentence into a false accusation.
package rule

import (
	"slices"
	"strings"
)

// Shape is the sort of thing that a rule says.
type Shape int

// The shapes.
const (
	// NoImport, NoCall and NoUse ban their objects in the subject, and NoDependency in a manifest.
	NoImport Shape = iota + 1
	NoCall
	NoUse
	NoDependency
	// DependsOnly bans all dependencies but its objects, and Standalone all that come from other projects.

	DependsOnly
	Standalone
	// Removed says that its objects no longer exist.
	Removed
	// Contains says that each of its files holds its object, and Ships that each of its folders holds such a file.
	Contains
	Ships
	// ASCII says that each of its files holds no other characters.
	ASCII
	// Listed says that each record is named in its object.
	Listed
	// SetsOption says that each call of its object passes Option.
	SetsOption
	// Short says that no file, or no function if its object says so, has more than Lines lines.
	Short
	// BoundedSpawns and HiddenWindows are the rules that presets check.
	BoundedSpawns
	HiddenWindows
)

// Name is a code span, or a plain word that may be the name of something.
type Name struct {
	Text string
	Code bool
}

// Subject is who a rule binds. The zero value is everyone.
type Subject struct {
	// Names are the places that it lists.
	Names []Name
	// Pronoun is true for "it".
	Pronoun bool
	// Description holds the words of a subject that is no list of names, such as "the tool bodies".
	Description []string
	// Tests is true when the rule is about tests.
	Tests bool
	// Language is a language's name or a file ending that the rule is limited to.
	Language string
}

// Absent reports whether the sentence leaves open who is bound.
func (s Subject) Absent() bool { return len(s.Names) == 0 && !s.Pronoun && len(s.Description) == 0 }

// Rule is what a sentence, or one clause of it, demands.
type Rule struct {
	Shape   Shape
	Subject Subject
	Objects []Name
	// From is the module of "import X from Y".
	From Name
	// Except lists the places where the rule does not hold.
	Except []Name
	// Option is what SetsOption wants passed, as written.
	Option string
	Lines  int
	// Remedies are the code spans that the sentence offers in place of what it bans.
	Remedies []string
	// Partial is true when the sentence bans more than the objects, in words that name nothing.
	Partial bool
	// Wrapped is true when the ban is on direct use, so that some wrapper is allowed.
	Wrapped bool
	// Firm is true when the wording leaves no doubt that a rule without a subject binds all the code.
	Firm bool
	// Words are the words of the sentence that the rule was read from.
	Words string
}

// maxTokens is far beyond any sentence that states one rule.
const maxTokens = 150

// Read returns the rules that a sentence states, in their order. Its code stands in backticks.
func Read(sentence string) []Rule {
	tokens := tokenize(sentence)
	if len(tokens) > maxTokens || !slices.ContainsFunc(tokens, func(t token) bool { return t.is(cues) }) {
		return nil
	}
	clauses := splitClauses(tokens)
	var rules []Rule
	for i, clause := range clauses {
		rest := slices.Concat(clauses[i+1:]...)
		if len(clause) == 0 || clause[0].is(conditions) || mentions(rest, exceptions) {
			continue
		}
		if read := readClause(clause); read != nil {
			r, end := read.rule, read.at
			r.Words = sentence[clause[0].start:clause[end-1].end]
			r.Remedies = remedies(slices.Concat(clause[end:], rest))
			// What stands before the clause may say where it applies.
			r.Firm = r.Firm && i == 0
			if i > 0 && r.Subject.Absent() && len(clauses[i-1]) == 1 && clauses[i-1][0].kind == code {
				// As in "`core/`: no I/O imports".
				r.Subject.Names = []Name{{Text: clauses[i-1][0].text, Code: true}}
			}
			// After another clause, "no `x`" is a remark on that clause.
			if remark := read.verbless && i > 0 && r.Subject.Absent() && len(r.Except) == 0; !remark {
				rules = append(rules, r)
			}
		}
	}
	return rules
}

// ReadItem is Read for an item of a list, which may finish its lead-in: "The core must not import:".
func ReadItem(leadIn, item string) []Rule {
	opening, open := strings.CutSuffix(strings.TrimSpace(leadIn), ":")
	if rules := Read(item); len(rules) > 0 || !open && !strings.EqualFold(opening, "don't") {
		return rules
	}
	// A rule that the lead-in states by itself is not the item's.
	return slices.DeleteFunc(Read(opening+" "+item), func(r Rule) bool { return strings.Contains(opening, r.Words) })
}

// MakesException reports whether a sentence says outright that a rule has an exception.
func MakesException(sentence string) bool { return mentions(tokenize(sentence), exceptions) }

// MayPermit reports whether a sentence has any of the words by which something is allowed.
func MayPermit(sentence string) bool {
	tokens := tokenize(sentence)
	return mentions(tokens, exceptions) || mentions(tokens, permissions)
}

// readClause tries each form, and returns the reader of the first that fits, or nil.
func readClause(clause []token) *reader {
	forms := []func(*reader) bool{
		(*reader).preset, (*reader).size, (*reader).everyCall, (*reader).everyRecord, (*reader).everyFile, (*reader).everyFolder,
		(*reader).onlySubject, (*reader).nobody, (*reader).bareBan, (*reader).passive, (*reader).removal,
		(*reader).active,
	}
	for _, form := range forms {
		if r := (&reader{tokens: clause}); form(r) && !r.qualified {
			return r
		}
	}
	return nil
}

func remedies(tokens []token) []string {
	var spans []string
	for _, t := range tokens {
		if t.kind == code {
			spans = append(spans, t.text)
		}
		spans = append(spans, remedies(t.inner)...)
	}
	return spans
}
