package runner

import (
	"reflect"
	"strings"
	"testing"

	"adrcheck/checks/internal/testcase"
)

func FuzzGoStream(f *testing.F) {
	f.Add(`{"Action":"output","Test":"A/b","Output":"a.go:1: why\n"}`+"\n"+`{"Action":"skip","Test":"A/b"}`+"\nnoise", uint(30))
	f.Fuzz(func(t *testing.T, output string, cut uint) {
		whole, parts, at := newGoStream(), newGoStream(), cut%uint(len(output)+1)
		_, _ = whole.Write([]byte(output))
		_, _ = parts.Write([]byte(output[:at]))
		_, _ = parts.Write([]byte(output[at:]))
		if !reflect.DeepEqual(whole.finish(), parts.finish()) {
			t.Error("the result depends on how the output arrives")
		}
	})
}

func FuzzLibtest(f *testing.F) {
	f.Add("a: test\nsuccesses:\n    a\n\n---- b stdout ----\nno\nfailures:\n    b\n\ntest result: FAILED. 1 passed; 1 failed; 0 ignored;")
	f.Fuzz(func(t *testing.T, output string) {
		for _, name := range parseTestList(output) {
			if strings.HasPrefix(name, "-") {
				t.Errorf("%q would be read as a flag", name)
			}
		}
		if cases, _ := parseLibtest(output, []string{"a", "b"}); len(cases) > 0 && cases[0].Status == testcase.Passed && !strings.Contains(output, "successes:") {
			t.Error("a pass without a list of successes")
		}
	})
}

func FuzzEvents(f *testing.F) {
	f.Add(`{"path":["s","a"],"status":"passed"}`+"\n"+`{"path":["s"],"suite":true,"status":"hook-failed"}`+"\n{", "s > a")
	f.Fuzz(func(t *testing.T, stream, name string) {
		events, _ := parseEvents(strings.NewReader(stream), 1<<20)
		var cases []testcase.Case
		for _, e := range events {
			cases = append(cases, e.asCase())
		}
		if answer := testcase.Judge(cases, name); answer.Status == testcase.Passed && len(answer.Ran) == 0 {
			t.Error("a pass though no test ran")
		}
	})
}
