// Package each is the kind of check that asks something of every file, folder, class, function,
// call, block, line or entry of a data file.
package each

import (
	"cmp"
	"slices"
	"strings"

	"adrcheck/internal/kind"
)

// The values of unit.
const (
	file, folder, class, function = "file", "folder", "class", "function"
	call, block, line             = "call", "block", "line"
)

// Kind is kind: each.
var Kind = &kind.Kind{
	Name: "each", Doc: "every file, or every unit in them, has something",
	Keys: []kind.Key{
		kind.Files, kind.Except,
		{
			Name: "unit", Choices: []string{file, folder, class, function, call, block, line},
			Doc: "What each one is; file by default.",
		},
		{Name: "where", Type: kind.Regexp, Weakens: kind.Narrowed, Doc: "Only the units or entries whose text matches."},
		{Name: "contains", Type: kind.Regexp, Doc: "An RE2 regular expression that each unit's text must match."},
		{Name: "lacks", Type: kind.Regexp, Doc: "An RE2 regular expression that no unit's text may match."},
		{Name: "named", Type: kind.Regexp, Doc: "An RE2 regular expression that each unit's name must match."},
		{Name: "sibling", Check: siblingFault, Doc: "A path that must exist, from each file's own folder or in each folder."},
		kind.DataKey, kind.Equals, kind.Matches,
		{Name: "max_lines", Type: kind.Limit, Weakens: kind.Raised, Doc: "The most lines that a unit may have."},
		kind.In("contains", "lacks"),
	},
	OneOf:  []string{"contains", "lacks", "named", "sibling", "key", "max_lines"},
	Expand: expand, Validate: validate, Choose: choose, Run: run, Break: mutations,
}

// demandsOf lists what can be asked of a unit.
var demandsOf = map[string][]string{
	file:     {"contains", "lacks", "named", "sibling", "key", "max_lines"},
	folder:   {"contains", "named", "sibling"},
	class:    {"contains", "lacks", "named", "max_lines"},
	function: {"contains", "lacks", "named", "max_lines"},
	call:     {"contains", "lacks", "max_lines"},
	block:    {"contains", "lacks", "max_lines"},
	line:     {"contains", "lacks"},
}

// expand makes the default unit the same as none.
func expand(s kind.Settings) {
	if s.Text("unit") == file {
		delete(s, "unit")
	}
}

func unitOf(s kind.Settings) string { return cmp.Or(s.Text("unit"), file) }

func validate(s kind.Settings) error {
	switch unit := unitOf(s); {
	case !slices.ContainsFunc(demandsOf[unit], s.Has):
		return kind.Faultf("unit", "unit %s goes only with %s", unit, strings.Join(demandsOf[unit], ", "))
	case unit == call && !s.Has("where"):
		return kind.Faultf("unit", `unit call needs where, to find the start of each call, such as 'router\.post\('`)
	case unit == block && !s.Has("where"):
		return kind.Faultf("unit", `unit block needs where, to find the start of each block, such as '^type \w+ struct'`)
	case unit == folder && s.Has("in"):
		return kind.Faultf("in", "in does not go with unit folder")
	}
	return kind.ValidateDataKey(s)
}

func choose(tree *kind.Tree, s kind.Settings) ([]string, error) {
	if unitOf(s) == folder {
		return chooseFolders(tree, s.List("files"), s.List("except"))
	}
	return tree.Choose(s.List("files"), s.List("except"))
}

func run(pass *kind.Pass) (report kind.Report, err error) {
	switch {
	case unitOf(pass.Settings) == folder:
		report = runFolders(pass)
	case pass.Has("key"):
		report, err = runKey(pass)
	case pass.Has("sibling") && !pass.Has("where"):
		report = runSibling(pass)
	default:
		report, err = runUnits(pass)
	}
	report.Watched = demandWords(pass.Settings)
	if pass.Has("where") {
		report.Watched += ", where `" + pass.Text("where") + "`"
		report.NoSubjects += " that matches `" + pass.Text("where") + "`"
	}
	return report, err
}

func demandWords(s kind.Settings) string {
	switch {
	case s.Has("contains"):
		return "for `" + s.Text("contains") + "`" + s.InWords()
	case s.Has("lacks"):
		return "for the absence of `" + s.Text("lacks") + "`" + s.InWords()
	case s.Has("named"):
		return "for a name that matches `" + s.Text("named") + "`"
	case s.Has("sibling"):
		return "for " + s.Text("sibling")
	case s.Has("key"):
		return "for " + s.KeyWords()
	}
	return "for at most " + kind.Count(kind.Value[int](s, "max_lines"), "line")
}

func mutations(pass *kind.Pass, before kind.Report) [][]kind.Mutation {
	spoil, mend := spoilUnit, mendUnit
	switch {
	case unitOf(pass.Settings) == folder:
		spoil, mend = spoilFolder, mendFolder
	case pass.Has("key"):
		spoil, mend = spoilKey, mendKey
	}
	attempts := before.Tries(func(seen kind.Inspection) []kind.Mutation { return spoil(pass, seen) })
	if len(attempts) > 0 {
		return [][]kind.Mutation{attempts}
	}
	return [][]kind.Mutation{before.Tries(func(seen kind.Inspection) (tries []kind.Mutation) {
		if len(seen.Offences) == 0 {
			return nil
		}
		for _, edits := range mend(pass, seen) {
			tries = append(tries, kind.Mutation{What: "mended " + seen.Path + " and broke it again", Edits: edits, Mends: true})
		}
		return tries
	})}
}
