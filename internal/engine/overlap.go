package engine

import (
	"path"
	"slices"
	"strings"

	"adrcheck/internal/config"
	"adrcheck/internal/discover"
	"adrcheck/internal/model"
)

// overlap is how much of a test, or a file of tests, a declared check runs.
type overlap int

const (
	apart overlap = iota
	shares
	covers
)

func relate(c *config.Check, test string) overlap {
	file, name, _ := strings.Cut(test, "::")
	found := apart
	if namesFile(c.Run, c.Dir, file) {
		found = shares
	}
	for _, declared := range c.Tests {
		ownFile, ownName, _ := strings.Cut(declared, "::")
		switch {
		case name != "" && (declared == name || strings.HasSuffix(name, "::"+declared)):
			return covers
		case !discover.Matches([]string{path.Clean(ownFile), path.Join(c.Dir, ownFile)}, file):
		case ownName == "" || ownName == name || strings.HasPrefix(name, ownName+"/"):
			return covers
		case name == "" || strings.HasPrefix(ownName, name) || strings.HasSuffix(ownName, name) || strings.HasSuffix(name, ownName):
			found = shares
		}
	}
	return found
}

func namesFile(argv []string, dir, file string) bool {
	return slices.ContainsFunc(argv, func(word string) bool { return path.Join(dir, word) == file })
}

// runsTarget reports whether a command check is the script or the task that a pin names.
func runsTarget(c *config.Check, target model.Target) bool {
	if len(c.Run) == 0 || len(target.Resolved) != 1 {
		return false
	}
	file, task, isTask := strings.Cut(target.Resolved[0], "::")
	if !isTask {
		return namesFile(c.Run, c.Dir, file)
	}
	programs := []string{"make", "gmake", "just"}
	if path.Base(file) == "package.json" {
		programs = []string{"npm", "pnpm", "yarn", "bun"}
	}
	return path.Dir(file) == path.Clean(c.Dir) && slices.Contains(programs, c.Run[0]) && slices.Contains(c.Run[1:], task)
}
