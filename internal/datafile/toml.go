package datafile

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

func parseTOML(text []byte) ([]*Node, error) {
	// The parser that gives positions knows only the grammar; the decoder also refuses a key set twice.
	var whole map[string]any
	if err := toml.Unmarshal(text, &whole); err != nil {
		message := strings.TrimPrefix(err.Error(), "toml: ")
		if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := fault.Position()
			message = fmt.Sprintf("line %d: %s", line, message)
		}
		return nil, errors.New(message)
	}
	var parser unstable.Parser
	parser.Reset(text)
	root := &Node{Kind: Map}
	table := root
	for parser.NextExpression() {
		expression := parser.Expression()
		if expression.Kind == unstable.KeyValue {
			setTOML(table, expression)
			continue
		}
		var offset int
		if table, offset = tomlKey(root, expression); expression.Kind == unstable.ArrayTable {
			table.Kind = List
			table = table.add(&Node{Kind: Map})
		}
		table.Offset = offset
	}
	if deeperThan(root, maxDepth) {
		return nil, errTooDeep
	}
	return []*Node{root}, parser.Error()
}

// tomlKey returns the node that an expression's dotted key names, making the tables on the way.
func tomlKey(node *Node, expression *unstable.Node) (named *Node, offset int) {
	for parts := expression.Key(); parts.Next(); {
		if node.Kind == List && len(node.Children) > 0 {
			node = node.Children[len(node.Children)-1]
		}
		name := string(parts.Node().Data)
		offset = int(parts.Node().Raw.Offset)
		if child := node.Child(name); child != nil {
			node = child
		} else {
			node = node.add(&Node{Kind: Map, Name: name, Offset: offset})
		}
	}
	return node, offset
}

func setTOML(table *Node, pair *unstable.Node) {
	node, offset := tomlKey(table, pair)
	*node = *placed(tomlValue(pair.Value(), offset), node.Name, offset)
}

// tomlValue takes the offset of the key, for the values to which the parser gives none.
func tomlValue(source *unstable.Node, offset int) *Node {
	if source.Raw.Offset > 0 {
		offset = int(source.Raw.Offset)
	}
	text := string(source.Data)
	node := &Node{Kind: String, Text: text}
	switch source.Kind {
	case unstable.Bool:
		node = boolNode(text == "true")
	case unstable.Integer:
		value, _ := strconv.ParseInt(text, 0, 64) // The decoder has accepted it.
		node = numberNode(text, float64(value))
	case unstable.Float:
		if value, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64); err == nil {
			node = numberNode(text, value)
		}
	case unstable.Array:
		node = &Node{Kind: List}
		for items := source.Children(); items.Next(); {
			node.add(tomlValue(items.Node(), offset))
		}
	case unstable.InlineTable:
		node = &Node{Kind: Map}
		for pairs := source.Children(); pairs.Next(); {
			setTOML(node, pairs.Node())
		}
	default:
	}
	node.Offset = offset
	return node
}

func deeperThan(n *Node, depth int) bool {
	for _, child := range n.Children {
		if depth == 0 || deeperThan(child, depth-1) {
			return true
		}
	}
	return false
}
