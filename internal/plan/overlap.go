package plan

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"adrcheck/internal/config"
	"adrcheck/internal/glob"
	"adrcheck/internal/lang/languages"
)

// overlap is how much of a test, or a file of tests, a declared check runs.
type overlap int

const (
	apart overlap = iota
	// shares is also the answer in doubt, since it is what hands a check's debt on to a claim.
	shares
	covers
)

func (p *planner) relate(c *config.Check, test string) overlap {
	file, name, _ := strings.Cut(test, "::")
	found := apart
	if slices.ContainsFunc(c.Run, func(word string) bool { return path.Join(c.Dir, word) == file }) {
		found = shares
	}
	for _, declared := range c.Tests {
		ownFile, ownName, _ := strings.Cut(declared, "::")
		switch {
		case glob.Covers([]string{path.Clean(ownFile), path.Join(c.Dir, ownFile)}, file):
			found = max(found, p.relateNames(file, ownName, name))
		case path.Ext(ownFile) != "" || !runsFunctions(c.Runner, file):
		case name != "":
			found = max(found, p.relateNames(file, declared, name))
		case bytes.Contains(p.read(file), []byte(functionOf(declared)+"(")):
			found = max(found, shares)
		}
	}
	return found
}

// runsFunctions reports whether a runner would look in a file for a test named without one.
func runsFunctions(runner, file string) bool {
	language := languages.Of(file)
	return language != nil && runner != "" && language.Runner == runner
}

// functionOf returns "TestA" for "TestA/sub", and "test_a" for "TestClass::test_a[1]".
func functionOf(name string) string {
	name, _, _ = strings.Cut(name, "/")
	name, _, _ = strings.Cut(name, "[")
	return name[strings.LastIndexByte(name, ':')+1:]
}

// relateNames compares two tests of one file. An empty name is the whole file.
func (p *planner) relateNames(file, declared, name string) overlap {
	own, other := stepsOf(declared), stepsOf(name)
	switch {
	case declared == "" || holdsRun(other, own):
		return covers
	case name == "" || holdsRun(own, other) || p.isSuite(file, own) || p.isSuite(file, other):
		return shares
	default:
		return apart
	}
}

// stepsOf splits a test's name into its suites and itself, in any runner's spelling.
func stepsOf(name string) []string {
	return strings.Split(stepSeparators.Replace(name), "/")
}

var stepSeparators = strings.NewReplacer("::", "/", " > ", "/", "[", "/")

// holdsRun reports whether part stands in whole, without a gap.
func holdsRun(whole, part []string) bool {
	for i := range len(whole) - len(part) + 1 {
		if slices.Equal(whole[i:i+len(part)], part) {
			return true
		}
	}
	return false
}

// isSuite is true for a JavaScript suite, which may hold a test that is named by its title alone.
func (p *planner) isSuite(file string, steps []string) bool {
	title := regexp.QuoteMeta(strings.ToValidUTF8(steps[len(steps)-1], ""))
	return regexp.MustCompile(`\b(describe|suite)[\w.]*\(\s*['"` + "`]" + title + `['"` + "`]").Match(p.read(file))
}

func (p *planner) read(file string) []byte {
	data, _ := p.tree.ReadFile(file) // the runner will report a file that cannot be read
	return data
}
