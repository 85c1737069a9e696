package draft

import (
	"regexp"
	"strings"
	"unicode"
)

// snippetParts cuts code into strings, ellipses, words and single marks.
const snippetParts = `"[^"]*"|'[^']*'|\.\.\.|…|[\pL\pN_]+|\s+|.`

// patternOf turns code as a record shows it into an expression that finds it as people write it: with any spacing
// and quotes, and with anything for a stand-in such as x or "...".
func patternOf(snippet string) string {
	parts := regexp.MustCompile(snippetParts).FindAllString(snippet, -1)
	var pattern strings.Builder
	for i, part := range parts {
		before, after := neighbour(parts, i, -1), neighbour(parts, i, 1)
		inBrackets := listed("( { ,", before) && listed(") } ,", after)
		switch {
		case part == "..." || part == "…", inBrackets && isStandIn(part), isLetter(part) && before != "" && after != "" && before != ".":
			pattern.WriteString(`[^()\n]*`)
		case strings.TrimSpace(part) == "" && isWord(before) && isWord(after):
			pattern.WriteString(`\s+`)
		case strings.TrimSpace(part) == "":
			pattern.WriteString(`\s*`)
		case len(part) > 1 && strings.ContainsRune(`"'`, rune(part[0])):
			pattern.WriteString(`["']` + regexp.QuoteMeta(part[1:len(part)-1]) + `["']`)
		default:
			pattern.WriteString(regexp.QuoteMeta(part))
		}
	}
	return boundary(parts[0]) + pattern.String() + boundary(parts[len(parts)-1])
}

// neighbour returns the nearest part on one side that is no space, or "".
func neighbour(parts []string, i, step int) string {
	for i += step; 0 <= i && i < len(parts); i += step {
		if strings.TrimSpace(parts[i]) != "" {
			return parts[i]
		}
	}
	return ""
}

// isStandIn reports whether an argument is a variable, whose name is the writer's choice.
func isStandIn(part string) bool {
	constant := listed("true false null nil none undefined this self", strings.ToLower(part))
	return isWord(part) && !constant && (isLetter(part) || unicode.IsLower(rune(part[0])))
}

func isLetter(part string) bool { return len(part) == 1 && unicode.IsLetter(rune(part[0])) }

func isWord(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool {
		return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

func boundary(part string) string {
	if isWord(part) && part[0] < unicode.MaxASCII {
		return `\b`
	}
	return ""
}

// isDotted reports whether a text is a name, or a path of names such as a.b, a::b or A#b.
func isDotted(text string) bool {
	return isWord(strings.NewReplacer("::", "", ".", "", "#", "", "$", "").Replace(text)) && !strings.HasSuffix(text, ".")
}

// distinctive reports whether a name can hardly mean anything else: it has several parts, or is a keyword.
func distinctive(name string) bool {
	const keywords = "unsafe eval goto var any enum dynamic panic unwrap print println reflect global"
	humped := strings.ContainsFunc(name[1:], unicode.IsUpper) && strings.ContainsFunc(name, unicode.IsLower)
	return humped || strings.Contains(name, "_") || !isWord(name) || listed(keywords, name)
}

// textRegion says where in a source file a banned text would stand, in the words of a check's key "in".
// It returns nothing for a text that is a comment by nature.
func textRegion(snippet string) []string {
	for _, opening := range []string{"//", "/*", "# ", "@ts-", "eslint-", "biome-", "noqa", "nolint", "TODO", "FIXME"} {
		if strings.HasPrefix(snippet, opening) {
			return nil
		}
	}
	switch {
	case snippet[0] == '@' && len(snippet) > 1 && unicode.IsLower(rune(snippet[1])):
		// A tag of a doc comment, or a decorator.
		return nil
	case strings.ContainsAny(snippet, `"'`), isDotted(snippet) && snippet != strings.ToUpper(snippet):
		return []string{"code"}
	case strings.ContainsAny(snippet, "(!"):
		return []string{"code"}
	}
	// Flags, addresses and the names of variables of the environment stand in strings.
	return []string{"code", "strings"}
}

// either joins expressions as alternatives.
func either(patterns []string) string { return strings.Join(patterns, "|") }

func quoteAll(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = regexp.QuoteMeta(text)
	}
	if len(quoted) == 1 {
		return quoted[0]
	}
	return "(" + either(quoted) + ")"
}
