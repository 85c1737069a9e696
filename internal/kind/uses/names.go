package uses

import (
	"path"
	"slices"
	"strings"

	"adrcheck/internal/glob"
	"adrcheck/internal/lang"
	"adrcheck/internal/lang/languages"
)

// standardLibrary is the entry that stands for the standard library of any language, and std/log for a part of it.
const standardLibrary = "std"

const wildcards = "*?[{"

// entry is one item of imports or allow: a module's name, a path from the root, or a glob of either.
type entry struct {
	written string
	// name lacks "node:" and the "$" that makes the entry exact.
	name          string
	exact, isGlob bool
}

func newEntry(written string) entry {
	e := entry{written: written}
	if e.name, e.exact = strings.CutSuffix(written, "$"); !e.exact {
		// An entry covers all below it anyway, and a plain name can be resolved.
		if folder := strings.TrimSuffix(e.name, "/**"); !strings.ContainsAny(folder, wildcards) {
			e.name = folder
		}
	}
	if e.isGlob = strings.ContainsAny(e.name, wildcards); !e.isGlob {
		e.name = strings.TrimPrefix(e.name, "node:")
	}
	return e
}

func newEntries(written []string) (entries []entry) {
	for _, text := range written {
		entries = append(entries, newEntry(text))
	}
	return entries
}

// covers reports whether a pattern with slashes matches a name, or something above it.
func (e entry) covers(pattern, name string) bool {
	if !e.exact {
		pattern = strings.TrimSuffix(pattern, "/")
	}
	if name == pattern || !e.exact && strings.HasPrefix(name, pattern+"/") {
		return true
	}
	return e.isGlob && (glob.Match(pattern, name) || !e.exact && glob.Match(pattern+"/**", name))
}

func (e entry) coversName(language *lang.Language, names ...string) bool {
	pattern := slashed(language, e.name)
	return slices.ContainsFunc(names, func(name string) bool { return e.covers(pattern, slashed(language, name)) })
}

func slashed(language *lang.Language, name string) string {
	return strings.ReplaceAll(strings.TrimPrefix(name, `\`), language.Separator, "/")
}

// coversPath reports whether the entry names a file or folder, with or without the file's ending.
// A module of the standard library is no folder, so that log can be forbidden in favour of ./log.
func (e entry) coversPath(language *lang.Language, file string) bool {
	if file == "" || language.IsStandard(e.name) {
		return false
	}
	pattern := path.Clean(e.name)
	return e.covers(pattern, file) || e.covers(pattern, lang.Stem(file))
}

// mayNamePath reports whether an entry may cover an import that does not hold its words.
func (e entry) mayNamePath(tree lang.Tree) bool {
	if e.isGlob || strings.HasPrefix(e.name, ".") || lang.Within(e.name, standardLibrary) {
		return true
	}
	files, name := tree.Files(), path.Clean(e.name)
	i, _ := slices.BinarySearch(files, name+".")
	return tree.Has(name) || tree.HasFolder(name) || i < len(files) && lang.Stem(files[i]) == name
}

// importer is a file whose imports are matched against entries.
type importer struct {
	path     string
	language *lang.Language
	resolver lang.Resolver
}

func newImporter(resolver lang.Resolver, file string) importer {
	return importer{file, languages.Of(file), resolver}
}

// spells reports whether an entry covers an import as the file itself spells it.
func (f importer) spells(e entry, imported lang.Import) bool {
	if imported.Spellings == nil {
		return e.coversName(f.language, imported.Name)
	}
	return e.coversName(f.language, imported.Spellings...)
}

// namesGuess reports whether an entry names the class that a word of the code may stand for. To
// forbid a namespace that the file sees is not enough, since the word may come from any other.
func (f importer) namesGuess(e entry, guess lang.Import) bool {
	name, pattern := slashed(f.language, guess.Name), slashed(f.language, e.name)
	return !e.isGlob && (e.covers(pattern, name) || slices.ContainsFunc(guess.Scope, func(namespace string) bool {
		return len(pattern) > len(namespace)+1 && e.covers(pattern, strings.ReplaceAll(namespace, ".", "/")+"/"+name)
	}))
}

// reaches reports whether an entry covers what an import resolves to.
func (f importer) reaches(e entry, imported lang.Import, target lang.Target) bool {
	switch {
	case target.Origin == lang.Self:
		return false
	case target.Origin == lang.Standard:
		nodeGlob := e.isGlob && strings.HasPrefix(e.name, "node:")
		everyNodeModule := nodeGlob && e.coversName(f.language, "node:"+imported.Name)
		inLibrary := lang.Within(e.name, standardLibrary) &&
			e.covers(e.name, standardLibrary+"/"+slashed(f.language, strings.TrimPrefix(imported.Name, "node:")))
		return inLibrary || everyNodeModule || e.coversName(f.language, target.Names...)
	case e.coversPath(f.language, target.Module), e.coversName(f.language, target.Names...) && !f.liesIn(e):
		return true
	// A package's own file is not among what a glob such as shop/db/* finds in it.
	case e.coversPath(f.language, target.Path) && (!e.isGlob || lang.Stem(target.Path) == target.Module):
		return true
	case e.isGlob || target.Path == "":
		return false
	}
	namesFile := func(file string) bool { return file == path.Clean(e.name) }
	return slices.ContainsFunc(target.Files, namesFile) || f.reachesByAlias(e, imported, target)
}

// liesIn reports whether the file is part of the module that an entry names. Such a name forbids
// entering the module, and not the imports among its own parts.
func (f importer) liesIn(e entry) bool {
	if e.isGlob || e.exact {
		return false
	}
	named := f.resolver.Resolve(f.path, lang.Import{Name: e.name})
	return named.Module != "" && named.Member == "" && lang.Within(lang.Stem(f.path), named.Module)
}

// reachesByAlias resolves the entry as if the file imported it, so that @/ui also covers ../ui.
func (f importer) reachesByAlias(e entry, imported lang.Import, target lang.Target) bool {
	// Whoever forbids @acme/core/src leaves @acme/core open, though it leads there.
	if strings.HasPrefix(e.name, ".") || f.root(e.name) == f.root(imported.Name) {
		return false
	}
	named := f.resolver.Resolve(f.path, lang.Import{Name: e.name})
	if named.Origin != lang.Local || named.Member != "" || lang.Within(lang.Stem(f.path), named.Module) {
		return false
	}
	return named.Path == target.Path || !e.exact && lang.Within(target.Module, named.Module)
}

// root returns the first part of a module's name, with the scope of an npm package.
func (f importer) root(name string) string {
	parts := strings.SplitN(name, f.language.Separator, 3)
	if len(parts) > 1 && len(parts[0]) > 1 && parts[0][0] == '@' {
		return parts[0] + f.language.Separator + parts[1]
	}
	return parts[0]
}

func (f importer) matches(e entry, imported lang.Import, target lang.Target) bool {
	return f.spells(e, imported) || f.reaches(e, imported, target)
}
