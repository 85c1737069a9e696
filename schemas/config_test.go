package schemas

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"gopkg.in/yaml.v3"

	"adrcheck/internal/config"
)

// judges gives the schema's answer to a configuration, and the program's.
type judges struct {
	project
	validate func([]byte) error
}

func newJudges(t *testing.T) judges {
	t.Helper()
	p := newProject(t)
	p.write("policy/own.rego", []byte("package adrcheck.rules.own\n\nfindings := set()\n"))
	return judges{p, validator(t, configFile)}
}

func (j judges) program(text string) error {
	j.write(config.FileName, []byte(text))
	opened, err := j.open()
	if err == nil {
		_, err = opened.Policies()
	}
	return err
}

func (j judges) schema(text string) error {
	var document yaml.Node
	must(j.t, yaml.Unmarshal([]byte(text), &document))
	datesAsText(&document)
	var value any
	must(j.t, document.Decode(&value))
	data, err := json.Marshal(value)
	must(j.t, err)
	return j.validate(data)
}

// datesAsText reads dates as editors do: YAML 1.2 has no such type.
func datesAsText(n *yaml.Node) {
	if n.Tag == "!!timestamp" {
		n.Tag = "!!str"
	}
	for _, child := range n.Content {
		datesAsText(child)
	}
}

func (j judges) expect(text string, bySchema, byProgram bool) {
	j.t.Helper()
	if err := j.schema(text); (err == nil) != bySchema {
		j.t.Errorf("%s\nwant the schema to accept it: %v; got %v", text, bySchema, err)
	}
	if err := j.program(text); (err == nil) != byProgram {
		j.t.Errorf("%s\nwant the program to accept it: %v; got %v", text, byProgram, err)
	}
}

// nonsense is so unlike any name that the program answers it with every valid one.
const nonsense = "zzzzzzzzzzzz"

// choices returns the names that the program accepts in the place of %s.
func (j judges) choices(template string) []string {
	j.t.Helper()
	text := fmt.Sprintf(template, nonsense)
	j.expect(text, false, false)
	message, _, _ := strings.Cut(fmt.Sprint(j.program(text)), "\n")
	_, list, found := strings.Cut(message, "expected one of ")
	if !found {
		j.t.Fatalf("%s: the error lists no choices: %s", text, message)
	}
	return strings.Split(list, ", ")
}

func TestConfigSamples(t *testing.T) {
	j := newJudges(t)
	archive, err := txtar.ParseFile("testdata/configs.txtar")
	must(t, err)
	accepts := map[string][2]bool{"both": {true, true}, "neither": {}, "only the schema": {true, false}, "only the program": {false, true}}
	for _, group := range archive.Files {
		name, _, _ := strings.Cut(group.Name, ":")
		want, known := accepts[name]
		if !known {
			t.Fatalf("unknown group %q", name)
		}
		for text := range strings.Lines(string(group.Data)) {
			j.expect(text, want[0], want[1])
		}
	}
}

func TestOurOwnConfigurationsAreValid(t *testing.T) {
	j := newJudges(t)
	files, err := filepath.Glob("../examples/*/" + config.FileName)
	if len(files) == 0 {
		t.Fatalf("no example has a configuration: %v", err)
	}
	for _, file := range append(files, "../"+config.FileName) {
		text, err := os.ReadFile(file)
		must(t, err)
		if err := j.schema(string(text)); err != nil {
			t.Errorf("%s: %v", file, err)
		}
	}
}

func TestConfigKeysAreThePrograms(t *testing.T) {
	j, root := newJudges(t), read[*node](t, configFile)
	for template, object := range map[string]*node{
		"{%s: x}":                          root,
		"{rules: {%s: error}}":             root.Defs["builtInRules"],
		"{checks: {a: {%s: x}}}":           root.Defs["check"],
		"{checks: {a: {breaks: {%s: x}}}}": root.Defs["break"],
		"{runners: {%s: x}}":               root.Defs["runner"],
		"{pins: {%s: x}}":                  root.Defs["pin"],
	} {
		if got, want := slices.Sorted(maps.Keys(object.Properties)), j.choices(template); !sameSet(got, want) {
			t.Errorf("%s: the schema has %v, and the program takes %v", template, got, want)
		}
		if object != root.Defs["builtInRules"] && object.AdditionalProperties != false {
			t.Errorf("%s: the schema allows unknown keys", template)
		}
	}
}

func TestConfigEnumsAreThePrograms(t *testing.T) {
	j, root := newJudges(t), read[*node](t, configFile)
	check := root.Defs["check"].Properties
	if got, want := check["kind"].words(), j.choices("{checks: {a: {kind: %s}}}"); !sameSet(got, want) {
		t.Errorf("kind: the schema has %v, and the program takes %v", got, want)
	}
	for template, enum := range map[string]*node{
		"{rules: {dead-pin: %s}}":                                                   root.Defs["severity"],
		"{checks: {a: {kind: call, files: src, preset: %s}}}":                       check["preset"],
		"{checks: {a: {kind: call, files: src, calls: f, option: o, must_be: %s}}}": check["must_be"],
		"{checks: {a: {kind: command, run: make, output: %s}}}":                     check["output"],
		"{checks: {a: {kind: command, run: make, platforms: [%s]}}}":                root.Defs["platform"],
		"{checks: {a: {kind: test, tests: t, runner: %s}}}":                         root.Defs["runnerName"],
		"{runners: {files: t, runner: %s}}":                                         root.Defs["runnerName"],
	} {
		want := j.choices(template)
		if !sameSet(enum.words(), want) {
			t.Errorf("%s: the schema has %v, and the program takes %v", template, enum.words(), want)
		}
		for _, choice := range want {
			j.expect(fmt.Sprintf(template, choice), true, true)
		}
	}
}

// The smallest check of each kind gets each other key in turn.
func TestKindsTakeTheSameKeys(t *testing.T) {
	values := map[string]string{
		"files": "[src]", "except": "[gen]", "preset": "node-spawn-timeout", "module": "m", "calls": "[f]", "option": "o",
		"must_be": "present", "imports": "[m]", "pattern": "x", "contains": "x", "sibling": "README.md", "key": "k", "equals": "1",
		"runner": "go", "tests": "[a_test.go]", "run": "[make]", "output": "sarif", "command": "[go, test]", "dir": "web",
		"env": "{A: b}", "timeout": "1m", "platforms": "[linux]", "breaks": "[{file: a.go, find: x}]",
		"allow": "[n]", "transitive": "true", "unit": "line", "where": "x", "lacks": "x", "named": "x", "matches": "x", "max_lines": "5", "in": "code",
		"dependencies": "[m]", "ignore_dev": "true", "paths": "[x]", "at_most": "2",
		"these": "{files: a, name: stem}", "those": "{files: b, key: k}", "subset": "true", "loose": "true", "ignore": "[x]",
		"within": "x", "measured_in": "ms", "policy": "a.rego",
		"ratchet": "true", "due": "2031-01-01", "debt": "an allow-list",
	}
	smallest := map[string][]string{
		"call": {"files", "preset"}, "forbid": {"files", "pattern"}, "each": {"files", "contains"},
		"same": {"these", "those"}, "value": {"files", "pattern"}, "rego": {"files", "policy"},
		"test": {"runner", "tests"}, "command": {"run"},
	}
	j, keys := newJudges(t), read[*node](t, configFile).Defs["check"].Properties
	for _, kind := range keys["kind"].words() {
		check := "kind: " + kind
		for _, key := range smallest[kind] {
			check += ", " + key + ": " + values[key]
		}
		j.expect("{checks: {a: {"+check+"}}}", true, true)
		for key := range keys {
			if key == "kind" || slices.Contains(smallest[kind], key) {
				continue
			}
			if values[key] == "" {
				t.Fatalf("this test has no value for %s", key)
			}
			text := fmt.Sprintf("{checks: {a: {%s, %s: %s}}}", check, key, values[key])
			if bySchema, byProgram := j.schema(text), j.program(text); (bySchema == nil) != (byProgram == nil) {
				t.Errorf("%s\nthe schema says: %v\nthe program says: %v", text, bySchema, byProgram)
			}
		}
	}
}
