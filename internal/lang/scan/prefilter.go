package scan

import (
	"bytes"
	"slices"
	"strings"
)

// Prefilter tells, without scanning, that most files can hold no site. A site's name is put
// together from words of the file and of its path, so each word of a watched name is in one of them.
type Prefilter [][]string

// NewPrefilter returns the prefilter for the names of calls or modules.
func NewPrefilter(names ...string) Prefilter {
	filter := make(Prefilter, len(names))
	for i, name := range names {
		name = strings.TrimPrefix(name, "node:")
		if strings.ContainsAny(name, `[{\`) {
			continue
		}
		isSeparator := func(r rune) bool { return strings.ContainsRune("./:-*?!$", r) }
		for _, word := range strings.FieldsFunc(name, isSeparator) {
			// An import may leave out "index" and an extension, so no short word but the first is required.
			if len(word) > 3 && word != "index" || len(filter[i]) == 0 && word != "index" {
				filter[i] = append(filter[i], word)
			}
		}
	}
	return filter
}

// Admits reports whether a file may hold a site.
func (p Prefilter) Admits(path string, text []byte) bool {
	return slices.ContainsFunc(p, func(words []string) bool {
		return !slices.ContainsFunc(words, func(word string) bool {
			return !bytes.Contains(text, []byte(word)) && !strings.Contains(path, word)
		})
	})
}
