package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"adrcheck/checks"
	"adrcheck/internal/kind"
	"adrcheck/internal/kind/kinds"
)

// ParseCheck reads and validates one check, written as a YAML or JSON object.
func ParseCheck(id string, data []byte) (checks.Spec, error) {
	c := &Config{Path: "check"}
	root, err := c.readYAML(data)
	if err != nil {
		return checks.Spec{}, err
	}
	if budget := maxNodes; root == nil || !fits(root, &budget) {
		return checks.Spec{}, c.Errorf(Position{}, "a check is a mapping with the key kind, of at most %d values", maxNodes)
	}
	d := &decoder{config: c}
	if d.check(&yaml.Node{Value: id}, root); len(d.errs) > 0 {
		return checks.Spec{}, errors.Join(d.errs...)
	}
	return c.Checks[0].Spec, c.Validate()
}

// Written is a check as the configuration has it, without its id. It marshals to YAML and to
// JSON, with its keys in the order of the manual.
type Written checks.Spec

// MarshalJSON returns the check as an object.
func (w Written) MarshalJSON() ([]byte, error) {
	return settingsJSON(checks.Spec(w).Settings(), kinds.Keys(string(w.Kind)))
}

// MarshalYAML returns the check as a mapping, with each list on one line.
func (w Written) MarshalYAML() (any, error) {
	text, err := w.MarshalJSON()
	if err != nil {
		return nil, err
	}
	mapping := Spell(text)
	mapping.Style = 0
	return mapping, nil
}

func settingsJSON(settings kind.Settings, keys []kind.Key) ([]byte, error) {
	var members []string
	for _, key := range slices.DeleteFunc(slices.Clone(keys), func(key kind.Key) bool { return !settings.Has(key.Name) }) {
		text, err := valueJSON(key, settings[key.Name])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", key.Name, err)
		}
		members = append(members, fmt.Sprintf("%q:%s", key.Name, text))
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

func valueJSON(key kind.Key, value any) ([]byte, error) {
	switch value := value.(type) {
	case map[string]any:
		return settingsJSON(value, key.Keys)
	case time.Duration:
		return json.Marshal(value.String())
	case []kind.Break:
		var edits []map[string]string
		for _, edit := range value {
			edits = append(edits, map[string]string{"file": edit.File, "find": edit.Find, "replace": edit.Replace})
		}
		return json.Marshal(edits)
	case string:
		if key.Type == kind.JSON {
			return json.Marshal(json.RawMessage(value))
		}
	}
	return json.Marshal(value)
}
