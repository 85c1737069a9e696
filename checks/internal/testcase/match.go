package testcase

import (
	"slices"
	"strings"
)

// Separators are what people write between the titles of a path, the longest first.
var Separators = []string{" > ", " › ", " / ", "::", "/", ".", " "}

// MaxDepth is the number of titles in a path that are told apart.
const MaxDepth = 100

// selection is the part of a file's cases that bears on one name.
type selection struct {
	nodes []node
	// around holds the file's own case and the suites that enclose the name.
	around  []Case
	exact   bool
	matches int
}

func find(cases []Case, name string) selection {
	if name == "" {
		if len(cases) == 0 {
			return selection{}
		}
		return selection{nodes: []node{{cases: cases}}}
	}
	// A full path wins over the same words further down.
	found := bearers(cases, name, true)
	if len(found.nodes) == 0 {
		found = bearers(cases, name, false)
	}
	enclosing := map[string]bool{"": true}
	for _, n := range found.nodes {
		for i := range n.depth {
			enclosing[key(n.cases[0].Path[:i])] = true
		}
	}
	for _, c := range cases {
		if enclosing[key(c.Path)] || len(found.nodes) == 0 && leadsTo(c.Path, name) {
			found.around = append(found.around, c)
		}
	}
	return found
}

func bearers(cases []Case, name string, fromTop bool) selection {
	var found selection
	index, ended := map[string]int{}, map[string]bool{}
	for _, c := range cases {
		depth := depthOf(c.Path, name, fromTop)
		if depth == 0 {
			continue
		}
		id := key(c.Path[:depth])
		at, known := index[id]
		// Two tests may have the very same path; each then has to pass by itself.
		if own := depth == len(c.Path); !known || own && ended[id] {
			at = len(found.nodes)
			index[id] = at
			found.nodes = append(found.nodes, node{depth: depth})
		}
		if depth == len(c.Path) {
			ended[id], found.exact = true, fromTop
		}
		found.nodes[at].cases = append(found.nodes[at].cases, c)
	}
	found.matches = len(found.nodes)
	return found
}

// depthOf returns the length of the part of path that ends in name, or 0.
func depthOf(path []string, name string, fromTop bool) int {
	for start := range min(len(path), MaxDepth) {
		if n, rest := spell(path[start:], name); n > 0 && rest == "" {
			return start + n
		}
		if fromTop {
			break
		}
	}
	return 0
}

// spell consumes name with the leading titles of path. It returns how many it used and what is left.
func spell(path []string, name string) (used int, rest string) {
	for i, title := range path {
		next, ok := strings.CutPrefix(name, title)
		if i > 0 && (!ok || !isParameters(title)) {
			next, ok = afterSeparator(name, title)
		}
		if !ok {
			return i, name
		}
		if name = next; name == "" {
			return i + 1, ""
		}
	}
	return len(path), name
}

func afterSeparator(name, title string) (string, bool) {
	for _, separator := range Separators {
		if rest, ok := strings.CutPrefix(name, separator); ok && strings.HasPrefix(rest, title) {
			return rest[len(title):], true
		}
	}
	return "", false
}

// leadsTo reports whether name would lie below path. A plain space is too weak a sign of that.
func leadsTo(path []string, name string) bool {
	used, rest := spell(path, name)
	return used == len(path) && slices.ContainsFunc(Separators, func(s string) bool {
		return s != " " && strings.HasPrefix(rest, s)
	})
}

func isParameters(title string) bool {
	return strings.HasPrefix(title, "[") || strings.HasPrefix(title, "(")
}

// SplitParameters makes a path of a function's name: "test_add[1-2]" becomes "test_add" and "[1-2]".
func SplitParameters(name string) []string {
	at := strings.IndexAny(name, "[(")
	if at <= 0 || strings.Contains(name[:at], " ") {
		return []string{name}
	}
	return []string{name[:at], name[at:]}
}

// Bears reports whether the path is that of the test called name, or of a test below it.
func Bears(path []string, name string) bool { return depthOf(path, name, false) > 0 }
