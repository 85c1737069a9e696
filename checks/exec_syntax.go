package checks

import (
	"regexp"
	"slices"
)

// loadErrors match a syntax error in code that a test loads. One that the code raises as it runs,
// as JSON.parse and ast.parse do, matches none.
var loadErrors = []string{
	// Python names a file, where for a string it writes "<string>".
	`File "[^"<]+", line \d+\n(?:.*\n){0,3}?(?:E\s+|\s*)(?:Syntax|Indentation|Tab)Error\b`,
	// Node, for CommonJS and for modules.
	`SyntaxError\b.*\n\s*at (?:new Script|wrapSafe|internalCompileFunction|(?:\w+\.)?compileFunction|compileSourceTextModule|Module\._compile|\S*(?:ModuleLoader|ESMLoader|ModuleJob|ModuleWrap)\b|.*node:internal/modules/)`,
	// Babel, and a JSON module.
	`SyntaxError: \S+\.(?:[cm]?[jt]sx?|json): `,
	`Jest encountered an unexpected token`,
	// Vite and esbuild.
	`Failed to parse source for import analysis|Parse failure: |RollupError: |Transform failed with \d+ error`,
}

func failsToLoad(output string) bool {
	output = regexp.MustCompile(`\x1b\[[0-9;]*m|\r`).ReplaceAllString(output, "")
	return slices.ContainsFunc(loadErrors, func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(output) })
}
