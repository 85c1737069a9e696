package javascript

import (
	"slices"
	"strings"

	"adrcheck/internal/lang"
	"adrcheck/internal/lang/scan"
)

// Limits on a name that is taken apart into titles.
const (
	maxJoinedBytes  = 2 << 10
	maxJoinedTitles = 100
)

// Titles is the titles that a test file spells out.
type Titles struct {
	// Computed says that some test's title is an expression, and Subtests that a test starts others.
	Computed, Subtests bool
	// Last is the title of the last test or suite that is surely declared, whatever the platform, or "".
	Last string

	tests, suites titleSet
	// written holds the tests and suites with a literal title, and generated the titles of all others.
	written   []lang.Test
	generated []template
	// plain holds the literal titles of tests that are meant to pass and have no parent test.
	plain         map[string]bool
	todo, failing []template
	strings       []string
	// afterAll holds the first and last line of each such hook.
	afterAll [][2]int
}

// testCall is one call that declares a test or a suite.
type testCall struct {
	scan.Span
	title                      template
	suite, member, todo, fails bool
}

type titleSet struct {
	literal   map[string]bool
	templates []template
}

// template is the fixed parts of a title; anything may stand between them.
type template []string

func anyTitle() template { return template{"", ""} }

func (t template) matches(title string) bool {
	title, ok := strings.CutPrefix(title, t[0])
	if !ok || len(t) == 1 {
		return ok && title == ""
	}
	rest, ok := cutInOrder(title, t[1:len(t)-1])
	return ok && strings.HasSuffix(rest, t[len(t)-1])
}

// fitsCitation is matches for a name in a record, which may add suites and leave blanks unfilled.
func (t template) fitsCitation(name string) bool {
	words := strings.Fields(lang.NormalTitle(strings.Join(t, " ")))
	_, ok := cutInOrder(name, slices.DeleteFunc(words, func(word string) bool { return strings.ContainsAny(word, "$%{}") }))
	return ok
}

func cutInOrder(text string, parts []string) (rest string, ok bool) {
	for _, part := range parts {
		if _, text, ok = strings.Cut(text, part); !ok {
			return "", false
		}
	}
	return text, true
}

func anyMatches(templates []template, title string) bool {
	return slices.ContainsFunc(templates, func(t template) bool { return t.matches(title) })
}

func (s titleSet) has(title string) bool { return s.literal[title] || anyMatches(s.templates, title) }

func newTitles() *Titles {
	return &Titles{
		tests: titleSet{literal: map[string]bool{}}, suites: titleSet{literal: map[string]bool{}}, plain: map[string]bool{},
	}
}

func (ts *Titles) add(call testCall) {
	set, title := &ts.tests, call.title
	switch {
	case call.suite:
		set = &ts.suites
	case call.todo:
		ts.todo = append(ts.todo, title)
	case call.fails:
		ts.failing = append(ts.failing, title)
	case len(title) == 1 && !call.member:
		ts.plain[title[0]] = true
	}
	switch {
	case len(title) == 1:
		set.literal[title[0]] = true
		ts.written = append(ts.written, lang.Test{Name: title[0], Suite: call.suite, Span: call.Span})
		return
	case strings.TrimSpace(strings.Join(title, "")) == "":
		ts.Computed = true
	default:
		set.templates = append(set.templates, title)
	}
	ts.generated = append(ts.generated, title)
}

// IsPlainTest reports whether title is spelt out as that of a test, and of no suite.
func (ts *Titles) IsPlainTest(title string) bool { return ts.plain[title] && !ts.suites.has(title) }

// IsOnlySuite reports whether title is spelt out as that of a suite, and of no test.
func (ts *Titles) IsOnlySuite(title string) bool {
	return ts.suites.literal[title] && !ts.tests.has(title)
}

// IsComputedSuite reports whether title fits a suite's template, and no test.
func (ts *Titles) IsComputedSuite(title string) bool {
	return anyMatches(ts.suites.templates, title) && !ts.tests.has(title) && !ts.Computed
}

// HasAfterAll reports whether the file has an afterAll hook.
func (ts *Titles) HasAfterAll() bool { return len(ts.afterAll) > 0 }

// InAfterAll reports whether a line is part of an afterAll hook.
func (ts *Titles) InAfterAll(line int) bool {
	return slices.ContainsFunc(ts.afterAll, func(hook [2]int) bool { return hook[0] <= line && line <= hook[1] })
}

// IsTodo reports whether a test is a todo, which some reports count as a pass.
func (ts *Titles) IsTodo(title string) bool { return !ts.plain[title] && anyMatches(ts.todo, title) }

// IsExpectedFailure reports whether a test is expected to fail, which some runners count as a pass.
func (ts *Titles) IsExpectedFailure(title string) bool {
	return !ts.plain[title] && anyMatches(ts.failing, title)
}

// Declares reports whether the file declares a test with this path.
func (ts *Titles) Declares(path []string) bool {
	unknown := func(title string) bool { return !ts.suites.has(title) && !ts.tests.has(title) }
	last := len(path) - 1
	return last >= 0 && ts.tests.has(path[last]) && !slices.ContainsFunc(path[:last], unknown)
}

// Split turns titles that a report has joined with spaces back into a path. It returns nil if the
// file declares no such test.
func (ts *Titles) Split(joined string) []string {
	if len(joined) > maxJoinedBytes {
		return nil
	}
	// paths maps each offset that whole suite titles lead to, in order, to those titles.
	starts, paths := []int{0}, map[int][]string{0: nil}
	for end := range len(joined) {
		if joined[end] != ' ' {
			continue
		}
		at := slices.IndexFunc(starts, func(start int) bool { return start < end && ts.suites.has(joined[start:end]) })
		if at >= 0 && len(starts) < maxJoinedTitles {
			paths[end+1] = append(slices.Clone(paths[starts[at]]), joined[starts[at]:end])
			starts = append(starts, end+1)
		}
	}
	for _, start := range starts {
		if ts.tests.has(joined[start:]) {
			return append(paths[start], joined[start:])
		}
	}
	return nil
}

// find resolves a name as a record cites it, which may have its suites' titles before it.
func (ts *Titles) find(cited string) []string {
	name, titles := lang.NormalTitle(cited), make([]string, len(ts.written))
	for i, test := range ts.written {
		if titles[i] = lang.NormalTitle(test.Name); titles[i] == name {
			return []string{test.Name}
		}
	}
	generated := slices.ContainsFunc(ts.generated, func(t template) bool { return t.fitsCitation(name) })
	inTable := func(text string) bool { return lang.NormalTitle(text) == name }
	if generated || joinsTitles(name, titles) || slices.ContainsFunc(ts.strings, inTable) {
		return []string{cited}
	}
	return nil
}

// joinsTitles takes the longest title at each step, which keeps the search linear.
func joinsTitles(name string, titles []string) bool {
	for range maxJoinedTitles {
		longest := ""
		for _, title := range titles {
			if title == name {
				return true
			}
			if rest, ok := strings.CutPrefix(name, title); ok && len(title) > len(longest) && strings.ContainsAny(rest[:1], " :") {
				longest = title
			}
		}
		if longest == "" {
			break
		}
		name = strings.TrimLeft(name[len(longest):], " >›:")
	}
	return false
}
