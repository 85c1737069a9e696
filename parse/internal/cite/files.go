package cite

import (
	"path"
	"slices"
	"strings"

	"adrcheck/parse/internal/words"
)

var (
	codeExtensions = words.NewSet(`go py rs js jsx mjs cjs ts tsx mts cts java kt kts scala groovy cs fs vb php rb
		swift dart ex exs erl clj c cc cpp cxx m mm lua zig hs ml pl r jl sol sh bash zsh ps1 bat rego bats feature
		txtar`)
	dataExtensions = words.NewSet(`json jsonc yaml yml toml lock md mdx txt sum mod xml ini cfg conf env props csv
		html css`)
	// testInfixes stand between the last two dots of a test file's name.
	testInfixes = words.NewSet("test tests spec e2e e2e-spec int-spec snapshot cy bench perf stress test-d")
	// testExtensions belong to files that hold nothing but tests.
	testExtensions = words.NewSet("bats feature txtar")
	// classExtensions belong to languages that name a test file after its class.
	classExtensions = words.NewSet("java kt scala groovy cs fs vb php swift m mm")
	testFolders     = words.NewSet("test tests __tests__ spec specs e2e")

	shellExtensions = words.NewSet("sh bash zsh ps1 bat rego")
	scriptFolders   = words.NewSet("scripts script tools tooling bin ci .ci hack .github .husky .githooks hooks xtask")
	sourceFolders   = words.NewSet("src lib internal pkg app")
	scriptWords     = words.NewSet("check checks verify lint validate guard gate gates audit rules enforce")
)

// IsTestFile reports whether a path, or each path that a glob stands for, is named like a test.
func IsTestFile(file string) bool {
	base := path.Base(file)
	dot := strings.LastIndexByte(base, '.')
	if dot <= 0 {
		return false
	}
	stem, ext := base[:dot], base[dot+1:]
	if strings.HasPrefix(ext, "{") {
		ext, _, _ = strings.Cut(ext[1:], ",")
	}
	if !codeExtensions[ext] {
		return false
	}
	if infix := strings.LastIndexByte(stem, '.'); infix >= 0 {
		first, _, _ := strings.Cut(strings.TrimPrefix(stem[infix+1:], "{"), ",")
		if testInfixes[first] {
			return true
		}
	}
	switch {
	case testExtensions[ext]:
		return !strings.Contains(stem, ".") && (ext != "feature" || strings.ContainsAny(file, "/-_"))
	case classExtensions[ext]:
		return hasSuffix(stem, "Test", "Tests", "IT") ||
			hasSuffix(stem, "Spec", "Suite") && (ext == "scala" || ext == "groovy" || inTestFolder(file))
	case ext == "rs" && path.Base(path.Dir(file)) == "tests", strings.Contains(file, "__tests__/"):
		return true
	case ext == "go":
		return strings.HasSuffix(stem, "_test")
	}
	return hasSuffix(stem, "_test", "_tests", "_unittest") || ext == "rb" && strings.HasSuffix(stem, "_spec") ||
		strings.HasPrefix(stem, "test_") && !strings.ContainsAny(ext[:1], "jt") || base == "tests.py" || base == "tests.rs"
}

func hasSuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

// inTestFolder reports whether a path is, or lies in, a folder of tests.
func inTestFolder(file string) bool { return hasFolder(file, testFolders) }

func hasFolder(file string, folders words.Set) bool {
	for part := range strings.SplitSeq(file, "/") {
		if folders[part] {
			return true
		}
	}
	return false
}

// isScript tells a program that checks the project from the project's own code.
func isScript(file string) bool {
	ext := extension(file)
	switch {
	case shellExtensions[ext]:
		return true
	case ext == "yml" || ext == "yaml":
		return strings.Contains(file, ".github/workflows/")
	case ext != "" && !codeExtensions[ext], hasFolder(file, sourceFolders), inTestFolder(file),
		strings.HasSuffix(file, "/"):
		return false
	}
	return hasFolder(path.Dir(file), scriptFolders) || ext != "" && scriptWords.Any(words.Of(path.Base(file)))
}

// placeholders are the names that writers give to a file that is only an example.
var placeholders = words.NewSet(`foo bar baz qux xxx xyz abc x y n name file filename something feature module
	component my mymodule myfile mycomponent your thing yourfeature myfeature subject`)

// isPlaceholder reports whether a test file or function is named like an example.
func isPlaceholder(ref Reference) bool {
	name := ref.Name
	if ref.File != "" {
		name = path.Base(ref.File)
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	for _, affix := range [...]string{"test", "Test", "spec"} {
		name = strings.ReplaceAll(name, affix, " ")
	}
	found := words.Of(name)
	return len(found) > 0 && !slices.ContainsFunc(found, func(word string) bool { return !placeholders[word] }) ||
		strings.Contains(ref.File, "path/to/")
}

// isPattern reports whether a path describes how tests are named, and names none: it is only an
// ending, or a wildcard with no folder, or has a blank to fill in.
func isPattern(file string) bool {
	base := path.Base(file)
	if open := strings.IndexAny(base, "{["); open >= 0 && !strings.Contains(base[open:], ",") {
		return true
	}
	if base[0] == '.' || base[0] == '_' && strings.HasPrefix(base, "_test") {
		return true
	}
	return isWildcard(file) && strings.Trim(path.Dir(file), "*/.") == ""
}

// isWildcard reports whether a path's last part has no name of its own, as in "*.test.ts" or "test_*.py".
func isWildcard(file string) bool {
	base := strings.TrimPrefix(path.Base(file), "test_")
	rest := strings.TrimLeft(base, "*")
	return rest != base && (rest == "" || rest[0] == '.' || strings.HasPrefix(rest, "_test") ||
		strings.HasPrefix(rest, "_spec") || strings.HasPrefix(rest, "Test"))
}
