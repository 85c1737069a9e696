package junit

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"adrcheck/checks/internal/testcase"
)

const (
	// maxNesting bounds the depth of elements.
	maxNesting = 64
	// maxFailureText is how much of a failure's text is kept.
	maxFailureText = 16 << 10
)

const hookNote = "failed in its set-up or tear-down"

// entry is a testcase element.
type entry struct {
	name, class, file string
	// suites are the names of the enclosing testsuite elements, the outermost first.
	suites       []string
	status       testcase.Status
	note, output string
}

var (
	// notRunWords are values of the status and result attributes, as GoogleTest and CTest write them.
	notRunWords = []string{"notrun", "disabled", "skipped", "suppressed", "ignored", "pending", "todo"}
	failWords   = []string{"fail", "failed", "failure", "error"}
	// faultMessages begin the errors that lie around a test. Any other error is the test's own exception.
	faultMessages = []string{"failed on setup", "failed on teardown", "collection failure", "No test result found", "Build error"}
	// nodeFaults are node:test's types for the same.
	nodeFaults = []string{"cancelledByParent", "hookFailed"}

	// controlReference finds references to the control characters that XML forbids.
	controlReference = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)&#(?:x0*(?:[0-8bcef]|1[0-9a-f])|0*(?:[0-8]|1[124-9]|2[0-9]|3[01]));`)
	})
)

// escapeStandIn carries ESC through the XML decoder, so that colour codes can be removed whole.
const escapeStandIn = "\uE01B"

type reader struct {
	decoder *xml.Decoder
	entries []entry
	open    []string // element names
	suites  []string
	files   []string // the file attribute in force for each suite
	current *entry
	// countedFailures is node:test's own count, from its closing comments.
	countedFailures int
}

// parse reads one report.
func parse(data []byte) ([]entry, error) {
	r := reader{decoder: newDecoder(data)}
	for rooted := false; ; {
		token, err := r.decoder.Token()
		switch {
		case errors.Is(err, io.EOF) && rooted:
			return r.finish(), nil
		case errors.Is(err, io.EOF):
			return nil, errors.New("it holds no testsuites or testsuite element")
		case err != nil:
			return nil, err
		}
		if err := r.take(token); err != nil {
			line, _ := r.decoder.InputPos()
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		rooted = rooted || len(r.open) > 0
	}
}

// newDecoder mends what real reports hold and XML forbids: control characters and broken UTF-8.
func newDecoder(data []byte) *xml.Decoder {
	if decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data); err == nil {
		data = decoded
	}
	if label := declaredEncoding(data); label != "" && !strings.HasPrefix(strings.ToUpper(label), "UTF") {
		if encoding, _ := ianaindex.IANA.Encoding(label); encoding != nil {
			data, _ = encoding.NewDecoder().Bytes(data)
		}
	}
	data = bytes.Map(func(r rune) rune {
		if r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xFFFE || r == 0xFFFF {
			return -1
		}
		return r
	}, bytes.ReplaceAll(data, []byte("\x1b"), []byte(escapeStandIn)))
	if bytes.Contains(data, []byte("&#")) {
		data = controlReference().ReplaceAll(data, nil)
	}
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	return decoder
}

func declaredEncoding(data []byte) string {
	declaration, _, _ := strings.Cut(string(data[:min(len(data), 200)]), "?>")
	_, rest, _ := strings.Cut(declaration, "encoding=")
	words := strings.FieldsFunc(rest, func(r rune) bool { return r == '"' || r == '\'' })
	if !strings.HasPrefix(declaration, "<?xml") || len(words) == 0 {
		return ""
	}
	return words[0]
}

func (r *reader) take(token xml.Token) error {
	switch t := token.(type) {
	case xml.StartElement:
		return r.enter(t)
	case xml.EndElement:
		r.open = r.open[:len(r.open)-1]
		if t.Name.Local == "testsuite" {
			r.suites, r.files = r.suites[:len(r.suites)-1], r.files[:len(r.files)-1]
		}
		if t.Name.Local == "testcase" && r.current != nil {
			r.entries, r.current = append(r.entries, *r.current), nil
		}
	case xml.CharData:
		if r.current != nil && slices.Contains([]string{"failure", "error"}, r.open[len(r.open)-1]) {
			r.current.print(string(t))
		}
	case xml.Comment:
		var word string
		var count int
		if _, err := fmt.Sscanf(string(t), "%s %d", &word, &count); err == nil && (word == "fail" || word == "cancelled") {
			r.countedFailures += count
		}
	}
	return nil
}

func (r *reader) enter(element xml.StartElement) error {
	name := element.Name.Local
	switch {
	case len(r.open) == 0 && name != "testsuites" && name != "testsuite":
		return fmt.Errorf("the root element is <%s>, not <testsuites> or <testsuite>", name)
	case len(r.open) >= maxNesting:
		return fmt.Errorf("elements are nested deeper than the limit of %d", maxNesting)
	}
	r.open = append(r.open, name)
	attribute := func(key string) string {
		if at := slices.IndexFunc(element.Attr, func(a xml.Attr) bool { return a.Name.Local == key }); at >= 0 {
			return element.Attr[at].Value
		}
		return ""
	}
	file := attribute("file")
	if file == "" && len(r.files) > 0 {
		file = r.files[len(r.files)-1]
	}
	switch {
	case name == "testsuite":
		r.suites, r.files = append(slices.Clip(r.suites), attribute("name")), append(r.files, file)
	case name == "testcase":
		r.current = &entry{name: attribute("name"), class: attribute("classname"), file: file, suites: r.suites, status: testcase.Passed}
		for _, word := range []string{attribute("status"), attribute("result")} {
			if word = strings.ToLower(word); slices.Contains(notRunWords, word) {
				r.current.mark("skipped", "", "")
			} else if slices.Contains(failWords, word) {
				r.current.mark("failure", "", "")
			}
		}
	case r.current != nil:
		r.current.mark(name, attribute("type"), attribute("message"))
	}
	return nil
}

// mark applies a child element of a testcase.
func (e *entry) mark(element, kind, message string) {
	switch {
	case element == "skipped" && kind == "todo":
		e.status, e.note = testcase.Skipped, testcase.TodoNote
	case element == "skipped" && kind == "pytest.xfail":
		e.status, e.note = testcase.Skipped, testcase.ExpectedFailureNote
	case element == "skipped" && e.status == testcase.Passed:
		e.status, e.note = testcase.Skipped, testcase.SkipNote(strings.TrimPrefix(message, "true"))
	case element != "failure" && element != "error", e.note == testcase.TodoNote, e.status == testcase.Failed:
	case slices.Contains(nodeFaults, kind) || slices.ContainsFunc(faultMessages, func(m string) bool { return strings.HasPrefix(message, m) }):
		e.status, e.note, e.output = testcase.Broken, hookNote, message+"\n"
	default:
		e.status, e.output = testcase.Failed, message+"\n"
	}
}

func (e *entry) print(text string) {
	if strings.Contains(text, strings.TrimSpace(e.output)) { // the text repeats the message
		e.output = ""
	}
	e.output += text[:min(len(text), max(0, maxFailureText-len(e.output)))]
}

// fromNode recognises node:test, which gives every case the same class.
func (e *entry) fromNode() bool { return e.class == "test" }

func (r *reader) finish() []entry {
	shown := 0
	for i := range r.entries {
		e := &r.entries[i]
		e.output = strings.ReplaceAll(e.output, escapeStandIn, "\x1b")
		if e.status == testcase.Failed && strings.Contains(e.output, "_callCircusHook") { // Jest's frame for a hook
			e.status, e.note = testcase.Broken, hookNote
		}
		if e.fromNode() { // it escapes quotes twice
			e.name = strings.ReplaceAll(e.name, "&quot;", `"`)
			e.suites = slices.Clone(e.suites)
			for j, suite := range e.suites {
				e.suites[j] = strings.ReplaceAll(suite, "&quot;", `"`)
			}
		}
		if e.status == testcase.Failed || e.status == testcase.Broken {
			shown++
		}
	}
	// When a node:test parent throws once its subtests are done, only the closing count tells.
	for i := range r.entries {
		if e := &r.entries[i]; r.countedFailures > shown && e.fromNode() && len(e.suites) > 0 && e.status == testcase.Passed {
			e.status, e.note = testcase.Broken, "may be part of a failure that the report counts and does not show"
		}
	}
	return r.entries
}
