package link

import (
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"adrcheck/parse"
)

// catalog knows the tests inside files. It reads a language's files when a function is first cited.
type catalog struct {
	index     *index
	jobs      int
	files     map[string]*testFile
	languages map[string]*language
}

// language indexes the test files that have one extension.
type language struct {
	// byName maps the last part of a test's name to the files that have such a test.
	byName map[string][]string
	// helpers holds the other names that those files define.
	helpers map[string]bool
	names   []string
	inUse   bool
}

func (c *catalog) file(file string) *testFile {
	if c.files[file] == nil {
		c.files[file] = c.read(file)
	}
	return c.files[file]
}

// read scans a file. One that cannot be read has no tests, so what cites them is reported.
func (c *catalog) read(file string) *testFile {
	data, err := c.index.tree.ReadFile(file)
	if err != nil {
		return &testFile{}
	}
	return scanTests(file, data)
}

func (c *catalog) language(extension string) *language {
	if known := c.languages[extension]; known != nil {
		return known
	}
	all := filter(c.index.files(), func(file string) bool { return strings.HasSuffix(file, extension) })
	files := filter(all, func(file string) bool { return extension == ".rs" || parse.IsTestFile(file) })
	scanned := make([]*testFile, len(files))
	var group errgroup.Group
	group.SetLimit(max(c.jobs, 1))
	for i, file := range files {
		group.Go(func() error {
			scanned[i] = c.read(file)
			// Few of these files will be asked for more than their names.
			scanned[i].text = ""
			return nil
		})
	}
	_ = group.Wait() // nothing above fails
	l := &language{byName: map[string][]string{}, helpers: map[string]bool{}, inUse: len(all) > 0}
	for i, file := range files {
		for _, name := range scanned[i].names {
			last := strings.Clone(lastPart(name))
			if in := l.byName[last]; len(in) == 0 || in[len(in)-1] != file {
				l.byName[last] = append(in, file)
			}
		}
		for _, name := range scanned[i].helpers {
			l.helpers[strings.Clone(name)] = true
		}
	}
	if c.languages == nil {
		c.languages = map[string]*language{}
	}
	c.languages[extension] = l
	return l
}

func lastPart(name string) string { return name[strings.LastIndexAny(name, ":./")+1:] }

// functionKey returns what to look a cited function up by, and the languages that it may be in.
func functionKey(name string) (key string, extensions []string) {
	name, _, _ = strings.Cut(name, "[")
	name, _, _ = strings.Cut(name, "/")
	if key = lastPart(name); strings.HasPrefix(key, "Test") || strings.HasPrefix(key, "Fuzz") {
		return key, []string{".go", ".py"}
	}
	if strings.HasPrefix(key, "Example") {
		return key, []string{".go"}
	}
	if strings.HasPrefix(key, "test") {
		return key, []string{".py", ".rs"}
	}
	return key, []string{".rs"}
}

// functions returns "FILE::NAME" for each Go, Python or Rust test that a name stands for.
func (c *catalog) functions(name string) (found []string) {
	key, extensions := functionKey(name)
	for _, extension := range extensions {
		for _, file := range c.language(extension).byName[key] {
			for _, test := range c.file(file).find(name) {
				found = append(found, file+"::"+test)
			}
		}
	}
	return found
}

// couldHave reports whether a test of this name would be at home in the tree: the tree is
// written in its language, and the name is not that of a helper.
func (c *catalog) couldHave(name string) bool {
	key, extensions := functionKey(name)
	inUse := false
	for _, extension := range extensions {
		l := c.language(extension)
		if l.helpers[key] {
			return false
		}
		inUse = inUse || l.inUse
	}
	return inUse
}

// functionNames returns the names of the tests in the languages that a name may be in.
func (c *catalog) functionNames(name string) (names []string) {
	_, extensions := functionKey(name)
	for _, extension := range extensions {
		l := c.language(extension)
		if l.names == nil {
			l.names = slices.Sorted(maps.Keys(l.byName))
		}
		if len(names) == 0 {
			names = l.names
		} else if len(l.names) > 0 {
			names = slices.Concat(names, l.names)
		}
	}
	return names
}

// testFile is what a light scan tells of the tests in a file.
type testFile struct {
	extension, text string
	// names holds the tests as their runner knows them, and starts their offsets in text.
	names  []string
	starts []int
	// helpers holds the names of what else the file defines.
	helpers []string
	// titles holds each name of a JavaScript test as a record would quote it.
	titles []string
	// patterns holds the fixed pieces of each generated title. A title that is wholly computed has none.
	patterns [][]string
}

func scanTests(file string, data []byte) *testFile {
	f := &testFile{extension: path.Ext(file), text: string(data)}
	if len(data) > 1 && data[0] >= 0xef {
		f.text = strings.Join(parse.Lines(data), "\n")
	}
	switch f.extension {
	case ".go":
		f.scanGo()
	case ".py":
		f.scanPython()
	case ".rs":
		f.scanRust()
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts":
		f.scanTitles()
	}
	return f
}

func (f *testFile) add(name string, start int) {
	f.names, f.starts = append(f.names, name), append(f.starts, start)
}

// find returns the file's tests that a name stands for, as their runner knows them.
func (f *testFile) find(name string) []string {
	switch f.extension {
	case ".go":
		return f.findGo(name)
	case ".py":
		return f.findPython(name)
	case ".rs":
		return f.findRust(name)
	}
	if i := slices.Index(f.titles, evenTitle(name)); i >= 0 {
		return []string{f.names[i]}
	}
	if f.hasTitle(name) {
		return []string{name}
	}
	return nil
}
