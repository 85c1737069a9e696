package link

import (
	"slices"
	"strings"
)

var testCalls = map[string]bool{"test": true, "it": true, "describe": true, "suite": true, "specify": true, "context": true, "bench": true}

// titleMarks are the characters that a record does not keep as they are.
var titleMarks = strings.NewReplacer("’", "'", "‘", "'", "`", "'", "“", `"`, "”", `"`)

var unescaper = strings.NewReplacer(`\'`, "'", `\"`, `"`, "\\`", "`", `\\`, `\`)

func evenTitle(title string) string {
	return strings.Join(strings.Fields(titleMarks.Replace(unescaper.Replace(title))), " ")
}

// scanTitles finds the titles of JavaScript and TypeScript tests, wherever on a line their calls stand.
func (f *testFile) scanTitles() {
	codeLines(f.text, blockComments, func(line string, indent, offset int) {
		if strings.HasPrefix(line, "//") || strings.HasPrefix(line, "/*") && strings.HasSuffix(line, "*/") {
			return
		}
		for at := 0; at < len(line); at++ {
			name := identifier(line[at:])
			if testCalls[name] {
				const longestModifiers = 100
				before, after := line[:at], line[at+len(name):]
				// A regular expression has a test method too.
				member := strings.HasSuffix(before, ".") && !slices.Contains([]string{"t", "Deno"}, before[len(strings.TrimRightFunc(before[:at-1], isIdentifierRune)):at-1])
				f.scanCall(after[:min(len(after), longestModifiers)], offset+indent+at+len(name), offset, member)
			}
			at += len(name)
		}
	})
}

// scanCall reads what follows a test function's name: after, which is at an offset in the text.
func (f *testFile) scanCall(after string, at, lineStart int, member bool) {
	modifiers, _, isCall := strings.Cut(after, "(")
	if modifiers != "" && modifiers[0] != '.' || !isCall && !strings.Contains(modifiers, "each") {
		return
	}
	const window = 4096
	rest := f.text[at+len(modifiers):]
	rest = rest[min(1, len(rest)):min(len(rest), window)]
	switch last := lastPart(modifiers); {
	case last == "skipIf" || last == "runIf" || last == "if":
		_, rest, _ = strings.Cut(rest, ")(")
	case strings.HasPrefix(last, "each") || last == "for":
		f.patterns = append(f.patterns, tablePattern(rest))
		return
	case !slices.Contains([]string{"", "only", "skip", "todo", "concurrent", "sequential", "serial", "fails", "failing", "describe", "step"}, last):
		return
	}
	switch title, ok := stringLiteral(rest); {
	case member && (!ok || !strings.HasPrefix(strings.TrimSpace(strings.TrimSpace(rest)[len(title)+2:]), ",")):
	case !ok:
		f.patterns = append(f.patterns, nil)
	case strings.Contains(title, "${"):
		f.patterns = append(f.patterns, fixedPieces(title))
	default:
		f.add(unescaper.Replace(title), lineStart)
		f.titles = append(f.titles, evenTitle(title))
	}
}

// stringLiteral returns the content of the string that is the whole of the argument opening text.
func stringLiteral(text string) (string, bool) {
	if text = strings.TrimLeft(text, " \t\r\n"); text == "" || !strings.ContainsAny(text[:1], "'\"`") {
		return "", false
	}
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[0]:
			return text[1:i], !strings.HasPrefix(strings.TrimLeft(text[i+1:], " \t\r\n"), "+")
		}
	}
	return "", false
}

// tablePattern returns the fixed pieces of the title that follows the table of test.each.
func tablePattern(text string) []string {
	_, after, _ := strings.Cut(text, ")(")
	title, _ := stringLiteral(after)
	return fixedPieces(title)
}

// fixedPieces returns the words of a title that hold no blank such as ${x}, $x or %s.
func fixedPieces(title string) (pieces []string) {
	depth := 0
	for word := range strings.FieldsSeq(evenTitle(title)) {
		if depth == 0 && !strings.ContainsAny(word, "$%{}") {
			pieces = append(pieces, word)
		}
		depth = max(0, depth+strings.Count(word, "{")-strings.Count(word, "}"))
	}
	return pieces
}

// hasTitle reports whether the file has, or may generate, a test of a name. Runners put the
// titles of its suites before a test's own.
func (f *testFile) hasTitle(name string) bool {
	name = evenTitle(name)
	if len(f.names) == 0 && len(f.patterns) == 0 {
		// Another language, or a way of writing tests that the scan does not know.
		text := evenTitle(f.text)
		last := name[strings.LastIndexAny(name, ":.#>")+1:]
		return strings.Contains(text, name) || last != "" && strings.Contains(text, strings.TrimSpace(last))
	}
	if f.joinsTitles(name, 0) || slices.ContainsFunc(f.patterns, func(pieces []string) bool { return holdsInOrder(name, pieces) }) {
		return true
	}
	// A table or a helper may hold the title.
	quoted := false
	codeLines(f.text, blockComments, func(line string, _, _ int) {
		if !quoted && !strings.HasPrefix(line, "//") {
			line = evenTitle(line)
			quoted = strings.Contains(line, "'"+name+"'") || strings.Contains(line, `"`+name+`"`)
		}
	})
	return quoted
}

func (f *testFile) joinsTitles(name string, depth int) bool {
	const deepest = 6
	// The longest title is tried alone, which keeps this linear.
	longest := ""
	for _, title := range f.titles {
		if title == name {
			return true
		}
		if rest, ok := strings.CutPrefix(name, title); ok && len(title) > len(longest) && strings.ContainsAny(rest[:1], " :") {
			longest = title
		}
	}
	return longest != "" && depth < deepest && f.joinsTitles(strings.TrimLeft(name[len(longest):], " >›:"), depth+1)
}

func holdsInOrder(text string, pieces []string) bool {
	for _, piece := range pieces {
		var found bool
		if _, text, found = strings.Cut(text, piece); !found {
			return false
		}
	}
	return true
}
