package scan_test

import (
	"fmt"
	"strings"
	"testing"

	"adrcheck/internal/lang/golang"
	"adrcheck/internal/lang/javascript"
	"adrcheck/internal/lang/python"
	"adrcheck/internal/lang/rust"
	"adrcheck/internal/lang/scan"
)

// BenchmarkRepeats scans one awkward fragment, repeated, at two sizes.
// A scanner is linear in that fragment when both show about the same MB/s.
func BenchmarkRepeats(b *testing.B) {
	for _, language := range []struct {
		file      string
		scan      func(string, string, scan.Query) (scan.File, error)
		start     string
		fragments []string
	}{
		{"a.tsx", javascript.Scan, "", []string{
			"a => ", "let a = ", "const a: ", "let a, ", "(/[) ", "a < ", "x = <T>(a): b;", "class a ", "a.", "x as ", "(a): ", "import a ", "!",
			"const a = a.b;", "type a<", "a.timeout = 1;", "x = <T>(", "function a ", "(@a @a(), b) => ", "{ let a } a;", "a: keyof ",
		}},
		{"a.py", python.Scan, "", []string{"lambda a: ", "a = ", "if a: ", "def a(): ", "for a ", "a.", "x = 1;", "f'{a}' ", "class a: global b;", "(a.b) ", "case a "}},
		{"a.rs", rust.Scan, "", []string{"let a = ", "fn a<", "a::<", "use a::b;", "const a: ", "type a = b;", "r##", "a::", "fn a() ", "let a = 1; a;"}},
		{"a.go", golang.Scan, "package a\n", []string{"var _ = a.b.c(d)\n", "func _() { a := 1 }\n"}},
	} {
		for _, fragment := range language.fragments {
			for _, size := range []int{50_000, 500_000} {
				source := language.start + strings.Repeat(fragment, size/len(fragment))
				b.Run(fmt.Sprintf("%s/%q/%d", language.file, fragment, size), func(b *testing.B) {
					b.SetBytes(int64(len(source)))
					for b.Loop() {
						_, _ = language.scan(language.file, source, queries[0]) // A refusal is an answer too.
					}
				})
			}
		}
	}
}
