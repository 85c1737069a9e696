package python

import "adrcheck/internal/lang"

// Language is Python.
var Language = &lang.Language{
	Name:       "Python",
	Extensions: []string{".py", ".pyi", ".pyw"},
	Scan:       Scan,
	AddUse:     AddUse,
	IsTestFile: isTestFile,
	Tests:      readTests,
	MayBeTest:  mayBeTest,
	Runner:     "pytest",
}
