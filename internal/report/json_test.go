package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"strings"
	"testing"
)

func FuzzJSONLayout(f *testing.F) {
	for _, seed := range []string{"", `a "b", {c: [d]} \`, `\\"`, "##[x \u202e \x7f é ::y"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var got, want bytes.Buffer
		out := bufio.NewWriter(&got)
		if err := encodeJSON(out, []any{text, map[string]any{text: []any{}, "k": map[string]int{}}, -1.5, nil}); err != nil || out.Flush() != nil {
			t.Fatal(err)
		}
		if err := json.Indent(&want, got.Bytes(), "", "  "); err != nil || got.String() != want.String() {
			t.Errorf("got %s, want %s (%v)", &got, &want, err)
		}
		var decoded []any
		if err := json.Unmarshal(got.Bytes(), &decoded); err != nil || decoded[0] != string([]rune(text)) {
			t.Errorf("%q came back as %q (%v)", text, decoded, err)
		}
		if strings.Contains(got.String(), "##[") {
			t.Errorf("a command got through: %s", &got)
		}
	})
}
