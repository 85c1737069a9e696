package task

import (
	"strings"

	"gopkg.in/yaml.v3"
)

func readTaskfile(text []byte) (read File) {
	var file struct{ Tasks, Includes yaml.Node }
	if yaml.Unmarshal(text, &file) != nil {
		return read
	}
	eachEntry(&file.Tasks, func(key, value *yaml.Node) {
		body := strings.Join(scalars(value), "\n")
		for _, name := range append([]string{key.Value}, optionsOf(value).Aliases...) {
			if strings.Contains(name, "*") {
				read.Patterns = append(read.Patterns, strings.ReplaceAll(name, "*", "%"))
			} else {
				read.Tasks = append(read.Tasks, Task{Name: name, Line: key.Line, Body: body})
			}
		}
	})
	eachEntry(&file.Includes, func(key, value *yaml.Node) {
		given := optionsOf(value)
		for _, namespace := range append(given.Aliases, key.Value) {
			read.Elsewhere = append(read.Elsewhere, namespace+":%", namespace)
		}
		if given.Flatten {
			read.Elsewhere = append(read.Elsewhere, "%")
		}
	})
	return read
}

func eachEntry(mapping *yaml.Node, visit func(key, value *yaml.Node)) {
	for i := 0; mapping.Kind == yaml.MappingNode && i+1 < len(mapping.Content); i += 2 {
		visit(mapping.Content[i], mapping.Content[i+1])
	}
}

// options are the keys of a task or an include that bear on its names.
type options struct {
	Aliases []string
	Flatten bool
}

func optionsOf(node *yaml.Node) (given options) {
	_ = node.Decode(&given) // the short forms have none
	return given
}

// scalars returns the values below a node, without their keys.
func scalars(node *yaml.Node) (values []string) {
	if node.Kind == yaml.ScalarNode {
		return []string{node.Value}
	}
	for i, child := range node.Content {
		if node.Kind != yaml.MappingNode || i%2 == 1 {
			values = append(values, scalars(child)...)
		}
	}
	return values
}
