package discover

import (
	"maps"
	"path"
	"slices"
	"strings"

	"adrcheck/internal/config"
	"adrcheck/internal/glob"
	"adrcheck/parse"
)

// Place is a folder of records, or a record that stands alone, with how many records it holds.
type Place struct {
	Path    string
	Records int
}

// Places returns the outermost folders that hold the records, sorted. A log, or a record in the
// root folder, is a place of its own.
func Places(records []string) (places []Place) {
	counts := map[string]int{}
	for _, record := range records {
		place := path.Dir(record)
		if isFrontPage(record) {
			place = path.Dir(place)
		}
		for IsRecordFolder(path.Dir(place)) {
			place = path.Dir(place)
		}
		if place == "." || parse.NamesLog(record) && !IsRecordFolder(place) {
			place = record
		}
		counts[place]++
	}
	for _, place := range slices.Sorted(maps.Keys(counts)) {
		places = append(places, Place{place, counts[place]})
	}
	return places
}

// Skipped is the files that are named like records and were not read.
type Skipped struct {
	// OtherFormat stand among records, in a format that has no reader.
	OtherFormat []string
	// Elsewhere were taken for what is written about a record.
	Elsewhere []string
}

// Missed returns the files that look like records and are not among those that were read.
// files is sorted.
func Missed(files []string, cfg *config.Config, isRead func(file string) bool) (skipped Skipped) {
	docs := make([]string, len(cfg.Docs))
	for i, entry := range cfg.Docs {
		docs[i] = entry.Value
	}
	s := searcher{files: files, kinds: map[string]folderKind{}}
	for _, file := range files {
		other := documentExtensions[extension(file)]
		if !other && (len(docs) > 0 || !isSearched(file)) || !numbered(file) && !namesRecord(file) || isRead(file) {
			continue
		}
		kind := s.kindOf(file)
		switch {
		case kind == foreign || kind == tool || glob.Covers(cfg.Exclude, file) || besideRecords(files, file, "."):
		case !other && (namesRecord(file) && kind != records || kind == records && inReviewFolder(file)):
			skipped.Elsewhere = append(skipped.Elsewhere, file)
		case other && (len(docs) == 0 && kind == records || glob.Covers(docs, file)) && !isAttachment(files, file, isRead):
			skipped.OtherFormat = append(skipped.OtherFormat, file)
		}
	}
	return skipped
}

// isAttachment is true for an export of a record, or a file that shares its number or its folder.
func isAttachment(files []string, file string, isRead func(string) bool) bool {
	const near = 20
	at, _ := slices.BinarySearch(files, file)
	return slices.ContainsFunc(files[max(0, at-near):min(len(files), at+near)], func(other string) bool {
		inItsFolder := isFrontPage(other) && strings.HasPrefix(file, path.Dir(other)+"/")
		return isRead(other) && (inItsFolder || parse.IDOf(other) == parse.IDOf(file))
	})
}
