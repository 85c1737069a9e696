// Package junit takes test results from JUnit XML reports. The dialects differ in how they name a
// test's file, and some do not name it at all; then the file's own source has to vouch for a case.
//
// Reports are streamed. Each file that is asked about has a dialect, which keeps the cases that
// may be that file's and turns them into paths of titles.
package junit

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"adrcheck/checks/internal/testcase"
	"adrcheck/internal/glob"
	"adrcheck/internal/lang/golang"
	"adrcheck/internal/lang/javascript"
	"adrcheck/internal/lang/languages"
	"adrcheck/internal/lang/rust"
	"adrcheck/model"
)

// MaxReportBytes bounds the size of one report.
const MaxReportBytes = 64 << 20

// maxFileCases bounds the cases that are kept for one file, over all reports.
const maxFileCases = 100_000

// dialect reads the cases of one source file, as the runners of its language write them.
type dialect interface {
	// offer is given each case of each report, with the file that the report puts it in.
	offer(e *entry, at placement)
	// kept counts the cases that it holds.
	kept() int
	// view is called once the reports have been read.
	view() fileView
}

// fileView is the cases that belong to one source file, each test once.
type fileView struct {
	cases []testcase.Case
	// borrowed are cases of other files or of none. They count for a name if the file has no cases.
	borrowed []testcase.Case
	// doubt says why the cases may not be all of the file's, or only the file's.
	doubt string
	// respell, if set, turns a name as people write it into the reports' spelling.
	respell func(name string) string
}

// Reports is what some reports say of the files that were asked about.
type Reports struct {
	views map[string]fileView
}

// Load reads every report that the globs find. A glob is absolute or relative to root. wanted
// holds the files that Answer will be asked about, each with the names of its tests.
func Load(root string, tree model.Tree, globs []string, wanted map[string][]string) (*Reports, error) {
	var files []string
	for _, pattern := range globs {
		found, err := expand(root, pattern)
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
	}
	slices.Sort(files)
	c := newCollector(tree, wanted)
	for _, file := range slices.Compact(files) {
		name, home := file, "."
		if relative, err := filepath.Rel(root, file); err == nil && filepath.IsLocal(relative) {
			name = filepath.ToSlash(relative)
			home = path.Dir(name)
		}
		if err := read(file, c.collect(home)); err != nil {
			return nil, fmt.Errorf("cannot read the JUnit report %s: %w", name, err)
		}
	}
	return c.reports(), nil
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

func read(file string, emit func(*entry)) error {
	switch info, err := os.Stat(file); {
	case err != nil:
		return errors.Unwrap(err) // the caller names the file
	case !info.Mode().IsRegular(): // opening a FIFO would block
		return errors.New("it is not a regular file")
	case info.Size() > MaxReportBytes:
		return fmt.Errorf("it is larger than the limit of %d MiB", MaxReportBytes>>20)
	}
	stream, err := os.Open(file)
	if err != nil {
		return errors.Unwrap(err)
	}
	defer stream.Close()
	return parse(stream, emit)
}

// collector hands the cases to the dialects.
type collector struct {
	index    *fileIndex
	files    []string
	dialects []dialect
}

func newCollector(tree model.Tree, wanted map[string][]string) *collector {
	c := &collector{index: newFileIndex(tree)}
	for file, names := range wanted {
		c.files, c.dialects = append(c.files, file), append(c.dialects, c.dialectOf(file, names))
	}
	return c
}

func (c *collector) dialectOf(file string, names []string) dialect {
	switch languages.Of(file) {
	case javascript.Language:
		return newScriptFile(c.index, file)
	case golang.Language:
		return newGoFile(c.index, file)
	case rust.Language:
		return newRustFile(c.index, file)
	}
	if ending := path.Ext(file); ending == ".rb" || ending == ".exs" {
		return newSpecFile(c.index, file)
	}
	return newClassFile(c.index, file, names)
}

// collect returns what takes the cases of a report that lies in the folder home.
func (c *collector) collect(home string) func(*entry) {
	var last entry
	var at placement
	return func(e *entry) {
		if !e.placedLike(&last) {
			last, at = *e, c.index.place(e, home)
		}
		for i, d := range c.dialects {
			if d.offer(e, at); d.kept() > maxFileCases {
				c.dialects[i] = overflow{}
			}
		}
	}
}

func (c *collector) reports() *Reports {
	r := &Reports{views: map[string]fileView{}}
	for i, file := range c.files {
		r.views[file], c.dialects[i] = c.dialects[i].view(), nil
	}
	return r
}

// overflow is the dialect of a file with too many cases.
type overflow struct{}

func (overflow) offer(*entry, placement) {}
func (overflow) kept() int               { return 0 }

func (overflow) view() fileView {
	note := fmt.Sprintf("the reports hold more cases of the file than the limit of %d", maxFileCases)
	return fileView{cases: []testcase.Case{{Status: testcase.Broken, Note: note}}}
}

// Answer judges the test or suite called name in file, or the whole file if name is empty.
func (r *Reports) Answer(file, name string) testcase.Answer {
	view := r.views[file]
	answer := view.judge(name)
	refuse := func(status testcase.Status, reason string) testcase.Answer {
		return testcase.Answer{Status: status, Reason: reason}
	}
	switch {
	case answer.Matches > 1:
		return refuse(testcase.Ambiguous, fmt.Sprintf("matches %d cases in the JUnit reports", answer.Matches))
	case isMissing(answer) && name == "":
		return refuse(testcase.Absent, "has no case in the JUnit reports")
	case isMissing(answer):
		return refuse(testcase.Absent, "is missing from the JUnit reports")
	case name == "" && view.doubt != "":
		return refuse(testcase.Ambiguous, "cannot be told from other files in the JUnit reports: "+view.doubt)
	}
	return answer
}

func isMissing(answer testcase.Answer) bool {
	return answer.Status == testcase.Absent && answer.Matches == 0
}

func (v fileView) judge(name string) testcase.Answer {
	cases := v.cases
	if len(cases) == 0 && name != "" {
		cases = v.borrowed
	}
	answer := testcase.Judge(cases, name)
	if answer.Matches == 0 && name != "" && v.respell != nil {
		if respelt := v.respell(name); respelt != "" {
			return testcase.Judge(cases, respelt)
		}
	}
	return answer
}
