package uses

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"adrcheck/internal/glob"
	"adrcheck/internal/kind"
	"adrcheck/internal/lang"
	"adrcheck/internal/lang/languages"
	"adrcheck/internal/lang/scan"
)

// prover breaks a check as a person would, with a use that the repository shows to be real.
type prover struct {
	*survey
	before kind.Report
}

// AddEach returns a way to break the check for each call and import that it watches.
func AddEach(pass *kind.Pass, before kind.Report) (ways [][]kind.Mutation) {
	p := prover{newSurvey(pass), before}
	var absent []string
	for _, seen := range p.sightings() {
		var attempts []kind.Mutation
		switch {
		case seen.blind != "":
			// What else the check catches does not make up for it.
			return [][]kind.Mutation{p.addMissed(seen)}
		case !seen.exists:
			absent = append(absent, seen.name)
			continue
		case pass.Has("imports"):
			attempts = p.addImports(newEntry(seen.name))
		default:
			attempts = slices.Concat(p.copyCall(seen.example), p.addCall(seen.name))
		}
		ways = append(ways, attempts)
	}
	if absent != nil {
		ways = append(ways, []kind.Mutation{{What: occurNowhere(absent) + ", so there is no real use to try", Untried: true}})
	}
	if kind.Value[bool](pass.Settings, "transitive") {
		ways = append(ways, p.addChain()...)
	}
	return ways
}

// AddCall returns attempts at adding a call of a name, without any option.
func AddCall(pass *kind.Pass, before kind.Report, name string) []kind.Mutation {
	return prover{newSurvey(pass), before}.addCall(name)
}

// edit tries an edit on one file of each ending, since a name may make sense in only one language.
// It passes over a file for which change has nothing to say.
func (p prover) edit(change func(f importer, source string) (edited, what string)) []kind.Mutation {
	// A new import may only take the place of a file's debt, so a clean file gets a turn too.
	type sort struct {
		ending string
		clean  bool
	}
	tried := map[sort]bool{}
	return p.before.Attempts(func(seen kind.Inspection) kind.Mutation {
		this := sort{path.Ext(seen.Path), len(seen.Offences) == 0}
		if tried[this] {
			return kind.Mutation{}
		}
		edited, what := change(newImporter(p.resolver, seen.Path), string(seen.Text))
		if what == "" {
			return kind.Mutation{}
		}
		tried[this] = true
		return kind.Mutation{What: what + " to " + seen.Path, Edits: kind.Edits{seen.Path: []byte(edited)}}
	})
}

// addMissed adds the spelling that a blind check misses.
func (p prover) addMissed(seen sighting) (attempts []kind.Mutation) {
	switch {
	case seen.example == nil || seen.name == p.pass.Text("module"):
	case p.pass.Has("imports"):
		attempts = p.edit(func(f importer, source string) (string, string) {
			return p.copyImport(f, source, seen.example)
		})
	default:
		attempts = slices.DeleteFunc(p.addCall(seen.example.spelling), func(m kind.Mutation) bool {
			return languages.Of(m.File) != languages.Of(seen.example.file.Path)
		})
	}
	if len(attempts) == 0 {
		return []kind.Mutation{{What: seen.blind, Untried: true}}
	}
	return attempts
}

func (p prover) addCall(name string) []kind.Mutation {
	return p.edit(func(f importer, source string) (string, string) {
		query := scan.Query{Module: p.pass.Text("module"), Calls: []string{name}}
		return f.language.AddUse(source, query), "added a call of " + name
	})
}

// copyCall puts the file that makes a call, with the imports that it needs, in the place of one without violations.
func (p prover) copyCall(example *use) []kind.Mutation {
	if example == nil || example.stored || p.isOwn(example.file.Path) {
		return nil
	}
	for _, seen := range p.before.Files {
		if len(seen.Offences) == 0 && path.Ext(seen.Path) == path.Ext(example.file.Path) {
			call := kind.Excerpt(example.file.Text[example.Start:example.End])
			what := fmt.Sprintf("copied the call %s from %s to %s", call, example.place(), seen.Path)
			return []kind.Mutation{{File: seen.Path, What: what, Edits: kind.Edits{seen.Path: example.file.Text}}}
		}
	}
	return nil
}

func (p prover) addImports(e entry) []kind.Mutation {
	add := p.importAdder(e)
	if attempts := p.edit(add); len(attempts) > 0 {
		return attempts
	}
	what := "nothing in the repository imports " + e.written + ", and no way to import it is known"
	return []kind.Mutation{{What: what, Untried: true}}
}

// importAdder returns an edit that imports what an entry covers: as another file does, or else by
// the name that the language's tools give it.
func (p prover) importAdder(e entry) func(f importer, source string) (edited, what string) {
	rule := newImportRule(p.pass)
	notAllowed := func(f importer, imported lang.Import) bool { return !rule.judge(f, imported).allowed }
	example, files := p.importOf(e, notAllowed), p.localFiles(e)
	return func(f importer, source string) (string, string) {
		if edited, what := p.copyImport(f, source, example); what != "" {
			return edited, what
		}
		var names []string
		for _, file := range files {
			if file != f.path && !languages.IsTest(file) && len(names) < maxViewpoints {
				names = append(names, p.resolver.Spell(f.path, file))
			}
		}
		if name, target := f.resolveEntry(e); target.Origin == lang.Standard || target.Origin == lang.Dependency {
			names = append(names, name)
		}
		if below, ok := strings.CutPrefix(e.name, standardLibrary+"/"); ok && f.language.IsStandard(below) {
			names = append(names, below)
		}
		if e.coversAll() {
			names = append(names, "sample")
		}
		for _, name := range names {
			if name != "" && notAllowed(f, lang.Import{Name: name}) {
				return f.language.AddImport(source, name), "added an import of " + name
			}
		}
		return "", ""
	}
}

// copyImport adds an import to a file, by its own name if that means the same there.
func (p prover) copyImport(f importer, source string, example *use) (edited, what string) {
	if example == nil || languages.Of(example.file.Path) != f.language {
		return "", ""
	}
	name, meant := example.imported.Name, p.resolver.Resolve(example.file.Path, example.imported)
	here := p.resolver.Resolve(f.path, lang.Import{Name: name, Through: example.imported.Through})
	if meant.Path == here.Path {
		what = fmt.Sprintf("added an import of %s, as at %s,", name, example.place())
		return f.language.AddImport(source, name), what
	}
	if len(meant.Files) == 0 || meant.Files[0] == f.path || p.resolver.Spell(f.path, meant.Files[0]) == "" {
		return "", ""
	}
	name = p.resolver.Spell(f.path, meant.Files[0])
	return f.language.AddImport(source, name), "added an import of " + name
}

// addChain adds a forbidden import to a file that one of the check's files imports, if there is one.
func (p prover) addChain() [][]kind.Mutation {
	rule := newImportRule(p.pass)
	add, chains := p.importAdder(rule.forbidden[0]), findChains(p.pass, rule)
	attempts := p.before.Attempts(func(seen kind.Inspection) kind.Mutation {
		for _, j := range judgeFiles(p.pass, rule, []string{seen.Path})[0] {
			if j.forbidden || len(j.target.Files) == 0 || chains.from(j) != "" || len(seen.Offences) > 0 {
				continue
			}
			next := j.target.Files[0]
			text, err := p.tree.ReadFile(next)
			if err != nil || p.isOwn(next) || !isScanned(next) || glob.Covers(p.pass.List("except"), next) {
				continue
			}
			if edited, what := add(newImporter(p.resolver, next), string(text)); what != "" {
				return kind.Mutation{What: what + " to " + next, Edits: kind.Edits{next: []byte(edited)}}
			}
		}
		return kind.Mutation{}
	})
	if attempts == nil {
		return nil
	}
	return [][]kind.Mutation{attempts}
}
