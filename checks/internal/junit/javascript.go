package junit

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"adrcheck/checks/internal/testcase"
	"adrcheck/internal/lang/javascript"
	"adrcheck/internal/lang/languages"
)

// scriptFile is the dialect of node:test, Jest, Vitest, Mocha and Playwright.
type scriptFile struct {
	index  *fileIndex
	file   string
	titles *javascript.Titles
	// own are the cases that name the file, and unplaced those that name none and that it declares.
	own, unplaced []*entry
	doubt         string
}

func newScriptFile(index *fileIndex, file string) *scriptFile {
	return &scriptFile{index: index, file: file, titles: javascript.ReadTitles(file, []byte(index.source(file)))}
}

func (f *scriptFile) offer(e *entry, at placement) {
	switch {
	case at.file == f.file:
		f.own = append(f.own, e)
	case at.named:
	case f.declares(e):
		f.unplaced = append(f.unplaced, e)
	case f.titles.Computed && e.troubled():
		f.doubt = fmt.Sprintf("it computes some titles, and the failed case %q names no file", e.name)
	}
}

func (f *scriptFile) declares(e *entry) bool {
	titles := f.path(e)
	return f.titles.Declares(titles) || e.troubled() && f.titles.IsOnlySuite(titles[len(titles)-1])
}

// path returns an entry's titles.
func (f *scriptFile) path(e *entry) []string {
	if e.fromNode() {
		titles := append(slices.Clone(e.suite.names), e.name)
		for i, title := range titles { // it escapes quotes twice
			titles[i] = strings.ReplaceAll(title, "&quot;", `"`)
		}
		return titles
	}
	name := strings.TrimSpace(e.name)
	if split := f.titles.Split(name); split != nil {
		return split
	}
	if strings.Contains(name, " › ") {
		return strings.Split(name, " › ")
	}
	return strings.Split(name, " > ")
}

func (f *scriptFile) standsForFile(e *entry) bool {
	return path.Base(strings.ReplaceAll(e.name, `\`, "/")) == path.Base(f.file)
}

func (f *scriptFile) kept() int { return len(f.own) + len(f.unplaced) }

func (f *scriptFile) view() fileView {
	m, named := newMerger(true), false
	for _, e := range f.own {
		in := runOf(e)
		if names := e.suite.names; len(names) == 1 && names[0] == e.class {
			in.suite = e.suite // Vitest and Playwright write a suite for each file and project
		}
		switch {
		case f.standsForFile(e):
			m.add(in, e.asFault(nil, "the file failed to load, or in a hook"))
			continue
		case e.isHook() || f.failedInAfterAll(e):
			m.add(in, e.asFault(nil, "a suite of the file "+hookNote))
		default:
			m.add(in, f.asCase(e))
		}
		named = true
	}
	if named {
		return fileView{cases: m.result()}
	}
	for _, e := range f.unplaced {
		m.add(runOf(e), f.asCase(e))
	}
	// Results in two reports are one test's only if no other file could have given one of them.
	for _, c := range slices.Clone(m.cases) {
		if key := pathKey(c.Path); m.repeated[key] && len(c.Path) > 0 && f.declaredElsewhere(c.Path) {
			m.places[key] = append(m.places[key], len(m.cases))
			m.cases, m.passed = append(m.cases, c), append(m.passed, false)
		}
	}
	if twins := m.doubtOfTwins(); twins != "" {
		f.doubt = twins
	}
	return fileView{cases: m.result(), doubt: f.doubt}
}

func (f *scriptFile) asCase(e *entry) testcase.Case {
	titles := f.path(e)
	title := titles[len(titles)-1]
	// Vitest writes a case for a suite whose hook failed, and node:test for one that is empty.
	if f.titles.IsOnlySuite(title) || e.troubled() && f.titles.IsComputedSuite(title) {
		return e.asFault(titles, hookNote)
	}
	c := e.asCase(titles)
	if note := testcase.MarkedNote(f.titles, title); note != "" {
		c.Status, c.Note = testcase.Skipped, note
	}
	return c
}

// failedInAfterAll reads the stack, since Playwright lays such a failure on the last test alone.
func (f *scriptFile) failedInAfterAll(e *entry) bool {
	if !e.troubled() || !f.titles.HasAfterAll() {
		return false
	}
	frame := regexp.MustCompile(`(?m)^\s*at .*\b` + regexp.QuoteMeta(path.Base(f.file)) + `:(\d+)`)
	return slices.ContainsFunc(frame.FindAllStringSubmatch(e.output, -1), func(match []string) bool {
		line, _ := strconv.Atoi(match[1]) // too many digits are on no line
		return f.titles.InAfterAll(line)
	})
}

func (f *scriptFile) declaredElsewhere(titles []string) bool {
	return slices.ContainsFunc(f.index.files, func(other string) bool {
		if other == f.file || languages.Of(other) != javascript.Language || !javascript.Language.IsTestFile(other) {
			return false
		}
		source := f.index.source(other)
		mentioned := strings.Contains(source, titles[len(titles)-1])
		return mentioned && javascript.ReadTitles(other, []byte(source)).Declares(titles)
	})
}
