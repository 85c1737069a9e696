package compare

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"adrcheck/internal/config"
	"adrcheck/model"
)

func TestLostPaths(t *testing.T) {
	files := []string{"lib/a.ts", "src/a.ts", "src/b.ts"}
	for _, c := range []struct{ before, after, except, want string }{
		{"src/**", "src/a.ts", "", "src/b.ts"},
		{"src/**", "src/**", "src/b.ts", "src/b.ts"},
		{"src/**", "src/*.ts", "", "all of src/**"},
		{"src/*.{ts,tsx}", "src/*.ts", "", "all of src/*.{ts,tsx}"},
		{"src/**", "src/**", "src/new/**", "src/new/**"},
		{"src/**", "src/**", "docs/**", ""},
		{"src/*.{ts,tsx}", "src/**/*.{js,ts,tsx}", "", ""},
		{"src/**", "src", "", ""},
		{"src/*.ts", "src/*.ts", "src/a.ts::save", "src/a.ts::save"},
		{"src/*.ts", "src/*.ts", "lib/a.ts::save", ""},
		{"moved/**", "lib/**", "", ""},
	} {
		got := lostPaths(files, scope{files: []string{c.before}}, scope{[]string{c.after}, strings.Fields(c.except)})
		if strings.Join(got, " ") != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func describe(changes []model.Change) (lines []string) {
	for _, c := range changes {
		lines = append(lines, fmt.Sprintf("%s %s %s: %s > %s %v", c.Subject, c.Name, c.Key, c.Before, c.After, c.Lost))
	}
	return lines
}

func TestConfigurationChanges(t *testing.T) {
	const runner = "runners: [{runner: go, files: ['**/*_test.go']}]"
	for _, c := range []struct{ then, today, want string }{
		{runner, "", "runner go : **/*_test.go >  []"},
		{runner, "runners: [{runner: go, files: [b_test.go]}]", "runner go files:  >  [a_test.go]"},
		{runner, "runners: [{runner: go, files: ['**/*_test.go'], platforms: [linux]}]", "runner go platforms: darwin, linux, windows > linux [darwin windows]"},
		{"checks: {x: {kind: test, tests: [a::1, a::2]}}", "checks: {x: {kind: test, tests: [a::1]}}", "check x tests: a::1, a::2 > a::1 [a::2]"},
		{"checks: {x: {kind: test, tests: [a::1]}}", "checks: {x: {kind: test, tests: [a]}}", "check x tests: a::1 > a []"},
		{"checks: {x: {kind: test, tests: [a]}}", "checks: {y: {kind: test, tests: [a], timeout: 1m}}", ""},
	} {
		side := func(text string) Side {
			cfg, err := config.Parse("c.yaml", []byte(text))
			if err != nil {
				t.Fatal(err)
			}
			return Side{Config: cfg}
		}
		got := describe(Changes(side(c.then), side(c.today), Tree{Files: []string{"a_test.go", "b_test.go"}}))
		if strings.Join(got, "\n") != c.want {
			t.Errorf("%s to %s: got %q", c.then, c.today, got)
		}
	}
}

func TestRecordChanges(t *testing.T) {
	side := func(path, status, text, strength string) Side {
		s := Side{Config: &config.Config{Path: "c.yaml"}}
		if path != "" {
			s.Records = []model.Record{{Document: model.Document{Path: path, Status: status}}}
			s.Claims = []model.Claim{{Path: path, Text: text}}
		}
		if strength != "" {
			s.Claims[0].Pins = []model.Pin{{Ref: "t", Strength: strength, Target: model.Target{Exists: true, Resolved: []string{"t"}}}}
		}
		return s
	}
	then := side("adr/a.md", "accepted", "One.", "explicit")
	for _, c := range []struct {
		today       Side
		files, want string
		testEdited  bool
	}{
		{today: side("moved/a.md", "accepted", "one", "explicit")},
		{today: side("", "", "", ""), want: "record adr/a.md : accepted >  []"},
		{today: side("", "", "", ""), files: "adr/a.md", want: "record adr/a.md hidden: accepted >  []"},
		{today: side("archived/a.md", "deprecated", "One.", "explicit"), want: "record adr/a.md status: accepted > deprecated []"},
		{today: side("adr/a.md", "accepted", "One.", "cited"), want: `claim "One" pin: explicit > cited []`},
		{today: side("adr/a.md", "accepted", "Two.", ""), want: `claim "One" pin: explicit >  []`},
		{today: side("adr/a.md", "accepted", "Two.", "explicit"), files: "t", want: "claim t text: One. > Two. []"},
		{today: side("adr/a.md", "accepted", "Two.", "explicit"), files: "t", testEdited: true},
	} {
		tree := Tree{Files: strings.Fields(c.files), Unchanged: func(string) bool { return !c.testEdited }, Skipped: func(string) bool { return false }}
		if got := describe(Changes(then, c.today, tree)); !slices.Equal(got, slices.DeleteFunc([]string{c.want}, func(s string) bool { return s == "" })) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
