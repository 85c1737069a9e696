package discover

import (
	"path"
	"slices"
	"strings"

	"adrcheck/internal/repo"
	"adrcheck/internal/textfile"
	"adrcheck/model"
	"adrcheck/parse"
)

// folderKind is what a folder's path says of the documents in it.
type folderKind int

const (
	ordinary folderKind = iota
	foreign
	// tool is the folder of a skill or a command.
	tool
	mixed
	records
)

type searcher struct {
	files, declared []string
	rootName        string
	kinds           map[string]folderKind
}

// search finds the records of a tree that has no configuration.
func search(tree model.Tree, rootName string) (found []Candidate) {
	s := searcher{files: tree.Files(), declared: declaredFolders(tree), rootName: rootName,
		kinds: map[string]folderKind{}}
	for _, file := range s.files {
		if !isSearched(file) {
			continue
		}
		if candidate, ok := s.candidate(file); ok {
			found = append(found, candidate)
		}
	}
	return s.withoutReviews(found)
}

func (s *searcher) candidate(file string) (Candidate, bool) {
	kind, name := s.kindOf(file), file
	if isFrontPage(file) {
		name = path.Dir(file) + path.Ext(file)
	}
	if kind == records && isFrontPage(file) && namesRecordFolder(path.Base(path.Dir(file))) && s.isAlone(file) {
		return Candidate{Path: file, NeedsStatus: true}, true
	}
	isLog := kind != tool && parse.NamesLog(file)
	if kind == foreign || kind == ordinary && !namesRecord(name) && !isLog ||
		besideRecords(s.files, file, ".") && !isLog {
		return Candidate{}, false
	}
	switch {
	case kind == records && (!isLog || !isCompanion(file)):
		return Candidate{Path: file}, true
	case isLog:
		return Candidate{Path: file, NeedsStatus: !s.isPlainlyLog(file)}, !s.isIndex(file)
	case kind == tool:
		inRecordFolder := IsRecordFolder(path.Dir(file))
		return Candidate{Path: file, NeedsStatus: true}, namesRecord(name) || inRecordFolder && numbered(name)
	}
	return Candidate{Path: file, NeedsStatus: !namesRecord(name) && (name != file || !numbered(file))}, true
}

// isAlone is true for the only document of its folder, which may then be a log.
func (s *searcher) isAlone(file string) bool {
	return !slices.ContainsFunc(repo.Under(s.files, path.Dir(file)), func(other string) bool {
		return other != file && isSearched(other)
	})
}

// isPlainlyLog tells DECISIONS.md from a page about a product's own "decisions" or about ADRs.
func (s *searcher) isPlainlyLog(file string) bool {
	name, dir := stem(file), path.Dir(file)
	nearTop := dir == "." || slices.Contains([]string{"doc", "docs"}, strings.ToLower(dir))
	standsOut := nearTop || name == strings.ToUpper(name) || slices.Contains(words(name), "log")
	return standsOut && strings.Contains(strings.ToLower(name), "decision") &&
		!strings.Contains(strings.ToLower(name), "record")
}

// isIndex is true for a page such as docs/decisions.md beside the folder that it lists.
func (s *searcher) isIndex(file string) bool {
	return slices.ContainsFunc(repo.Under(s.files, strings.TrimSuffix(file, path.Ext(file))), isSearched)
}

func (s *searcher) kindOf(file string) folderKind {
	dir := path.Dir(file)
	kind, known := s.kinds[dir]
	if !known {
		kind = s.classify(file)
		s.kinds[dir] = kind
	}
	return kind
}

func (s *searcher) classify(file string) folderKind {
	dir := path.Dir(file)
	parts := strings.Split(strings.ToLower(dir), "/")
	anyIn := func(names map[string]bool) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return names[part] })
	}
	switch {
	case anyIn(foreignFolders), inOtherProject(s.files, file, "."):
		return foreign
	case slices.ContainsFunc(s.declared, func(declared string) bool { return strings.HasPrefix(dir+"/", declared+"/") }):
		return records
	case belongsToTool(parts), inFolderWith(s.files, file, ".", "SKILL.md"):
		return tool
	case IsRecordFolder(dir):
		return records
	case anyIn(mixedFolders), dir == "." && namesRecordFolder(s.rootName):
		return mixed
	}
	return ordinary
}

// belongsToTool is true for "commands", "skills/adr" and what lies below the latter.
func belongsToTool(folders []string) bool {
	for i, folder := range folders {
		if toolFolders[folder] && (i+1 == len(folders) || namesRecordFolder(folders[i+1])) {
			return true
		}
	}
	return false
}

// withoutReviews drops what is only named after a record: a review, a critique or a report. Any
// other namesake of a record, outside the folders of records, has to state a status.
func (s *searcher) withoutReviews(found []Candidate) (kept []Candidate) {
	// homes holds, for each id, the folders of the records that have it.
	homes := map[string][]string{}
	for _, c := range found {
		if id := parse.IDOf(c.Path); id != "" && !c.NeedsStatus && !inReviewFolder(c.Path) {
			homes[id] = append(homes[id], path.Dir(c.Path))
		}
	}
	for _, c := range found {
		dir, amongRecords := path.Dir(c.Path), s.kindOf(c.Path) == records
		namesake := slices.ContainsFunc(homes[parse.IDOf(c.Path)], func(home string) bool {
			return home != dir && (s.kinds[home] == records || !amongRecords)
		})
		switch {
		case inReviewFolder(c.Path) && (namesake || !amongRecords && namesRecord(c.Path)):
			continue
		case amongRecords || !namesake || !namesRecord(c.Path):
		case slices.ContainsFunc(words(c.Path), func(word string) bool { return reviewWords[word] }):
			continue
		default:
			c.NeedsStatus = true
		}
		kept = append(kept, c)
	}
	return kept
}

func inReviewFolder(file string) bool {
	return slices.ContainsFunc(words(path.Base(path.Dir(file))), func(word string) bool { return reviewWords[word] }) &&
		!isFrontPage(file)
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
