package draft

import (
	"path"
	"slices"
	"strings"
	"sync"

	"adrcheck/internal/repo"
	"adrcheck/internal/textfile"
	"adrcheck/model"
	"adrcheck/parse"
)

// Folders by what they hold.
const (
	// inertFolders hold other people's code, generated code, or what tests feed on.
	inertFolders = "vendor third_party third-party node_modules dist generated __generated__ fixtures __fixtures__ testdata"
	testFolders  = "test tests __tests__ spec specs e2e testing __mocks__ integration_test androidtest benches"
	// asideFolders hold code that is not the product.
	asideFolders = "scripts script tools tooling hack docs doc website examples example samples sample demo demos bench " +
		"benchmark benchmarks spikes devtools lint stories"
)

func listed(list, word string) bool {
	return word != "" && strings.Contains(" "+list+" ", " "+word+" ")
}

// folderAmong returns the outermost folder above a file whose name is in the list, or "".
func folderAmong(file, list string) string {
	segments := strings.Split(file, "/")
	for i, name := range segments[:len(segments)-1] {
		if listed(list, strings.ToLower(name)) {
			return strings.Join(segments[:i+1], "/")
		}
	}
	return ""
}

// layout is what drafting knows of a repository.
type layout struct {
	tree model.Tree
	// sources are the files of code, sorted, without the inert ones.
	sources []string
	// named maps a last part, in lower case, to the files and the folders that have it.
	named    map[string][]string
	folders  map[string]bool
	packages func() []pkg
	// texts holds the text of each of the sources.
	texts func() []string
}

func newLayout(tree model.Tree) *layout {
	l := &layout{tree: tree, named: map[string][]string{}, folders: map[string]bool{}}
	for _, file := range tree.Files() {
		if folderAmong(file, inertFolders) != "" {
			continue
		}
		if languageOf(file) != "" {
			l.sources = append(l.sources, file)
		}
		l.add(file)
		for dir := path.Dir(file); dir != "." && !l.folders[dir]; dir = path.Dir(dir) {
			l.folders[dir] = true
			l.add(dir)
		}
	}
	l.packages = sync.OnceValue(l.readPackages)
	l.texts = sync.OnceValue(func() []string {
		texts := make([]string, len(l.sources))
		for i, file := range l.sources {
			texts[i] = l.read(file)
		}
		return texts
	})
	return l
}

func (l *layout) add(entry string) {
	name := strings.ToLower(path.Base(entry))
	l.named[name] = append(l.named[name], entry)
}

// read returns a file's text. One that cannot be read is left for the drafted check to report.
func (l *layout) read(file string) string {
	data, _ := l.tree.ReadFile(file)
	return string(textfile.UTF8(data))
}

func (l *layout) hasFile(file string) bool { return repo.Has(l.tree, file) }

// holding returns the sources that hold a text.
func (l *layout) holding(text string) []string {
	var files []string
	for i, source := range l.texts() {
		if strings.Contains(source, text) {
			files = append(files, l.sources[i])
		}
	}
	return files
}

func isTest(file string) bool { return parse.IsTestFile(file) || folderAmong(file, testFolders) != "" }

// isProduct reports whether a source file is shipped, as far as its path tells.
func isProduct(file string) bool { return !isTest(file) && !isAside(file) }

// isAside reports whether a source file is a tool, an example or the like, or a test of one.
func isAside(file string) bool {
	top, _, nested := strings.Cut(file, "/")
	if !nested {
		// The top holds the product in Go, and the tools' settings elsewhere.
		return languageOf(file) != "go"
	}
	return strings.HasPrefix(top, ".") || listed(asideFolders, strings.ToLower(top))
}

func within(file, place string) bool { return file == place || strings.HasPrefix(file, place+"/") }

func sortedSet(values []string) []string { return slices.Compact(slices.Sorted(slices.Values(values))) }

func filter[T any](values []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(values), func(value T) bool { return !keep(value) })
}
