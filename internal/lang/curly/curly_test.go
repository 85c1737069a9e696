package curly_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"adrcheck/internal/lang/languages"
	"adrcheck/internal/lang/scan"
)

var samples = []struct{ file, source, declarations, tests string }{
	{
		file: "ATest.java",
		source: `package a; import static a.B.*; import a.b.C;
			@Tag("a") class ATest { static final int T = 0; enum E { A(1) } interface I { void none(); }
			@Test <T> void runs(C c) throws X {
			new C() { int inner() { return c.<T>run(T).timeout(T); } }; use(C::run); }
			// @Test void ghost() {}
			ATest() { char c = '"'; } }`,
		declarations: "ATest ATest.E ATest.I ATest.runs inner ATest.ATest", tests: "runs",
	},
	{
		file: "ATest.kt",
		source: "@file:A\npackage a\nimport a.b.C as D\nclass ATest\n@Inject constructor(val c: D) {\n" +
			"  @Test\n  fun `runs well`() =\n    if (a) b\n    else c?.run(timeout = 1) { return@run \"${run()}\" }\n" +
			"  val size get() = ::run\n  // fun ghost() {}\n" +
			"  companion object { fun <T> List<T>.make(): () -> T { x } }\n" +
			"  abstract fun none()\n}\nenum class E { A(1) { fun inner() {} } }\n",
		declarations: "ATest ATest.runs well ATest.make E E.inner", tests: "runs well",
	},
	{
		file: "ATests.cs",
		source: `global using A.B; using D = A.C; [assembly: X] namespace A { public record R(int A);
			class ATests { const int T = 0; public int Size { get; } = 1; D d = new() { timeout = T };
			[Theory, InlineData(1)] public async Task<(int, T)> Runs<T>(int a) where T : new() {
			int Inner() => d?.run($"{a:x}"); }
			/* void ghost() {} */ void IDisposable.Dispose() { } ATests() : this(1) { } abstract void None(); } }`,
		declarations: "R ATests ATests.Runs Inner ATests.Dispose ATests.ATests", tests: "Runs",
	},
	{
		file: "ATest.php",
		source: "<?php namespace A; use A\\{B, function run}; require __DIR__ . '/a.php';\n" +
			"final class ATest extends TestCase { const T = 0; public function __construct(private B $b) {}\n" +
			"function testRuns() { $this->b->run(['timeout' => self::T], `a`, <<<X\n{$a->run()}\nX); } # ghost\n" +
			"/** @test */ function marked() {} #[Test] function attributed() {} " +
			"private function testHelper() {} } ?> a",
		declarations: "ATest ATest.__construct ATest.testRuns ATest.marked ATest.attributed ATest.testHelper",
		tests:        "testRuns, marked, attributed",
	},
}

func TestDeclarationsAndTests(t *testing.T) {
	for _, sample := range samples {
		outline, err := languages.Of(sample.file).Outline(sample.file, sample.source)
		var names []string
		for _, d := range outline.Declarations {
			names = append(names, strings.TrimPrefix(d.Owner+"."+d.Name, "."))
		}
		if got := strings.Join(names, " "); err != nil || got != sample.declarations {
			t.Errorf("%s: got %q, %v", sample.file, got, err)
		}
		tests, _ := languages.Tests(sample.file, sample.source)
		if got := strings.Join(tests.Names(), ", "); got != sample.tests || tests.Find(tests.Names()[0]) == nil {
			t.Errorf("%s: got the tests %q", sample.file, got)
		}
		if tests.Find("ghost") != nil {
			t.Errorf("%s: a test in a comment is found", sample.file)
		}
	}
}

func TestNameInACommentMayBeInherited(t *testing.T) {
	tests, err := languages.Tests("ATest.java", "/** Runs keepsOrder. */ class ATest extends Contract {}")
	if err != nil || tests.Find("keepsOrder") == nil || tests.Find("other") != nil {
		t.Errorf("error %v, keepsOrder %q, other %q", err, tests.Find("keepsOrder"), tests.Find("other"))
	}
}

// FuzzDialects requires every place that the scanner names to lie in the source. Its seeds have words
// and marks swapped, which keeps their brackets paired and so gets them past the lexer.
func FuzzDialects(f *testing.F) {
	piece, random := regexp.MustCompile(`\w+|[=-]>|::|[,.:;=<>*?!@ \n]`), rand.New(rand.NewPCG(1, 1))
	for i, sample := range samples {
		pieces := append(piece.FindAllString(sample.source, -1), "", "", "", "()", "{}", "[]")
		for odds := range 150 {
			f.Add(uint8(i), piece.ReplaceAllStringFunc(sample.source, func(old string) string {
				if old == "php" || random.IntN(2+odds/5) > 0 {
					return old
				}
				return " " + pieces[random.IntN(len(pieces))] + " "
			}))
		}
	}
	f.Fuzz(func(t *testing.T, i uint8, source string) {
		spans, err := places(samples[int(i)%len(samples)].file, source)
		if fault, ok := errors.AsType[*scan.Error](err); ok {
			spans = []scan.Span{{Start: fault.Offset, End: fault.Offset}}
		}
		for _, span := range spans {
			if span.Start < 0 || span.End < span.Start || span.End > len(source) {
				t.Fatalf("%+v is not in the source", span)
			}
		}
	})
}

func places(file, source string) ([]scan.Span, error) {
	language := languages.Of(file)
	query := scan.Query{Calls: []string{"run", ".run", "a.b.C", "A.B.run"}, Option: "timeout"}
	language.AddImport(language.AddUse(source, query), "a.B")
	language.AddImport(source, "a")
	outline, err := language.Outline(file, source)
	if err != nil {
		return nil, fmt.Errorf("outline: %w", err)
	}
	spans := slices.Concat(outline.Comments, outline.Strings)
	for _, d := range outline.Declarations {
		spans = append(spans, d.Span, d.NameSpan)
	}
	for _, imported := range outline.Imports {
		spans = append(spans, imported.Span)
	}
	tests, _ := language.Tests(file, source)
	for _, test := range tests.Tests {
		spans = append(spans, test.Span)
	}
	found, err := language.Scan(file, source, query)
	for _, site := range found.Sites {
		spans = append(spans, site.Span, site.Option.Key, site.Option.Value.Span)
	}
	return spans, err
}
