package datafile

import (
	"slices"
	"strings"
)

// Match is one place that a key leads to.
type Match struct {
	// Node is the value. If the key is Missing, it is the last node on the way.
	Node    *Node
	Missing bool
	// Rest is the part of the key that is missing.
	Rest string
	// Entry is the node that the key's last * stands for, or else the document.
	Entry *Node
	// Path is the key with a name in place of each *.
	Path string
	// Shape is Path with a * left for each item of a list, so it stays the same when items move.
	Shape string
}

// HasWildcard reports whether a key has a step *.
func HasWildcard(key string) bool { return slices.Contains(strings.Split(key, "."), "*") }

// Find follows a dotted key. The step * stands for every entry, and a name that is repeated for each
// of its nodes. A name may hold dots itself, and the longest one wins. Only what follows the last *
// can be Missing: where there is no entry, there is no match.
func (n *Node) Find(key string) []Match {
	var found []Match
	find(Match{Node: n, Entry: n}, strings.Split(key, "."), &found)
	return found
}

func find(at Match, steps []string, found *[]Match) {
	if len(steps) == 0 {
		*found = append(*found, at)
		return
	}
	if steps[0] == "*" {
		for _, entry := range at.Node.Entries() {
			next := at.step(entry, entry.Name)
			if next.Entry = entry; at.Node.Kind == List {
				next.Shape = at.step(entry, "*").Shape
			}
			find(next, steps[1:], found)
		}
		return
	}
	for end := len(steps); end > 0; end-- {
		name := strings.Join(steps[:end], ".")
		if children := at.Node.Named(name); len(children) > 0 {
			var below []Match
			for _, child := range children {
				find(at.step(child, name), steps[end:], &below)
			}
			if children[0].Kind == Element && !slices.Contains(steps[end:], "*") {
				below = anyPresent(below)
			}
			*found = append(*found, below...)
			return
		}
	}
	if !slices.Contains(steps, "*") {
		at = at.step(at.Node, strings.Join(steps, "."))
		at.Missing, at.Rest = true, strings.Join(steps, ".")
		*found = append(*found, at)
	}
}

// anyPresent is for XML, where elements of one name, such as MSBuild's PropertyGroup, often share
// out their children. A key is then missing only if none of them has it.
func anyPresent(matches []Match) []Match {
	present := slices.DeleteFunc(slices.Clone(matches), func(m Match) bool { return m.Missing })
	if len(present) == 0 {
		return matches[:1]
	}
	return present
}

func (m Match) step(node *Node, name string) Match {
	if m.Path != "" {
		m.Path, m.Shape = m.Path+".", m.Shape+"."
	}
	m.Node, m.Path, m.Shape = node, m.Path+name, m.Shape+name
	return m
}

// Lines spells a node the same way in every format: its name, and then "KEY: VALUE" for each value
// below it, with dotted keys. A list's items stand under the list's key. A scalar is "NAME: VALUE".
func (n *Node) Lines() []byte {
	if n.IsScalar() && len(n.Children) == 0 {
		return appendLines(nil, n.Name, n)
	}
	var text []byte
	if n.Name != "" {
		text = append([]byte(n.Name), '\n')
	}
	return appendLines(text, "", n)
}

func appendLines(text []byte, key string, n *Node) []byte {
	if len(n.Children) == 0 || n.Text != "" {
		text = append(text, key+": "+n.Text+"\n"...)
	}
	for _, child := range n.Children {
		// Keys are repeated on each line, so a small file could ask for a great deal.
		if len(text) > 4*maxBytes {
			break
		}
		below := key
		if n.Kind != List {
			below = strings.TrimPrefix(key+"."+child.Name, ".")
		}
		text = appendLines(text, below, child)
	}
	return text
}
