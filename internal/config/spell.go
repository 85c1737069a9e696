package config

import (
	"encoding/json"
	"strings"

	"gopkg.in/yaml.v3"
)

// Spell turns a JSON object into YAML as a person would write it here, with quotes only where they help.
func Spell(object json.RawMessage) *yaml.Node {
	var document yaml.Node
	if err := yaml.Unmarshal(object, &document); err != nil || len(document.Content) == 0 {
		return &yaml.Node{Kind: yaml.MappingNode}
	}
	unquote(document.Content[0])
	return document.Content[0]
}

// Inline is Spell on one line.
func Inline(object json.RawMessage) string {
	text, _ := yaml.Marshal(Spell(object)) // the node was read from valid YAML
	return strings.TrimSpace(string(text))
}

func unquote(n *yaml.Node) {
	switch {
	case n.Kind != yaml.ScalarNode:
	case strings.Contains(n.Value, `\`) && !strings.ContainsAny(n.Value, "\n\r"):
		n.Style = yaml.SingleQuotedStyle
	case !strings.ContainsAny(n.Value, "*{[,:@!#$\n\r"):
		n.Style = 0
	}
	for _, child := range n.Content {
		unquote(child)
	}
}
