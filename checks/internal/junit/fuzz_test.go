package junit

import (
	"bytes"
	"testing"

	"adrcheck/checks/internal/testcase"
)

type oneSource string

func (oneSource) Files() []string {
	return []string{"A.java", "a.js", "a.py", "a.rb", "a.rs", "a_test.go"}
}

func (s oneSource) ReadFile(string) ([]byte, error) { return []byte(s), nil }

func FuzzReports(f *testing.F) {
	f.Add([]byte(`<testsuites><testsuite name="s" file="/x/a.js"><testcase classname="test" name="t"><failure>x</failure></testcase></testsuite><!-- fail 2 --></testsuites>`),
		"describe('s', () => { it.failing.each([[1]])(`t ${x} %i`, f) })", "s > t")
	f.Add([]byte(`<?xml version="1.0" encoding="ISO-8859-1"?><testsuite><testcase classname="a.K" name="t[1]"/></testsuite>`), "fn t()", "")
	f.Fuzz(func(t *testing.T, report []byte, source, name string) {
		wanted := map[string][]string{}
		for _, file := range oneSource(source).Files() {
			wanted[file] = []string{name}
		}
		c := newCollector(oneSource(source), wanted)
		_ = parse(bytes.NewReader(report), c.collect("."))
		reports := c.reports()
		for _, file := range oneSource(source).Files() {
			if answer := reports.Answer(file, name); answer.Status == testcase.Passed && len(answer.Ran) == 0 {
				t.Errorf("%s passes though no test ran", file)
			}
		}
	})
}
