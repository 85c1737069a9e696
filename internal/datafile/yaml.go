package datafile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"
)

func parseYAML(text []byte) ([]*Node, error) {
	reader := yamlReader{offsets: newOffsets(text), anchored: map[*yaml.Node]anchored{}}
	var documents []*Node
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, errors.New(strings.TrimPrefix(err.Error(), "yaml: "))
		}
		if len(document.Content) == 0 || document.Content[0].Tag == "!!null" {
			continue
		}
		node, err := reader.value(document.Content[0], 0)
		if err != nil {
			return nil, err
		}
		documents = append(documents, node)
	}
	if len(documents) == 0 {
		return []*Node{{Kind: Map}}, nil
	}
	return documents, nil
}

type yamlReader struct {
	*offsets
	anchored map[*yaml.Node]anchored
	// values counts as if aliases were expanded, which whoever walks the nodes does.
	values int
}

// anchored is a value that aliases share, with the number of values in it.
type anchored struct {
	node   Node
	values int
}

func (r *yamlReader) value(source *yaml.Node, depth int) (node *Node, err error) {
	before, offset := r.values, r.at(source.Line, source.Column)
	switch r.values++; {
	case depth > maxDepth:
		return nil, errTooDeep
	case source.Kind == yaml.ScalarNode:
		node = yamlScalar(source)
	case source.Kind == yaml.MappingNode:
		node, err = r.mapping(source, depth+1)
	case source.Kind == yaml.SequenceNode:
		node, err = r.sequence(source, depth+1)
	default:
		node, err = r.alias(source)
	}
	if err != nil {
		return nil, err
	}
	if r.values > maxValues {
		return nil, fmt.Errorf("line %d: with its aliases expanded it has more than %d values", source.Line, maxValues)
	}
	if node.Offset = offset; source.Anchor != "" {
		r.anchored[source] = anchored{*node, r.values - before}
	}
	return node, nil
}

func (r *yamlReader) alias(source *yaml.Node) (*Node, error) {
	if source.Alias.Kind == yaml.ScalarNode {
		return yamlScalar(source.Alias), nil
	}
	known, finished := r.anchored[source.Alias]
	if !finished {
		return nil, fmt.Errorf("line %d: the alias *%s stands inside its own anchor", source.Line, source.Value)
	}
	r.values += known.values
	return &known.node, nil
}

func (r *yamlReader) sequence(source *yaml.Node, depth int) (*Node, error) {
	node := &Node{Kind: List}
	for _, item := range source.Content {
		child, err := r.value(item, depth)
		if err != nil {
			return nil, err
		}
		node.add(child)
	}
	return node, nil
}

func (r *yamlReader) mapping(source *yaml.Node, depth int) (*Node, error) {
	node := &Node{Kind: Map}
	var merged []*Node
	for i := 0; i+1 < len(source.Content); i += 2 {
		key := source.Content[i]
		offset := r.at(key.Line, key.Column)
		child, err := r.value(source.Content[i+1], depth)
		switch {
		case err != nil:
			return nil, err
		case key.Tag == "!!merge" && child.Kind == List:
			merged = append(merged, child.Children...)
		case key.Tag == "!!merge":
			merged = append(merged, child)
		case key.Alias != nil:
			node.set(placed(child, key.Alias.Value, offset))
		default:
			node.set(placed(child, key.Value, offset))
		}
	}
	for _, other := range merged {
		for _, child := range other.Children {
			if other.Kind == Map && node.Child(child.Name) == nil {
				node.add(child)
			}
		}
	}
	return node, nil
}

func yamlScalar(source *yaml.Node) *Node {
	var flag bool
	var number float64
	switch tag := source.ShortTag(); {
	case tag == "!!null":
		return &Node{Kind: Null, Text: source.Value}
	case tag == "!!bool" && source.Decode(&flag) == nil:
		return boolNode(flag)
	case (tag == "!!int" || tag == "!!float") && source.Decode(&number) == nil:
		return numberNode(source.Value, number)
	}
	return &Node{Kind: String, Text: source.Value}
}

// offsets turns the library's lines and columns, which mostly rise, into offsets.
type offsets struct {
	text                 []byte
	lineStarts           []int
	line, column, offset int
}

func newOffsets(text []byte) *offsets {
	starts := []int{0}
	for i, r := range string(text) {
		// The library follows YAML 1.1, where three more characters end a line.
		if r == '\n' || r == '\u0085' || r == '\u2028' || r == '\u2029' {
			starts = append(starts, i+utf8.RuneLen(r))
		}
	}
	return &offsets{text: text, lineStarts: starts}
}

func (o *offsets) at(line, column int) int {
	if line != o.line || column < o.column {
		o.line, o.column, o.offset = line, 1, o.lineStarts[max(0, min(line, len(o.lineStarts))-1)]
	}
	for ; o.column < column && o.offset < len(o.text); o.column++ {
		_, size := utf8.DecodeRune(o.text[o.offset:])
		o.offset += size
	}
	return o.offset
}
