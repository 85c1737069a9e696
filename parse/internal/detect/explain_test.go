package detect

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"adrcheck/parse/internal/prose"
)

func ExampleExplain() {
	e := Explain(Sentence{Text: "Every spawn is bounded.", Block: prose.Paragraph, Role: "decision"})
	fmt.Printf("%s, %s: %q: %s", e.Kind, e.Confidence, e.Words, e.Reasons[0])
	// Output: universal, high: ["Every spawn" "is bounded"]: it has the plain form "every X is protected"
}

func TestExplainNamesTheWordsOfAFormOrAVeto(t *testing.T) {
	for _, c := range []struct {
		text, reason string
		words        []string
	}{
		{"The launcher sets a timeout on every direct spawn.", `"on every X"`, []string{"sets", "every direct spawn"}},
		{"Only `store/` opens the database.", `"only X does"`, []string{"Only `store/`", "opens"}},
		{"The core never imports an adapter.", `"X never does"`, []string{"never imports"}},
		{"Almost every spawn is bounded.", string(hedged), []string{"every"}},
		{"Every spawn was bounded.", string(historical), []string{"Every"}},
	} {
		e := Explain(placed("decision", c.text))
		if !slices.Equal(e.Words, c.words) || !strings.Contains(e.Reasons[0], c.reason) {
			t.Errorf("%q: words %q, reasons %q", c.text, e.Words, e.Reasons)
		}
	}
}

func TestExplainNamesTheWordsThatWeighMost(t *testing.T) {
	for _, c := range []struct{ text, word, reason string }{
		{"For the sake of the audit, colours in components must always come from the theme file.", "must", "a rule for"},
		{"A cancelled job is never resumed.", "never", "one mechanism"},
	} {
		e := Explain(placed("decision", c.text))
		named := strings.Fields(strings.Join(e.Words, " "))
		if !slices.Contains(named, c.word) || len(named) > maxWords || !strings.Contains(e.Reasons[0], c.reason) {
			t.Errorf("%q: words %q, reasons %q", c.text, e.Words, e.Reasons)
		}
	}
}
