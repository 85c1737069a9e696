package compare

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"adrcheck/checks"
	"adrcheck/internal/config"
)

type texts map[string]string

func (t texts) Files() []string { return slices.Sorted(maps.Keys(t)) }

func (t texts) ReadFile(path string) ([]byte, error) {
	if text, ok := t[path]; ok {
		return []byte(text), nil
	}
	return nil, fs.ErrNotExist
}

func testChanges(file, selected, then, today string) (found []string) {
	side := Side{Config: &config.Config{Checks: []config.Check{{Spec: checks.Spec{Tests: []string{selected}}}}}}
	tree := Tree{Then: texts{file: then}, Today: texts{file: today}, Changed: []string{file}}
	c := &comparison{then: side, today: side, tree: tree}
	c.tests()
	for _, change := range c.changes {
		found = append(found, change.Key+" "+strings.Join(change.Lost, " "))
	}
	return found
}

func TestWhatAnEditDoesToPinnedTests(t *testing.T) {
	sources := map[string]string{
		"a_test.go":   "package a\n\nfunc TestA(t *testing.T) { one(t) }\n\nfunc TestB(t *testing.T) { two(t, x, y, z) }\n",
		"a.rs":        "#[test]\nfn a() { one() }\n\n#[test]\nfn b() { two() }\n",
		"test_a.py":   "import pytest\n\nclass TestK:\n    def test_a(self):\n        one()\n\n    def test_b(self):\n        two()\n",
		"ATest.java":  "class ATest {\n  @Test\n  void a() { one(); }\n\n  @Test\n  void b() { two(); }\n}\n",
		"a.test.js":   "describe('s', () => {\n  it('a', () => one())\n  it('b', () => two(x, y))\n})\nit('c', () => three())\n",
		"a_spec.rb":   "describe A do\n  it 'a' do\n    one\n  end\nend\n",
		"ATest.php":   "<?php\nclass ATest extends TestCase {\n  public function testA() { one(); }\n}\n",
		"ATests.cs":   "class ATests {\n  [Fact]\n  public void A() { One(); }\n}\n",
		"b_test.go":   "package a\n\nfunc TestA(t *testing.T) { one(t) }\n",
		"skip.rs":     "#[test]\nfn a() { one() }\n",
		"old.test.js": "it.skip('a', () => one())\n",
	}
	for _, c := range []struct{ selected, old, now, want string }{
		{"a_test.go", "one(t)", `t.Skip("later"); one(t)`, `skipped "TestA"`},
		{"a_test.go::TestB", "one(t)", `t.Skip("later"); one(t)`, ""},
		{"a_test.go", "func TestB", "func checkB", `deleted "TestB"`},
		{"a_test.go", "func TestB", "func TestBoth", ""},
		{"b_test.go", "package", "//go:build never\n\npackage", "skipped tests"},
		{"a.rs", "fn b", "#[ignore]\nfn b", `skipped "b"`},
		{"skip.rs", "one()", "all.iter().skip(1)", ""},
		{"test_a.py", "    def test_b", "    @pytest.mark.skip\n    def test_b", `skipped "TestK::test_b"`},
		{"test_a.py", "pytest\n", "pytest\npytestmark = pytest.mark.skip\n", "skipped tests"},
		{"ATest.java", "  void b", "  @Disabled\n  void b", "skipped"},
		{"ATests.cs", "[Fact]", `[Fact(Skip = "later")]`, "skipped"},
		{"ATest.php", "one()", "$this->markTestSkipped()", "skipped"},
		{"a_spec.rb", "it 'a'", "xit 'a'", "skipped tests"},
		{"a.test.js::s", "it('b', () => two(x, y))", "", `deleted "b"`},
		{"a.test.js::s", "it('c', () => three())", "", ""},
		{"a.test.js", "'a', ", "'a', {skip: true}, ", `skipped "a"`},
		{"a.test.js", "describe(", "describe.skip(", `skipped "s"`},
		{"old.test.js", "one()", "two()", ""},
	} {
		file, _, _ := strings.Cut(c.selected, "::")
		today := strings.Replace(sources[file], c.old, c.now, 1)
		got := strings.Join(testChanges(file, c.selected, sources[file], today), "; ")
		if !strings.HasPrefix(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func FuzzAnUnchangedFileLosesNoTest(f *testing.F) {
	f.Add("describe.skip('s', () => {\n  it.only('a', {todo: true}, f)\n})\n\nskip\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, file := range []string{"a.test.js", "test_a.py", "a_test.go", "a.rs", "ATest.java"} {
			if got := testChanges(file, file, text, text); got != nil {
				t.Errorf("%s: %q", file, got)
			}
		}
	})
}
