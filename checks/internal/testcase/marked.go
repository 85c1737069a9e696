package testcase

import "adrcheck/internal/lang/javascript"

// MarkedNote returns the note for a test that its source marks as a todo or an expected failure, or "".
func MarkedNote(titles *javascript.Titles, title string) string {
	switch {
	case titles.IsTodo(title):
		return TodoNote
	case titles.IsExpectedFailure(title):
		return ExpectedFailureNote
	}
	return ""
}
