package header

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"gopkg.in/yaml.v3"

	"adrcheck/parse/internal/source"
)

// readTOML fills root with what YAML would give for the same front matter.
func readTOML(text []byte, root *yaml.Node) error {
	var values map[string]any
	if err := toml.Unmarshal(text, &values); err != nil {
		line, column := 1, 1
		if placed, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, column = placed.Position()
		}
		message := "front matter is not valid TOML: " + strings.TrimPrefix(err.Error(), "toml: ")
		return &source.Error{Line: line + 1, Column: column, Message: message}
	}
	root.Kind = yaml.MappingNode
	// Only the parser knows where each top-level key first stands.
	var parser unstable.Parser
	parser.Reset(text)
	for inTable := false; parser.NextExpression(); {
		isHeader := parser.Expression().Kind != unstable.KeyValue
		inTable = inTable || isHeader
		keys := parser.Expression().Key()
		keys.Next()
		name := string(keys.Node().Data)
		if value, unseen := values[name]; unseen && (isHeader || !inTable) {
			line := parser.Shape(keys.Node().Raw).Start.Line
			root.Content = append(root.Content, tomlNode(name, line), tomlNode(value, line))
			delete(values, name)
		}
	}
	return nil
}

func tomlNode(value any, line int) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Line: line}
	switch value := value.(type) {
	case map[string]any:
		node.Kind = yaml.MappingNode
		for _, key := range slices.Sorted(maps.Keys(value)) {
			node.Content = append(node.Content, tomlNode(key, line), tomlNode(value[key], line))
		}
	case []any:
		node.Kind = yaml.SequenceNode
		for _, item := range value {
			node.Content = append(node.Content, tomlNode(item, line))
		}
	case string:
		node.SetString(value)
	case time.Time:
		node.Value = value.Format(time.RFC3339Nano)
	default:
		node.Value = fmt.Sprint(value)
	}
	return node
}
