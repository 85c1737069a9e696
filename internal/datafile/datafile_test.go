package datafile

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

var samples = map[string]string{
	"a.json": "{ // why\n\"a\": {\"b\": 1, \"b\": 2.5},\n\"list\": [true,\n null,], \"c.d\": \"é\"}",
	"a.yaml": "base: &b {x: é, y: 1_0}\njob:\n  <<: *b\n  y: 0x10\nlist:\n  - 2027-06-01\n  - *b\n---\nsecond: ~\n",
	"a.toml": "top = 1_000\n[package]\nname = 'x'\nmeta.deep = {on = true}\n[[bin]]\nn = 1\n[[bin]]\nn = [\n 0.5,\n 'z']\n[bin.sub]\nday = 2027-06-01\n",
	"a.xml":  "<?xml version=\"1.0\" encoding=\"latin1\"?>\n<p xmlns:x=\"u\">\n<d id=\"scope\"\n x:scope='a&amp;b'>t</d>\n<d><s>1</s></d>\n</p>",
	"a.tf": "resource \"bucket\" \"a\" {\n  acl = \"private\"\n  rule { port = -1 }\n  rule { port = var.port }\n}\n" +
		"resource \"bucket\" \"b\" {\n  tags = { \"k\" = [true, \"${x}-y\"], n = null }\n}\n",
	"a.md":      "---\ntitle: T\ntags: [a]\n---\n\n# T\n---\n",
	"toml.md":   "+++\ntitle = 'T'\n+++\n",
	"none.md":   "# T\n",
	".babelrc":  `{"a": 1}`,
	"empty.yml": "",
}

func parse(t *testing.T, file string) []*Node {
	t.Helper()
	documents, err := Parse(file, []byte(samples[file]))
	if err != nil {
		t.Fatalf("%s: %v", file, err)
	}
	return documents
}

func TestValues(t *testing.T) {
	for file, want := range map[string]string{
		"a.json": `{"a":{"b":2.5},"c.d":"é","list":[true,null]}`,
		"a.yaml": `{"base":{"x":"é","y":10},"job":{"x":"é","y":16},"list":["2027-06-01",{"x":"é","y":10}]} {"second":null}`,
		"a.toml": `{"bin":[{"n":1},{"n":[0.5,"z"],"sub":{"day":"2027-06-01"}}],"package":{"meta":{"deep":{"on":true}},"name":"x"},"top":1000}`,
		"a.xml":  `{"p":{"@x":"u","d":[{"#text":"t","@id":"scope","@scope":"a&b"},{"s":"1"}]}}`,
		"a.tf":   `{"resource":{"bucket":{"a":{"acl":"private","rule":[{"port":-1},{"port":"var.port"}]},"b":{"tags":{"k":[true,"${x}-y"],"n":null}}}}}`,
		"a.md":   `{"tags":["a"],"title":"T"}`, "toml.md": `{"title":"T"}`, "none.md": `{}`, ".babelrc": `{"a":1}`, "empty.yml": `{}`,
	} {
		var got []string
		for _, document := range parse(t, file) {
			got = append(got, document.JSON())
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s:\n got %s\nwant %s", file, got, want)
		}
	}
}

func lineOf(file string, n *Node) int { return 1 + strings.Count(samples[file][:n.Offset], "\n") }

func TestFind(t *testing.T) {
	for _, c := range [][3]string{
		{"a.json", "a.b", "a.b=2.5:2"}, {"a.json", "list.*", "list.0=true:3 list.1=null:4"}, {"a.json", "c.d", "c.d=é:4"},
		{"a.json", "a.z.y", "a.z.y missing:2"}, {"a.json", "z.*.y", ""},
		{"a.yaml", "job.*", "job.y=0x10:4 job.x=é:1"}, {"a.yaml", "list.*.x", "list.0.x missing:6 list.1.x=é:1"},
		{"a.toml", "package.meta.deep.on", "package.meta.deep.on=true:4"},
		{"a.toml", "bin.*.sub.day", "bin.0.sub.day missing:5 bin.1.sub.day=2027-06-01:12"},
		{"a.toml", "bin.1.n.*", "bin.1.n.0=0.5:9 bin.1.n.1=z:10"},
		{"a.xml", "p.d.@scope", "p.d.@scope=a&b:4"}, {"a.xml", "p.*.@scope", "p.d.@scope=a&b:4 p.d.@scope missing:5"},
		{"a.xml", "p.*", `p.d=t:3 p.d={"s":"1"}:5`},
		{"a.tf", "resource.bucket.*.acl", "resource.bucket.a.acl=private:2 resource.bucket.b.acl missing:6"},
		{"a.tf", "resource.bucket.a.rule.port", "resource.bucket.a.rule.port=-1:3 resource.bucket.a.rule.port=var.port:4"},
		{"a.md", "tags.0", "tags.0=a:3"}, {"toml.md", "title", "title=T:2"},
	} {
		var got []string
		for _, match := range parse(t, c[0])[0].Find(c[1]) {
			value := "=" + match.Node.String()
			if match.Missing {
				value = " missing"
			}
			got = append(got, fmt.Sprintf("%s%s:%d", match.Path, value, lineOf(c[0], match.Node)))
		}
		if strings.Join(got, " ") != c[2] {
			t.Errorf("%s %s: got %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestAtFollowsTheValue(t *testing.T) {
	document := parse(t, "a.xml")[0]
	if node, found := document.At([]string{"p", "d", "1", "s"}); !found || node.Text != "1" {
		t.Errorf("got %+v, %v", node, found)
	}
	if node, found := document.At([]string{"p", "d", "1", "z"}); found || lineOf("a.xml", node) != 5 {
		t.Errorf("got %+v, %v", node, found)
	}
}

func TestLines(t *testing.T) {
	got := string(parse(t, "a.tf")[0].Child("resource", "bucket", "b").Lines())
	if want := "b\ntags.k: true\ntags.k: ${x}-y\ntags.n: null\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFaultsAndLimits(t *testing.T) {
	bomb := "a: &a [x, x, x, x, x, x, x, x]\n"
	for c := 'b'; c < 'k'; c++ {
		bomb += fmt.Sprintf("%c: &%[1]c [%s]\n", c, strings.Repeat("*"+string(c-1)+", ", 8))
	}
	deep := func(open, shut string) string { return strings.Repeat(open, 300) + strings.Repeat(shut, 300) }
	for _, c := range [][3]string{
		{"a.json", "{\n\"a\": }", "line 2"}, {"a.json", "", "unexpected end"}, {"a.json", deep("[", "]"), "nests"},
		{"a.json", strings.Repeat(" ", maxBytes+1), "larger than 4 MiB"},
		{"a.yml", "a: 1\nb: [", "line 2"}, {"a.yml", bomb, "aliases expanded"}, {"a.yml", "a: &a {<<: *a}", "own anchor"},
		{"a.yml", deep("[", "]"), "nests"},
		{"a.toml", "a = 1\nb = ", "line 2"}, {"a.toml", "a = 1\na = 2", "already"}, {"a.toml", "a = " + deep("[", "]"), "nests"},
		{"a.toml", "a = " + strings.Repeat("[", maxBytes-9), "line 1"},
		{"a.xml", "<a>\n<b></a>", "line 2"}, {"a.xml", "", "no element"}, {"a.xml", deep("<a>", "</a>"), "nests"},
		{"a.xml", `<!DOCTYPE a [<!ENTITY e "long">]><a>&e;</a>`, "entity &e;"},
		{"a.tf", "a = 1\nb = {", "line 2"}, {"a.tf", "a = " + deep("(", ")"), "nests"},
		{"a.tf", "a = " + strings.Repeat("!", 20_000) + "b", "operators"},
		{"a.md", "---\na: 1\n", "no closing ---"},
	} {
		if _, err := Parse(c[0], []byte(c[1])); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s %.40q: got %v, want %q", c[0], c[1], err, c[2])
		}
	}
	if _, err := Parse("a.ini", []byte("a = 1")); !errors.Is(err, ErrFormat) {
		t.Errorf("got %v", err)
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range samples {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, file := range []string{"a.json", "a.yaml", "a.toml", "a.xml", "a.tf", "a.md"} {
			documents, err := Parse(file, []byte(text))
			for i := 0; err == nil && i < len(documents); i++ {
				for _, match := range append(documents[i].Find("*"), documents[i].Find("*.*.a")...) {
					if n := match.Node; n.Offset < 0 || n.Offset > len(text) || n.JSON() == "" || len(n.Lines()) == 0 {
						t.Errorf("%s: got %+v", file, n)
					}
				}
			}
		}
	})
}
