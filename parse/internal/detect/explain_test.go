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

func TestExplainNamesTheWordsAndAReason(t *testing.T) {
	for _, c := range []struct {
		text, reason string
		words        []string
	}{
		{"The launcher sets a timeout on every direct spawn.", `"on every X"`, []string{"sets", "every direct spawn"}},
		{"Only `store/` opens the database.", `"only X does"`, []string{"Only `store/`", "opens"}},
		{"The core never imports an adapter.", `"X never does"`, []string{"never imports"}},
		{"A cancelled job is never resumed.", "one mechanism", []string{"is never resumed"}},
		{"No extra work is needed.", `"needed", a need`, []string{"No extra work", "is needed"}},
		{"Almost every spawn is bounded.", string(hedged), []string{"every"}},
		{"Every spawn was bounded.", string(historical), []string{"Every"}},
		{"Launches through the helpers are bounded.", string(noCue), nil},
	} {
		e := Explain(placed("decision", c.text))
		if !slices.Equal(e.Words, c.words) || !strings.Contains(strings.Join(e.Reasons, "\n"), c.reason) {
			t.Errorf("%q: words %q, reasons %q", c.text, e.Words, e.Reasons)
		}
	}
}
