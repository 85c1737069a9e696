package pin

import (
	"encoding/json"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func guard() entry {
	return entry{section: "checks", key: "new", value: json.RawMessage(`{"kind":"forbid","files":["**/*.go"],"pattern":"\\bx"}`)}
}

const spelt = "new:\n  kind: forbid\n  files: [\"**/*.go\"]\n  pattern: '\\bx'"

func indented(by string) string { return by + strings.ReplaceAll(spelt, "\n", "\n"+by) }

func TestAddEntryKeepsEveryOtherByte(t *testing.T) {
	flow := `"new": ` + string(guard().value)
	// The entry goes where the § stands.
	for name, c := range map[string]struct{ config, added string }{
		"no section":        {"version: 1 # one\n# docs: [a]§\n", "\n\nchecks:\n" + indented("  ")},
		"only comments":     {"# nothing yet§\n", "\n\nchecks:\n" + indented("  ")},
		"no last line end":  {"version: 1§", "\n\nchecks:\n" + indented("  ")},
		"blank section":     {"checks: # none§\ndocs: [a]\n", "\n" + indented("  ")},
		"deep indentation":  {"checks:\n    a: {kind: x}\n    # end§\n\n# the docs\ndocs: [a]\n", "\n" + indented("    ")},
		"block of text":     {"checks:\n  a:\n    pattern: |\n      # x\n\n      y§\n", "\n" + indented("  ")},
		"document markers":  {"---\nchecks:\n  a: {kind: x}§\n...\n", "\n" + indented("  ")},
		"empty in brackets": {"checks: {§}\n", flow},
		"in brackets":       {"docs: [é]\nchecks: {§a: {kind: x}}\n", flow + ", "},
		"JSON":              {`{§"version": 1}`, `"checks": {` + flow + "}, "},
	} {
		for ending, convert := range map[string]func(string) string{
			"LF":   func(s string) string { return s },
			"CRLF": func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
			"UTF-16": func(s string) string {
				wide, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(s)
				return wide
			},
		} {
			if ending == "CRLF" && !strings.Contains(c.config, "\n") {
				continue
			}
			got, err := addEntry([]byte(convert(strings.Replace(c.config, "§", "", 1))), guard())
			if want := convert(strings.Replace(c.config, "§", c.added, 1)); err != nil || string(got) != want {
				t.Errorf("%s, %s: got %q, %v\nwant %q", name, ending, got, err, want)
			}
		}
	}
}

func TestAddEntryFollowsTheListsIndentation(t *testing.T) {
	got, err := addEntry([]byte("runners:\n- runner: go\n"), entry{section: "runners", value: json.RawMessage(`{"runner":"node"}`)})
	if want := "runners:\n- runner: go\n- runner: node\n"; err != nil || string(got) != want {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAddEntryRefusesWhatWouldChangeMore(t *testing.T) {
	for _, config := range []string{"checks: null\n", "checks: &all\n  a: {kind: x}\nother: *all\n"} {
		if _, err := addEntry([]byte(config), guard()); err == nil || !strings.Contains(err.Error(), "kind: forbid") {
			t.Errorf("%q: got %v, want an error with the text to add", config, err)
		}
	}
}

func FuzzAddEntry(f *testing.F) {
	f.Add("checks:\n  a: {kind: x}\n# c\ndocs: [a]\n")
	f.Add("{checks: {}}")
	f.Fuzz(func(t *testing.T, config string) {
		got, err := addEntry([]byte(config), guard())
		if err != nil {
			return
		}
		same := 0
		for same < len(config) && got[same] == config[same] {
			same++
		}
		if !strings.HasSuffix(string(got), config[same:]) {
			t.Errorf("%q became %q, which is more than one insertion", config, got)
		}
	})
}
