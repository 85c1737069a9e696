package each

import (
	"bytes"
	"errors"
	"io"

	"gopkg.in/yaml.v3"
)

func readYAMLKey(text []byte, key string) ([]keyValue, error) {
	var values []keyValue
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if len(document.Content) == 0 || document.Content[0].Tag == "!!null" {
			continue
		}
		node, found := descendKey(document.Content[0], key, func(node *yaml.Node, name string) (*yaml.Node, bool) {
			return yamlChild(node, name, map[*yaml.Node]bool{})
		})
		got := keyValue{found: found}
		if found && node.Tag == "!!timestamp" {
			got.value = node.Value
		} else if found {
			if err := node.Decode(&got.value); err != nil {
				return nil, err
			}
		}
		values = append(values, got)
	}
	if len(values) == 0 {
		values = []keyValue{{}}
	}
	return values, nil
}

// yamlChild looks through aliases and merge keys, visiting each mapping once.
func yamlChild(node *yaml.Node, name string, visited map[*yaml.Node]bool) (child *yaml.Node, found bool) {
	if node.Alias != nil {
		node = node.Alias
	}
	if node.Kind == yaml.SequenceNode {
		return listItem(node.Content, name)
	}
	if visited[node] {
		return nil, false
	}
	visited[node] = true
	var merged []*yaml.Node
	for i := 0; i+1 < len(node.Content); i += 2 {
		switch key, value := node.Content[i], node.Content[i+1]; {
		case key.Tag == "!!merge" && value.Kind == yaml.SequenceNode:
			merged = append(merged, value.Content...)
		case key.Tag == "!!merge":
			merged = append(merged, value)
		case key.Value == name:
			child, found = value, true
		}
	}
	for i := 0; !found && i < len(merged); i++ {
		child, found = yamlChild(merged[i], name, visited)
	}
	return child, found
}
