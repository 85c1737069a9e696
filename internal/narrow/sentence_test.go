package narrow

import (
	"strings"
	"testing"

	"adrcheck/checks"
)

var paths = map[string]string{"lib": "lib", "src/ui": "src/ui", "docs/cli.md": "docs/cli.md"}

func TestUnqualifiedSubjects(t *testing.T) {
	spec := checks.Spec{Kind: checks.Call, Preset: "node-spawn-timeout", Files: []string{"test/helper.ts"}}.Expanded()
	for want, texts := range map[bool][]string{
		true: {
			"Every spawn is bounded.", "All child processes have a timeout.", "No subprocess runs without a timeout.",
			"Every call of `spawnSync` sets a timeout.", "Spawns are always bounded by a timeout.",
			"We set a timeout on every spawn.", "Every `execSync` call is bounded, pinned by `timeouts` in CI.",
		},
		false: {
			"Launches through the helper are bounded.", "Every spawn in `lib/` is bounded.", "Every test spawn is bounded.",
			"In tests, every spawn is bounded.", "Every spawn that the CLI makes is bounded.", "The helper bounds every spawn.",
			"Every spawn is bounded when it goes through the helper.", "Every deployment spawn is bounded.",
			"Every helper has a timeout.", "`run` always sets a timeout.", "No new spawn is unbounded.", "",
			"Every spawn of git is bounded.", "The launcher always sets a timeout.", "Deployments always have a timeout.",
		},
	} {
		for _, text := range texts {
			if readSentence(text).isUnqualified(spec, paths) != want {
				t.Errorf("%q: want %v", text, want)
			}
		}
	}
}

func TestPlacesWhereARuleHolds(t *testing.T) {
	// A place in brackets stands after the verb.
	for text, want := range map[string]string{
		"Every spawn in `lib/` is bounded.":               "lib",
		"No new module under `lib/**` or `src/ui` prints": "lib src/ui",
		"In `lib/`, nothing calls eval.":                  "lib",
		"The `lib` package never imports `src/ui`.":       "lib",
		"All handlers in the `lib` folder are typed.":     "lib",
		"We never call eval in `lib/`.":                   "(lib)",
		"No service writes in `lib/` directly.":           "(lib)",
		"Every command is listed in `docs/cli.md`.":       "(docs/cli.md)",
		"The core never imports `src/ui`.":                "",
		"Only code in `lib/` spawns.":                     "",
		"`src/ui` must never be imported by the core.":    "",
		"Every spawn goes through `lib`.":                 "",
		"Every spawn is bounded, as tested in `lib/`.":    "",
	} {
		var got []string
		for _, place := range readSentence(text).places(paths) {
			if !place.inSubject {
				place.path = "(" + place.path + ")"
			}
			got = append(got, place.path)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
