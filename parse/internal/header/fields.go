package header

import (
	"strings"

	"gopkg.in/yaml.v3"

	"adrcheck/parse/internal/words"
)

// fieldKind returns the relation that a field's name stands for, or "".
func fieldKind(name string) string {
	verb, rest, _ := strings.Cut(name, " ")
	if rest == "by" {
		return passiveVerbs[verb]
	}
	if rest == "" {
		return activeVerbs[verb]
	}
	return ""
}

func (r *relationReader) readFrontMatter(matter FrontMatter) {
	for _, f := range matter.fields {
		items := []*yaml.Node{f.value}
		if f.value.Kind == yaml.SequenceNode {
			items = f.value.Content
		}
		for _, item := range items {
			kind, value := fieldKind(f.name), item.Value
			if item.Kind == yaml.MappingNode {
				kind, value = linkEntry(item)
			} else if before, after, ok := strings.Cut(value, " by "); ok && f.name == "status" {
				if verb := words.Of(before); len(verb) > 0 {
					kind, value = passiveVerbs[verb[len(verb)-1]], after
				}
			}
			if kind == "" {
				continue
			}
			for _, target := range r.valueTargets(value) {
				r.add(Relation{
					Kind: kind, Target: target, Line: max(f.line, item.Line+1), Column: max(item.Column, 1),

					Quotes: quotesIn(value), Partial: partWords.Any(words.Of(value)) || strings.Contains(value, "("),
				})
			}
		}
	}
}

// linkEntry reads an item such as {target: 3, kind: amends}.
func linkEntry(item *yaml.Node) (kind, target string) {
	for i := 0; i+1 < len(item.Content); i += 2 {
		switch value := item.Content[i+1].Value; strings.ToLower(item.Content[i].Value) {
		case "kind", "type":
			kind = fieldKind(fieldName(value))
		case "target", "id":
			target = value
		}
	}
	return kind, target
}
