package testsrc

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"adrcheck/checks/internal/testcase"
)

var (
	testFunctions  = []string{"test", "it", "specify", "xit", "xtest", "fit"}
	suiteFunctions = []string{"describe", "suite", "context", "xdescribe", "fdescribe"}
	// curriedModifiers take a table or a condition first, and the title in a second call.
	curriedModifiers = []string{"each", "for", "skipIf", "runIf"}
	// hollowModifiers mark tests that some runners and reports count as passes.
	hollowModifiers = map[string]string{
		"failing": testcase.ExpectedFailureNote, "fails": testcase.ExpectedFailureNote, "todo": testcase.TodoNote,
	}

	declaration = sync.OnceValue(func() *regexp.Regexp {
		names := strings.Join(slices.Concat(testFunctions, suiteFunctions), "|")
		return regexp.MustCompile(`(\.?)\b(` + names + `)((?:\s*\.\s*\w+)*)\s*[(\x60]`)
	})
	// aliasedFailing finds an expected-failure function that is stored or passed on, and not called.
	aliasedFailing = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)\b(?:test|it)(?:\.\w+)*\.(?:fails|failing) *(?:[;,)?:|]|\r?$)`)
	})
	// placeholder finds what a template literal or an each table fills in.
	placeholder = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\$\{[^}]*\}|\$[\w.#]+|%[psdifjo#$]`)
	})
)

// maxTable bounds the search for the end of an each table, and maxTitle that for the end of a title.
const (
	maxTable = 64 << 10
	maxTitle = 2 << 10
)

// Titles is the titles that a JavaScript or TypeScript test file spells out.
type Titles struct {
	tests, suites titleSet
	hollow        []hollowTitle
	// plain holds the tests that are declared by a literal title, without a hollow modifier or a parent test.
	plain map[string]bool
	// Computed says that some test's title is an expression, and Subtests that a test starts others.
	Computed, Subtests bool
	// Last is the title of the last test or suite that is surely declared, whatever the platform, or "".
	Last string
}

type titleSet struct {
	literal   map[string]bool
	templates []template
}

type hollowTitle struct {
	title template
	note  string
}

// template is the fixed parts of a title; anything may stand between them.
type template []string

func (t template) matches(title string) bool {
	title, ok := strings.CutPrefix(title, t[0])
	if !ok || len(t) == 1 {
		return ok && title == ""
	}
	for _, part := range t[1 : len(t)-1] {
		if _, title, ok = strings.Cut(title, part); !ok {
			return false
		}
	}
	return strings.HasSuffix(title, t[len(t)-1])
}

func (s titleSet) has(title string) bool {
	return s.literal[title] || slices.ContainsFunc(s.templates, func(t template) bool { return t.matches(title) })
}

// JSTitles reads the declarations of a file.
func JSTitles(source []byte) *Titles {
	t := &Titles{plain: map[string]bool{}}
	t.tests.literal, t.suites.literal = map[string]bool{}, map[string]bool{}
	text := string(source)
	found := declaration().FindAllStringSubmatchIndex(text, -1)
	for i, at := range found {
		member, function := at[3] > at[2], text[at[4]:at[5]]
		modifiers := strings.Fields(strings.ReplaceAll(text[at[6]:at[7]], ".", " "))
		// No table is searched past the next declaration, which keeps the whole scan linear.
		arguments := text[at[1]-1:]
		curried := slices.ContainsFunc(modifiers, func(m string) bool { return slices.Contains(curriedModifiers, m) })
		if curried {
			limit := maxTable
			if i+1 < len(found) {
				limit = min(limit, found[i+1][0]-at[1]+1)
			}
			arguments = afterTable(arguments, limit)
		}
		t.declare(function, modifiers, member, titleOf(arguments, curried))
	}
	t.Last = lastTopLevel(text)
	if aliasedFailing().MatchString(text) { // any test that is not plainly declared may be one
		t.hollow = append(t.hollow, hollowTitle{template{"", ""}, testcase.ExpectedFailureNote})
	}
	return t
}

// lastTopLevel returns the last literal title whose call starts an unindented line of code, and
// follows a finished statement.
func lastTopLevel(text string) (last string) {
	inTemplate, inComment, previous, depth := false, false, ";", 0
	for line := range strings.Lines(text) {
		function, arguments, _ := strings.Cut(strings.TrimPrefix(line, "await "), "(")
		conditional := depth > 0 || strings.HasPrefix(previous, "if") || strings.HasSuffix(previous, "else") || !strings.ContainsAny(previous[len(previous)-1:], `;)}'"`)
		if !inTemplate && !inComment && !conditional && slices.Contains([]string{"test", "it", "describe", "suite"}, function) {
			if title, length := stringLiteral(arguments); length > 0 && strings.HasPrefix(arguments[length:], ",") && !strings.ContainsAny(arguments[:length], `\$`) {
				last = title
			}
		}
		code := strings.TrimSpace(line)
		if code == "" || strings.HasPrefix(code, "//") {
			continue
		}
		inTemplate = inTemplate != ((strings.Count(line, "`")-strings.Count(line, "\\`"))%2 == 1)
		if opens, closes := strings.LastIndex(line, "/*"), strings.LastIndex(line, "*/"); opens != closes {
			inComment = opens > closes
		}
		previous, depth = code, max(0, depth+strings.Count(line, "{")-strings.Count(line, "}"))
	}
	return last
}

func (t *Titles) declare(function string, modifiers []string, member bool, title template) {
	computed := strings.TrimSpace(strings.Join(title, "")) == ""
	if member && function == "test" {
		t.Subtests = true // or a regular expression's test method; the cost is a wider run
	}
	set := &t.tests
	if slices.Contains(suiteFunctions, function) {
		set = &t.suites
	}
	hollow := false
	for _, modifier := range modifiers {
		if note := hollowModifiers[modifier]; note != "" && set == &t.tests {
			t.hollow, hollow = append(t.hollow, hollowTitle{title, note}), true
		}
	}
	switch {
	case computed:
		t.Computed = true
	case len(title) > 1:
		set.templates = append(set.templates, title)
	default:
		set.literal[title[0]] = true
		if set == &t.tests && !hollow && !member {
			t.plain[title[0]] = true
		}
	}
}

// afterTable skips the bracketed or backquoted first call of a curried declaration.
func afterTable(text string, limit int) string {
	depth := 0
	for i := 0; i < min(len(text), limit); i++ {
		switch text[i] {
		case '(':
			depth++
		case ')':
			depth--
		case '"', '\'', '`':
			_, length := stringLiteral(text[i:min(len(text), limit)])
			i += max(length, 1) - 1
		}
		if depth == 0 {
			return strings.TrimSpace(text[i+1:])
		}
	}
	return ""
}

// titleOf reads the first argument of a call. A title that is no literal matches anything.
func titleOf(call string, curried bool) template {
	arguments, ok := strings.CutPrefix(call[:min(len(call), maxTitle)], "(")
	arguments = strings.TrimSpace(arguments)
	value, length := stringLiteral(arguments)
	if !ok || length == 0 {
		return template{"", ""}
	}
	title := template{value}
	if curried || arguments[0] == '`' && strings.Contains(value, "${") {
		title = placeholder().Split(value, -1)
	}
	if strings.HasPrefix(strings.TrimSpace(arguments[length:]), "+") {
		title = append(title, "")
	}
	return title
}

// stringLiteral returns the value and length of the literal that starts text; the length is 0 if none does.
func stringLiteral(text string) (value string, length int) {
	if text == "" || !strings.ContainsAny(text[:1], "\"'`") {
		return "", 0
	}
	var b strings.Builder
	for i := 1; i < len(text); i++ {
		switch {
		case text[i] == text[0]:
			return b.String(), i + 1
		case text[i] == '\n' && text[0] != '`':
			return "", 0
		case text[i] == '\\' && i+1 < len(text):
			i++
		}
		b.WriteByte(text[i])
	}
	return "", 0
}

// IsPlainTest reports whether title is spelt out as that of a test, and of no suite.
func (t *Titles) IsPlainTest(title string) bool { return t.plain[title] && !t.suites.has(title) }

// Hollow returns the note for a test that is a todo or is expected to fail, or "".
func (t *Titles) Hollow(title string) string {
	for _, h := range t.hollow {
		if !t.plain[title] && h.title.matches(title) {
			return h.note
		}
	}
	return ""
}

// Declares reports whether the file declares a test with this path.
func (t *Titles) Declares(path []string) bool {
	last := len(path) - 1
	return last >= 0 && t.tests.has(path[last]) &&
		!slices.ContainsFunc(path[:last], func(title string) bool { return !t.suites.has(title) && !t.tests.has(title) })
}

// Split turns titles that a report has joined with spaces back into a path. It returns nil if the
// file declares no such test.
func (t *Titles) Split(joined string) []string {
	if len(joined) > maxTitle {
		return nil
	}
	// paths maps each offset that whole suite titles lead to, in order, to those titles.
	starts, paths := []int{0}, map[int][]string{0: nil}
	for end := range len(joined) {
		if joined[end] != ' ' {
			continue
		}
		at := slices.IndexFunc(starts, func(start int) bool { return start < end && t.suites.has(joined[start:end]) })
		if at >= 0 && len(starts) < testcase.MaxDepth {
			paths[end+1] = append(slices.Clone(paths[starts[at]]), joined[starts[at]:end])
			starts = append(starts, end+1)
		}
	}
	for _, start := range starts {
		if t.tests.has(joined[start:]) {
			return append(paths[start], joined[start:])
		}
	}
	return nil
}

// IsOnlySuite reports whether title is spelt out as that of a suite, and of no test.
func (t *Titles) IsOnlySuite(title string) bool {
	return t.suites.literal[title] && !t.tests.has(title)
}
