package javascript

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"adrcheck/internal/lang"
	"adrcheck/internal/lang/scan"
	"adrcheck/internal/textfile"
)

var (
	testFunctions  = []string{"test", "it", "specify", "xit", "xtest", "fit", "bench"}
	suiteFunctions = []string{"describe", "suite", "context", "xdescribe", "fdescribe"}
	modifiers      = []string{
		"only", "skip", "todo", "concurrent", "sequential", "serial", "parallel", "shuffle", "fails", "failing",
		"describe", "step",
	}
	// curriedModifiers take a table or a condition first, and the title in a second call.
	curriedModifiers = []string{"each", "for", "skipIf", "runIf", "if"}
	notModifiers     = []string{"before", "after", "beforeEach", "afterEach", "beforeAll", "afterAll", "extend"}

	// placeholder finds what a table fills in.
	placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$[\w.#]+|%[psdifjo#$]`) })
)

func isTestFile(file string) bool {
	infix := path.Ext(strings.TrimSuffix(file, path.Ext(file)))
	return infix == ".test" || infix == ".spec" || strings.Contains("/"+file, "/__tests__/")
}

func readTests(file, source string) (lang.TestFile, error) {
	titles, err := readTitles(file, source)
	found := lang.TestFile{Tests: titles.written, Find: titles.find}
	if len(titles.written) == 0 && len(titles.generated) == 0 {
		found.Find = lang.FindInText(source) // a way of writing tests that is not known
	}
	return found, err
}

// ReadTitles reads the tests of a file, as far as it can be read: its runner reports a fault.
func ReadTitles(file string, source []byte) *Titles {
	titles, _ := readTitles(file, string(textfile.UTF8(source)))
	return titles
}

func readTitles(file, source string) (*Titles, error) {
	l, err := lexFile(file, source)
	t, titles := l.Tokens, newTitles()
	line, counted := 1, 0
	for i, token := range t {
		switch {
		case token.Kind == scan.String:
			titles.strings = append(titles.strings, token.Text)
		case t.Is(i-1, "function"):
		case t.Is(i, "afterAll") && t.Is(i+1, "("):
			hook := t.Span(scan.Range{From: i, To: t.Skip(i + 1)})
			first := line + strings.Count(source[counted:hook.Start], "\n")
			titles.afterAll = append(titles.afterAll, [2]int{first, first + strings.Count(source[hook.Start:hook.End], "\n")})
			line, counted = first, hook.Start
		case t.Is(i, "describe") && isMember(t, i) && t.Is(i-2, testFunctions...): // read as a modifier
		case t.Is(i, testFunctions...) || t.Is(i, suiteFunctions...):
			titles.readCall(t, i)
		}
	}
	return titles, err
}

// readCall reads what follows the name of a test function, at the token first.
func (ts *Titles) readCall(t scan.Tokens, first int) {
	d := testCall{suite: t.Is(first, suiteFunctions...), member: isMember(t, first)}
	open, last, curried := first+1, first, false
	for links := 0; t.Is(open, ".") && t.Kind(open+1) == scan.Word && links < scan.MaxMembers; links++ {
		last, open = open+1, skipTypeArguments(t, open+2)
		d.suite = d.suite || t.Is(last, "describe")
		d.todo = d.todo || t.Is(last, "todo")
		d.fails = d.fails || t.Is(last, "fails", "failing")
		if t.Is(last, curriedModifiers...) {
			open, curried = afterTable(t, open), true
		}
	}
	open = skipTypeArguments(t, open)
	if !t.Is(open, "(") || t.At(open).Pair < 0 {
		// The function is stored or passed on, so any test that is not plainly declared may be of this sort.
		if d.fails {
			ts.failing = append(ts.failing, anyTitle())
		}
		return
	}
	arguments := t.Split(t.Inside(open))
	known := last == first || curried || t.Is(last, modifiers...)
	ours := !d.member || t.Is(first-2, "t", "Deno") // a regular expression has a test method too
	custom := len(arguments) > 1 && (known || !d.suite && !t.Is(last, notModifiers...))
	if len(arguments) == 0 || !custom && (!known || !ours) {
		return
	}
	d.fails = d.fails || len(arguments) > 2 && expectsFailure(t, arguments[1])
	ts.Subtests = ts.Subtests || d.member && t.Is(first, "test")
	d.title, d.Span = readTitle(t, arguments[0], curried), t.Span(scan.Range{From: first, To: t.Skip(open)})
	ts.add(d)
	literal := len(d.title) == 1 && !strings.Contains(t[open+1].Text, `\`)
	if literal && len(arguments) > 1 && last == first && startsTopLevelStatement(t, first) {
		ts.Last = d.title[0]
	}
}

// expectsFailure reports whether node:test's options set expectFailure.
func expectsFailure(t scan.Tokens, options scan.Range) bool {
	for i := options.From; i < options.To; i++ {
		if t.Is(i, "expectFailure") && !t.Is(i+2, "false") {
			return true
		}
	}
	return false
}

func startsTopLevelStatement(t scan.Tokens, i int) bool {
	if t.Is(i-1, "await") {
		i--
	}
	return t[i].Parent < 0 && t[i].Newline && (i == 0 || t.Is(i-1, ";") || t[i-1].Operand)
}

func skipTypeArguments(t scan.Tokens, i int) int {
	if t.Is(i, "<") {
		return t.Skip(i)
	}
	return i
}

// afterTable steps over the parentheses or the template of a curried call.
func afterTable(t scan.Tokens, i int) int {
	for t.Kind(i) == scan.Template && t.Is(i+1, "${") {
		i = t.Skip(i + 1)
	}
	return t.Skip(i)
}

// readTitle reads a title's fixed parts. A title that does not start with a literal may be anything.
func readTitle(t scan.Tokens, r scan.Range, fromTable bool) (title template) {
	i := r.From
	for ; t.Kind(i) == scan.Template && t.Is(i+1, "${"); i = t.Skip(i + 1) {
		title = append(title, scan.Unescape(t[i].Text))
	}
	if t.Kind(i) != scan.String && t.Kind(i) != scan.Template {
		return anyTitle()
	}
	if title = append(title, scan.Unescape(t[i].Text)); i+1 < r.To {
		title = append(title, "")
	}
	if !fromTable {
		return title
	}
	var parts template
	for _, part := range title {
		parts = append(parts, placeholder().Split(part, -1)...)
	}
	return parts
}
