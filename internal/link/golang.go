package link

import (
	"slices"
	"strings"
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
