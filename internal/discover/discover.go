// Package discover decides, from their paths, which files of a tree are decision records.
package discover

import (
	"path"
	"slices"
	"strings"

	"adrcheck/internal/config"
	"adrcheck/internal/glob"
	"adrcheck/internal/repo"
	"adrcheck/model"
)

// Candidate is a file that is, or may be, a record.
type Candidate struct {
	Path string
	// NeedsStatus marks a file among other documents, which is a record only if it states a status.
	NeedsStatus bool
	// Named marks a file whose name the user spelled out, which is a record whatever it looks like.
	Named bool
}

// Records returns the tree's records, sorted: those that cfg.Docs names, or else those found by
// their names and those of their folders. rootName is the name of the root folder itself.
// It also returns the entries of cfg.Docs that gave none.
func Records(tree model.Tree, cfg *config.Config, rootName string) (found []Candidate, empty []config.Located) {
	if len(cfg.Docs) == 0 {
		found = search(tree, rootName)
	}
	for _, entry := range cfg.Docs {
		matched := configured(tree.Files(), entry.Value)
		if len(matched) == 0 {
			empty = append(empty, entry)
		}
		found = append(found, matched...)
	}
	named := map[string]bool{}
	for _, candidate := range found {
		named[candidate.Path] = named[candidate.Path] || candidate.Named
	}
	for i := range found {
		found[i].Named = named[found[i].Path]
	}
	slices.SortFunc(found, func(a, b Candidate) int { return strings.Compare(a.Path, b.Path) })
	return slices.DeleteFunc(slices.Compact(found),
		func(c Candidate) bool { return glob.Covers(cfg.Exclude, c.Path) }), empty
}

// InFolder returns the records of a folder that the user named. files is sorted.
func InFolder(files []string, dir string) []string {
	// Plain text counts only where the folder holds nothing else.
	for _, wanted := range []func(string) bool{isSearched, isReadable} {
		var records []string
		for _, file := range repo.Under(files, dir) {
			if wanted(file) && !besideRecords(files, file, dir) && !inOtherProject(files, file, dir) {
				records = append(records, file)
			}
		}
		if len(records) > 0 {
			return records
		}
	}
	return nil
}

// IsRecordFolder reports whether a folder's path says that it holds records.
func IsRecordFolder(dir string) bool {
	lower := "/" + strings.ToLower(dir) + "/"
	return strings.Contains(lower, "/.agents/notes/") || slices.ContainsFunc(strings.Split(dir, "/"), namesRecordFolder)
}

// configured returns the records that one entry of docs names: a file, a folder or a glob.
func configured(files []string, entry string) (found []Candidate) {
	if has(files, entry) {
		return []Candidate{{Path: entry, Named: true}}
	}
	if len(repo.Under(files, entry)) > 0 {
		for _, file := range InFolder(files, entry) {
			found = append(found, Candidate{Path: file})
		}
		return found
	}
	base, _ := glob.Split(entry)
	spelled := !strings.ContainsAny(stem(entry), "*?[")
	for _, file := range repo.Under(files, base) {
		matches := glob.Match(entry, file)
		// A glob takes files of another type only when it spells out an extension.
		wanted := isSearched(file) && glob.Covers([]string{entry}, file) || path.Ext(entry) != "" && matches
		named := spelled && matches
		if wanted && (named || !besideRecords(files, file, base)) && !inOtherProject(files, file, base) {
			found = append(found, Candidate{Path: file, Named: named})
		}
	}
	return found
}

func has(files []string, file string) bool {
	_, found := slices.BinarySearch(files, file)
	return found
}

// besideRecords is true for the companions, templates and translations below top.
func besideRecords(files []string, file, top string) bool {
	dir := path.Dir(file)
	return dir != top && templateWords[strings.ToLower(strings.TrimLeft(path.Base(dir), "._"))] ||
		isTranslation(files, file) || isCompanion(file) && !isFolderRecord(files, file)
}

// isFolderRecord is true for the README or index of a numbered or dated folder, unless that folder
// gathers other records.
func isFolderRecord(files []string, file string) bool {
	dir := path.Dir(file)
	if !isFrontPage(file) || !namesOneRecord(path.Base(dir)) {
		return false
	}
	// "01-platform" may be a chapter, and what is numbered in it the records.
	return numbered(dir+".md") || namesRecord(dir+".md") ||
		!slices.ContainsFunc(repo.Under(files, dir), func(other string) bool {
			return isSearched(other) && !isFrontPage(other) &&
				(isNumber(append(words(stem(other)), "")[0]) || namesRecord(other))
		})
}

// isTranslation is true beside the file's original. A translation whose original has moved is
// known by its neighbours, which have theirs; a project that writes only "x.de.md" has none.
func isTranslation(files []string, file string) bool {
	if originals(file) == nil {
		return false
	}
	const neighbours = 8
	at, _ := slices.BinarySearch(files, file)
	return slices.ContainsFunc(files[max(at-neighbours, 0):min(at+neighbours, len(files))], func(other string) bool {
		return (other == file || path.Ext(stem(file)) != "" && path.Ext(stem(other)) == path.Ext(stem(file))) &&
			slices.ContainsFunc(originals(other), func(original string) bool { return has(files, original) })
	})
}

// inOtherProject is true when a folder between top and the file has a configuration of its own.
func inOtherProject(files []string, file, top string) bool {
	return inFolderWith(files, file, top, config.FileName)
}

// inFolderWith is true when a folder between top and the file holds a file of the given name.
func inFolderWith(files []string, file, top, name string) bool {
	for dir := path.Dir(file); dir != top && dir != path.Dir(dir); dir = path.Dir(dir) {
		if has(files, dir+"/"+name) {
			return true
		}
	}
	return false
}
