package junit

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// specFile is the dialect of RSpec, Minitest and ExUnit, which join the groups' titles and the
// test's own with spaces. The source shows where to take them apart.
type specFile struct {
	file string
	// groups and tests are the titles that the source spells out, the longest first.
	groups, tests []string
	entries       []*entry
	classes       [][]string
}

// specTitle finds a declaration with its title, which is a string or a constant.
var specTitle = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(
		`\b[xf]?(describe|context|feature|it_behaves_like|it|specify|example|scenario|test|property)` +
			`[ (]+(?:"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'|([A-Z][\w:]*))`)
})

// exUnitKinds open the names that ExUnit gives.
var exUnitKinds = []string{"test", "property", "doctest"}

func newSpecFile(index *fileIndex, file string) *specFile {
	f := &specFile{file: file}
	unescape := strings.NewReplacer(`\"`, `"`, `\'`, "'", `\\`, `\`)
	for _, match := range specTitle().FindAllStringSubmatch(index.source(file), -1) {
		switch title := unescape.Replace(match[2] + match[3] + match[4]); {
		case title == "":
		case match[1] == "it_behaves_like":
			f.groups = append(f.groups, "behaves like "+title)
		case slices.Contains([]string{"describe", "context", "feature"}, match[1]):
			f.groups = append(f.groups, title)
		default:
			f.tests = append(f.tests, title)
		}
	}
	if strings.HasSuffix(file, ".exs") {
		f.groups = append(f.groups, exUnitKinds...)
	}
	longestFirst := func(a, b string) int { return len(b) - len(a) }
	slices.SortStableFunc(f.groups, longestFirst)
	slices.SortStableFunc(f.tests, longestFirst)
	return f
}

func (f *specFile) offer(e *entry, at placement) {
	if at.file == f.file {
		f.entries, f.classes = append(f.entries, e), append(f.classes, at.classes)
	}
}

func (f *specFile) kept() int { return len(f.entries) }

func (f *specFile) view() fileView {
	m := newMerger(true)
	for i, e := range f.entries {
		m.add(runOf(e), e.asCase(slices.Concat(f.classes[i], f.split(e.name))))
	}
	// Rails makes a method of a title.
	asMethod := func(name string) string { return "test_" + strings.Join(strings.Fields(name), "_") }
	return fileView{cases: m.result(), respell: asMethod}
}

func (f *specFile) split(name string) (titles []string) {
	own := ""
	if at := slices.IndexFunc(f.tests, func(t string) bool { return strings.HasSuffix(" "+name, " "+t) }); at >= 0 {
		own, name = f.tests[at], strings.TrimSuffix(name, f.tests[at])
	}
	// RSpec puts no space between a class and "#method".
	opens := func(group string) bool {
		rest, found := strings.CutPrefix(name, group)
		return found && rest != "" && strings.ContainsAny(rest[:1], " #.:")
	}
	for at := slices.IndexFunc(f.groups, opens); at >= 0; at = slices.IndexFunc(f.groups, opens) {
		titles, name = append(titles, f.groups[at]), strings.TrimPrefix(name[len(f.groups[at]):], " ")
	}
	titles = append(titles, strings.TrimSpace(name), own)
	return slices.DeleteFunc(titles, func(title string) bool { return title == "" })
}
