// Package mention finds the files and folders that a sentence names.
package mention

import (
	"path"
	"slices"
	"strings"

	"adrcheck/internal/glob"
	"adrcheck/internal/repo"
	"adrcheck/internal/textfile"
	"adrcheck/model"
)

// Words returns what may be a path in a claim, given its record as stored: the words of its code spans,
// and those with a slash or a dot elsewhere, link destinations among them. A glob stands for its folder.
func Words(record []byte, claim model.Claim) (words []string) {
	source := string(textfile.UTF8(record[min(claim.Offset, len(record)):min(claim.EndOffset, len(record))]))
	for i, part := range strings.Split(strings.ReplaceAll(source, "``", "`"), "`") {
		inCode, separators := i%2 == 1, " \t\n,;\"'<>"
		if !inCode {
			separators += "()[]*“”"
		}
		for word := range strings.FieldsFuncSeq(part, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
			if strings.Contains(word, "://") {
				continue
			}
			if end := strings.IndexAny(word, ":#"); end >= 0 { // a line, a test or a heading
				word = word[:end]
			}
			if word = strings.TrimRight(word, ".!?"); strings.ContainsAny(word, "*{") {
				word, _ = glob.Split(word)
			}
			if strings.Trim(word, "./") != "" && (inCode || strings.ContainsAny(word, "./")) && !slices.Contains(words, word) {
				words = append(words, word)
			}
		}
	}
	return words
}

// Resolve returns the file or folder that a word of a record names among sorted files, or "". The word is a
// path from the record's folder or from one above it, or else the ending of just one path.
func Resolve(files []string, record, word string) string {
	for dir := path.Dir(record); path.Base(dir) != ".."; dir = path.Dir(dir) {
		place := path.Join(dir, word)
		if _, isFile := slices.BinarySearch(files, place); isFile || place != "." && len(repo.Under(files, place)) > 0 {
			return place
		}
		if dir == path.Dir(dir) {
			break
		}
	}
	// A plain word could be the name of any folder, and is more likely something else.
	if !strings.ContainsAny(word, "./") {
		return ""
	}
	ending, found := "/"+strings.Trim(path.Clean(word), "/"), ""
	for _, file := range files {
		at := strings.Index(file, ending)
		if end := at + len(ending); at >= 0 && (end == len(file) || file[end] == '/') && file[:end] != found {
			if found != "" {
				return ""
			}
			found = file[:end]
		}
	}
	return found
}
