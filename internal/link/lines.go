package link

import (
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
