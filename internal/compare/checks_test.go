package compare

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"adrcheck/internal/config"
	"adrcheck/internal/kind"
	"adrcheck/internal/kind/kinds"
	"adrcheck/model"
	"adrcheck/policies"
)

// loosened gives a strict value of a key, and a looser one. An empty one leaves the key out.
func loosened(key kind.Key) (strict, loose string) {
	switch {
	case key.Name == "except":
		return "", "[b]"
	case key.Name == "allow" || key.Name == "ignore":
		return "[a]", "[a, b]"
	case key.Weakens == kind.Set:
		return "", "true"
	case key.Weakens == kind.Unset && key.Type == kind.Flag:
		return "true", ""
	case key.Weakens == kind.Unset:
		return "a", ""
	}
	values := map[kind.Type][2]string{
		kind.Text: {"a", "b"}, kind.Regexp: {"a", "b"}, kind.Path: {"a", "b"}, kind.JSON: {"1", "2"},
		kind.List: {"[a, b]", "[a]"}, kind.Globs: {"[a, b]", "[a]"}, kind.Tests: {"[a, b]", "[a]"},
		kind.Argv: {"[a]", "[b]"}, kind.Env: {"{A: a}", "{A: b}"}, kind.Day: {"2030-01-01", "2031-01-01"},
		kind.Breaks: {"[{file: a, find: x}]", ""}, kind.Duration: {"1s", "1h"}, kind.Limit: {"9", "10"},
		kind.Object: {"{files: a, name: stem}", "{files: a, name: file}"},
	}[key.Type]
	if key.Name == "preset" {
		return key.Choices[0], key.Choices[1]
	}
	return values[0], values[1]
}

func TestLooseningAnyKeyIsAWeakenedCheck(t *testing.T) {
	rules, err := policies.Load(nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, k := range kinds.All() {
		for _, key := range slices.Concat(k.Keys, kind.Debt) {
			side := func(value string) Side {
				text := fmt.Sprintf("checks: {x: {kind: %s, %s: %s}}", k.Name, key.Name, value)
				if key.Name == "except" {
					text = strings.Replace(text, "kind:", "files: [a, b], kind:", 1)
				}
				cfg, err := config.Parse("c.yaml", []byte(text))
				if err != nil {
					t.Fatal(err)
				}
				return Side{Config: cfg}
			}
			strict, loose := loosened(key)
			changes := Changes(side(strict), side(loose), Tree{ConfigPath: "c.yaml", Files: []string{"a", "b"}})
			// More time lets no failing test pass.
			if got, want := weakens(t, rules, changes), key.Name != "timeout"; got != want {
				t.Errorf("%s: %s from %q to %q: weakened-check is %v; changes: %+v", k.Name, key.Name, strict, loose, got, changes)
			}
		}
	}
}

func TestKindsAgreeOnTheTypeOfAKey(t *testing.T) {
	types := map[string]kind.Type{}
	for _, key := range kinds.Keys("") {
		types[key.Name] = key.Type
	}
	for _, k := range kinds.All() {
		for _, key := range k.Keys {
			if key.Type != types[key.Name] {
				t.Errorf("kind %s gives %s a type of its own", k.Name, key.Name)
			}
		}
	}
}

func weakens(t *testing.T, rules *policies.Set, changes []model.Change) bool {
	t.Helper()
	for i := range changes {
		changes[i].Lost = append([]string{}, changes[i].Lost...)
	}
	rule, _ := rules.Rule("weakened-check")
	evaluation := rules.Evaluate(&model.Input{})
	evaluation.SetHistory(model.History{Changes: changes})
	findings, err := evaluation.Findings(t.Context(), rule)
	if err != nil {
		t.Fatal(err)
	}
	return len(findings) > 0
}

func TestOnlyLooseningIsAWeakenedCheck(t *testing.T) {
	rules, err := policies.Load(nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ check, strict, loose string }{
		{"kind: forbid, files: a, imports: x", "allow: [a]", "allow: [a, b]"},
		{"kind: forbid, files: a, calls: x", "", "at_most: 2"},
		{"kind: forbid, files: a, calls: x", "at_most: 9", "at_most: 10"},
		{"kind: forbid, files: ab, calls: x", "", "except: ['ab::save']"},
		{"kind: forbid, files: [ab, b], calls: x", "except: ['ab::save']", "except: [ab]"},
		{"kind: forbid, paths: '**/*.ps1'", "", "except: ['tools/*.ps1']"},
		{"kind: forbid, paths: '**/*.ps1'", "", "except: [tools]"},
		{"kind: each, files: a, contains: x", "", "where: y"},
		{"kind: each, files: a", "max_lines: 90", "max_lines: 100"},
		{"kind: same", "", "subset: true"},
	} {
		side := func(key string) Side {
			cfg, err := config.Parse("c.yaml", fmt.Appendf(nil, "checks: {x: {%s, %s}}", c.check, key))
			if err != nil {
				t.Fatal(err)
			}
			return Side{Config: cfg}
		}
		tree := Tree{ConfigPath: "c.yaml", Files: []string{"a", "ab", "b"}}
		loosened, tightened := Changes(side(c.strict), side(c.loose), tree), Changes(side(c.loose), side(c.strict), tree)
		if !weakens(t, rules, loosened) || weakens(t, rules, tightened) {
			t.Errorf("%+v: loosening gives %+v, and tightening %+v", c, loosened, tightened)
		}
	}
}
