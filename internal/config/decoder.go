package config

import (
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"adrcheck/internal/typo"
)

const (
	// maxNodes bounds the size of the file once its aliases are expanded.
	maxNodes = 200_000
	// maxErrors keeps the answer to a file that is no configuration at all short.
	maxErrors = 10
)

// decoder walks YAML nodes and collects every fault, so that one run shows them all.
type decoder struct {
	config *Config
	errs   []error
}

// fields maps each key of a mapping to what reads its value.
type fields map[string]func(*yaml.Node)

func position(n *yaml.Node) Position { return Position{Line: n.Line, Column: n.Column} }

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }

func resolve(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// fits reports whether n expands to no more than the budget. An alias that holds itself does not.
func fits(n *yaml.Node, budget *int) bool {
	if *budget--; *budget < 0 {
		return false
	}
	for _, child := range resolve(n).Content {
		if !fits(child, budget) {
			return false
		}
	}
	return true
}

func (d *decoder) failf(n *yaml.Node, format string, args ...any) {
	if len(d.errs) < maxErrors {
		d.errs = append(d.errs, d.config.Errorf(position(n), format, args...))
	}
}

// pairs calls visit for each key of a mapping, merged keys included. A blank value is an empty mapping.
func (d *decoder) pairs(n *yaml.Node, what string, visit func(key, value *yaml.Node)) {
	if n = resolve(n); isNull(n) {
		return
	}
	if n.Kind != yaml.MappingNode {
		d.failf(n, "%s must be a mapping of keys to values", what)
		return
	}
	seen := map[string]int{}
	var merged []*yaml.Node
	for i := 0; i+1 < len(n.Content); i += 2 {
		key, value := resolve(n.Content[i]), resolve(n.Content[i+1])
		switch line, repeated := seen[key.Value]; {
		case key.Tag == "!!merge":
			merged = append(merged, items(value)...)
		case repeated:
			d.failf(key, "%q is already set on line %d", key.Value, line)
		default:
			seen[key.Value] = key.Line
			visit(key, value)
		}
	}
	for _, source := range merged {
		d.pairs(source, what, func(key, value *yaml.Node) {
			if _, overridden := seen[key.Value]; !overridden {
				seen[key.Value] = key.Line
				visit(key, value)
			}
		})
	}
}

// object reads a mapping with known keys and returns where each stands. A blank key is not set.
func (d *decoder) object(n *yaml.Node, what string, known fields) map[string]Position {
	keys := map[string]Position{}
	d.pairs(n, what, func(key, value *yaml.Node) {
		read, ok := known[key.Value]
		switch {
		case !ok:
			d.failf(key, "unknown key %q in %s; %s", key.Value, what, typo.Advice(key.Value, slices.Sorted(maps.Keys(known))))
		// "equals: null" asks for a null, where "equals:" asks for nothing.
		case !isNull(value) || key.Value == "equals" && value.Value != "":
			keys[key.Value] = position(key)
			read(value)
		}
	})
	return keys
}

func (d *decoder) require(n *yaml.Node, what string, keys map[string]Position, required ...string) {
	for _, key := range required {
		// A misspelt key has its own message, and is most often the missing one.
		if _, ok := keys[key]; !ok && len(d.errs) == 0 {
			d.failf(n, "%s needs the key %q", what, key)
		}
	}
}

// items returns the entries of a list. One value stands for a list of one.
func items(n *yaml.Node) []*yaml.Node {
	if n.Kind != yaml.SequenceNode {
		return []*yaml.Node{n}
	}
	var entries []*yaml.Node
	for _, entry := range n.Content {
		if entry = resolve(entry); !isNull(entry) || entry.Value != "" {
			entries = append(entries, entry)
		}
	}
	return entries
}

func (d *decoder) scalar(n *yaml.Node) string {
	switch {
	case n.Kind == yaml.MappingNode:
		d.failf(n, "expected one value, found a mapping; quote text that holds \": \" or starts with \"{\"")
	case n.Kind != yaml.ScalarNode:
		d.failf(n, "expected one value, found a list")
	case n.Style == 0 && (strings.HasPrefix(n.Value, "“") || strings.HasPrefix(n.Value, "‘")):
		d.failf(n, "%s", straightQuotes)
	}
	return n.Value
}
