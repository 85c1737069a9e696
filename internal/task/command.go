package task

import (
	"path"
	"slices"
	"strings"
)

var (
	// programs start builds, tasks and linters. Of some, other commands are read.
	programs = strings.Fields(`gradle gradlew mvn mvnw ant sbt mill lein clojure bazel bazelisk buck2 pants cmake ctest
		ninja meson msbuild dotnet rake bundle rails mix rebar3 tox nox invoke poe pdm hatch poetry pipenv uv uvx pixi ruff
		mypy cargo go mage deno nx turbo lerna rush moon gulp grunt npx pnpx bunx mise earthly dagger docker nix swift
		xcodebuild fastlane dart flutter melos zig stack cabal dune composer php phpunit pre-commit npm pnpm yarn bun`)
	// verbs follow a program that is not among those.
	verbs = strings.Fields("run exec test check lint verify validate analyse analyze")
	// installed are the folders of programs that a package manager puts there and git does not have.
	installed = []string{"vendor/bin/", "node_modules/.bin/", ".venv/bin/"}
)

// IsCommand reports whether text is surely a command, and not a test's title or a path with a space.
func IsCommand(text string) bool {
	words := strings.Fields(strings.TrimPrefix(text, "./"))
	if len(words) == 0 {
		return false
	}
	if slices.ContainsFunc(installed, func(folder string) bool { return strings.HasPrefix(words[0], folder) }) {
		return true
	}
	program := strings.TrimSuffix(words[0], path.Ext(words[0]))
	if len(words) == 1 || strings.Contains(program, "/") || program != strings.ToLower(program) {
		return false
	}
	isFlag := func(word string) bool { return len(word) > 1 && word[0] == '-' }
	return slices.Contains(programs, program) || slices.Contains(verbs, words[1]) || isFlag(words[1])
}
