// Package junit takes test results from JUnit XML reports. The dialects differ in how they name a
// test's file, and some do not name it at all; then the file's own source has to vouch for a case.
package junit

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"adrcheck/checks/internal/testcase"
	"adrcheck/internal/glob"
	"adrcheck/internal/lang/golang"
	"adrcheck/internal/lang/languages"
	"adrcheck/model"
)

// MaxReportBytes bounds the size of one report.
const MaxReportBytes = 64 << 20

// Reports is the cases of some reports. It is not safe for concurrent use.
type Reports struct {
	tree model.Tree
	// placed holds the entries whose report names their file, and unplaced the rest.
	placed   map[string][]placedEntry
	unplaced []entry
	index    *fileIndex
	views    map[string]*fileView
}

// Load reads every report that the globs find. A glob is absolute or relative to root.
func Load(root string, tree model.Tree, globs []string) (*Reports, error) {
	var files []string
	for _, pattern := range globs {
		found, err := expand(root, pattern)
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
	}
	slices.Sort(files)
	r := newReports(tree)
	for _, file := range slices.Compact(files) {
		name, home := file, "."
		if relative, err := filepath.Rel(root, file); err == nil && filepath.IsLocal(relative) {
			name = filepath.ToSlash(relative)
			home = path.Dir(name)
		}
		entries, err := read(file)
		if err != nil {
			return nil, fmt.Errorf("cannot read the JUnit report %s: %w", name, err)
		}
		r.add(entries, home)
	}
	return r, nil
}

func newReports(tree model.Tree) *Reports {
	return &Reports{
		tree: tree, index: newFileIndex(tree.Files()),
		placed: map[string][]placedEntry{}, views: map[string]*fileView{},
	}
}

func expand(root, pattern string) ([]string, error) {
	base, rest := glob.Split(path.Clean(filepath.ToSlash(pattern)))
	if base = filepath.FromSlash(base); !filepath.IsAbs(base) {
		base = filepath.Join(root, base)
	}
	if err := glob.Validate(rest); err != nil {
		return nil, fmt.Errorf("the JUnit glob %q is malformed: %w", pattern, err)
	}
	// Reports are as a rule ignored by git, so they are looked for on the disk.
	found, _ := doublestar.Glob(os.DirFS(base), rest, doublestar.WithFilesOnly(), doublestar.WithNoFollow())
	if len(found) == 0 {
		return nil, fmt.Errorf("no JUnit report matches %q", pattern)
	}
	for i, name := range found {
		found[i] = filepath.Join(base, filepath.FromSlash(name))
	}
	return found, nil
}

func read(file string) ([]entry, error) {
	// Opening a FIFO would block.
	if info, err := os.Stat(file); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	stream, err := os.Open(file)
	if err != nil {
		return nil, errors.Unwrap(err) // the caller names the file
	}
	defer stream.Close()
	data, err := io.ReadAll(io.LimitReader(stream, MaxReportBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > MaxReportBytes {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", MaxReportBytes>>20)
	}
	return parse(data)
}

// add files the entries of a report that lies in the folder home.
func (r *Reports) add(entries []entry, home string) {
	for _, e := range entries {
		switch file, classes, named := r.index.place(e, home); {
		case file != "":
			r.placed[file] = append(r.placed[file], placedEntry{e, classes})
		case !named:
			r.unplaced = append(r.unplaced, e)
		}
	}
}

// Answer judges the test or suite called name in file, or the whole file if name is empty.
func (r *Reports) Answer(file, name string) testcase.Answer {
	if r.views[file] == nil {
		r.views[file] = r.view(file)
	}
	view := r.views[file]
	if languages.Of(file) == golang.Language {
		name = golang.SubtestName(name)
	}
	cases := view.cases
	if len(cases) == 0 && name != "" && view.byNameAlone {
		cases = r.namesakes(view.source, name)
	}
	answer := testcase.Judge(cases, name)
	refuse := func(status testcase.Status, reason string) testcase.Answer {
		return testcase.Answer{Status: status, Reason: reason}
	}
	switch {
	case answer.Matches > 1:
		return refuse(testcase.Ambiguous, fmt.Sprintf("matches %d cases in the JUnit reports", answer.Matches))
	case answer.Status == testcase.Absent && answer.Matches == 0 && name == "":
		return refuse(testcase.Absent, "has no case in the JUnit reports")
	case answer.Status == testcase.Absent && answer.Matches == 0:
		return refuse(testcase.Absent, "is missing from the JUnit reports")
	case name == "" && view.doubt != "":
		return refuse(testcase.Ambiguous, "cannot be told from other files in the JUnit reports: "+view.doubt)
	}
	return answer
}

// namesakes returns the cases without a file that bear the name, if the source holds their function too.
func (r *Reports) namesakes(source, name string) []testcase.Case {
	var cases []testcase.Case
	for _, e := range r.unplaced {
		own := testcase.SplitParameters(e.name)
		titles := append(strings.FieldsFunc(e.class, isClassSeparator), own...)
		if testcase.Bears(titles, name) && strings.Contains(source, own[0]) {
			cases = append(cases, e.asCase(titles))
		}
	}
	return cases
}

func (e entry) asCase(titles []string) testcase.Case {
	titles = titles[:min(len(titles), testcase.MaxDepth)]
	return testcase.Case{Path: titles, Status: e.status, Note: e.note, Output: e.output}
}
