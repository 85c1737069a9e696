package languages

import (
	"path"
	"slices"
	"strings"

	"adrcheck/parse"
)

var testFolders = []string{
	"test", "tests", "__tests__", "spec", "specs", "e2e", "testdata", "fixtures", "__fixtures__", "__mocks__",
	"integration-tests", "test-support", "test-utils", "testutil", "testutils", "benches",
}

// IsTest reports whether a file is named like a test, or lies among tests.
func IsTest(file string) bool {
	inTestFolder := slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(folder string) bool {
		return slices.Contains(testFolders, folder) || strings.HasSuffix(folder, ".Tests")
	})
	return inTestFolder || parse.IsTestFile(file) || path.Base(file) == "conftest.py"
}
