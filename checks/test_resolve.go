package checks

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"adrcheck/checks/internal/runner"
	"adrcheck/checks/internal/testcase"
	"adrcheck/internal/glob"
	"adrcheck/internal/lang"
	"adrcheck/internal/lang/languages"
	"adrcheck/internal/textfile"
)

// testReference is an entry of a check's tests, with the tests that it stands for.
type testReference struct {
	text    string
	targets []runner.Target
	// wide says that a glob chose the files, so that some of them may hold no such test.
	wide bool
}

func (x *execution) resolveTest(spec Spec, text string) (testReference, error) {
	file, name, _ := strings.Cut(text, "::")
	file, name = execCleanPath(strings.TrimSpace(file)), strings.TrimSpace(name)
	reference := testReference{text: text}
	files, wide := x.testFiles(spec.cleanDir(), file)
	if len(files) == 0 {
		name = strings.TrimSpace(text)
		files = x.filesDefining(spec, name)
	}
	first, _, _ := strings.Cut(file, "/")
	switch {
	case len(files) > 1 && !wide && name != strings.TrimSpace(text):
		return reference, fmt.Errorf("%s could be %s or %s", file, files[0], files[1])
	case len(files) > 0:
	case wide:
		return reference, fmt.Errorf("no file matches %s", file)
	case len(x.filesBelow(file)) > 0:
		return reference, fmt.Errorf("%s is a folder; name its test files, or a glob for them", file)
	case path.Ext(file) == "" && lang.IsIdentifier(first):
		return reference, fmt.Errorf("there is no test file or test function %s", text)
	default:
		return reference, fmt.Errorf("the test file %s does not exist", file)
	}
	reference.wide = wide
	for _, found := range files {
		// The Tree refuses a link that leads out of the repository.
		if _, err := x.Tree.ReadFile(found); err != nil {
			return reference, fmt.Errorf("cannot read %s: %s", found, x.clean.Line(err.Error()))
		}
		reference.targets = append(reference.targets, runner.Target{File: found, Name: name})
	}
	return reference, nil
}

// testFiles takes a path or a glob, relative to the root or else to dir, or a file's bare name.
func (x *execution) testFiles(dir, file string) (files []string, wide bool) {
	for _, candidate := range []string{file, path.Join(dir, file)} {
		if _, found := slices.BinarySearch(x.Tree.Files(), candidate); found {
			return []string{candidate}, false
		}
	}
	if !strings.ContainsAny(file, "*?[{") {
		return slices.DeleteFunc(slices.Clone(x.filesBelow(dir)), func(f string) bool { return path.Base(f) != file }), false
	}
	if glob.Validate(file) != nil {
		return nil, true
	}
	// With a dir, "**/*.test.js" is meant for that folder and not for the whole repository.
	for _, base := range []string{dir, ""} {
		for _, candidate := range x.filesBelow(base) {
			if doublestar.MatchUnvalidated(file, strings.TrimPrefix(candidate, base+"/")) {
				files = append(files, candidate)
			}
		}
		if len(files) > 0 {
			break
		}
	}
	return files, true
}

func (x *execution) filesBelow(dir string) []string {
	all := x.Tree.Files()
	if dir == "" || dir == "." {
		return all
	}
	start, _ := slices.BinarySearch(all, dir+"/")
	end, _ := slices.BinarySearch(all, dir+"0") // the character after the slash
	return all[start:end]
}

// filesDefining returns the files that define the test function of this name.
func (x *execution) filesDefining(spec Spec, name string) []string {
	withoutSubtest, _, _ := strings.Cut(testcase.SplitParameters(name)[0], "/")
	scopes := strings.Split(withoutSubtest, "::")
	function := scopes[len(scopes)-1]
	if !lang.IsIdentifier(function) {
		return nil
	}
	var files []string
	for _, file := range x.filesBelow(spec.cleanDir()) {
		language := languages.Of(file)
		if language == nil || language.Runner == "" || spec.Runner != "" && spec.Runner != language.Runner {
			continue
		}
		holdsTests := (language.InlineTests || language.IsTestFile(file)) && !testIsFixture(file)
		if holdsTests && x.fileDefines(file, function, scopes[0]) {
			files = append(files, file)
		}
	}
	return files
}

func (x *execution) fileDefines(file, function, scope string) bool {
	data, _ := x.Tree.ReadFile(file) // an unreadable file defines nothing
	source := string(textfile.UTF8(data))
	// A test beside the code may be in a module that is named by its file.
	inScope := languages.HasInlineTests(file) || strings.Contains(source, scope)
	if !inScope || !strings.Contains(source, function) {
		return false
	}
	// A file that cannot be read is left for the runner to report, and a helper may be a test by a macro or a setting.
	tests, err := languages.Tests(file, source)
	return err != nil || tests.Declares(function) || slices.Contains(tests.Helpers, function)
}

func testIsFixture(file string) bool {
	return strings.Contains("/"+file, "/testdata/") || strings.Contains("/"+file, "/vendor/")
}
