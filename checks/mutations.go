package checks

import (
	"encoding/json"
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"

	"adrcheck/internal/lang/scan"
)

// staticMutations returns the ways in which a check must be able to fail, each as a list of
// attempts of which one has to be caught.
func staticMutations(tree Tree, spec Spec, files []string) [][]mutation {
	inspect := newInspector(tree, spec)
	// attempts asks mutate for a mutation of one readable file after another.
	attempts := func(mutate func(file string, seen inspection) (mutation, bool)) (found []mutation) {
		for file, seen := range judgedFiles(files, inspect) {
			if m, ok := mutate(file, seen); ok {
				m.file = file
				if found = append(found, m); len(found) == maxStaticAttempts {
					break
				}
			}
		}
		return found
	}
	switch {
	case spec.Kind == Each:
		if broken := attempts(breakEachFile(tree, spec)); len(broken) > 0 {
			return [][]mutation{broken}
		}
		return [][]mutation{attempts(mendEachFile(spec))}
	case spec.Pattern != "":
		return [][]mutation{attempts(addPatternMatch(spec))}
	case spec.Kind == Call:
		added := attempts(addUse("a call of", spec.Calls[0], scan.Query{Module: spec.Module, Calls: spec.Calls[:1]}))
		return [][]mutation{append(attempts(dropOption(spec)), added...)}
	}
	var ways [][]mutation
	for _, name := range spec.Calls {
		ways = append(ways, attempts(addUse("a call of", name, scan.Query{Module: spec.Module, Calls: []string{name}})))
	}
	for _, name := range spec.Imports {
		ways = append(ways, attempts(addUse("an import of", name, scan.Query{Imports: []string{name}})))
	}
	return ways
}

// judgedFiles yields the files that the check is able to read and follow.
func judgedFiles(files []string, inspect inspector) iter.Seq2[string, inspection] {
	return func(yield func(string, inspection) bool) {
		for _, file := range files {
			seen := inspect(file)
			if !seen.unread && !yield(file, seen) {
				return
			}
		}
	}
}

type fileMutator func(file string, seen inspection) (mutation, bool)

func dropOption(spec Spec) fileMutator {
	return func(file string, seen inspection) (mutation, bool) {
		if len(seen.goodKeys) == 0 {
			return mutation{}, false
		}
		key := seen.goodKeys[0]
		line, _ := (&sourceCursor{text: seen.text}).moveTo(key.Start)
		// Another name drops the option and keeps the syntax whole, in every language.
		text := slices.Concat(seen.text[:key.Start], []byte("dropped_option"), seen.text[key.End:])
		return mutation{what: fmt.Sprintf("dropped %s at %s:%d", spec.Option, file, line), edits: treeEdits{file: text}}, true
	}
}

func addUse(what, name string, query scan.Query) fileMutator {
	// A name may make sense in only one of the check's languages, so each sort of file gets a turn.
	tried := map[string]bool{}
	return func(file string, seen inspection) (mutation, bool) {
		if tried[path.Ext(file)] {
			return mutation{}, false
		}
		tried[path.Ext(file)] = true
		text, ok := withSampleUse(file, seen.text, query)
		return mutation{what: fmt.Sprintf("added %s %s to %s", what, strings.TrimSuffix(name, "$"), file), edits: treeEdits{file: text}}, ok
	}
}

func addPatternMatch(spec Spec) fileMutator {
	sample, ok := sampleMatch(spec.Pattern)
	pattern := compileLineRegexp(spec.Pattern)
	return func(file string, seen inspection) (mutation, bool) {
		// The sample goes first, last or alone, whichever the pattern's anchors allow.
		had := len(pattern.FindAllIndex(seen.text, -1))
		for _, text := range []string{sample + "\n" + string(seen.text), string(seen.text) + "\n\n" + sample, sample} {
			if ok && len(pattern.FindAllStringIndex(text, had+1)) > had {
				return mutation{what: fmt.Sprintf("added %q to %s", sample, file), edits: treeEdits{file: []byte(text)}}, true
			}
		}
		return mutation{}, false
	}
}

func breakEachFile(tree Tree, spec Spec) fileMutator {
	return func(file string, seen inspection) (mutation, bool) {
		switch {
		case len(seen.offences) > 0:
			return mutation{}, false
		case spec.Sibling != "":
			sibling, edits := siblingOf(file, spec.Sibling), treeEdits{}
			for _, gone := range filesAt(tree.Files(), sibling) {
				edits[gone] = nil
			}
			return mutation{what: "removed " + sibling, edits: edits}, true
		case spec.Key != "":
			text := documentWithKey(spec.Key, "["+spec.Equals+"]")
			return mutation{what: fmt.Sprintf("changed %s in %s", spec.Key, file), edits: treeEdits{file: text}}, true
		}
		pattern := compileLineRegexp(spec.Contains)
		text := pattern.ReplaceAllLiteral(seen.text, nil)
		if text == nil || pattern.Match(text) {
			text = []byte{}
		}
		return mutation{what: "removed the required text from " + file, edits: treeEdits{file: text}}, true
	}
}

func mendEachFile(spec Spec) fileMutator {
	return func(file string, _ inspection) (mutation, bool) {
		m := mutation{what: fmt.Sprintf("mended %s and broke it again", file), mends: true}
		switch {
		case spec.Sibling != "":
			m.edits = treeEdits{siblingOf(file, spec.Sibling): {}}
		case spec.Key != "":
			m.edits = treeEdits{file: documentWithKey(spec.Key, spec.Equals)}
		default:
			sample, ok := sampleMatch(spec.Contains)
			m.edits = treeEdits{file: []byte(sample)}
			return m, ok
		}
		return m, true
	}
}

// documentWithKey returns a document that is both JSON and YAML.
func documentWithKey(key, value string) []byte {
	name, _ := json.Marshal(key) // A string always has a JSON form.
	return fmt.Appendf(nil, "{%s: %s}\n", name, value)
}
