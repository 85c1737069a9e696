package link

import (
	"slices"
	"strings"
)

func (f *testFile) scanPython() {
	var open []scope
	codeLines(f.text, docstrings, func(line string, indent, offset int) {
		keyword, rest, _ := strings.Cut(strings.TrimPrefix(line, "async "), " ")
		if keyword != "def" && keyword != "class" {
			return
		}
		name := identifier(rest)
		open = closeScopes(open, indent)
		isFixture := strings.Contains(lineBefore(f.text, offset), "fixture")
		if keyword == "def" && strings.HasPrefix(name, "test") && !isFixture || keyword == "class" && strings.Contains(rest, "Test") {
			f.add(qualified(open, name), offset)
		} else {
			f.helpers = append(f.helpers, name)
		}
		if keyword == "class" {
			open = append(open, scope{name, indent})
		}
	})
}

// lineBefore returns the decorator on the line before an offset, without its arguments.
func lineBefore(text string, offset int) string {
	before := strings.TrimSuffix(text[:offset], "\n")
	line, _, _ := strings.Cut(strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:]), "(")
	if !strings.HasPrefix(line, "@") || strings.Contains(line, "usefixtures") {
		return ""
	}
	return line
}

func (f *testFile) findPython(name string) (found []string) {
	name, parameters, hasParameters := strings.Cut(name, "[")
	if name = strings.ReplaceAll(name, ".", "::"); hasParameters {
		parameters = "[" + parameters
	}
	for _, test := range f.names {
		if test == name {
			return []string{test + parameters}
		}
		if strings.HasSuffix(test, "::"+name) {
			found = append(found, test+parameters)
		}
	}
	// A class may inherit the test.
	if class, _, ok := strings.Cut(name, "::"); ok && found == nil && slices.Contains(f.names, class) {
		_, bases, _ := strings.Cut(f.text, "class "+class+"(")
		bases, _, _ = strings.Cut(bases, ")")
		if bases != "" && bases != "object" && strings.TrimPrefix(bases, "unittest.") != "TestCase" {
			return []string{name + parameters}
		}
	}
	return found
}
