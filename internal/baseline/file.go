// Package baseline reads, writes and matches the record of old debt, .adrcheck.baseline.
package baseline

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"adrcheck/internal/textfile"
)

// FileName is the baseline's name in the root.
const FileName = ".adrcheck.baseline"

const (
	version      = 1
	headerPrefix = "adrcheck baseline version "
)

// Parse reads a baseline. Any fault is an error that names the line: nothing is skipped.
func Parse(data []byte) ([]Entry, error) {
	text, err := textfile.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s:1: %w", FileName, err)
	}
	entries := []Entry{}
	number, sawHeader := 0, false
	for line := range strings.Lines(text) {
		number++
		switch line = strings.TrimSpace(line); {
		case line == "":
		case textfile.ConflictMarker(line):
			err = errors.New("unresolved merge conflict; " +
				"keep the entries of both sides, then prune them with `adrcheck baseline`")
		case !sawHeader:
			sawHeader, err = true, checkHeader(line)
		default:
			var entry Entry
			if entry, err = parseEntry(line); err != nil {
				err = fmt.Errorf("damaged entry: %w; restore the line from version control", err)
			}
			entry.Line = number
			entries = append(entries, entry)
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", FileName, number, err)
		}
	}
	if !sawHeader {
		return nil, fmt.Errorf("%s:1: the file is empty; restore it, or delete it and run `adrcheck baseline`", FileName)
	}
	return entries, nil
}

func checkHeader(line string) error {
	rest, ok := strings.CutPrefix(strings.Join(strings.Fields(line), " "), headerPrefix)
	found, err := strconv.Atoi(rest)
	switch {
	case !ok || err != nil || found < 1:
		return fmt.Errorf("expected the version line %q", headerPrefix+strconv.Itoa(version))
	case found > version:
		return fmt.Errorf("version %d is newer than this adrcheck reads (%d); upgrade adrcheck", found, version)
	}
	return nil
}

func parseEntry(line string) (Entry, error) {
	var e Entry
	e.Key, line = cutField(line)
	if quoted, err := strconv.QuotedPrefix(line); err == nil && line[0] == '"' {
		e.Path, _ = strconv.Unquote(quoted)
		line = strings.TrimSpace(line[len(quoted):])
	} else {
		e.Path, line = cutField(line)
	}
	e.Hash, e.Excerpt = cutField(line)
	switch {
	case e.Path == "" || e.Hash == "":
		return e, errors.New("expected a rule or check, a path, a hash and an excerpt")
	case len(e.Hash) != hashDigits || strings.Trim(e.Hash, "0123456789abcdef") != "":
		return e, fmt.Errorf("the third field is not a hash of %d hexadecimal digits", hashDigits)
	}
	return e, nil
}

func cutField(line string) (field, rest string) {
	end := strings.IndexFunc(line, unicode.IsSpace)
	if end < 0 {
		return line, ""
	}
	return line[:end], strings.TrimSpace(line[end:])
}

// Format returns the file that holds these entries.
func Format(entries []Entry) []byte {
	sorted := slices.SortedFunc(slices.Values(entries), func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Path, b.Path),
			cmp.Compare(a.Hash, b.Hash), cmp.Compare(a.Excerpt, b.Excerpt))
	})
	var file bytes.Buffer
	fmt.Fprintf(&file, "%s%d\n", headerPrefix, version)
	for _, e := range sorted {
		path := strconv.Quote(e.Path)
		if path == `"`+e.Path+`"` && !strings.Contains(e.Path, " ") {
			path = e.Path
		}
		fmt.Fprintln(&file, strings.TrimSpace(strings.Join([]string{e.Key, path, e.Hash, shorten(e.Excerpt)}, " ")))
	}
	return file.Bytes()
}
