package uses

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"adrcheck/internal/kind"
	"adrcheck/internal/lang"
	"adrcheck/internal/lang/languages"
	"adrcheck/internal/lang/scan"
)

// callFinder finds the calls of a query, under whatever name a file imports their module.
type callFinder struct {
	query    scan.Query
	resolver lang.Resolver
	// named admits a file that mentions the module, or else the calls, and called one that mentions the calls.
	named, called scan.Prefilter
	// ending admits a file that mentions the last part of a call.
	ending scan.Prefilter
}

func newCallFinder(tree *kind.Tree, query scan.Query) callFinder {
	c := callFinder{query: query, resolver: tree.Resolver(), called: scan.NewPrefilter(query.Calls...)}
	if c.named = c.called; query.Module != "" {
		c.named = scan.NewPrefilter(query.Module)
	}
	for _, call := range query.Calls {
		c.ending = append(c.ending, []string{lang.LastPart(scan.Dotted(call))})
		if call == "shell_exec" {
			c.ending = append(c.ending, []string{"`"}) // PHP's operator for it.
		}
	}
	return c
}

func queryOf(pass *kind.Pass) scan.Query {
	return scan.Query{Module: pass.Text("module"), Calls: pass.List("calls"), Option: pass.Text("option")}
}

// modulesIn returns the names by which a file may know the query's module. It is empty for a file
// that can hold no site.
func (c callFinder) modulesIn(file *kind.File) (modules []string) {
	f := newImporter(c.resolver, file.Path)
	if f.language.ImplicitImports {
		c.named, c.called = c.ending, c.ending
	}
	if c.named.Admits(file.Path, file.Text) {
		modules = []string{c.query.Module}
	}
	if c.query.Module == "" || f.language.IsStandard(c.query.Module) || !c.called.Admits(file.Path, file.Text) {
		return modules
	}
	outline, _ := file.Outline() // The scan reports a fault.
	module := newEntry(c.query.Module + "$")
	for _, imported := range outline.Imports {
		if name := f.nameOf(module, imported); name != "" && !slices.Contains(modules, name) {
			modules = append(modules, name)
		}
	}
	return modules[:min(len(modules), scan.MaxMembers)]
}

// nameOf returns the name that an import, or the start of a path to a member, gives a module; or "".
func (f importer) nameOf(module entry, imported lang.Import) string {
	for {
		target := f.resolver.Resolve(f.path, imported)
		if target.Member == "" && f.reaches(module, imported, target) {
			// A scanner knows a relative import by its path from the root.
			isAbsolute := func(spelling string) bool { return !strings.HasPrefix(spelling, ".") }
			if i := slices.IndexFunc(imported.Spellings, isAbsolute); i >= 0 {
				return imported.Spellings[i]
			}
			return imported.Name
		}
		cut := strings.LastIndex(imported.Name, f.language.Separator)
		if cut <= 0 || f.language.Separator == "/" || imported.Spellings != nil {
			return ""
		}
		imported.Name = imported.Name[:cut]
	}
}

// scan returns a file's sites under each name of the module, and each site once.
func (c callFinder) scan(file *kind.File, modules []string) (all scan.File, err error) {
	query, seen := c.query, map[scan.Span]bool{}
	for _, query.Module = range modules {
		found, err := languages.Of(file.Path).Scan(file.Path, string(file.Text), query)
		if err != nil {
			return all, err
		}
		all.Comments = found.Comments
		fresh := slices.DeleteFunc(found.Sites, func(site scan.Site) bool { return seen[site.Span] })
		all.Sites = append(all.Sites, fresh...)
		for _, site := range all.Sites {
			seen[site.Span] = true
		}
	}
	return all, nil
}

func inspectCalls(pass *kind.Pass, judge Judge) []kind.Inspection {
	finder := newCallFinder(pass.Tree, queryOf(pass))
	return pass.InspectCached(func(file *kind.File) kind.Inspection {
		if !isScanned(file.Path) {
			return unfollowed(kind.ErrNoScanner, true)
		}
		modules := finder.modulesIn(file)
		mentions := len(modules) > 0
		// A file without sites is still scanned for an allowance that has outlived its site.
		if !mentions && bytes.Contains(file.Text, []byte(kind.AllowMarker)) {
			modules = []string{finder.query.Module}
		}
		found, err := finder.scan(file, modules)
		if err != nil {
			return unfollowed(err, mentions)
		}
		seen := kind.Inspection{Text: file.Text, Scanned: len(modules) > 0, Comments: found.Comments}
		for _, site := range found.Sites {
			judgeSite(pass.ID, &seen, site, judge)
		}
		return seen
	})
}

func judgeSite(check string, seen *kind.Inspection, site scan.Site, judge Judge) {
	found := kind.Offence{Span: site.Span, Content: site.Content, Undecided: true}
	switch site.Use {
	case scan.Escaped:
		found.Message = "cannot tell how " + site.Name + " is called: it is passed on or stored; call it directly"
	case scan.ModuleEscaped:
		found.Message = "cannot tell what is called: " + site.Name + " is passed on or stored whole; name its functions"
	default:
		found.Message, found.Undecided = judge(seen, site)
	}
	if found.Undecided {
		found.Message += fmt.Sprintf(", or add the comment %s %s REASON", kind.AllowMarker, check)
	}
	if found.Message != "" {
		seen.Offences = append(seen.Offences, found)
	}
}
