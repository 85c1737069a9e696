// Package each is the kind of check that asks something of every file.
package each

import (
	"encoding/json"
	"fmt"

	"adrcheck/internal/kind"
)

// Kind is kind: each.
var Kind = &kind.Kind{
	Name: "each", Doc: "every file has something",
	Keys: []kind.Key{
		kind.Files, kind.Except,
		{Name: "contains", Type: kind.Regexp, Doc: "An RE2 regular expression that each file must match."},
		{Name: "sibling", Check: siblingFault, Doc: "A path that must exist, from each file's own folder."},
		{Name: "key", Doc: "A dotted path into each JSON or YAML file."},
		{Name: "equals", Type: kind.JSON, With: []string{"key"}, Doc: "The value that key must have."},
	},
	OneOf:    []string{"contains", "sibling", "key"},
	Validate: validate, Run: run, Break: mutations,
}

func validate(s kind.Settings) error {
	switch {
	case s.Has("key") && !s.Has("equals"):
		return kind.Faultf("equals", "equals is missing; give the value that %s must have", s.Text("key"))
	case s.Has("equals") && !json.Valid([]byte(s.Text("equals"))):
		return kind.Faultf("equals", "equals %q is not a JSON value", s.Text("equals"))
	}
	return nil
}

func run(pass *kind.Pass) (kind.Report, error) {
	switch {
	case pass.Has("sibling"):
		return runSibling(pass), nil
	case pass.Has("key"):
		return kind.Report{Files: pass.InspectCached(inspectKey(pass.Text("key"), pass.Text("equals")))}, nil
	}
	pattern := pass.Regexp("contains")
	return kind.Report{Files: pass.InspectCached(func(file *kind.File) kind.Inspection {
		if pattern.Match(file.Text) {
			return kind.Inspection{}
		}
		return kind.WholeFile(fmt.Sprintf("nothing in this file matches `%s`; add it", pass.Text("contains")))
	})}, nil
}

func mutations(pass *kind.Pass, before kind.Report) [][]kind.Mutation {
	attempts := before.Attempts(func(seen kind.Inspection) kind.Mutation { return spoil(pass, seen) })
	if len(attempts) == 0 {
		attempts = before.Attempts(func(seen kind.Inspection) kind.Mutation {
			what := fmt.Sprintf("mended %s and broke it again", seen.Path)
			return kind.Mutation{What: what, Edits: mend(pass, seen.Path), Mends: true}
		})
	}
	return [][]kind.Mutation{attempts}
}

func spoil(pass *kind.Pass, seen kind.Inspection) kind.Mutation {
	switch file := seen.Path; {
	case len(seen.Offences) > 0:
		return kind.Mutation{}
	case pass.Has("sibling"):
		sibling, edits := siblingOf(file, pass.Text("sibling")), kind.Edits{}
		for _, gone := range filesAt(pass.Tree.Files(), sibling) {
			edits[gone] = nil
		}
		return kind.Mutation{What: "removed " + sibling, Edits: edits}
	case pass.Has("key"):
		text := documentWithKey(pass.Text("key"), "["+pass.Text("equals")+"]")
		return kind.Mutation{What: fmt.Sprintf("changed %s in %s", pass.Text("key"), file), Edits: kind.Edits{file: text}}
	}
	pattern := pass.Regexp("contains")
	text := pattern.ReplaceAllLiteral(seen.Text, nil)
	if text == nil || pattern.Match(text) {
		text = []byte{}
	}
	return kind.Mutation{What: "removed the required text from " + seen.Path, Edits: kind.Edits{seen.Path: text}}
}

func mend(pass *kind.Pass, file string) kind.Edits {
	switch {
	case pass.Has("sibling"):
		return kind.Edits{siblingOf(file, pass.Text("sibling")): {}}
	case pass.Has("key"):
		return kind.Edits{file: documentWithKey(pass.Text("key"), pass.Text("equals"))}
	}
	if sample, ok := kind.Sample(pass.Regexp("contains")); ok {
		return kind.Edits{file: []byte(sample)}
	}
	return nil
}

// documentWithKey returns a document that is both JSON and YAML.
func documentWithKey(key, value string) []byte {
	name, _ := json.Marshal(key) // A string always has a JSON form.
	return fmt.Appendf(nil, "{%s: %s}\n", name, value)
}
