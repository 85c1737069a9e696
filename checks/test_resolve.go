package checks

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"adrcheck/checks/internal/runner"
	"adrcheck/checks/internal/testcase"
	"adrcheck/checks/internal/testsrc"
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
	case path.Ext(file) == "" && testsrc.IsIdentifier(first):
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
	if globSyntaxFault(file) != "" {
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

// runnerLanguages holds the runners whose tests are functions.
var runnerLanguages = map[string]testsrc.Language{"go": testsrc.Go, "pytest": testsrc.Python, "cargo": testsrc.Rust}

// filesDefining returns the files that define the Go, Python or Rust test function of this name.
func (x *execution) filesDefining(spec Spec, name string) []string {
	goFunction, _, _ := strings.Cut(name, "/")
	scopes := strings.Split(testcase.SplitParameters(name)[0], "::")
	function := scopes[len(scopes)-1]
	var files []string
	for _, file := range x.filesBelow(spec.cleanDir()) {
		language, base := testsrc.LanguageOf(file), path.Base(file)
		if spec.Runner != "" && runnerLanguages[spec.Runner] != language || testIsFixture(file) {
			continue
		}
		defined := false
		switch {
		case strings.HasSuffix(base, "_test.go"):
			defined = x.fileDefines(file, "func", goFunction, "")
		case language == testsrc.Python && (strings.HasPrefix(base, "test") || strings.HasSuffix(base, "_test.py")):
			defined = x.fileDefines(file, "def", function, scopes[0])
		case language == testsrc.Rust:
			defined = x.fileDefines(file, "fn", function, "test")
		}
		if defined {
			files = append(files, file)
		}
	}
	return files
}

func (x *execution) fileDefines(file, keyword, function, mention string) bool {
	if !testsrc.IsIdentifier(function) {
		return false
	}
	source, _ := x.Tree.ReadFile(file) // an unreadable file defines nothing
	if !bytes.Contains(source, []byte(function)) || !bytes.Contains(source, []byte(mention)) {
		return false
	}
	// A Go test may quote another in a string; a file that does not parse is left for the runner to report.
	if keyword == "func" {
		if functions, methods, err := testsrc.GoTests(file, source); err == nil {
			return slices.Contains(functions, function) || slices.Contains(methods, function)
		}
	}
	return testsrc.Defined(source, keyword)[function]
}

func testIsFixture(file string) bool {
	return strings.Contains("/"+file, "/testdata/") || strings.Contains("/"+file, "/vendor/")
}
