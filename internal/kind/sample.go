package kind

import (
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode"
)

// Sample makes up a short text that a regular expression matches.
func Sample(pattern *regexp.Regexp) (string, bool) {
	tree, err := syntax.Parse(pattern.String(), syntax.Perl)
	if err != nil {
		return "", false
	}
	// Word boundaries can ask for a letter beside the match, or for another branch.
	for variant := range 4 {
		sample := sampleOfRegexp(tree, variant)
		for _, text := range []string{sample, "x" + sample, sample + "x", "x" + sample + "x"} {
			if pattern.MatchString(text) {
				return text, true
			}
		}
	}
	return "", false
}

// sampleOfRegexp takes the variant's branch of each choice, and repeats once more in odd variants.
func sampleOfRegexp(node *syntax.Regexp, variant int) string {
	switch node.Op {
	case syntax.OpLiteral:
		return string(node.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return string("x "[variant/2])
	case syntax.OpCharClass:
		return sampleOfClass(node.Rune)
	case syntax.OpAlternate:
		return sampleOfRegexp(node.Sub[variant%len(node.Sub)], variant)
	case syntax.OpStar, syntax.OpQuest:
		return strings.Repeat(sampleOfRegexp(node.Sub[0], variant), variant%2)
	case syntax.OpRepeat:
		return strings.Repeat(sampleOfRegexp(node.Sub[0], variant), node.Min)
	}
	var sample strings.Builder
	for _, part := range node.Sub {
		sample.WriteString(sampleOfRegexp(part, variant))
	}
	return sample.String()
}

// sampleOfClass picks a character from pairs of bounds, a plain one if it can.
func sampleOfClass(bounds []rune) string {
	for _, plain := range "x0 " {
		for i := 0; i < len(bounds); i += 2 {
			if bounds[i] <= plain && plain <= bounds[i+1] {
				return string(plain)
			}
		}
	}
	return string(bounds[:min(1, len(bounds))])
}

// SamplePath makes up a name that a glob matches. Braces and brackets give way to their first choice.
func SamplePath(pattern string) string {
	pattern = regexp.MustCompile(`\{([^,{}]*)[^{}]*\}|\[(\w)[^\]]*\]`).ReplaceAllString(pattern, "$1$2")
	return strings.NewReplacer("**/", "", "**", "sample", "*", "sample", "?", "x").Replace(pattern)
}

// Scramble changes each ASCII letter and digit in place, and so keeps the syntax around them.
func Scramble(text []byte) {
	for i, c := range text {
		switch {
		case c == 'z' || c == 'Z' || c == '9':
			text[i]--
		case c < unicode.MaxASCII && c != '_' && IsWordRune(rune(c)):
			text[i]++
		}
	}
}

// IsWordRune reports whether a character can be part of a name.
func IsWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
