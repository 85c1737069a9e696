package baseline

import (
	"bytes"
	"flag"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// TestMain fixes the seed of the property test; -rapid.seed picks another.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // rapid declares the flag
	m.Run()
}

func TestHashesNeverChange(t *testing.T) {
	got := string(Format([]Entry{
		ForProse("unpinned-claim", "docs/my adr/1.md", "Every `job` is “retried”."),
		ForViolation("retries", "a.ts", "run ( )", "run(\n)"),
	}))
	// The hashes are the first 16 digits of the SHA-256 of "run ( )" and of "every job is retried".
	want := `adrcheck baseline version 1
check:retries a.ts 90ffc80152961eeb run( )
unpinned-claim "docs/my adr/1.md" 4c53aafccee72471 Every ` + "`job`" + ` is “retried”.
`
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestFaults(t *testing.T) {
	const header, entry = "adrcheck baseline version 1\n", "dead-pin a.md 0123456789abcdef x\n"
	for text, want := range map[string]string{
		"":                                  ":1: the file is empty",
		entry:                               ":1: expected the version line",
		"adrcheck baseline version 2\nnew":  ":1: version 2 is newer",
		header + entry + "<<<<<<< ours\n":   ":3: unresolved merge conflict",
		header + "=======\n":                ":2: unresolved merge conflict",
		header + "dead-pin a.md\n":          ":2: damaged entry",
		header + "dead-pin a.md 0123 x\n":   ":2: damaged entry",
		header + "dead-pin \"a.md 0123 x\n": ":2: damaged entry",
		header + "\x00":                     ":1: it holds NUL bytes",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.HasPrefix(err.Error(), FileName+want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestMatch(t *testing.T) {
	// An entry is written as its path and its content, one letter each. The file "g" is gone.
	for _, c := range []struct{ name, old, current, want string }{
		{"equal sites are counted", "a1 a1", "a1 a1 a1", "++-"},
		{"one mended, another added", "a1 a2", "a1 a3", "+-"},
		{"copied to another file", "a1", "a1 b1", "+-"},
		{"moved out of a file that stays", "a1", "b1", "-"},
		{"renamed", "g1 g2", "b1 b2 b2", "++-"},
		{"a file with debt of its own is not the renamed one", "g1 a2", "a1 a2", "-+"},
	} {
		entries := func(text string) (list []Entry) {
			for word := range strings.FieldsSeq(text) {
				list = append(list, ForViolation("x", word[:1], word[1:], ""))
			}
			return list
		}
		got := ""
		for _, match := range Match(entries(c.old), entries(c.current), func(path string) bool { return path == "g" }).Current {
			got += map[bool]string{true: "-", false: "+"}[match == Unmatched]
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestAnyEntrySurvivesTheFile(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := ForProse("rule", rapid.StringN(1, 20, -1).Draw(t, "path"), rapid.String().Draw(t, "text"))
		file := bytes.ReplaceAll(Format([]Entry{want}), []byte("\n"), []byte("\r\n"))
		got, err := Parse(file)
		if want.Line, want.Excerpt = 2, shorten(want.Excerpt); err != nil || !slices.Equal(got, []Entry{want}) {
			t.Fatalf("got %+v, %v; want %+v", got, err, want)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add(Format([]Entry{ForProse("dead-pin", "a b.md", "x"), ForViolation("c", "a.ts", "f()", "f()")}))
	f.Fuzz(func(t *testing.T, data []byte) {
		entries, err := Parse(data)
		if err != nil {
			return
		}
		again, err := Parse(Format(entries))
		if err != nil || slices.Contains(Match(entries, again, func(string) bool { return false }).Old, Unmatched) {
			t.Errorf("%q does not survive writing: %v", data, err)
		}
	})
}
