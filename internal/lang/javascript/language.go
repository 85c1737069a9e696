package javascript

import "adrcheck/internal/lang"

var extensions = []string{".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts"}

// Language is JavaScript and TypeScript.
var Language = &lang.Language{
	Name:       "JavaScript",
	Extensions: extensions,
	Scan:       Scan,
	AddUse:     AddUse,
	Builtins: []string{
		"alert", "atob", "btoa", "confirm", "Date", "Error", "eval", "fetch", "Function", "isNaN", "parseFloat",
		"parseInt", "Promise", "prompt", "Proxy", "RegExp", "require", "setImmediate", "setInterval",
		"setTimeout", "structuredClone", "WebSocket", "Worker", "XMLHttpRequest",
		"console.debug", "console.error", "console.info", "console.log", "console.warn", "Date.now",
		"JSON.parse", "Math.random", "process.exit",
	},
	Outline:     readOutline,
	Separator:   "/",
	NewResolver: newResolver,
	IsStandard:  isStandard,
	AddImport:   addImport,
	IsTestFile:  isTestFile,
	Tests:       readTests,
}
