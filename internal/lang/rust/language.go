package rust

import "adrcheck/internal/lang"

// Language is Rust.
var Language = &lang.Language{
	Name:        "Rust",
	Extensions:  []string{".rs"},
	Scan:        Scan,
	AddUse:      AddUse,
	IsTestFile:  isTestFile,
	InlineTests: true,
	Tests:       readTests,
	MayBeTest:   mayBeTest,
	Runner:      "cargo",
}
