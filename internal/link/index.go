package link

import (
	"path"
	"slices"
	"strings"

	"adrcheck/internal/glob"
	"adrcheck/model"
	"adrcheck/parse"
)

// index finds the files of a tree by name. Each part of it is built when first needed.
type index struct {
	tree   model.Tree
	listed bool
	all    []string
	byBase map[string][]string
	// byFolder maps the name of a folder to the paths of the folders that have it.
	byFolder map[string][]string
	tests    []string
	globs    map[string][]string
}

func (x *index) files() []string {
	if !x.listed {
		x.all, x.listed = x.tree.Files(), true
	}
	return x.all
}

func (x *index) has(file string) bool {
	_, found := slices.BinarySearch(x.files(), file)
	return found
}

// under returns the files in a folder and in the folders below it.
func (x *index) under(folder string) []string {
	from, _ := slices.BinarySearch(x.files(), folder+"/")
	to, _ := slices.BinarySearch(x.files(), folder+"0") // '0' follows '/'
	return x.all[from:to]
}

func (x *index) named(base string) []string {
	if x.byBase == nil {
		x.byBase = make(map[string][]string, len(x.files()))
		for _, file := range x.all {
			x.byBase[path.Base(file)] = append(x.byBase[path.Base(file)], file)
		}
	}
	return x.byBase[base]
}

func (x *index) folders(name string) []string {
	if x.byFolder == nil {
		x.byFolder = map[string][]string{}
		previous := ""
		for _, file := range x.files() {
			// The files are sorted, so a folder is new unless the file before is in it too.
			for dir, _ := path.Split(file); len(dir) > 1 && !strings.HasPrefix(previous, dir); {
				folder := dir[:len(dir)-1]
				var base string
				dir, base = path.Split(folder)
				x.byFolder[base] = append(x.byFolder[base], folder)
			}
			previous = file
		}
	}
	return x.byFolder[name]
}

func (x *index) testFiles() []string {
	if x.tests == nil {
		x.tests = filter(x.files(), parse.IsTestFile)
	}
	return x.tests
}

// filter returns the items that keep accepts, in a new list that is never nil.
func filter(items []string, keep func(string) bool) []string {
	kept := []string{}
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func endsWithPath(file, suffix string) bool {
	rest, ok := strings.CutSuffix(file, suffix)
	return ok && (rest == "" || rest[len(rest)-1] == '/')
}

// find returns the files that a path, a path's ending or a glob names, as seen from a record.
// A path never falls back to its last part: a test that moved is not the one that was cited.
func (x *index) find(record, pattern string) []string {
	dir := path.Dir(record)
	if strings.HasPrefix(pattern, "../") || strings.HasPrefix(pattern, "./") {
		if beside := path.Join(dir, pattern); x.has(beside) {
			return []string{beside}
		}
	}
	pattern = strings.TrimPrefix(path.Clean(pattern), "/")
	// In a monorepo a record means its own package first.
	for ; ; dir = path.Dir(dir) {
		if near := path.Join(dir, pattern); x.has(near) {
			return []string{near}
		}
		if dir == path.Dir(dir) || path.Base(dir) == ".." {
			break
		}
	}
	found := filter(x.named(path.Base(pattern)), func(file string) bool { return endsWithPath(file, pattern) })
	if len(found) == 0 && strings.ContainsAny(pattern, wildcards) {
		return x.glob(pattern)
	}
	return found
}

// abbreviates reports whether a path that does not start at the root is a loose spelling of a
// file's: it leaves out a folder such as src, or has the repository's own name before it.
func (x *index) abbreviates(written string) bool {
	top, rest, _ := strings.Cut(written, "/")
	if rest == "" || len(x.under(top)) > 0 {
		return false
	}
	return strings.Contains(rest, "/") && x.has(rest) && len(x.folders(top)) == 0 || slices.ContainsFunc(x.named(path.Base(written)), func(file string) bool {
		return strings.Contains("/"+file, "/"+top+"/") && endsWithPath(file, rest)
	})
}

const wildcards = "*?["

// glob matches a pattern from the root, or else from any folder.
func (x *index) glob(pattern string) []string {
	if found, done := x.globs[pattern]; done {
		return found
	}
	var found []string
	if glob.Validate(pattern) == nil && strings.Count(pattern, "*") <= maxStars {
		ending := pattern[strings.LastIndexAny(pattern, "*?]")+1:]
		anywhere := "**/" + pattern
		found = filter(x.globCandidates(pattern), func(file string) bool {
			return strings.HasSuffix(file, ending) && glob.Match(anywhere, file)
		})
		rooted := filter(found, func(file string) bool { return glob.Match(pattern, file) })
		if len(rooted) > 0 && strings.Contains(pattern, "/") {
			found = rooted
		}
	}
	if x.globs == nil {
		x.globs = map[string][]string{}
	}
	x.globs[pattern] = found
	return found
}

// maxStars keeps the backtracking of a glob short.
const maxStars = 12

// globCandidates narrows the tree to the files with a name or a folder that the pattern spells out.
func (x *index) globCandidates(pattern string) []string {
	parts := strings.Split(pattern, "/")
	if base := parts[len(parts)-1]; !strings.ContainsAny(base, wildcards) {
		return x.named(base)
	}
	for _, part := range parts[:len(parts)-1] {
		if !strings.ContainsAny(part, wildcards) {
			var files []string
			for _, folder := range x.folders(part) {
				files = append(files, x.under(folder)...)
			}
			return sortedSet(files)
		}
	}
	return x.testFiles()
}

// testsUnder returns the test files in the folders that a path or its ending names.
func (x *index) testsUnder(folder string) []string {
	folder = path.Clean(folder)
	files := x.under(folder)
	if len(files) == 0 {
		for _, dir := range x.folders(path.Base(folder)) {
			if endsWithPath(dir, folder) {
				files = append(slices.Clip(files), x.under(dir)...)
			}
		}
	}
	return filter(files, parse.IsTestFile)
}

func sortedSet(items []string) []string {
	slices.Sort(items)
	return slices.Compact(items)
}
