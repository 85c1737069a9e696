package datafile

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/tidwall/jsonc"
)

// parseJSON accepts the comments and trailing commas that files such as tsconfig.json hold.
func parseJSON(text []byte) ([]*Node, error) {
	plain := jsonc.ToJSON(text) // It keeps every offset.
	var whole json.RawMessage
	if err := json.Unmarshal(plain, &whole); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			err = errorAt(text, int(syntax.Offset)-1, err)
		}
		return nil, err
	}
	reader := jsonReader{plain, json.NewDecoder(bytes.NewReader(plain))}
	reader.UseNumber()
	document, err := reader.value(0)
	return []*Node{document}, err
}

type jsonReader struct {
	text []byte
	*json.Decoder
}

// next returns a token and the offset at which it starts.
func (r jsonReader) next() (json.Token, int, error) {
	start := len(r.text) - len(bytes.TrimLeft(r.text[r.InputOffset():], " \t\r\n,:"))
	token, err := r.Token()
	return token, start, err
}

func (r jsonReader) value(depth int) (*Node, error) {
	token, start, err := r.next()
	node := &Node{Kind: Null, Text: "null"}
	switch token := token.(type) {
	case bool:
		node = boolNode(token)
	case string:
		node = &Node{Kind: String, Text: token}
	case json.Number:
		value, _ := token.Float64() // One that is out of range is infinite.
		node = numberNode(token.String(), value)
	case json.Delim:
		if node = (&Node{Kind: List}); token == '{' {
			node.Kind = Map
		}
		err = r.children(node, depth+1)
	}
	node.Offset = start
	return node, err
}

func (r jsonReader) children(parent *Node, depth int) error {
	if depth > maxDepth {
		return errTooDeep
	}
	for r.More() {
		var key json.Token
		var start int
		var err error
		if parent.Kind == Map {
			if key, start, err = r.next(); err != nil {
				return err
			}
		}
		child, err := r.value(depth)
		if err != nil {
			return err
		}
		if name, ok := key.(string); ok {
			placed(child, name, start)
		}
		parent.set(child)
	}
	_, err := r.Token()
	return err
}
