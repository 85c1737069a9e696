package plan

import (
	"path"
	"slices"
	"strings"

	"adrcheck/internal/config"
	"adrcheck/model"
)

// runsPin reports whether a command check does just what a pin's script or task says. A command
// that only mentions it, such as "bash -n SCRIPT" or "make -n TARGET", shows nothing of it.
func runsPin(c *config.Check, pin model.Pin) bool {
	if pin.Kind == model.RefTask && len(pin.Resolved) == 0 {
		// Nothing is known of this task but its words.
		return pin.Exists && path.Clean(c.Dir) == "." && slices.Equal(c.Run, strings.Fields(pin.Ref))
	}
	if len(c.Run) == 0 || len(pin.Resolved) != 1 {
		return false
	}
	file, _, isTask := strings.Cut(pin.Resolved[0], "::")
	if isTask {
		own, pinned := taskWords(c.Run), taskWords(strings.Fields(pin.Ref))
		// A command with options may choose its own folder.
		inFolder := path.Clean(c.Dir) == path.Dir(file) || len(own) > 2 && path.Clean(c.Dir) == "."
		return inFolder && slices.Equal(own, pinned)
	}
	words := c.Run
	for len(words) > 1 && slices.Contains(interpreters, words[0]) {
		words = words[1:]
	}
	return len(words) == 1 && path.Join(c.Dir, words[0]) == file
}

var (
	interpreters    = strings.Fields("sh bash dash zsh pwsh node tsx ts-node deno bun npx python python3 uv ruby perl php go run")
	packageManagers = strings.Fields("npm pnpm yarn bun")
	idleWords       = strings.Fields("run run-script -s --silent")
)

// taskWords makes "npm run --silent lint" and "pnpm lint" the same.
func taskWords(argv []string) []string {
	words := slices.DeleteFunc(slices.Clone(argv), func(word string) bool { return slices.Contains(idleWords, word) })
	if len(words) > 0 && slices.Contains(packageManagers, words[0]) {
		words[0] = packageManagers[0]
	}
	return words
}
