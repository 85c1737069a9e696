// Package program declares the kinds of check that start a program. checks.Executor runs and proves them.
package program

import (
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"adrcheck/internal/kind"
	"adrcheck/internal/proc"
)

// Test is kind: test.
var Test = &kind.Kind{
	Name: "test", Doc: "named tests pass", Validate: validateLaunch,
	Keys: slices.Concat([]kind.Key{
		{Name: "runner", Choices: runners, Doc: "The test runner. Under --junit none is needed."},
		{
			Name: "tests", Type: kind.Tests, Weakens: kind.Shrunk, Check: testFault,
			Missing: `give each as "FILE" or "FILE::TEST NAME"`, Doc: "The tests, each FILE or FILE::TEST NAME, from the root.",
		},
	}, Launch, []kind.Key{Breaks}),
}

// Command is kind: command.
var Command = &kind.Kind{
	Name: "command", Doc: "a program exits 0", Validate: validateLaunch,
	Keys: slices.Concat([]kind.Key{
		{
			Name: "run", Type: kind.Argv, Missing: "give a program and its arguments, such as [npm, run, lint]",
			Doc: "The program of a command check and its arguments.",
		},
		{Name: "output", Choices: []string{"sarif"}, Doc: "Read the program's output as SARIF, whose results are violations."},
	}, Launch[1:], []kind.Key{Breaks}),
}

// Launch holds the keys that say how a test runner is started.
var Launch = []kind.Key{
	{Name: "command", Type: kind.Argv, Doc: "The words that start the test runner, in place of the usual ones."},
	{Name: "dir", Type: kind.Path, Check: pathFault, Doc: "The program's working folder; the root by default."},
	{Name: "env", Type: kind.Env, Doc: "Variables added to the program's environment."},
	{Name: "timeout", Type: kind.Duration, Weakens: kind.Never, Doc: "How long the program may run."},
	{
		Name: "platforms", Type: kind.List, Weakens: kind.Shrunk, Choices: platforms,
		Doc: "The systems on which it runs; all by default.",
	},
}

// Breaks is the key that tells a proof how to break the code.
var Breaks = kind.Key{
	Name: "breaks", Type: kind.Breaks, Weakens: kind.Shrunk, Doc: "Edits for adrcheck prove. Each must turn the check red.",
}

var (
	runners   = []string{"go", "node", "vitest", "jest", "pytest", "cargo"}
	platforms = []string{"darwin", "freebsd", "linux", "macos", "netbsd", "openbsd", "windows"}
)

func testFault(test string) string {
	file, name, named := strings.Cut(test, "::")
	if strings.TrimSpace(file) == "" || named && strings.TrimSpace(name) == "" {
		return `is not "FILE" or "FILE::TEST NAME"`
	}
	return pathFault(file)
}

func pathFault(name string) string {
	if LeavesRoot(name) {
		return "leads outside the repository"
	}
	return ""
}

func validateLaunch(s kind.Settings) error {
	for _, key := range []string{"run", "command"} {
		if s.Has(key) && strings.TrimSpace(s.List(key)[0]) == "" {
			return kind.Faultf(key, "the first word of %s must name a program", key)
		}
	}
	if timeout := kind.Value[time.Duration](s, "timeout"); timeout < 0 {
		return kind.Faultf("timeout", "timeout must be positive, not %s", timeout)
	}
	env := kind.Value[map[string]string](s, "env")
	for _, name := range slices.Sorted(maps.Keys(env)) {
		if name == "" || strings.ContainsAny(name, "=\x00") || strings.Contains(env[name], "\x00") {
			return kind.Faultf("env", "%q cannot be set as an environment variable", name)
		}
		if proc.Withholds(name) {
			return kind.Faultf("env", "%s is withheld from every child process, so setting it has no effect", name)
		}
	}
	for _, platform := range s.List("platforms") {
		if !slices.Contains(platforms, strings.ToLower(platform)) {
			return kind.Unknown("platforms", "platform", platform, platforms)
		}
	}
	return ValidateBreaks(s)
}

// ValidateBreaks returns a *kind.Fault for the first edit of Breaks that cannot work.
func ValidateBreaks(s kind.Settings) error {
	for i, b := range kind.Value[[]kind.Break](s, "breaks") {
		switch {
		case b.File == "" || b.Find == "":
			return kind.Faultf("breaks", "break %d needs a file and the text to find in it", i+1)
		case LeavesRoot(b.File):
			return kind.Faultf("breaks", "break %d: %q leads outside the repository", i+1, b.File)
		case b.Find == b.Replace:
			return kind.Faultf("breaks", "break %d changes nothing: find and replace are the same", i+1)
		}
	}
	return nil
}

// LeavesRoot judges a configured path by its spelling, the same way on every system.
func LeavesRoot(name string) bool {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	return path.IsAbs(name) || name == ".." || strings.HasPrefix(name, "../") || len(name) > 1 && name[1] == ':'
}
