package lang

import (
	"slices"
	"strings"
	"unicode"

	"adrcheck/internal/lang/scan"
)

// Test is a test, or a suite of them, as its source declares it.
type Test struct {
	// Name is spelt as the runner knows it: TestAll/TestOne, TestRun::test_stops, or a title.
	Name  string
	Suite bool
	scan.Span
}

// TestFile is the tests of one file. Only a runner or a report says that one of them passed.
type TestFile struct {
	// Tests are in the order of the source.
	Tests []Test
	// Helpers names what else the file defines.
	Helpers []string
	// Find returns the tests that a cited name stands for, as their runner knows them. It gives the
	// benefit of the doubt to a name that the file may generate or inherit.
	Find func(name string) []string
}

// Names returns the names of the tests and suites.
func (f TestFile) Names() []string {
	names := make([]string, len(f.Tests))
	for i, test := range f.Tests {
		names[i] = test.Name
	}
	return names
}

// Declares reports whether a test or suite has this name as the last part of its own.
func (f TestFile) Declares(name string) bool {
	return slices.ContainsFunc(f.Tests, func(test Test) bool { return LastPart(test.Name) == name })
}

// LastPart returns a qualified name without its classes, modules or parent tests.
func LastPart(name string) string { return name[strings.LastIndexAny(name, ":./")+1:] }

// FindInText is a TestFile.Find for source whose tests cannot be read: the name only has to occur.
func FindInText(source string) func(name string) []string {
	return func(name string) []string {
		text, title := NormalTitle(source), NormalTitle(name)
		last := strings.TrimSpace(title[strings.LastIndexAny(title, ":.#>")+1:])
		if strings.Contains(text, title) || last != "" && strings.Contains(text, last) {
			return []string{name}
		}
		return nil
	}
}

var plainQuotes = strings.NewReplacer("’", "'", "‘", "'", "`", "'", "“", `"`, "”", `"`)

// NormalTitle removes what a record does not keep of a title: escapes, the style of quotes, and spacing.
func NormalTitle(title string) string {
	return strings.Join(strings.Fields(plainQuotes.Replace(scan.Unescape(title))), " ")
}

// IsIdentifierRune reports whether a character can be part of a function's name.
func IsIdentifierRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// IsIdentifier reports whether a name could be that of a function.
func IsIdentifier(name string) bool {
	return name != "" && strings.TrimFunc(name, IsIdentifierRune) == ""
}
