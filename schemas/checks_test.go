package schemas

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"adrcheck/internal/kind"
	"adrcheck/internal/kind/kinds"
)

type object = map[string]any

func ref(name string) object { return object{"$ref": "#/$defs/" + name} }

// keySchema describes a key's value. Where a list is wanted, one value stands for a list of one.
func keySchema(key kind.Key) object {
	list := func(item object) object {
		many := object{"type": "array", "items": item}
		if key.Type != kind.Breaks && key.Name != "except" && key.Name != "platforms" {
			many["minItems"] = 1
		}
		return object{"anyOf": []object{item, many}}
	}
	text := object{"type": "string", "minLength": 1}
	if key.Choices != nil {
		var choices []any
		for _, choice := range key.Choices {
			if choices = append(choices, choice); choice == "true" {
				choices = append(choices, true)
			}
		}
		text = object{"description": key.Doc, "enum": choices}
	}
	if key.Type == kind.Object {
		return objectSchema(key)
	}
	schema := map[kind.Type]object{
		kind.Limit: {"type": "integer", "minimum": 1},
		kind.Text:  text, kind.Regexp: ref("word"), kind.Path: ref("path"), kind.JSON: {},
		kind.Day:    {"type": "string", "pattern": "^[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])$"},
		kind.Reason: {"type": "string", "pattern": `\S`},
		kind.List:   list(text), kind.Globs: list(ref("glob")), kind.Tests: list(ref("path")), kind.Argv: ref("argv"),
		kind.Flag: {"type": "boolean"}, kind.Duration: ref("duration"), kind.Env: ref("env"), kind.Breaks: list(ref("break")),
	}[key.Type]
	schema["description"] = key.Doc
	return schema
}

func objectSchema(key kind.Key) object {
	properties := object{}
	for _, inner := range key.Keys {
		properties[inner.Name] = keySchema(inner)
	}
	return object{
		"description": key.Doc, "type": "object", "additionalProperties": false, "properties": properties,
		"allOf": keyRules(&kind.Kind{Keys: key.Keys, OneOf: key.OneOf}),
	}
}

// keyRules says which keys go together.
func keyRules(k *kind.Kind) (rules []object) {
	preset := kind.Settings{}
	var oneOf []object
	for _, key := range k.Keys {
		if key.Name == "preset" {
			preset["preset"] = key.Choices[0]
			k.Expand(preset)
		}
		var with []object
		for _, other := range key.With {
			with = append(with, has(other))
		}
		switch {
		case key.Missing != "" && preset.Has(key.Name):
			rules = append(rules, object{"anyOf": []object{has("preset"), has(key.Name)}})
		case key.Unless != "":
			rules = append(rules, object{"oneOf": []object{has(key.Unless), has(key.Name)}})
		case key.Missing != "":
			rules = append(rules, has(key.Name))
		case with != nil && !preset.Has(key.Name):
			rules = append(rules, object{"if": has(key.Name), "then": object{"anyOf": with}})
		}
		if slices.Contains(k.OneOf, key.Name) {
			oneOf = append(oneOf, has(key.Name))
		}
	}
	if oneOf != nil {
		rules = append(rules, object{"oneOf": oneOf})
	}
	return rules
}

func kindSchema(k *kind.Kind) object {
	rules := keyRules(k)
	if k.Run == nil {
		off := object{"description": "Without violations there is nothing to record.", "const": false}
		rules = append(rules, object{"anyOf": []object{has("output"), {"properties": object{"ratchet": off}}}})
	}
	is := object{"description": "What follows holds for kind " + k.Name + ".", "const": k.Name}
	names := slices.Concat([]string{"kind"}, kind.Names(k.Keys), kind.Names(kind.Debt))
	return object{
		"if":   object{"required": []string{"kind"}, "properties": object{"kind": is}},
		"then": object{"propertyNames": object{"enum": names}, "allOf": rules},
	}
}

func has(key string) object { return object{"required": []string{key}} }

func checkSchema(t *testing.T) string {
	t.Helper()
	line := func(value any) string {
		text, err := json.Marshal(value)
		must(t, err)
		return string(text)
	}
	var names, docs, keys, rules []string
	for _, k := range kinds.All() {
		names, docs = append(names, k.Name), append(docs, k.Name+": "+k.Doc+".")
		rules = append(rules, line(kindSchema(k)))
	}
	for _, key := range kinds.Keys("") {
		if key.Name == "kind" {
			key.Choices, key.Doc = names, strings.Join(docs, " ")
		}
		keys = append(keys, fmt.Sprintf("%q: %s", key.Name, line(keySchema(key))))
	}
	return fmt.Sprintf(`
    "check": {
      "description": "A check that claims can be pinned to.",
      "type": "object",
      "additionalProperties": false,
      "required": ["kind"],
      "properties": {
        %s
      },
      "allOf": [
        %s
      ]`, strings.Join(keys, ",\n        "), strings.Join(rules, ",\n        "))
}

func TestCheckSchemaFollowsFromTheKeys(t *testing.T) {
	data, err := os.ReadFile(configFile)
	must(t, err)
	head, rest, _ := strings.Cut(string(data), "\n    \"check\": {")
	_, tail, _ := strings.Cut(rest, "\n    },")
	want := head + checkSchema(t) + "\n    }," + tail
	if os.Getenv("ADRCHECK_UPDATE") == "1" {
		must(t, os.WriteFile(configFile, []byte(want), 0o644))
	} else if string(data) != want {
		t.Errorf("%s is out of date; run ADRCHECK_UPDATE=1 go test ./schemas", configFile)
	}
}
