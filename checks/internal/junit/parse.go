package junit

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"adrcheck/checks/internal/testcase"
)

// maxNesting bounds the depth of elements.
const maxNesting = 64

// reader goes through the elements of one report.
type reader struct {
	emit    func(*entry)
	open    []string // element names
	report  *suite
	suite   *suite
	current *entry
}

// parse streams a report, and calls emit for each case.
func parse(report io.Reader, emit func(*entry)) error {
	decoder, root := newDecoder(report), &suite{}
	r := reader{emit: emit, report: root, suite: root}
	for rooted := false; ; {
		token, err := decoder.Token()
		switch {
		case errors.Is(err, io.EOF) && rooted:
			return nil
		case errors.Is(err, io.EOF):
			return errors.New("it holds no testsuites or testsuite element")
		case err != nil:
			return err
		}
		if err := r.take(token); err != nil {
			line, _ := decoder.InputPos()
			return fmt.Errorf("line %d: %w", line, err)
		}
		rooted = rooted || len(r.open) > 0
	}
}

func isTrouble(element string) bool { return element == "failure" || element == "error" }

func (r *reader) take(token xml.Token) error {
	switch t := token.(type) {
	case xml.StartElement:
		return r.enter(t)
	case xml.EndElement:
		r.leave(t.Name.Local)
	case xml.CharData:
		switch {
		case len(r.open) == 0 || !isTrouble(r.open[len(r.open)-1]):
		case r.current != nil:
			r.current.print(t)
		default:
			r.suite.fault.print(t)
		}
	case xml.Comment:
		// node:test closes its report with its counts.
		word, number, _ := strings.Cut(strings.TrimSpace(string(t)), " ")
		if word == "fail" || word == "cancelled" {
			r.report.counted += count(number)
		}
	}
	return nil
}

func count(number string) int {
	n, _ := strconv.Atoi(number) // what is no number counts nothing
	return max(n, 0)
}

type attributes []xml.Attr

func (as attributes) get(key string) string {
	if at := slices.IndexFunc(as, func(a xml.Attr) bool { return a.Name.Local == key }); at >= 0 {
		return as[at].Value
	}
	return ""
}

func (r *reader) enter(element xml.StartElement) error {
	name, given := element.Name.Local, attributes(element.Attr)
	switch {
	case len(r.open) == 0 && name != "testsuites" && name != "testsuite":
		return fmt.Errorf("the root element is <%s>, not <testsuites> or <testsuite>", name)
	case len(r.open) >= maxNesting:
		return fmt.Errorf("elements are nested deeper than the limit of %d", maxNesting)
	}
	r.open = append(r.open, name)
	if isTrouble(name) || name == "flakyFailure" || name == "flakyError" {
		r.suite.shown++
	}
	switch {
	case name == "testsuite":
		r.suite = &suite{
			parent: r.suite, names: append(slices.Clip(r.suite.names), given.get("name")),
			file: cmp.Or(given.get("file"), r.suite.file), project: cmp.Or(given.get("hostname"), r.suite.project),
			counted: count(given.get("failures")) + count(given.get("errors")),
		}
	case name == "testcase":
		r.enterCase(given)
	case r.current == nil && isTrouble(name):
		r.suite.fault = outcome{testcase.Broken, "is in a suite that failed outside any test", given.get("message") + "\n"}
	case r.current == nil:
	case name == "property" && given.get("name") == "fail": // Playwright's test.fail
		r.current.status, r.current.note = testcase.Skipped, testcase.ExpectedFailureNote
	case r.current.note != testcase.ExpectedFailureNote:
		r.current.mark(name, given.get("type"), given.get("message"))
	}
	return nil
}

func (r *reader) enterCase(given attributes) {
	r.current = &entry{
		name: given.get("name"), class: given.get("classname"), file: cmp.Or(given.get("file"), r.suite.file),
		suite: r.suite, outcome: outcome{status: testcase.Passed},
	}
	for _, word := range []string{given.get("status"), given.get("result")} {
		if word = strings.ToLower(word); slices.Contains(notRunWords, word) {
			r.current.mark("skipped", "", "")
		} else if slices.Contains(failWords, word) {
			r.current.mark("failure", "", "")
			r.suite.shown++
		}
	}
}

func (r *reader) leave(element string) {
	r.open = r.open[:len(r.open)-1]
	switch s := r.suite; {
	case element == "testsuite":
		if s.counted > s.shown && s.fault.note == "" {
			s.fault = outcome{status: testcase.Broken, note: unshownNote}
		}
		r.suite = s.parent
		r.suite.shown += max(s.shown, s.counted)
	case element == "testcase" && r.current != nil:
		r.current.close()
		if r.current.troubled() {
			r.report.troubled++
		}
		r.emit(r.current)
		r.current = nil
	}
}
