// Package extract takes texts out of files, by a regular expression or by a key, for the kinds that compare them.
package extract

import (
	"fmt"
	"strings"

	"adrcheck/internal/datafile"
	"adrcheck/internal/kind"
	"adrcheck/internal/lang/scan"
)

// The keys that say what to take.
var (
	Pattern = kind.Key{
		Name: "pattern", Type: kind.Regexp, Doc: "An RE2 regular expression whose one group is the text to take.",
	}
	Within = kind.Key{
		Name: "within", Type: kind.Regexp, With: []string{"pattern"},
		Doc: "An RE2 regular expression for the parts of each file in which pattern is looked for.",
	}
)

// Item is a text that was taken.
type Item struct {
	Text string
	// Span is where the file spells it. It is empty, at the key, for a value with escapes in it.
	scan.Span
}

// Validate returns a *kind.Fault for a pattern of which it is unclear what it takes.
func Validate(s kind.Settings) error {
	if pattern := s.Pattern("pattern"); pattern != nil && pattern.NumSubexp() > 1 {
		return kind.Faultf("pattern", "pattern has %d groups; keep the one to take, and write the others as (?:…)",
			pattern.NumSubexp())
	}
	return nil
}

// Items returns what the settings take from each of the pass's files, and notes for the scope.
// A file that cannot be read leaves no answer, since any item might be in it.
func Items(pass *kind.Pass) (files []kind.Inspection, items [][]Item, notes []string, err error) {
	take := byPattern(pass.Settings)
	if pass.Has("key") {
		take = func(file *kind.File) ([]Item, error) { return byKey(file, pass.Text("key")) }
		notes, err = pass.DataFiles()
	} else if pass.Has("in") {
		notes, err = pass.RegionFiles()
	}
	if err != nil {
		return nil, nil, nil, err
	}
	type taken struct{ pattern, within, key, in string }
	key := taken{pass.Text("pattern"), pass.Text("within"), pass.Text("key"), strings.Join(pass.List("in"), " ")}
	itemsOf := func(file *kind.File) ([]Item, error) {
		return kind.Fact(file, key, func() ([]Item, error) { return take(file) })
	}
	files = pass.Inspect(func(file *kind.File) kind.Inspection {
		found, _ := itemsOf(file) // The loop below meets the error again.
		return kind.Inspection{Subjects: len(found)}
	})
	items = make([][]Item, len(files))
	for i, path := range pass.Files {
		file, err := pass.Tree.Open(path)
		if err == nil {
			items[i], err = itemsOf(file)
		}
		if err != nil {
			return nil, nil, nil, fmt.Errorf("cannot read %s: %w", path, err)
		}
	}
	return files, items, notes, nil
}

func byPattern(s kind.Settings) func(*kind.File) ([]Item, error) {
	pattern, within := s.Pattern("pattern"), s.Pattern("within")
	return func(file *kind.File) (items []Item, err error) {
		if !pattern.Possible(file.Text) {
			return nil, nil
		}
		source, err := kind.SourceOf(file, s.List("in"))
		if err != nil {
			return nil, err
		}
		parts := [][]int{{0, len(source.Text)}}
		if within != nil {
			parts = within.Find(source.Text, -1)
		}
		for _, part := range parts {
			for _, match := range pattern.Find(source.Text[part[0]:part[1]], scan.MaxSites+1) {
				span := scan.Span{Start: part[0] + match[len(match)-2], End: part[0] + match[len(match)-1]}
				if span.Start < span.End && !source.Hides(part[0]+match[0]) {
					items = append(items, Item{string(file.Text[span.Start:span.End]), span})
				}
			}
			if len(items) > scan.MaxSites {
				return nil, fmt.Errorf("the pattern matches more than %d times there", scan.MaxSites)
			}
		}
		return items, nil
	}
}

// byKey takes a scalar itself, the items of a list and the names of a map.
func byKey(file *kind.File, key string) (items []Item, err error) {
	documents, err := kind.Data(file)
	add := func(node *datafile.Node, text string, locate func([]byte, *datafile.Node) (scan.Span, bool)) {
		span, found := locate(file.Text, node)
		if !found {
			span = scan.Span{Start: node.Offset, End: node.Offset}
		}
		items = append(items, Item{text, span})
	}
	for _, document := range documents {
		for _, match := range document.Find(key) {
			if match.Missing || match.Node.Kind == datafile.Null {
				continue
			}
			if match.Node.IsScalar() {
				add(match.Node, match.Node.Text, kind.ValueSpan)
			}
			for _, entry := range match.Node.Entries() {
				if match.Node.Kind == datafile.List {
					add(entry, entry.String(), kind.ValueSpan)
				} else {
					add(entry, entry.Name, kind.NameSpan)
				}
			}
		}
	}
	return items, err
}

// Describe says what the settings take, for a scope.
func Describe(s kind.Settings) string {
	if s.Has("key") {
		return "the key " + s.Text("key")
	}
	return "`" + s.Text("pattern") + "`"
}
