package checks_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"adrcheck/checks"
	"adrcheck/internal/config"
	"adrcheck/model"
)

type files map[string]string

func (f files) Files() []string { return slices.Sorted(maps.Keys(f)) }

func (f files) ReadFile(path string) ([]byte, error) {
	if text, found := f[path]; found {
		return []byte(text), nil
	}
	return nil, fs.ErrNotExist
}

// recipe is a tree that keeps a sentence, and one that breaks it.
type recipe struct {
	good, bad files
	want      string
}

func readRecipes(t *testing.T) map[string]*recipe {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/cookbook.txtar")
	if err != nil {
		t.Fatal(err)
	}
	recipes := map[string]*recipe{}
	var r *recipe
	for _, file := range archive.Files {
		if sentence, ok := strings.CutPrefix(file.Name, "# "); ok {
			r = &recipe{files{"adr.md": sentence}, files{"adr.md": sentence}, string(file.Data)}
			recipes[sentence] = r
		} else if path, ok := strings.CutPrefix(file.Name, "bad: "); ok {
			r.bad[path] = strings.ReplaceAll(string(file.Data), "{501 lines}\n", strings.Repeat("    # a line\n", 501))
		} else {
			r.good[file.Name], r.bad[file.Name] = string(file.Data), string(file.Data)
		}
	}
	return recipes
}

func TestEveryEntryOfTheCookbook(t *testing.T) {
	page, err := os.ReadFile("../docs/checks.md")
	if err != nil {
		t.Fatal(err)
	}
	recipes := readRecipes(t)
	for _, row := range regexp.MustCompile("(?m)^\\| (.+) \\| `(\\{kind: .+\\})` \\|$").FindAllStringSubmatch(string(page), -1) {
		sentence, r := row[1], recipes[row[1]]
		delete(recipes, sentence)
		t.Run(sentence, func(t *testing.T) {
			spec, err := config.ParseCheck("guard", []byte(strings.ReplaceAll(row[2], `\|`, "|")))
			if err != nil || r == nil {
				t.Fatalf("the entry needs a valid check and a recipe: %v", err)
			}
			tryRecipe(t, spec, model.Claim{Path: "adr.md", Text: sentence, Span: model.Span{Line: 1, Column: 1}}, r)
		})
	}
	for sentence := range recipes {
		t.Errorf("the page has no entry %q", sentence)
	}
}

func tryRecipe(t *testing.T, spec checks.Spec, claim model.Claim, r *recipe) {
	t.Helper()
	good, bad := checks.NewInspector(r.good, 1), checks.NewInspector(r.bad, 1)
	if got := good.Run(t.Context(), spec, claim); got.Outcome != checks.Pass {
		t.Errorf("the good tree gives %+v", got)
	}
	got, lines := bad.Run(t.Context(), spec, claim), ""
	for _, v := range got.Violations {
		lines += fmt.Sprintf("%s:%d: %s\n", v.Path, v.Line, v.Message)
	}
	if got.Outcome != checks.Fail || lines != r.want {
		t.Errorf("the bad tree gives %s %s\n%swant\n%s", got.Outcome, got.Reason, lines, r.want)
	}
	for name, in := range map[string]*checks.Inspector{"good": good, "bad": bad} {
		if proof := in.Prove(t.Context(), spec, claim); proof.Outcome != checks.Proved {
			t.Errorf("the %s tree is not proved: %+v", name, proof)
		}
	}
}
