package link

import (
	"context"
	"errors"
	"slices"
	"strings"

	"adrcheck/internal/lang"
	"adrcheck/internal/lang/languages"
	"adrcheck/internal/parallel"
	"adrcheck/internal/repo"
	"adrcheck/internal/textfile"
	"adrcheck/model"
	"adrcheck/parse"
)

// catalog knows the tests inside files. It reads a language's test files when a function is first
// cited, and scans only those that mention a cited name.
type catalog struct {
	index      *index
	jobs       int
	files      map[string]*testSource
	byLanguage map[*lang.Language][]*testSource
}

// testSource is a file that may hold tests. Its TestFile is empty until it is scanned.
type testSource struct {
	lang.TestFile
	path, text string
	// names holds the last part of each test's name. It is nil if the tests could not be read.
	names map[string]bool
	// absent is true for a file that a sparse checkout leaves out, which may hold any test.
	absent bool
}

// readTestSource gives a file that cannot be read no text, so what cites it is reported.
func readTestSource(tree model.Tree, file string) *testSource {
	data, err := tree.ReadFile(file)
	return &testSource{path: file, text: string(textfile.UTF8(data)), absent: errors.Is(err, repo.ErrSparse)}
}

func (s *testSource) scan() *testSource {
	if s.Find != nil {
		return s
	}
	var err error
	if s.TestFile, err = languages.Tests(s.path, s.text); err == nil {
		s.names = map[string]bool{}
		for _, test := range s.Tests {
			s.names[lang.LastPart(test.Name)] = true
		}
	}
	return s
}

// mayDeclare goes by the words of a file whose tests cannot be read, so that its runner reports the fault.
func (s *testSource) mayDeclare(name string) bool {
	if s.Find == nil && !strings.Contains(s.text, name) {
		return false
	}
	return s.scan().names[name] || s.names == nil && s.hasWord(name)
}

func (s *testSource) hasWord(word string) bool { return slices.Contains(identifiers(s.text), word) }

func identifiers(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !lang.IsIdentifierRune(r) })
}

func mayHoldTests(file string) bool { return parse.IsTestFile(file) || languages.HasInlineTests(file) }

func (c *catalog) file(file string) *testSource {
	if c.files[file] == nil {
		c.files[file] = readTestSource(c.index.tree, file)
	}
	return c.files[file].scan()
}

func (c *catalog) each(n int, work func(i int)) {
	_ = parallel.Each(context.Background(), c.jobs, n, work) // only a cancelled context fails
}

// sources returns the test files of the languages in which a function could be a test.
func (c *catalog) sources(function string) (sources []*testSource) {
	for _, language := range languages.All() {
		if !mayBeTest(language, function) {
			continue
		}
		if c.byLanguage[language] == nil {
			files := filter(c.index.files(), func(file string) bool { return languages.Of(file) == language && mayHoldTests(file) })
			read := make([]*testSource, len(files))
			c.each(len(files), func(i int) { read[i] = readTestSource(c.index.tree, files[i]) })
			c.byLanguage[language] = read
		}
		sources = append(sources, c.byLanguage[language]...)
	}
	return sources
}

func mayBeTest(language *lang.Language, function string) bool {
	return language != nil && language.MayBeTest != nil && language.MayBeTest(function)
}

// functionOf returns a cited name without its classes, modules, subtests and parameters.
func functionOf(name string) string {
	name, _, _ = strings.Cut(name, "[")
	name, _, _ = strings.Cut(name, "/")
	return lang.LastPart(name)
}

// functions returns "FILE::NAME" for each test function that a name stands for.
func (c *catalog) functions(name string) (found []string) {
	function := functionOf(name)
	for _, source := range c.sources(function) {
		if source.mayDeclare(function) {
			for _, test := range source.Find(name) {
				found = append(found, source.path+"::"+test)
			}
		}
	}
	return found
}

// couldHave reports whether the tree is written in a language that has tests of such a name, and
// the name is not that of a helper.
func (c *catalog) couldHave(name string) bool {
	function := functionOf(name)
	inLanguage := func(file string) bool { return mayBeTest(languages.Of(file), function) }
	for _, source := range c.sources(function) {
		if source.absent || strings.Contains(source.text, function) && slices.Contains(source.scan().Helpers, function) {
			return false
		}
	}
	return slices.ContainsFunc(c.index.files(), inLanguage)
}

// functionNames returns the names of the tests in the languages that a name may be in.
func (c *catalog) functionNames(name string) (names []string) {
	sources := c.sources(functionOf(name))
	c.each(len(sources), func(i int) { sources[i].scan() })
	for _, source := range sources {
		for name := range source.names {
			names = append(names, name)
		}
	}
	return sortedSet(names)
}
