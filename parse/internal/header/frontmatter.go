// Package header reads what a record says of itself: its front matter, id, status and relations.
package header

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/source"
	"adrcheck/parse/internal/words"
)

// The limits on front matter.
const (
	maxFrontMatter = 64 << 10
	maxDepth       = 50
	// maxValues counts values after aliases are expanded, and maxExpanded their bytes.
	maxValues   = 50_000
	maxExpanded = 1 << 20
)

// FrontMatter is the metadata that opens a record.
type FrontMatter struct {
	// Values holds only what JSON can: dates are strings, and so are keys.
	Values map[string]any
	fields []field
}

// field is a top-level key, as lower-case words, with its value.
type field struct {
	name  string
	value *yaml.Node
	line  int
}

// ReadFrontMatter reads the front matter of a document, which may have none.
func ReadFrontMatter(doc *prose.Document) (FrontMatter, error) {
	matter := FrontMatter{Values: map[string]any{}}
	if len(doc.FrontMatter) == 0 {
		return matter, nil
	}
	if len(doc.FrontMatter) > maxFrontMatter {
		return matter, &source.Error{Line: 1, Column: 1,
			Message: fmt.Sprintf("front matter is past the limit of %d KiB", maxFrontMatter>>10)}
	}
	root := new(yaml.Node)
	if doc.TOML {
		if err := readTOML(doc.FrontMatter, root); err != nil {
			return matter, err
		}
	} else {
		if err := yaml.Unmarshal(doc.FrontMatter, root); err != nil {
			return matter, yamlError(err)
		}
		if len(root.Content) == 0 {
			return matter, nil
		}
		root = root.Content[0]
	}
	if root.Kind != yaml.MappingNode {
		return matter, errorAt(root, "front matter must be a list of \"key: value\" lines")
	}
	var err error
	if matter.Values, err = new(converter).mapping(root, 0); err != nil {
		return matter, err
	}
	for i := 0; i+1 < len(root.Content); i += 2 {
		key := root.Content[i]
		matter.fields = append(matter.fields, field{fieldName(key.Value), resolved(root.Content[i+1]), key.Line + 1})
	}
	return matter, nil
}

func fieldName(key string) string {
	return strings.Replace(words.Plain(key), "edby", "ed by", 1)
}

func resolved(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// Text returns the value of a key, in any letter case, and its line. Of a list it returns the last item.
func (m FrontMatter) Text(name string) (string, int) {
	for _, f := range m.fields {
		if f.name != name {
			continue
		}
		if n := len(f.value.Content); f.value.Kind == yaml.SequenceNode && n > 0 {
			return f.value.Content[n-1].Value, f.line
		}
		return f.value.Value, f.line
	}
	return "", 0
}

func errorAt(n *yaml.Node, message string) error {
	return &source.Error{Line: n.Line + 1, Column: max(n.Column, 1), Message: message}
}

func yamlError(err error) error {
	message, line := strings.TrimPrefix(err.Error(), "yaml: "), 1
	if place, rest, ok := strings.Cut(message, ": "); ok && strings.HasPrefix(place, "line ") {
		if n, err := strconv.Atoi(place[len("line "):]); err == nil {
			message, line = rest, n
		}
	}
	return &source.Error{Line: line + 1, Column: 1, Message: "front matter is not valid YAML: " + message}
}

// converter turns YAML into values, counting what it makes.
type converter struct{ values, bytes int }

func (c *converter) value(n *yaml.Node, depth int) (any, error) {
	c.values++
	c.bytes += len(n.Value)
	switch {
	case c.values > maxValues || c.bytes > maxExpanded:
		return nil, errorAt(n, fmt.Sprintf("YAML aliases in the front matter expand past the limit of %d values or %d MiB", maxValues, maxExpanded>>20))
	case depth > maxDepth:
		return nil, errorAt(n, fmt.Sprintf("nesting of the front matter, YAML aliases included, is past the limit of %d levels", maxDepth))
	case n.Kind == yaml.AliasNode:
		return c.value(n.Alias, depth+1)
	case n.Kind == yaml.MappingNode:
		return c.mapping(n, depth)
	case n.Kind == yaml.SequenceNode:
		list := make([]any, len(n.Content))
		for i, item := range n.Content {
			var err error
			if list[i], err = c.value(item, depth+1); err != nil {
				return nil, err
			}
		}
		return list, nil
	}
	return scalar(n), nil
}

func (c *converter) mapping(n *yaml.Node, depth int) (map[string]any, error) {
	values := make(map[string]any, len(n.Content)/2)
	for i := 0; i+1 < len(n.Content); i += 2 {
		key := resolved(n.Content[i])
		c.bytes += len(key.Value)
		if _, repeated := values[key.Value]; repeated && key.Value != "" && key.Value != "<<" {
			return nil, errorAt(key, fmt.Sprintf("front matter has the key %q twice", key.Value))
		}
		var err error
		if values[key.Value], err = c.value(n.Content[i+1], depth+1); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// scalar keeps as written whatever JSON has no type for, and numbers such as 0014, which are ids.
func scalar(n *yaml.Node) any {
	switch n.ShortTag() {
	case "!!null":
		return nil
	case "!!bool":
		return strings.EqualFold(n.Value, "true")
	case "!!int", "!!float":
		if whole, err := strconv.Atoi(n.Value); err == nil && strconv.Itoa(whole) == n.Value {
			return whole
		}
		if number, err := strconv.ParseFloat(n.Value, 64); err == nil && strings.Contains(n.Value, ".") &&
			!math.IsInf(number, 0) {
			return number
		}
	}
	return n.Value
}
