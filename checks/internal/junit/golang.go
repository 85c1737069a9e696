package junit

import (
	"path"
	"slices"
	"strings"

	"adrcheck/checks/internal/testcase"
	"adrcheck/internal/lang/golang"
)

// goFile is the dialect of gotestsum and go-junit-report, which name a case's package.
type goFile struct {
	file, importPath string
	functions        []string
	entries          []*entry
	// passes counts the passes of each of the package's tests, by suite.
	passes map[pathInRun]int
}

func newGoFile(index *fileIndex, file string) *goFile {
	// A file that does not parse declares nothing.
	functions, _, _ := golang.TestFunctions(file, []byte(index.source(file)))
	f := &goFile{file: file, importPath: path.Dir(file), functions: functions, passes: map[pathInRun]int{}}
	if manifest := index.nearest(file, "go.mod"); manifest != "" {
		below := strings.TrimPrefix(path.Dir(file)+"/", strings.TrimSuffix(manifest, "go.mod"))
		f.importPath = path.Join(modulePath(index.source(manifest)), below)
	}
	return f
}

func modulePath(manifest string) string {
	for line := range strings.Lines(manifest) {
		if words := strings.Fields(line); len(words) > 1 && words[0] == "module" {
			return strings.Trim(words[1], `"`)
		}
	}
	return ""
}

func (f *goFile) offer(e *entry, at placement) {
	// The first go-junit-report shortens the class, and keeps the import path for the suite.
	inPackage := e.class == f.importPath || slices.Contains(e.suite.names, f.importPath)
	if at.file != f.file && (at.named || !inPackage) {
		return
	}
	if function, _, _ := strings.Cut(e.name, "/"); slices.Contains(f.functions, function) || e.name == "TestMain" {
		f.entries = append(f.entries, e)
	}
	if e.status == testcase.Passed && len(f.passes) < maxFileCases {
		f.passes[inSuite(e)]++
	}
}

func inSuite(e *entry) pathInRun { return pathInRun{run{suite: e.suite}, e.name} }

func (f *goFile) kept() int { return len(f.entries) }

func (f *goFile) view() fileView {
	// gotestsum sorts a package's cases by outcome, so their order is lost. It runs a test again only
	// until it passes: a second pass shows -count, under which each failure stands.
	parents, counted := map[pathInRun]bool{}, map[*suite]bool{}
	for test := range f.passes {
		parents[pathInRun{test.run, path.Dir(test.path)}] = true // run again with each of its subtests
	}
	for test, passes := range f.passes {
		counted[test.suite] = counted[test.suite] || passes > 1 && !parents[test]
	}
	m := newMerger(false)
	for _, e := range f.entries {
		rerunPassed := e.status == testcase.Failed && f.passes[inSuite(e)] > 0 && !counted[e.suite]
		switch {
		case rerunPassed:
		case e.name != "TestMain":
			m.add(runOf(e), e.asCase(strings.Split(e.name, "/")))
		case e.troubled(): // gotestsum's word for the package
			m.add(runOf(e), e.asFault(nil, "the package failed outside any test"))
		}
	}
	return fileView{cases: m.result(), respell: golang.SubtestName}
}
