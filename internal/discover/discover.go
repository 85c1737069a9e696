// Package discover decides, from their paths, which files of a tree are decision records.
package discover

import (
	"path"
	"slices"
	"strings"

	"adrcheck/internal/config"
	"adrcheck/internal/glob"
	"adrcheck/internal/repo"
	"adrcheck/internal/textfile"
	"adrcheck/model"
)

// Candidate is a file that is, or may be, a record.
type Candidate struct {
	Path string
	// NeedsStatus marks a file among other documents, which is a record only if it states a status.
	NeedsStatus bool
}

// Records returns the tree's records, sorted: those that cfg.Docs names, or else those found by
// the names of their folders. rootName is the name of the root folder itself.
// It also returns the entries of cfg.Docs that gave none.
func Records(tree model.Tree, cfg *config.Config, rootName string) (found []Candidate, empty []config.Located) {
	files := tree.Files()
	if len(cfg.Docs) == 0 {
		found = search(tree, rootName)
	}
	for _, entry := range cfg.Docs {
		matched := configured(files, entry.Value)
		if len(matched) == 0 {
			empty = append(empty, entry)
		}
		for _, file := range matched {
			found = append(found, Candidate{Path: file})
		}
	}
	slices.SortFunc(found, func(a, b Candidate) int { return strings.Compare(a.Path, b.Path) })
	return slices.DeleteFunc(slices.Compact(found),
		func(c Candidate) bool { return glob.Covers(cfg.Exclude, c.Path) }), empty
}

// Matches reports whether one of the globs matches the file or a folder above it.
func Matches(globs []string, file string) bool { return glob.Covers(globs, file) }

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
func configured(files []string, entry string) []string {
	if has(files, entry) {
		return []string{entry}
	}
	if len(repo.Under(files, entry)) > 0 {
		return InFolder(files, entry)
	}
	base, _ := glob.Split(entry)
	var records []string
	for _, file := range repo.Under(files, base) {
		// A glob takes files of another type only when it spells out an extension.
		wanted := isSearched(file) && glob.Covers([]string{entry}, file) ||
			path.Ext(entry) != "" && glob.Match(entry, file)
		if wanted && !besideRecords(files, file, base) && !inOtherProject(files, file, base) {
			records = append(records, file)
		}
	}
	return records
}

// folderKind is what a folder's path says of the Markdown files in it.
type folderKind int

const (
	ordinary folderKind = iota
	foreign
	mixed
	records
)

func search(tree model.Tree, rootName string) []Candidate {
	files := tree.Files()
	declared := declaredFolders(tree)
	kinds := map[string]folderKind{}
	var found []Candidate
	for _, file := range files {
		if !isSearched(file) {
			continue
		}
		dir := path.Dir(file)
		kind, known := kinds[dir]
		if !known {
			kind = classify(dir, declared, rootName)
			if kind != foreign && inOtherProject(files, file, ".") {
				kind = foreign
			}
			kinds[dir] = kind
		}
		if kind == foreign || kind == ordinary && !namesRecord(file) || besideRecords(files, file, ".") {
			continue
		}
		found = append(found, Candidate{Path: file, NeedsStatus: kind == mixed && !namesRecord(file) && !numbered(file)})
	}
	return found
}

func classify(dir string, declared []string, rootName string) folderKind {
	parts := strings.Split(strings.ToLower(dir), "/")
	switch {
	case slices.ContainsFunc(parts, func(part string) bool { return foreignFolders[part] }):
		return foreign
	case IsRecordFolder(dir), slices.ContainsFunc(declared,
		func(d string) bool { return dir == d || strings.HasPrefix(dir, d+"/") }):
		return records
	case slices.ContainsFunc(parts, func(part string) bool { return mixedFolders[part] }),
		dir == "." && namesRecordFolder(rootName):
		return mixed
	default:
		return ordinary
	}
}

// declaredFolders returns the folders that adr-tools' .adr-dir files name.
func declaredFolders(tree model.Tree) []string {
	var dirs []string
	for _, file := range tree.Files() {
		if path.Base(file) != ".adr-dir" {
			continue
		}
		data, _ := tree.ReadFile(file) // an unreadable hint leaves the search by name
		text, _ := textfile.Decode(data)
		if name := strings.TrimSpace(text); name != "" {
			dirs = append(dirs, path.Join(path.Dir(file), strings.ReplaceAll(name, `\`, "/")))
		}
	}
	return dirs
}

func has(files []string, file string) bool {
	_, found := slices.BinarySearch(files, file)
	return found
}

// besideRecords is true for the companions, templates and translations below top.
func besideRecords(files []string, file, top string) bool {
	dir := path.Dir(file)
	return dir != top && templateWords[strings.ToLower(strings.TrimLeft(path.Base(dir), "._"))] ||
		isTranslation(files, file) || isCompanion(file)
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
	for dir := path.Dir(file); dir != top && dir != "."; dir = path.Dir(dir) {
		if has(files, dir+"/"+config.FileName) {
			return true
		}
	}
	return false
}
