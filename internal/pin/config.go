package pin

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"adrcheck/internal/config"
)

// entry is one item to add to a section of the configuration.
type entry struct {
	// section is checks, runners or pins. An entry with a key goes into a mapping, and one without into a list.
	section, key string
	// value is a JSON object.
	value json.RawMessage
}

func newEntry(section, key string, value any) (entry, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return entry{}, err
	}
	if !bytes.HasPrefix(text.Bytes(), []byte("{")) {
		return entry{}, fmt.Errorf("an entry of %s has to be an object", section)
	}
	return entry{section: section, key: key, value: bytes.TrimSpace(text.Bytes())}, nil
}

// declares reports whether a configuration has this very check under an id.
func declares(data []byte, id string, check json.RawMessage) bool {
	settings, _ := readSettings(readFile(data).text)
	checks, _ := settings["checks"].(map[string]any)
	wanted, _ := readSettings(string(check))
	return reflect.DeepEqual(checks[id], wanted)
}

// readSettings reads YAML as plain values, to compare them.
func readSettings(text string) (settings map[string]any, ok bool) {
	err := yaml.Unmarshal([]byte(strings.ReplaceAll(text, "\u00a0", " ")), &settings)
	return settings, err == nil
}

// addEntry returns a configuration with one more entry, and every byte that it had.
func addEntry(data []byte, e entry) ([]byte, error) {
	if len(data) == 0 {
		data = fmt.Appendf(nil, "version: %d\n", config.Version)
	}
	f := readFile(data)
	var document yaml.Node
	// The configuration's reader takes a non-breaking space for a space.
	if err := yaml.Unmarshal([]byte(strings.ReplaceAll(f.text, "\u00a0", " ")), &document); err != nil {
		return nil, err
	}
	at, text := e.insertion(f, &document)
	if !e.addsOnlyItself(f.text, f.text[:at]+text+f.text[at:]) {
		return nil, fmt.Errorf("%s is written in a way that cannot be added to; add this under it by hand:\n%s",
			e.section, e.block("  "))
	}
	return f.insert(at, text)
}

// insertion returns the text that adds the entry, and its place.
func (e entry) insertion(f file, document *yaml.Node) (at int, text string) {
	root := &yaml.Node{Column: 1}
	if len(document.Content) > 0 {
		root = document.Content[0]
	}
	var key, value *yaml.Node
	nextLine := 0
	for i := 0; i+1 < len(root.Content); i += 2 {
		if key != nil {
			nextLine = root.Content[i].Line
			break
		}
		if root.Content[i].Value == e.section {
			key, value = root.Content[i], root.Content[i+1]
		}
	}
	margin := strings.Repeat(" ", root.Column-1)
	switch {
	case key == nil && root.Style == yaml.FlowStyle:
		open, shut := "[", "]"
		if e.key != "" {
			open, shut = "{", "}"
		}
		return intoFlow(f, root, fmt.Sprintf("%q: %s%s%s", e.section, open, e.flow(), shut))
	case key == nil:
		return endOfBlock(f, root.Line, 0, -1), "\n\n" + margin + e.section + ":\n" + e.block(margin+"  ")
	case value.Style == yaml.FlowStyle:
		return intoFlow(f, value, e.flow())
	}
	indent := margin + "  "
	if len(value.Content) > 0 {
		first := f.text[lineStart(f, value.Content[0].Line):]
		indent = first[:len(first)-len(strings.TrimLeft(first, " \u00a0"))]
	}
	return endOfBlock(f, key.Line, nextLine, len(margin)), "\n" + e.block(indent)
}

func lineStart(f file, line int) (at int) {
	for ; line > 1 && at < len(f.text); line-- {
		at = min(f.lineEnd(at)+1, len(f.text))
	}
	return at
}

// intoFlow adds an item as the first of a collection in brackets.
func intoFlow(f file, collection *yaml.Node, item string) (at int, text string) {
	at = lineStart(f, collection.Line)
	for range collection.Column - 1 {
		_, size := utf8.DecodeRuneInString(f.text[at:])
		at += size
	}
	if len(collection.Content) > 0 {
		item += ", "
	}
	return at + strings.IndexAny(f.text[at:], "[{") + 1, item
}

// endOfBlock returns the end of the last line of the block that starts on a line and stops before another, or
// with the document. A comment that stands no deeper than the margin belongs to what follows.
func endOfBlock(f file, from, before, margin int) (end int) {
	at := lineStart(f, from)
	end = f.lineEnd(at)
	for line := max(from, 1); at < len(f.text) && line != before; line++ {
		text := f.text[at:f.lineEnd(at)]
		content := strings.TrimLeft(text, " \t\u00a0")
		if line > from && from > 0 && (strings.HasPrefix(text, "...") || strings.HasPrefix(text, "---")) {
			break
		}
		if content != "" && (content[0] != '#' || len(text)-len(content) > margin) {
			end = f.lineEnd(at)
		}
		at = f.lineEnd(at) + 1
	}
	return end
}

// flow spells the entry as JSON, which suits a configuration in either language.
func (e entry) flow() string {
	if e.key == "" {
		return string(e.value)
	}
	return fmt.Sprintf("%q: %s", e.key, e.value)
}

// block spells the entry as lines of YAML, with each list on one line.
func (e entry) block(indent string) string {
	value := config.Spell(e.value)
	value.Style = 0
	item := &yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{value}}
	if e.key != "" {
		key := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: e.key}
		item = &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{key, value}}
	}
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	_ = encoder.Encode(item) // a builder takes everything
	return indent + strings.ReplaceAll(strings.TrimSpace(text.String()), "\n", "\n"+indent)
}

// addsOnlyItself reports whether an edited configuration means what it did, but for the entry. An anchor, an alias
// or a block of text could make an insertion mean more.
func (e entry) addsOnlyItself(before, after string) bool {
	old, _ := readSettings(before)
	edited, ok := readSettings(after)
	value, _ := readSettings(string(e.value))
	found := false
	switch section := edited[e.section].(type) {
	case map[string]any:
		found = reflect.DeepEqual(section[e.key], value)
		delete(section, e.key)
	case []any:
		if i := slices.IndexFunc(section, func(item any) bool { return reflect.DeepEqual(item, value) }); i >= 0 {
			found, edited[e.section] = true, slices.Delete(section, i, i+1)
		}
	}
	if !ok || !found {
		return false
	}
	if reflect.ValueOf(edited[e.section]).Len() == 0 {
		delete(old, e.section)
		delete(edited, e.section)
	}
	return len(old)+len(edited) == 0 || reflect.DeepEqual(old, edited)
}
