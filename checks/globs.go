package checks

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// maxGlobAlternatives bounds what the braces of one glob expand to, since matching tries each.
const maxGlobAlternatives = 1024

// chooseFiles returns the sorted files of a static check, or else the reason why it has no answer.
func chooseFiles(all []string, spec Spec) (chosen []string, reason string) {
	marked := make([]bool, len(all))
	for _, glob := range spec.Files {
		if !markGlob(all, glob, marked, true) {
			return nil, fmt.Sprintf("the glob %s matches no file", glob)
		}
	}
	for _, glob := range spec.Except {
		markGlob(all, glob, marked, false)
	}
	for i, file := range all {
		if marked[i] {
			chosen = append(chosen, file)
		}
	}
	if len(chosen) == 0 {
		return nil, "except leaves no file of " + strings.Join(spec.Files, ", ")
	}
	return chosen, ""
}

// markGlob gives each file that the glob matches the mark, and reports whether there was one.
// A plain path also stands for itself (app/[id]/page.ts), and for all that lies below it.
func markGlob(all []string, glob string, marked []bool, mark bool) (found bool) {
	if glob = path.Clean(glob); glob == "." {
		glob = "**"
	}
	prefix, suffix := glob, ""
	if i := strings.IndexAny(glob, `*?[{\`); i >= 0 {
		// "a/**" matches "a" and "**/a" matches "a", so the slashes are not certain.
		prefix = strings.TrimSuffix(glob[:i], "/")
		suffix = strings.TrimPrefix(glob[strings.LastIndexAny(glob, `*?]}\`)+1:], "/")
	}
	folder := glob + "/"
	first, _ := slices.BinarySearch(all, prefix)
	for i := first; i < len(all) && strings.HasPrefix(all[i], prefix); i++ {
		file := all[i]
		if file == glob || strings.HasPrefix(file, folder) ||
			strings.HasSuffix(file, suffix) && doublestar.MatchUnvalidated(glob, file) {
			marked[i], found = mark, true
		}
	}
	return found
}

// fileGlobFault says what is wrong with a glob of files, or returns "".
func fileGlobFault(glob string) string {
	switch {
	case strings.HasPrefix(glob, "!"):
		return `starts with "!"; list what to leave out under except`
	case strings.HasPrefix(glob, "/") || len(glob) > 1 && glob[1] == ':' || slices.Contains(strings.Split(glob, "/"), ".."):
		return "leaves the root; paths are relative to it"
	case strings.Contains(glob, `\`) && !strings.Contains(glob, "/"):
		return "has backslashes; folders are divided by / on every system"
	}
	return globSyntaxFault(glob)
}

func globSyntaxFault(glob string) string {
	if strings.TrimSpace(glob) == "" {
		return "is empty"
	}
	if !doublestar.ValidatePattern(glob) {
		return "is not a valid glob; check its brackets and braces"
	}
	alternatives := 1
	for _, group := range strings.Split(glob, "{")[1:] {
		if alternatives *= strings.Count(group, ",") + 1; alternatives > maxGlobAlternatives {
			return fmt.Sprintf("has braces that expand to more than %d alternatives", maxGlobAlternatives)
		}
	}
	return ""
}
