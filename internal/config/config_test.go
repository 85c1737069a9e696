package config

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const sample = `version: 1
docs: [docs/café]
rules: {vague-pin: off}
checks:
  retries: &shared
    kind: test
    runner: go
    tests: ["a_test.go::TestA"]
    timeout: 90s
    env: {PORT: 80}
    due: 2027-06-01
  private:
    <<: *shared
    kind: each
    equals: true
`

func mustParse(t *testing.T, text string) *Config {
	t.Helper()
	c, err := Parse(FileName, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestValues(t *testing.T) {
	c := mustParse(t, sample)
	retries, private := c.Check("retries"), c.Check("private")
	got := fmt.Sprintln(c.Docs, c.Severity("vague-pin", "warning"), retries.Timeout, retries.Env, retries.Due, retries.Keys["tests"])
	if want := "[{docs/café {2 8}}] off 1m30s map[PORT:80] 2027-06-01 {8 5}\n"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if private.Kind != "each" || private.Runner != "go" || private.Equals != "true" {
		t.Errorf("merged check = %+v", private)
	}
}

func TestAsPeopleSaveIt(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	windows, _ := charmap.Windows1252.NewEncoder().String(sample)
	want := mustParse(t, sample)
	for name, text := range map[string]string{
		"BOM":          "\ufeff" + sample,
		"CRLF":         strings.ReplaceAll(sample, "\n", "\r\n"),
		"CR":           strings.ReplaceAll(sample, "\n", "\r"),
		"UTF-16":       utf16,
		"Windows-1252": windows,
		"no-break":     strings.ReplaceAll(sample, " ", "\u00a0"),
		"backslashes":  strings.ReplaceAll(sample, "docs/", `docs\`),
		"blank keys":   sample + "runners:\npins:\nexclude:\n",
		"document end": sample + "---\n",
	} {
		if got := mustParse(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestErrorsNameThePlaceAndTheCause(t *testing.T) {
	bomb := "a: &a [x, x, x, x, x, x, x, x]\n"
	for c := 'b'; c < 'k'; c++ {
		bomb += fmt.Sprintf("%c: &%[1]c [%s]\n", c, strings.Repeat("*"+string(c-1)+", ", 8))
	}
	for text, want := range map[string]string{
		"doc: [a]": `:1:1: unknown key "doc" in the configuration; did you mean "docs"?`,
		"checks:\n  a:\n    kind: each\n    file: x":    `:4:5: unknown key "file" in check "a"; did you mean "files"?`,
		"rules:\n  dead-pin: Warn":                      `:2:13: unknown severity "Warn"`,
		"rules:\n  dead-pin:":                           `:2:3: unknown severity ""`,
		"docs: [a]\ndocs: [b]":                          `:2:1: "docs" is already set on line 1`,
		`docs: ["a/[b"]`:                                `:1:8: bad glob "a/[b"`,
		`docs: ["!a"]`:                                  "does not negate",
		"docs: ['" + strings.Repeat("{a,b}", 20) + "']": "past the limit",
		"docs: [../a]":                                  "outside the root",
		"policies: [/etc]":                              "outside the root",
		"version: 2\nfuture: 1":                         ":1:10: version 2 is newer",
		"version: one":                                  `unknown version "one"`,
		"checks:\n  a: {files: x}":                      `:2:3: check "a" needs the key "kind"`,
		"checks:\n  a b: {kind: x}":                     "bad check id",
		"checks:\n  a: {kind: x, run: npm test}":        "write it as a list: [npm, test]",
		"checks:\n  a: {kind: x, timeout: 30}":          "bad timeout",
		"checks:\n  a: {kind: x, due: 01/02/2027}":      "bad date",
		"checks:\n  a: {kind: x, ratchet: maybe}":       "expected true or false",
		"checks:\n  a: {kind: x, debt: true}":           "debt takes a reason",
		"checks: [a]":                                   "must be a mapping",
		"checks:\n\ta: 1":                               ":2: invalid YAML: indent with spaces",
		"exclude:\n  - **/x.md":                         ":2: invalid YAML: put a glob that starts with * in quotes",
		"docs: [“a”]":                                   "typographic quotes",
		"docs: [a]\n---\ndocs: [b]":                     "a second YAML document",
		"docs: [a]\n<<<<<<< HEAD":                       ":2: unresolved merge conflict",
		"docs: a\x00b":                                  "NUL bytes",
		bomb:                                            "aliases",
		"docs: &a [*a]":                                 "aliases",
		strings.Repeat("#", MaxSize+1):                  "past the limit",
	} {
		_, err := Parse(FileName, []byte(text))
		if err == nil || !strings.HasPrefix(err.Error(), FileName+":") || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	f.Add([]byte("pins: [{doc: a, quote: b, check: c}]\nrunners: [{runner: go, files: '**'}]"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if c, err := Parse(FileName, data); err != nil && !strings.HasPrefix(err.Error(), FileName+":") || err == nil && c == nil {
			t.Errorf("got %v, %v", c, err)
		}
	})
}
