package junit

import (
	"strings"
	"testing"
	"testing/iotest"

	"adrcheck/checks/internal/testcase"
)

func TestOnlyTheCasesOfWantedFilesAreKept(t *testing.T) {
	c := newCollector(oneSource(""), map[string][]string{"A.java": {"t"}, "a.py": {"t"}})
	report := `<testsuite><testcase classname="a" name="t"/>` +
		strings.Repeat(`<testcase classname="A" name="t"/>`, maxFileCases+1) + `</testsuite>`
	if err := parse(strings.NewReader(report), c.collect(".")); err != nil {
		t.Fatal(err)
	}
	reports := c.reports()
	if got := reports.Answer("A.java", "t"); got.Status != testcase.Broken || !strings.Contains(got.Reason, "limit") {
		t.Errorf("past the limit: got %+v", got)
	}
	if got := reports.Answer("a.py", "t"); got.Status != testcase.Passed || len(got.Ran) != 1 {
		t.Errorf("the other file: got %+v", got)
	}
}

func TestTextIsMendedAcrossReads(t *testing.T) {
	for head, letter := range map[string]string{"": "é", `<?xml version="1.0" encoding="ISO-8859-1"?>`: "\xe9"} {
		report := head + "<testsuite><testcase name='" + letter + "&#0;&#x1F;\x01&#65;&amp;'/></testsuite>"
		var name string
		err := parse(iotest.OneByteReader(strings.NewReader(report)), func(e *entry) { name = e.name })
		if err != nil || name != "éA&" {
			t.Errorf("%q: got %q, %v", report, name, err)
		}
	}
}
