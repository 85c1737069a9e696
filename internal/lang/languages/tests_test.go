package languages_test

import (
	"strings"
	"testing"

	"adrcheck/internal/lang/languages"
)

var testFiles = []struct {
	file, source, names string
	live, dead          []string
}{
	{
		file: "a_test.go", names: "TestA, TestAll, TestAll/TestOne",
		source: "package a\nconst fixture = `\nfunc TestGhost(t *testing.T) {}\n`\nfunc Testify() {}\n" +
			"func TestA(t *testing.T) { t.Run(\"one two\", f) }\nfunc TestAll(t *testing.T) { suite.Run(t, &S{}) }\n" +
			"func (s *S) TestOne() {}\n",
		live: []string{"TestA/one two", "TestOne"}, dead: []string{"TestGhost", "Testify", "TestA/three"},
	},
	{
		file: "test_a.py", names: "TestA, TestA::test_in, TestB, test_top",
		source: "TEXT = f('''\ndef test_ghost(): pass\n''')\n@pytest.fixture(\n  scope='module')\ndef test_data(): pass\n" +
			"class TestA:\n  async def test_in(self):\n    def test_nested(): pass\nclass TestB(Base): pass\n" +
			"@pytest.mark.usefixtures('x')\ndef test_top(): pass\n",
		live: []string{"TestA.test_in", "TestB::test_inherited", "test_top[1]"},
		dead: []string{"test_ghost", "test_data", "test_nested", "TestA::test_inherited"},
	},
	{
		file: "lib.rs", names: "tests::deep::works",
		source: "const S: &str = r#\"\n#[test]\nfn ghost() {}\n\"#;\n#[cfg(test)]\nmod tests { fn help() {}\n" +
			"mod deep { #[tokio::test(flavor = \"x\")] pub async fn works() {} } }",
		live: []string{"works", "core::tests::deep::works"}, dead: []string{"ghost", "help"},
	},
	{
		file: "a.test.ts", names: "suite, it's there, custom, on linux",
		source: "const text = `\ntest('ghost', f)\n`\ntest.describe('suite', () => { it('it\\'s there', f) })\n" +
			"it.effect('custom', f); it.skipIf(win())('on linux', f); /a/.test(text); test.beforeEach(f, 10)\n" +
			"it.skipIf(x).each<[number]>([[1]])('retries %d times', f)\ntest.each`\n a\n ${1}\n`('row $a fits', f)\n",
		live: []string{"suite > it’s there", "retries 3 times", "row 1 fits"}, dead: []string{"ghost", "retries"},
	},
}

func TestTestsAreReadFromCodeAlone(t *testing.T) {
	for _, c := range testFiles {
		tests, err := languages.Tests(c.file, c.source)
		if got := strings.Join(tests.Names(), ", "); err != nil || got != c.names {
			t.Errorf("%s: got %q, %v; want %q", c.file, got, err, c.names)
		}
		for _, name := range c.live {
			if tests.Find(name) == nil {
				t.Errorf("%s: %s is not found", c.file, name)
			}
		}
		for _, name := range c.dead {
			if found := tests.Find(name); found != nil {
				t.Errorf("%s: %s is taken for %q", c.file, name, found)
			}
		}
	}
}

func TestBrokenFileKeepsItsCitationsAlive(t *testing.T) {
	tests, err := languages.Tests("a_test.go", "package a\nfunc TestA(t *testing.T) {\n")
	if err == nil || tests.Find("TestA") == nil || tests.Find("TestB") != nil {
		t.Errorf("error %v, TestA %q, TestB %q", err, tests.Find("TestA"), tests.Find("TestB"))
	}
}

func FuzzTests(f *testing.F) {
	for i, c := range testFiles {
		f.Add(uint8(i), c.source, c.live[0])
	}
	f.Fuzz(func(t *testing.T, i uint8, source, name string) {
		tests, _ := languages.Tests(testFiles[int(i)%len(testFiles)].file, source)
		tests.Find(name)
		for _, test := range tests.Tests {
			if test.Start < 0 || test.End < test.Start || test.End > len(source) {
				t.Fatalf("%+v is not in the source", test)
			}
		}
	})
}
