package kind

import (
	"reflect"
	"regexp"
	"testing"
)

// FuzzPattern holds the shortcuts of Find to the plain expression.
func FuzzPattern(f *testing.F) {
	const text = "foo(a)\n  barfoo bar\n\nFOO\nfoo\n\xff"
	for _, expression := range []string{
		`\bfoo\b`, `^foo|bar$`, `(?i)foo`, `foo\s+bar`, `(ba(r))?foo`, `\Afoo`, `foo\z`, `o{2,}[^x]`, `(?s)a.*bar`, `x*`,
		`(?-m:^)foo`, `\x{FFFD}`, `foo|`, `a\)\n`,
	} {
		f.Add(expression, text, 2)
		f.Add(expression, text, -1)
	}
	f.Fuzz(func(t *testing.T, expression, text string, limit int) {
		plain, err := regexp.Compile("(?m)" + expression)
		if _, alone := regexp.Compile(expression); err != nil || alone != nil || expression == "" {
			return
		}
		limit = max(limit%50, -1)
		got := Settings{"pattern": expression}.Pattern("pattern").Find([]byte(text), limit)
		if want := plain.FindAllSubmatchIndex([]byte(text), limit); !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}
