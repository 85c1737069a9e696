package mention

import (
	"strings"
	"testing"

	"adrcheck/model"
)

func TestWhatASentenceNames(t *testing.T) {
	files := []string{"core/a.go", "docs/adr/1.md", "src/a/index.ts", "src/b/index.ts", "src/ui/view.ts", "test/sizes.json"}
	for sentence, want := range map[string]string{
		"Every size is in `test/sizes.json`.":                   "test/sizes.json",
		"Every size is in test/sizes.json.":                     "test/sizes.json",
		"See [the sizes](../../test/sizes.json#L3).":            "test/sizes.json",
		"Only `view.ts:12` and `src/a/**/*.ts` draw.":           "src/ui/view.ts src/a",
		"The `core` never imports `ui/`.":                       "core src/ui",
		"The core never imports `ui`, `index.ts` or and/or it.": "",
		"All of https://example.com/core/a.go is copied.":       "",
	} {
		var got []string
		for _, word := range Words([]byte(sentence), model.Claim{Span: model.Span{EndOffset: len(sentence)}}) {
			if place := Resolve(files, "docs/adr/1.md", word); place != "" {
				got = append(got, place)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s names %q, want %q", sentence, got, want)
		}
	}
}

func FuzzWords(f *testing.F) {
	f.Add("See [it](../a/b.go#L1), `a/**/{x,y}` and /a/.", "../docs/1.md")
	f.Fuzz(func(t *testing.T, sentence, record string) {
		for _, word := range Words([]byte(sentence), model.Claim{Span: model.Span{EndOffset: len(sentence)}}) {
			if place := Resolve([]string{"a/b.go"}, record, word); place != "" && place != "a" && place != "a/b.go" {
				t.Errorf("%q names %q, which does not exist", word, place)
			}
		}
	})
}
