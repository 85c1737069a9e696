package compare

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"adrcheck/internal/lang"
	"adrcheck/internal/lang/languages"
	"adrcheck/internal/textfile"
	"adrcheck/model"
)

// skipMarks finds what keeps a test from counting: a skip, an expected failure, or a focus on other tests.
var skipMarks = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		// JavaScript, and RSpec
		`\b(it|test|describe|suite|context|t|ctx|this)(\.\w+)*\.(skip|skipIf|runIf|todo|fixme|fails?|failing|only)\b`,
		`\b[xf](it|test|describe|context)\s*[('"]`, `[{,]\s*(skip|todo|only|expectFailure)\s*:\s*(true|['"])`,
		`(?m:^\s*(skip|pending)\b(\s+['"]|$))`,
		// Go, Python and Rust
		`\b[tbf]\.Skip(f|Now)?\(`, `//go:build\b`, `#\[(ignore|should_panic)\b`,
		`\bpytest\.(mark\.)?(skip|skipif|xfail|importorskip)\b`, `\bskipTest\(`,
		`@(unittest\.)?(skip|skipIf|skipUnless|expectedFailure)\b`,
		// The JVM, .NET and PHP
		`@(Disabled|Enabled[A-Z]|Ignore\b|ArchIgnore\b)`, `\bSkip\s*=\s*"`, `\[(Ignore|Explicit)\b`,
		`\bmarkTest(Skipped|Incomplete)\(`,
	}, "|"))
})

// testFile is the source of a file of tests.
type testFile struct {
	text  string
	tests []lang.Test
	// readable is false when its tests are not known.
	readable bool
}

func readTestFile(tree model.Tree, file string) testFile {
	data, _ := tree.ReadFile(file) // one that is missing has no tests
	f := testFile{text: string(textfile.UTF8(data))}
	read, err := languages.Tests(file, f.text)
	f.tests, f.readable = read.Tests, err == nil
	return f
}

func holds(outer, inner lang.Test) bool { return outer.Start <= inner.Start && inner.End <= outer.End }

// skips returns the offsets of the skip marks by the name of their test, which is "" for the whole file.
func (f testFile) skips() map[string][]int {
	marks := map[string][]int{}
	for _, match := range skipMarks().FindAllStringIndex(f.text, -1) {
		at, mark := match[1]-1, f.text[match[0]:match[1]]
		start := strings.LastIndexByte(f.text[:at], '\n') + 1
		before := strings.TrimSpace(f.text[start:max(start, match[0])])
		opensComment := func(opener string) bool { return strings.Contains(" "+before+" ", " "+opener) }
		if opensComment("//") || opensComment("# ") || strings.HasPrefix(before, "*") {
			continue
		}
		isAnnotation := strings.ContainsAny(mark[:1], "@#[") || strings.ContainsAny(before, "@[")
		isFocus := strings.Contains(mark, "only") || mark[0] == 'f'
		aboveAllTests := len(f.tests) == 0 || at < f.tests[0].Start
		switch owner, found := f.ownerOf(at, isAnnotation); {
		case isFocus || !found && aboveAllTests:
			marks[""] = append(marks[""], at)
		case found:
			marks[owner] = append(marks[owner], at)
		}
	}
	return marks
}

// ownerOf returns the innermost test around an offset, or the one that an annotation there stands above.
func (f testFile) ownerOf(at int, annotation bool) (name string, found bool) {
	for _, test := range f.tests {
		if test.Start > at {
			if annotation && !strings.Contains(f.text[at:test.Start], "\n\n") {
				return test.Name, true
			}
			break
		}
		if at < test.End {
			name, found = test.Name, true
		}
	}
	return name, found
}

func (f testFile) has(name string) bool {
	return slices.ContainsFunc(f.tests, func(test lang.Test) bool { return test.Name == name })
}

// hasRenamed reports whether a new test of the file has most of the words in the body of an old one.
func (f testFile) hasRenamed(old lang.Test, then testFile) bool {
	body := func(file testFile, test lang.Test) []string {
		text := strings.Replace(file.text[test.Start:test.End], test.Name, "", 1)
		text = strings.Replace(text, lang.LastPart(test.Name), "", 1)
		words := strings.FieldsFunc(text, func(r rune) bool { return !lang.IsIdentifierRune(r) })
		slices.Sort(words)
		return slices.Compact(words)
	}
	was := body(then, old)
	return slices.ContainsFunc(f.tests, func(test lang.Test) bool {
		if then.has(test.Name) {
			return false
		}
		kept, is := 0, body(f, test)
		for _, word := range was {
			if _, found := slices.BinarySearch(is, word); found {
				kept++
			}
		}
		return 3*kept >= 2*len(was)
	})
}
