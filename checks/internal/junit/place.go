package junit

import (
	"path"
	"slices"
	"strings"

	"adrcheck/internal/lang/javascript"
	"adrcheck/internal/lang/languages"
	"adrcheck/internal/lang/python"
)

// classExtensions are those of the languages whose reports name a class or module for its file.
var classExtensions = []string{".py", ".java", ".kt", ".scala", ".groovy", ".cs", ".fs", ".vb", ".php", ".rb", ".swift"}

// placedEntry is an entry whose file is known.
type placedEntry struct {
	entry
	// classes are the parts of its class that lie inside the file.
	classes []string
}

// fileIndex finds the repository's files from the ways that reports spell them.
type fileIndex struct {
	files  []string
	byStem map[string][]string
}

func newFileIndex(files []string) *fileIndex {
	index := &fileIndex{files, map[string][]string{}}
	for _, file := range files {
		index.byStem[stem(file)] = append(index.byStem[stem(file)], file)
	}
	return index
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

func (x *fileIndex) has(file string) bool {
	_, found := slices.BinarySearch(x.files, file)
	return found
}

// place returns the entry's file, if there is just one that it can be. named says that the report
// spells out a file, so that the entry belongs to no other.
func (x *fileIndex) place(e entry, home string) (file string, classes []string, named bool) {
	spelt := []string{e.file, e.class}
	switch {
	case e.fromNode() && len(e.suites) == 0 && strings.ContainsAny(e.name, `/\`) && !strings.Contains(e.name, " "):
		spelt = append(spelt, e.name) // a file that is empty or fails to load
	case !e.fromNode() && len(e.suites) > 0:
		spelt = append(spelt, e.suites[0])
	}
	for i, name := range spelt {
		isScript := languages.Of(name) == javascript.Language && (strings.Contains(name, "/") || !strings.Contains(name, " "))
		if name == "" || i > 0 && !isScript {
			continue
		}
		named = true
		if file = x.resolve(strings.ReplaceAll(name, `\`, "/"), home); file != "" {
			parts := strings.FieldsFunc(e.class, isClassSeparator)
			return file, classesWithin(file, parts), true
		}
	}
	if named || e.fromNode() {
		return "", nil, named
	}
	if e.class == "" { // pytest names a module that fails to load this way
		file, _, _ = x.resolveClass(e.name, home)
		return file, nil, false
	}
	return x.resolveClass(e.class, home)
}

// resolve takes a path that is absolute on another machine, or relative to an unknown folder.
func (x *fileIndex) resolve(name, home string) string {
	name = path.Clean(strings.TrimPrefix(name, "file://"))
	if path.IsAbs(name) || len(name) > 1 && name[1] == ':' {
		for rest, more := name, true; more; {
			if _, rest, more = strings.Cut(rest, "/"); x.has(rest) {
				return rest
			}
		}
		return ""
	}
	return x.choose(x.endingIn(name), name, home)
}

func (x *fileIndex) endingIn(name string) []string {
	return slices.DeleteFunc(slices.Clone(x.byStem[stem(name)]), func(file string) bool {
		return file != name && !strings.HasSuffix(file, "/"+name)
	})
}

// choose picks among files that end in name: the only one, or else the one in the report's own project.
func (x *fileIndex) choose(files []string, name, home string) string {
	if len(files) == 1 {
		return files[0]
	}
	for dir := home; ; dir = path.Dir(dir) {
		if file := path.Join(dir, name); slices.Contains(files, file) {
			return file
		}
		if dir == "." {
			return ""
		}
	}
}

// resolveClass takes a dotted name, such as "tests.test_api.TestLogin" or "com.example.ApiTest$Nested".
func (x *fileIndex) resolveClass(class, home string) (file string, classes []string, named bool) {
	parts := strings.FieldsFunc(class, isClassSeparator)
	if strings.ContainsAny(class, "/ ") || len(parts) > maxNesting {
		return "", nil, false
	}
	for end := len(parts); end > 0; end-- {
		for _, extension := range classExtensions {
			name := path.Join(parts[:end]...) + extension
			if files := x.endingIn(name); len(files) > 0 {
				file = x.choose(files, name, home)
				return file, classesWithin(file, parts), true
			}
		}
	}
	// A namespace need not follow the folders, except in Python.
	if len(parts) > 1 {
		files := slices.DeleteFunc(slices.Clone(x.byStem[parts[len(parts)-1]]), func(file string) bool {
			return languages.Of(file) == python.Language || !slices.Contains(classExtensions, path.Ext(file))
		})
		if len(files) == 1 {
			return files[0], parts[len(parts)-1:], true
		}
	}
	return "", nil, false
}

// classesWithin drops the package from the parts of a class's name.
func classesWithin(file string, parts []string) []string {
	for i, part := range slices.Backward(parts) {
		if part == stem(file) && languages.Of(file) == python.Language {
			return parts[i+1:]
		} else if part == stem(file) {
			return parts[i:]
		}
	}
	return nil
}

func isClassSeparator(r rune) bool { return strings.ContainsRune(`.$+\:`, r) }
