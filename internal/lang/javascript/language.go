package javascript

import "adrcheck/internal/lang"

var extensions = []string{".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts"}

// Language is JavaScript and TypeScript.
var Language = &lang.Language{
	Name:       "JavaScript",
	Extensions: extensions,
	Scan:       Scan,
	AddUse:     AddUse,
	IsTestFile: isTestFile,
	Tests:      readTests,
}
