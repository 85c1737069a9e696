package link

import (
	"strings"
)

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
