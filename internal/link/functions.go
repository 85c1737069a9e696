package link

import (
	"slices"
	"strings"
	"unicode"
)

func isIdentifierRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// identifier returns the identifier that text starts with.
func identifier(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, isIdentifierRune))]
}

// codeLines calls visit with each line that is not blank and does not start inside a block
// comment or a long string. The line comes without its indentation.
func codeLines(text string, delimiters [][2]string, visit func(line string, indent, offset int)) {
	closer, offset := "", 0
	for line := range strings.Lines(text) {
		code := strings.TrimLeft(line, " \t")
		indent := len(line) - len(code)
		if code = strings.TrimSpace(code); code != "" && closer == "" {
			visit(code, indent, offset)
		}
		offset += len(line)
		closer = stillOpen(code, closer, delimiters)
	}
}

// stillOpen returns the closer that a line leaves awaited. It trusts an opener only at the start
// of a line or as its only one, since a miss here hides tests that exist.
func stillOpen(line, closer string, delimiters [][2]string) string {
	if closer != "" {
		if strings.Count(line, closer)%2 == 1 {
			return ""
		}
		return closer
	}
	for _, d := range delimiters {
		before, after, found := strings.Cut(line, d[0])
		switch {
		case !found:
		case d[0] != d[1]:
			if before == "" && !strings.Contains(after, d[1]) {
				return d[1]
			}
		case strings.Count(line, d[0])%2 == 1 && !strings.ContainsAny(before, `"'#`) && !strings.Contains(before, "//"):
			return d[1]
		}
	}
	return ""
}

var (
	blockComments = [][2]string{{"/*", "*/"}}
	docstrings    = [][2]string{{`"""`, `"""`}, {"'''", "'''"}}
)

func isGoTest(name string) bool {
	return slices.ContainsFunc([]string{"Test", "Fuzz", "Example"}, func(prefix string) bool {
		rest, ok := strings.CutPrefix(name, prefix)
		return ok && name != "TestMain" && (rest == "" || rest[0] < 'a' || rest[0] > 'z')
	})
}

func (f *testFile) scanGo() {
	// suites maps the type of a test suite to the test that runs it.
	suites, receivers, current := map[string]string{}, map[int]string{}, ""
	codeLines(f.text, blockComments, func(line string, indent, offset int) {
		if _, arguments, runs := strings.Cut(line, "suite.Run(t, "); runs {
			suites[identifier(strings.TrimPrefix(strings.TrimPrefix(arguments, "&"), "new("))] = current
		}
		keyword, rest, _ := strings.Cut(line, " ")
		if indent > 0 || keyword != "func" && keyword != "type" {
			return
		}
		receiver := ""
		if strings.HasPrefix(rest, "(") {
			receiver, rest, _ = strings.Cut(rest, ") ")
			receiver = receiver[strings.LastIndexAny(receiver, "(* ")+1:]
		}
		if current = identifier(rest); keyword == "func" && isGoTest(current) {
			receivers[len(f.names)] = receiver
			f.add(current, offset)
		} else {
			f.helpers = append(f.helpers, current)
		}
	})
	for i, name := range f.names {
		if runner := suites[receivers[i]]; runner != "" && receivers[i] != "" {
			f.names[i] = runner + "/" + name
		}
	}
}

func (f *testFile) findGo(name string) (found []string) {
	name = strings.ReplaceAll(name, " ", "_")
	top, sub, isSub := strings.Cut(name, "/")
	for i, test := range f.names {
		switch {
		case test == name || strings.HasSuffix(test, "/"+name):
			return []string{test}
		case isSub && lastPart(test) == top && f.mayHaveSubtest(i, sub):
			found = []string{test + "/" + sub}
		}
	}
	return found
}

// mayHaveSubtest is false only when a test names all its subtests in quotes, and this is none of them.
func (f *testFile) mayHaveSubtest(test int, sub string) bool {
	body, _, _ := strings.Cut(f.text[f.starts[test]:], "\n}")
	first, _, _ := strings.Cut(sub, "/")
	calls := strings.Split(body, ".Run(")[1:]
	for _, call := range calls {
		title, rest, closed := strings.Cut(strings.TrimPrefix(call, `"`), `"`)
		title, _, _ = strings.Cut(strings.ReplaceAll(title, " ", "_"), "/")
		if !strings.HasPrefix(call, `"`) || !closed || !strings.HasPrefix(rest, ",") || title == first {
			return true
		}
	}
	// With no call of its own, it may leave its subtests to a helper that it hands t to.
	return len(calls) == 0 && (strings.Contains(body, "(t,") || strings.Contains(body, "(t)"))
}

// scope is an open class or module.
type scope struct {
	name   string
	indent int
}

func closeScopes(open []scope, indent int) []scope {
	for len(open) > 0 && open[len(open)-1].indent >= indent {
		open = open[:len(open)-1]
	}
	return open
}

func qualified(open []scope, name string) string {
	const deepest = 16
	for i := len(open) - 1; i >= max(0, len(open)-deepest); i-- {
		name = open[i].name + "::" + name
	}
	return name
}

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

func (f *testFile) scanRust() {
	if !strings.Contains(f.text, "test") {
		return
	}
	var open []scope
	marked := false
	codeLines(f.text, blockComments, func(line string, indent, offset int) {
		for strings.HasPrefix(line, "#[") {
			var attribute string
			attribute, line, _ = strings.Cut(line[2:], "]")
			attribute, _, _ = strings.Cut(attribute, "(")
			marked = marked || strings.Contains(attribute, "test") || attribute == "quickcheck"
			line = strings.TrimSpace(line)
		}
		for _, prefix := range [...]string{"pub ", "pub(crate) ", "pub(super) ", "async ", "unsafe "} {
			line = strings.TrimPrefix(line, prefix)
		}
		keyword, rest, _ := strings.Cut(line, " ")
		if keyword != "fn" && keyword != "mod" {
			return
		}
		switch open = closeScopes(open, indent); {
		case keyword == "mod" && strings.Contains(rest, "{"):
			open = append(open, scope{identifier(rest), indent})
		case keyword == "fn" && marked:
			f.add(qualified(open, identifier(rest)), offset)
		default:
			f.helpers = append(f.helpers, identifier(rest))
		}
		marked = false
	})
}

func (f *testFile) findRust(name string) (found []string) {
	for _, test := range f.names {
		if test == name {
			return []string{test}
		}
		// The name may be shorter than the test's, or go on to name the file's own modules.
		if strings.HasSuffix(test, "::"+name) || strings.HasSuffix(name, "::"+test) {
			found = append(found, test)
		}
	}
	// A macro may make a test of a name that it is given.
	last := lastPart(name)
	if found == nil && strings.Contains(f.text, "macro_rules!") && (strings.Contains(f.text, "("+last+",") || strings.Contains(f.text, " "+last+":")) {
		return []string{name}
	}
	return found
}
