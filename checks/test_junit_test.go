package checks_test

import (
	"os"
	"strings"
	"testing"

	"adrcheck/checks"
)

func TestOutcomesFromJUnitDialects(t *testing.T) {
	archive, err := os.ReadFile("testdata/junit.txtar")
	if err != nil {
		t.Fatal(err)
	}
	e := executorFor(t, string(archive))
	e.JUnit, e.NoExec = []string{"reports/**/*.xml", "reports/node.xml"}, true
	const pass, fail, none = checks.Pass, checks.Fail, checks.NoAnswer
	expectTests(t, e, checks.Spec{}, []wantTest{
		{`n.test.js::says "hi"`, pass, ""},
		{"n.test.js::twin", none, "matches 2 cases"},
		{"n.test.js::todo", none, "todo"},
		{"n.test.js::foreign", none, "missing"},
		{"n.test.js::box", none, "counts and does not show"},
		{"j.test.js::adds", pass, ""},
		{"j.test.js", pass, ""},
		{"j.test.js::cart > removes", none, "todo"},
		{"j.test.js::rounds", none, "expected to fail"},
		{"web/test/v.test.ts::sums", fail, "off by one"},
		{"web/test/v.test.ts::aliased", none, "expected to fail"},
		{"h.test.js::hooked", none, "set-up"},
		{"api/tests/test_a.py::TestK::test_x", pass, ""},
		{"api/tests/test_a.py::test_y", none, "set-up"},
		{"src/test/java/com/x/ApiTest.java::logsIn", pass, ""},
		{"src/test/java/com/x/ApiTest.java", fail, "throwsUp"},
		{"TestA", none, "skipped"},
		{"p/p_test.go::TestB", pass, ""},
		{"src/net.rs::dials", pass, ""},
		{"src/net.rs::waits", none, "missing"},
	}...)
	for glob, words := range map[string]string{"none/*.xml": "no JUnit report matches", "torn.xml": "torn.xml: XML syntax error on line 2"} {
		e.JUnit = []string{glob}
		if _, err := e.Run(t.Context(), nil); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%s: got %v", glob, err)
		}
	}
}
