package datafile

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Kind is the sort of a value.
type Kind uint8

// The sorts of value. A date is a String.
const (
	Null Kind = iota
	Bool
	Number
	String
	List
	Map
	// Element is an XML element or attribute. It may have both Text and Children, and its text has no type.
	Element
)

// Node is a value. Nodes may be shared, and must not be changed.
type Node struct {
	Kind Kind
	// Name is its key in a Map or an Element, and its index in a List.
	Name string
	// Offset is where its key stands in the text, or else the value itself.
	Offset int
	// Text is a scalar as the file spells it, without quotes or escapes.
	Text string
	// Children are in the order of the file. XML elements and HCL blocks may repeat a name, and the
	// name of an XML attribute starts with @.
	Children []*Node

	// scalar is the value of a Bool or a Number.
	scalar any
	named  map[string][]*Node
}

// add appends a child, even if there is one of its name.
func (n *Node) add(child *Node) *Node {
	if n.Kind == List {
		child.Name = strconv.Itoa(len(n.Children))
	} else {
		if n.named == nil {
			n.named = map[string][]*Node{}
		}
		n.named[child.Name] = append(n.named[child.Name], child)
	}
	n.Children = append(n.Children, child)
	return child
}

// set is add for formats in which the last of a name wins.
func (n *Node) set(child *Node) {
	if old := n.Child(child.Name); old != nil && n.Kind == Map {
		*old = *child
		return
	}
	n.add(child)
}

// Named returns the children of that name or index. A nil node has none.
func (n *Node) Named(name string) []*Node {
	if n == nil {
		return nil
	}
	if i, err := strconv.Atoi(name); n.Kind == List && err == nil && i >= 0 && i < len(n.Children) {
		return n.Children[i : i+1]
	}
	return n.named[name]
}

// Child follows one name after another, to the last child of each. It returns nil if there is none.
func (n *Node) Child(names ...string) *Node {
	for _, name := range names {
		found := n.Named(name)
		if len(found) == 0 {
			return nil
		}
		n = found[len(found)-1]
	}
	return n
}

// Entries returns the children without XML's attributes. A nil node has none.
func (n *Node) Entries() []*Node {
	if n == nil {
		return nil
	}
	if n.Kind != Element {
		return n.Children
	}
	return slices.DeleteFunc(slices.Clone(n.Children), func(child *Node) bool { return child.Name[0] == '@' })
}

// IsScalar reports whether Text is the node's value. That of an XML element may have attributes.
func (n *Node) IsScalar() bool { return n.Kind != List && n.Kind != Map && len(n.Entries()) == 0 }

// String returns a scalar's text, the JSON of anything else, and "" for nil.
func (n *Node) String() string {
	switch {
	case n == nil:
		return ""
	case n.IsScalar():
		return n.Text
	}
	return n.JSON()
}

// JSON returns the value as JSON. That of an XML element that holds no others is its text.
func (n *Node) JSON() string {
	value := n.Value()
	if n.Kind == Element && n.IsScalar() {
		value = n.Text
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // Value holds only what JSON can say.
	return strings.TrimSuffix(text.String(), "\n")
}

// Equals reports whether the node has the value that some JSON spells. Types matter, except in XML.
func (n *Node) Equals(jsonText string) bool {
	if n.Kind == Element && n.IsScalar() && n.Text == jsonText {
		return true
	}
	var got, want any
	valid := json.Unmarshal([]byte(n.JSON()), &got) == nil && json.Unmarshal([]byte(jsonText), &want) == nil
	return valid && reflect.DeepEqual(got, want)
}

// Value returns the node as encoding/json would, but with int64 for whole numbers. A name that is
// repeated has a list. An XML element with attributes or children keeps its text under "#text".
func (n *Node) Value() any {
	switch {
	case n.Kind == List:
		return values(n.Children)
	case n.Kind == String || n.Kind == Element && len(n.Children) == 0:
		return n.Text
	case n.Kind != Map && n.Kind != Element:
		return n.scalar
	}
	object := make(map[string]any, len(n.named))
	for name, children := range n.named {
		if len(children) == 1 {
			object[name] = children[0].Value()
		} else {
			object[name] = values(children)
		}
	}
	if n.Text != "" {
		object["#text"] = n.Text
	}
	return object
}

func values(nodes []*Node) []any {
	list := make([]any, len(nodes))
	for i, node := range nodes {
		list[i] = node.Value()
	}
	return list
}

// At follows a path into the node's Value. If it leads nowhere, At returns the last node on the way.
func (n *Node) At(steps []string) (node *Node, found bool) {
	for len(steps) > 0 && steps[0] != "#text" {
		children := n.Named(steps[0])
		if len(children) == 0 {
			return n, false
		}
		if n, steps = children[0], steps[1:]; len(children) > 1 {
			n = &Node{Kind: List, Offset: n.Offset, Children: children}
		}
	}
	return n, true
}

// numberNode returns a Number, or a String for the infinities and NaN, which JSON cannot say.
func numberNode(text string, value float64) *Node {
	const exact = 1 << 53
	switch {
	case math.IsNaN(value) || math.IsInf(value, 0):
		return &Node{Kind: String, Text: text}
	case value == math.Trunc(value) && math.Abs(value) <= exact:
		return &Node{Kind: Number, Text: text, scalar: int64(value)}
	}
	return &Node{Kind: Number, Text: text, scalar: value}
}

func boolNode(value bool) *Node {
	return &Node{Kind: Bool, Text: strconv.FormatBool(value), scalar: value}
}

// placed gives a new node its key.
func placed(n *Node, name string, offset int) *Node {
	n.Name, n.Offset = name, offset
	return n
}
