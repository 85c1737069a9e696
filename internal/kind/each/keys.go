package each

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"reflect"
	"strconv"
	"strings"

	"github.com/tidwall/jsonc"

	"adrcheck/internal/kind"
)

// maxKeyFileBytes bounds a JSON or YAML file, whose tree takes many times its size in memory.
const maxKeyFileBytes = 4 << 20

// keyValue is what one document holds under a key.
type keyValue struct {
	found bool
	value any
}

func inspectKey(key, equals string) func(*kind.File) kind.Inspection {
	var want any
	_ = json.Unmarshal([]byte(equals), &want) // Validate has seen that it is JSON.
	return func(file *kind.File) kind.Inspection {
		values, err := readKey(file.Path, file.Text, key)
		if err != nil {
			return kind.Unjudged(0, fmt.Sprintf("cannot read %s from this file: %v", key, err))
		}
		for _, got := range values {
			if !got.found {
				return kind.WholeFile(fmt.Sprintf("%s is missing; set it to %s", key, equals))
			}
			// Passing through JSON makes YAML's several types of number comparable.
			var plain any
			written, err := json.Marshal(got.value)
			if err != nil || json.Unmarshal(written, &plain) != nil {
				written = fmt.Append(nil, got.value)
			} else if reflect.DeepEqual(plain, want) {
				continue
			}
			return kind.WholeFile(fmt.Sprintf("%s is %s; set it to %s", key, kind.Excerpt(written), equals))
		}
		return kind.Inspection{}
	}
}

// readKey returns the key's value in each document of a file; there is at least one.
func readKey(file string, text []byte, key string) ([]keyValue, error) {
	if len(text) > maxKeyFileBytes {
		return nil, fmt.Errorf("it is larger than %d MiB", maxKeyFileBytes>>20)
	}
	extension := strings.ToLower(path.Ext(file))
	if extension == ".yaml" || extension == ".yml" {
		return readYAMLKey(text, key)
	}
	var document any
	// Files such as tsconfig.json may hold comments and trailing commas.
	err := json.Unmarshal(jsonc.ToJSON(text), &document)
	if err == nil {
		value, found := descendKey(document, key, jsonChild)
		return []keyValue{{found, value}}, nil
	}
	if extension != ".json" && extension != ".jsonc" {
		return nil, errors.New("it is not JSON, and its name does not end in .yaml or .yml")
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		err = fmt.Errorf("line %d: %w", 1+bytes.Count(text[:max(0, syntax.Offset-1)], []byte("\n")), err)
	}
	return nil, err
}

// descendKey follows a dotted key. A name may hold dots itself, and the longest one wins.
func descendKey[Node any](node Node, key string, child func(Node, string) (Node, bool)) (Node, bool) {
	for end := len(key); end > 0; end = strings.LastIndexByte(key[:end], '.') {
		if next, found := child(node, key[:end]); found {
			if end == len(key) {
				return next, true
			}
			return descendKey(next, key[end+1:], child)
		}
	}
	return node, false
}

func jsonChild(node any, name string) (any, bool) {
	switch node := node.(type) {
	case map[string]any:
		child, found := node[name]
		return child, found
	case []any:
		return listItem(node, name)
	}
	return nil, false
}

func listItem[Item any](list []Item, index string) (item Item, found bool) {
	if i, err := strconv.Atoi(index); err == nil && i >= 0 && i < len(list) {
		return list[i], true
	}
	return item, false
}
