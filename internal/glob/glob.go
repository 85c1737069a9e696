// Package glob validates and matches the globs that users write. Paths and patterns have forward
// slashes, and an invalid pattern matches nothing but its own text.
package glob

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// maxChoices bounds what the braces of one pattern expand to, since matching tries each.
const maxChoices = 1024

const special = `*?[{\`

// Validate says what is wrong with a pattern's syntax. The error leaves the pattern to the caller to quote.
func Validate(pattern string) error {
	if strings.TrimSpace(pattern) == "" {
		return errors.New("it is empty")
	}
	if !doublestar.ValidatePattern(pattern) {
		return errors.New("a [ or { is not closed, or a } is not opened")
	}
	choices := 1
	for _, group := range strings.Split(pattern, "{")[1:] {
		if choices *= strings.Count(group, ",") + 1; choices > maxChoices {
			return fmt.Errorf("its braces multiply out past the limit of %d choices", maxChoices)
		}
	}
	return nil
}

// ValidateFiles is Validate for a pattern of files, which also has to stay below the root.
func ValidateFiles(pattern string) error {
	hasDrive := len(pattern) > 1 && pattern[1] == ':'
	switch {
	case strings.HasPrefix(pattern, "!"):
		return errors.New("a leading ! does not negate; list the glob under exclude or except")
	case path.IsAbs(pattern) || hasDrive || slices.Contains(strings.Split(pattern, "/"), ".."):
		return errors.New("it is outside the root, which paths are relative to")
	case strings.Contains(pattern, `\`) && !strings.ContainsAny(pattern, "/[{"):
		return errors.New("it has backslashes; folders are divided by / on every system")
	}
	return Validate(pattern)
}

// Match reports whether the pattern matches the whole of name.
func Match(pattern, name string) bool {
	// The commonest pattern of all, as in **/*.ts, needs no backtracking.
	if ending, anywhere := strings.CutPrefix(pattern, "**/*"); anywhere && !strings.ContainsAny(ending, special+"/]}") {
		return strings.HasSuffix(name, ending)
	}
	return doublestar.MatchUnvalidated(pattern, name)
}

// Covers reports whether one of the patterns matches the file or a folder above it.
func Covers(patterns []string, file string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		return file == pattern || Match(pattern, file) || Match(pattern+"/**", file)
	})
}

// Selects reports whether a pattern of a check's files takes the file: it matches it, or is the
// plain path of the file (app/[id]/page.ts) or of a folder above it.
func Selects(pattern, file string) bool { return newSelector(pattern).selects(file) }

// Select returns those of the sorted files that the pattern selects.
func Select(files []string, pattern string) []string {
	s := newSelector(pattern)
	var selected []string
	first, _ := slices.BinarySearch(files, s.prefix)
	for _, file := range files[first:] {
		if !strings.HasPrefix(file, s.prefix) {
			break
		}
		if s.selects(file) {
			selected = append(selected, file)
		}
	}
	return selected
}

// selector is a pattern with the text that each match starts and ends with, which is cheap to test.
type selector struct{ pattern, folder, prefix, suffix string }

func newSelector(pattern string) selector {
	if pattern = path.Clean(pattern); pattern == "." {
		pattern = "**"
	}
	s := selector{pattern: pattern, folder: pattern + "/", prefix: pattern}
	if i := strings.IndexAny(pattern, special); i >= 0 {
		// "a/**" and "**/a" both match "a", so the slashes are not certain.
		s.prefix = strings.TrimSuffix(pattern[:i], "/")
		s.suffix = strings.TrimPrefix(pattern[strings.LastIndexAny(pattern, `*?]}\`)+1:], "/")
	}
	return s
}

func (s selector) selects(file string) bool {
	if file == s.pattern || strings.HasPrefix(file, s.folder) {
		return true
	}
	return strings.HasSuffix(file, s.suffix) && Match(s.pattern, file)
}

// Split returns the folder before the pattern's first special character, or ".", and the rest.
func Split(pattern string) (folder, rest string) { return doublestar.SplitPattern(pattern) }

// Reaches reports whether a pattern of a check's files could select a file below a folder.
func Reaches(pattern, folder string) bool {
	if Selects(pattern, folder+"/~") {
		return true
	}
	parts := strings.Split(path.Clean(pattern), "/")
	for i, name := range strings.Split(folder, "/") {
		switch {
		case i == len(parts):
			return false
		case parts[i] == "**" || strings.Count(parts[i], "{") != strings.Count(parts[i], "}"):
			return true // braces around a slash could hold anything
		case parts[i] != name && !Match(parts[i], name):
			return false
		}
	}
	return len(parts) > strings.Count(folder, "/")+1
}
