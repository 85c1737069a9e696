package lang

import (
	"iter"
	"path"
	"slices"
	"strings"
	"sync"

	"adrcheck/internal/textfile"
	"adrcheck/model"
)

// maxManifestBytes bounds a file that a resolver reads.
const maxManifestBytes = 4 << 20

// Tree is a model.Tree with the look-ups that resolvers share. The root folder is ".".
type Tree struct{ model.Tree }

// Has reports whether a file exists.
func (t Tree) Has(file string) bool {
	_, found := slices.BinarySearch(t.Files(), file)
	return found
}

// Under returns the files in a folder and below it.
func (t Tree) Under(folder string) []string {
	all := t.Files()
	if folder == "." {
		return all
	}
	from, _ := slices.BinarySearch(all, folder+"/")
	to, _ := slices.BinarySearch(all, folder+"0") // '0' follows '/'
	return all[from:to]
}

// HasFolder reports whether a folder holds any file.
func (t Tree) HasFolder(folder string) bool { return len(t.Under(folder)) > 0 }

// Named returns the files with one of these names, but for vendored ones.
func (t Tree) Named(names ...string) (files []string) {
	for _, file := range t.Files() {
		if slices.Contains(names, path.Base(file)) && !IsVendored(file) {
			files = append(files, file)
		}
	}
	return files
}

// Nearest returns the first file with one of these names in a folder or above it, or "".
func (t Tree) Nearest(folder string, names ...string) string {
	for above := range Upwards(folder) {
		for _, name := range names {
			if file := path.Join(above, name); t.Has(file) {
				return file
			}
		}
	}
	return ""
}

// Manifest returns a file's text. One that is absent, unreadable or too large has none, so the
// imports that rest on it stay unresolved.
func (t Tree) Manifest(file string) []byte {
	if !t.Has(file) {
		return nil
	}
	data, err := t.ReadFile(file)
	if err != nil || len(data) > maxManifestBytes {
		return nil
	}
	return textfile.UTF8(data)
}

// Upwards yields a folder and each one above it.
func Upwards(folder string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(folder) && folder != path.Dir(folder) {
			folder = path.Dir(folder)
		}
	}
}

// Below returns a path relative to a folder, if it is that folder ("") or lies below it.
func Below(file, folder string) (rest string, ok bool) {
	switch {
	case file == folder:
		return "", true
	case folder == ".":
		return file, true
	}
	return strings.CutPrefix(file, folder+"/")
}

// Within reports whether a path is a folder or lies below it.
func Within(file, folder string) bool {
	_, ok := Below(file, folder)
	return ok
}

// Stem returns a path without its ending.
func Stem(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

var vendorFolders = []string{
	"node_modules", "bower_components", "vendor", "vendored", "_vendor", "third_party", "third-party", "site-packages",
	".venv",
}

// IsVendored reports whether a path lies in a folder of other people's code.
func IsVendored(file string) bool {
	for part := range strings.SplitSeq(path.Dir(file), "/") {
		if slices.Contains(vendorFolders, part) {
			return true
		}
	}
	return false
}

// Memo returns a function that calls compute once for each key. compute must not ask for its own key.
func Memo[K comparable, V any](compute func(K) V) func(K) V {
	var values sync.Map
	return func(key K) V {
		value, known := values.Load(key)
		if !known {
			value, _ = values.LoadOrStore(key, sync.OnceValue(func() V { return compute(key) }))
		}
		return value.(func() V)()
	}
}
