package compare

import (
	"slices"
	"strings"

	"adrcheck/internal/glob"
)

// scope is the files that globs choose.
type scope struct{ files, except []string }

func (s scope) covers(path string) bool {
	return glob.Covers(s.files, path) && !glob.Covers(s.except, path)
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
	if lost = append(lost, lostFunctions(files, before, after)...); len(lost) > 0 {
		return lost
	}
	for _, pattern := range before.files {
		// A glob that matches nothing today was left behind by a move, and has to change.
		inUse := slices.ContainsFunc(files, func(file string) bool { return glob.Covers([]string{pattern}, file) })
		if inUse && slices.ContainsFunc(samples(pattern), isLost) {
			lost = append(lost, "all of "+pattern)
		}
	}
	for _, pattern := range after.except {
		if !strings.Contains(pattern, "::") && slices.ContainsFunc(samples(pattern), isLost) {
			lost = append(lost, pattern)
		}
	}
	return lost
}

// lostFunctions returns the new entries of except, FILE::FUNCTION, in files that were covered.
func lostFunctions(files []string, before, after scope) (lost []string) {
	for _, entry := range after.except {
		pattern, _, isFunction := strings.Cut(entry, "::")
		chosen := append(glob.Select(files, pattern), samples(pattern)...)
		if isFunction && !slices.Contains(before.except, entry) && slices.ContainsFunc(chosen, before.covers) {
			lost = append(lost, entry)
		}
	}
	return lost
}

// samples returns paths that a glob matches, with a name that no other glob would spell out.
func samples(pattern string) []string {
	closing := strings.IndexByte(pattern, '}')
	opening := strings.LastIndexByte(pattern[:max(closing, 0)], '{')
	if opening < 0 {
		return []string{strings.NewReplacer("**", "~/~", "*", "~", "?", "~").Replace(pattern)}
	}
	var paths []string
	for choice := range strings.SplitSeq(pattern[opening+1:closing], ",") {
		paths = append(paths, samples(pattern[:opening]+choice+pattern[closing+1:])...)
	}
	return paths
}
