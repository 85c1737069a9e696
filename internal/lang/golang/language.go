package golang

import (
	"strings"

	"adrcheck/internal/lang"
)

// Language is Go.
var Language = &lang.Language{
	Name:       "Go",
	Extensions: []string{".go"},
	Scan:       Scan,
	AddUse:     AddUse,
	IsTestFile: func(file string) bool { return strings.HasSuffix(file, "_test.go") },
	Tests:      readTests,
	MayBeTest:  isTest,
	Runner:     "go",
}
