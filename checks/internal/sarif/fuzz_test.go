package sarif

import (
	"strings"
	"testing"
)

func FuzzLog(f *testing.F) {
	f.Add([]byte(`{"version":"2.1.0","runs":[{"originalUriBaseIds":{"R":{"uri":"a/","uriBaseId":"R"}},"results":[{"ruleIndex":0,"locations":[{"physicalLocation":
{"artifactLocation":{"uri":"a.js","uriBaseId":"R"},"region":{"startLine":1,"startColumn":4,"endLine":2,"endColumn":2}}}]}]}]}`), []byte("😀 f('(',\n b)"))
	f.Fuzz(func(t *testing.T, output, content []byte) {
		log, _ := Parse(output)
		for _, result := range log.Results {
			if code, _ := NewSource(content).Code(result.Region); len(code) > maxCode || strings.ContainsAny(Normalise(code), " \n") {
				t.Errorf("got %q", code)
			}
		}
	})
}
