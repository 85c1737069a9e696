// Package typo finds the known name that a misspelt one most likely meant.
package typo

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate closest to name, ignoring letter case, or "" when none is close.
// Of equally close candidates the first wins.
func Nearest(name string, candidates []string) string {
	name = strings.ToLower(name)
	// Past a third of the letters, a suggestion is more often noise than help.
	best, limit := "", max(2, len(name)/3)+1
	for _, candidate := range candidates {
		if gap := len(candidate) - len(name); gap >= limit || -gap >= limit {
			continue
		}
		if distance := levenshtein.ComputeDistance(name, strings.ToLower(candidate)); distance < limit {
			best, limit = candidate, distance
		}
	}
	return best
}

// Advice ends an error message about an unknown name: the nearest choice, or else all of them.
func Advice(name string, choices []string) string {
	if nearest := Nearest(name, choices); nearest != "" {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return "expected one of " + strings.Join(choices, ", ")
}
