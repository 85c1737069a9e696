package compare

import (
	"slices"
	"strings"

	"adrcheck/internal/discover"
)

// scope is the files that globs choose.
type scope struct{ files, except []string }

func (s scope) covers(path string) bool {
	return discover.Matches(s.files, path) && !discover.Matches(s.except, path)
}

// lostPaths returns today's files that one scope covers and the next does not. When there are none,
// it returns the globs that would lose a file yet to be written.
func lostPaths(files []string, before, after scope) []string {
	if slices.Equal(before.files, after.files) && slices.Equal(before.except, after.except) {
		return nil
	}
	isLost := func(path string) bool { return before.covers(path) && !after.covers(path) }
	var lost []string
	for _, file := range files {
		if isLost(file) {
			lost = append(lost, file)
		}
	}
	if len(lost) > 0 {
		return lost
	}
	for _, glob := range before.files {
		// A glob that matches nothing today was left behind by a move, and has to change.
		inUse := slices.ContainsFunc(files, func(file string) bool { return discover.Matches([]string{glob}, file) })
		if inUse && slices.ContainsFunc(samples(glob), isLost) {
			lost = append(lost, "all of "+glob)
		}
	}
	for _, glob := range after.except {
		if slices.ContainsFunc(samples(glob), isLost) {
			lost = append(lost, glob)
		}
	}
	return lost
}

// samples returns paths that a glob matches, with a name that no other glob would spell out.
func samples(glob string) []string {
	closing := strings.IndexByte(glob, '}')
	opening := strings.LastIndexByte(glob[:max(closing, 0)], '{')
	if opening < 0 {
		return []string{strings.NewReplacer("**", "~/~", "*", "~", "?", "~").Replace(glob)}
	}
	var paths []string
	for choice := range strings.SplitSeq(glob[opening+1:closing], ",") {
		paths = append(paths, samples(glob[:opening]+choice+glob[closing+1:])...)
	}
	return paths
}
