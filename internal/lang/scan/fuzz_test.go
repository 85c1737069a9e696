package scan_test

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"adrcheck/internal/lang/golang"
	"adrcheck/internal/lang/javascript"
	"adrcheck/internal/lang/languages"
	"adrcheck/internal/lang/python"
	"adrcheck/internal/lang/rust"
	"adrcheck/internal/lang/scan"
)

var queries = []scan.Query{
	{Module: "child_process", Calls: []string{"run", "spawnSync"}, Option: "timeout"},
	{Calls: []string{"run", "a.b", ".c"}, Option: "timeout"},
}

// fuzzScanner requires every place that a scanner names to lie in the source, and the prefilter
// to admit every file that has a site.
func fuzzScanner(f *testing.F, scanner func(string, string, scan.Query) (scan.File, error), files []string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
		for _, variant := range shuffled(seed) {
			f.Add(variant)
		}
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, file := range files {
			checkOutline(t, file, source)
			for _, query := range queries {
				found, err := scanner(file, source, query)
				spans := found.Comments
				if fault, ok := errors.AsType[*scan.Error](err); ok {
					spans = []scan.Span{{Start: fault.Offset, End: fault.Offset}}
				} else if err != nil {
					t.Fatalf("%v is no *scan.Error", err)
				}
				for _, site := range found.Sites {
					spans = append(spans, site.Span, site.Option.Key, site.Option.Value.Span)
				}
				checkSpans(t, spans, source)
				names := query.Calls
				if query.Module != "" {
					names = []string{query.Module}
				}
				if len(found.Sites) > 0 && !scan.NewPrefilter(names...).Admits(file, []byte(source)) {
					t.Errorf("the prefilter hides %+v", found.Sites)
				}
			}
		}
	})
}

// shuffled returns variants of a seed with some words and marks removed or replaced. They keep
// their brackets paired, and so get past the lexer, which random bytes seldom do.
func shuffled(seed string) (variants []string) {
	piece := regexp.MustCompile(`\w+|=>|::|\.\.\.|[-,.:;=<>*?!@& \n]`)
	pieces := append(piece.FindAllString(seed, -1), "", "", "", "()", "{}", "[]")
	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		odds := 2 + random.IntN(20)
		variants = append(variants, piece.ReplaceAllStringFunc(seed, func(old string) string {
			if random.IntN(odds) > 0 {
				return old
			}
			return " " + pieces[random.IntN(len(pieces))] + " "
		}))
	}
	return variants
}

func checkOutline(t *testing.T, file, source string) {
	t.Helper()
	outline, _ := languages.Of(file).Outline(file, source)
	spans := slices.Concat(outline.Comments, outline.Strings)
	for _, declared := range outline.Declarations {
		spans = append(spans, declared.Span, declared.NameSpan)
	}
	for _, imported := range outline.Imports {
		spans = append(spans, imported.Span)
	}
	checkSpans(t, spans, source)
}

func checkSpans(t *testing.T, spans []scan.Span, source string) {
	t.Helper()
	for _, span := range spans {
		if span.Start < 0 || span.End < span.Start || span.End > len(source) {
			t.Fatalf("%+v is not in the source", span)
		}
	}
}

func FuzzJavaScript(f *testing.F) {
	fuzzScanner(f, javascript.Scan, []string{"a.ts", "a.tsx", "a.js"},
		"import x, { run as r, type T } from 'child_process'; const t = 0, o = { timeout: t, ...x }; r(`${x.run<T>(1, o as T)}`, /[/]/)",
		"const { run, a: [b] = c } = require('child_process'); class A<T> { @d() run(a?: T): void { a.b(<p a={run}>'</p>) } }",
		"import a = require('child_process'); export * from 'child_process'; for (var x of y) (0, a.b)?.(<T,>(z): T => z!.c())",
		"type A<T> = T extends B ? () => C : D[]; interface I { run(): void } function* f({ a }) {} run({ get timeout() {} })")
}

func FuzzPython(f *testing.F) {
	fuzzScanner(f, python.Scan, []string{"p/a.py"},
		"from child_process import (run as r, *)\nT: int = 0\nasync def f(a: x = 1, **k) -> y:\n  global T\n  r(f'{a.b()!r:{T}}', timeout=(T))",
		"import child_process as c; from .. import a\nclass A:\n  run = lambda x: [c.run(**x) for x in y]\nmatch x:\n  case 1: (x.c)()")
}

func FuzzGo(f *testing.F) {
	fuzzScanner(f, golang.Scan, []string{"a.go"},
		"package a\nimport (c \"child_process\"; . \"child_process\")\nconst t, u = 0, t // c\nfunc f() { c.run(&T{timeout: u}); run[T](timeout(-1)); x.c(a.b) }")
}

func FuzzRust(f *testing.F) {
	fuzzScanner(f, rust.Scan, []string{"a.rs"},
		"pub use child_process::{self as c, run, *}; const T: u8 = 0; #[a] fn f<'a>(mut x: u8) { let y = c::run::<T>(S { timeout: Some(T), ..z }); }",
		"extern crate child_process; type A<T> = a; /* /* */ */ fn f() { <A>::b(r#\"\"#, '\\'')?.timeout(1).c(); run![]; }")
}
