package uses

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"adrcheck/internal/kind"
	"adrcheck/internal/lang"
	"adrcheck/internal/lang/scan"
)

// importRule is what a check of imports forbids.
type importRule struct {
	forbidden, allowed []entry
	resolver           lang.Resolver
}

func newImportRule(pass *kind.Pass) importRule {
	return importRule{newEntries(pass.List("imports")), newEntries(pass.List("allow")), pass.Tree.Resolver()}
}

// onlyOutside reports whether, for a file, every forbidden module lies outside the tree and has no other name.
func (r importRule) onlyOutside(file string) bool {
	renamer, ok := r.resolver.(lang.Renamer)
	return ok && isScanned(file) && !slices.ContainsFunc(r.forbidden, func(e entry) bool {
		name, target := newImporter(r.resolver, file).resolveEntry(e)
		first, _, _ := strings.Cut(name, "/")
		// In a path such as src/ui, the first part is neither a scope nor a host.
		unknownName := target.Origin == lang.Unknown && (first == name || strings.ContainsAny(first, "@."))
		known := target.Origin == lang.Standard || target.Origin == lang.Dependency
		return !known && !unknownName || renamer.Renames(file, e.name)
	})
}

// judgedImport is an import with what the rule says of it.
type judgedImport struct {
	lang.Import
	target lang.Target
	// spelt means that an entry covers it as the file spells it, and not only by what it resolves to.
	forbidden, spelt, allowed bool
}

func (r importRule) judge(f importer, imported lang.Import) judgedImport {
	j := judgedImport{Import: imported, target: r.resolver.Resolve(f.path, imported)}
	j.allowed = slices.ContainsFunc(r.allowed, func(e entry) bool { return f.matches(e, imported, j.target) })
	for _, e := range r.forbidden {
		// Vec::new is no dependency, so only an entry that names it covers it.
		if j.allowed || j.target.Origin == lang.Self && strings.Trim(e.name, "*") == "" {
			continue
		}
		if imported.Guess && j.target.Origin != lang.Local {
			j.spelt = j.spelt || j.target.Origin != lang.Self && f.namesGuess(e, imported)
			j.forbidden = j.spelt
			continue
		}
		j.spelt = j.spelt || f.spells(e, imported)
		j.forbidden = j.forbidden || j.spelt || f.reaches(e, imported, j.target)
	}
	return j
}

// judgeAll judges a file's imports, and leaves forbidden set on just one for each use of a module.
// One that is spelt takes precedence, since baselines know a site by it.
func (r importRule) judgeAll(file string, imports []lang.Import) []judgedImport {
	f, judged := newImporter(r.resolver, file), make([]judgedImport, len(imports))
	// yields holds the statements whose members are judged in their place: "from a import b" with b spelt or allowed.
	yields := map[scan.Span]bool{}
	for i, imported := range imports {
		judged[i] = r.judge(f, imported)
		j := judged[i]
		isMember := j.Through != nil && j.Through.Span == j.Span
		if isMember && (j.allowed || j.spelt && !r.judge(f, *j.Through).spelt) {
			yields[j.Span] = true
		}
	}
	for i := range judged {
		j := &judged[i]
		switch {
		case !j.forbidden:
		case j.Guess:
			brings := func(other judgedImport) bool { return other.brings(f.language, *j) }
			j.forbidden = !slices.ContainsFunc(judged, brings)
		case yields[j.Span]:
			j.forbidden = j.Through != nil
		case j.Through != nil:
			through := r.judge(f, *j.Through)
			j.forbidden = !through.spelt && (j.spelt || !through.forbidden)
		}
	}
	return judged
}

// brings reports whether this is a forbidden import of the namespace that a guessed class lies in.
func (j judgedImport) brings(language *lang.Language, guess judgedImport) bool {
	return j.forbidden && !j.Guess && slices.ContainsFunc(guess.target.Names, func(name string) bool {
		return strings.HasPrefix(name, j.Name+language.Separator)
	})
}

// shown quotes an import, with what it stands for where the entry went by that.
func (j judgedImport) shown() string {
	name := kind.Excerpt([]byte(j.Name))
	switch {
	case j.spelt:
	case j.target.Path != "" && !strings.HasSuffix(j.Name, j.target.Path):
		return fmt.Sprintf("%s (%s)", name, j.target.Path)
	case j.target.Path == "" && len(j.target.Names) > 0:
		return fmt.Sprintf("%s (%s)", name, j.target.Names[0])
	}
	return name
}

func forbidImports(pass *kind.Pass, advice string) []kind.Inspection {
	rule := newImportRule(pass)
	if pass.Has("allow") {
		advice = "remove it, or import only " + strings.Join(pass.List("allow"), ", ")
	}
	inspect, chains := pass.InspectCached, importChains{}
	if kind.Value[bool](pass.Settings, "transitive") {
		inspect, chains = pass.Inspect, findChains(pass, rule)
	}
	mentions := scan.NewPrefilter(pass.List("imports")...)
	mayBeOutside := !pass.Has("transitive") && !slices.ContainsFunc(rule.forbidden, func(e entry) bool {
		return e.mayNamePath(lang.Tree{Tree: pass.Tree})
	})
	return inspect(func(file *kind.File) kind.Inspection {
		// Most files never mention a library, and need not be scanned for it.
		outside := mayBeOutside && rule.onlyOutside(file.Path)
		if outside && !mentions.Admits(file.Path, file.Text) && !bytes.Contains(file.Text, []byte(kind.AllowMarker)) {
			return kind.Inspection{}
		}
		outline, err := file.Outline()
		if err != nil {
			return unfollowed(err, mentions.Admits(file.Path, file.Text))
		}
		seen := kind.Inspection{Scanned: true, Comments: outline.Comments}
		reported := map[scan.Span]bool{}
		for _, j := range rule.judgeAll(file.Path, outline.Imports) {
			if j.target.Origin == lang.Missing && j.Through == nil && !j.forbidden && !outside {
				seen.Unresolved = append(seen.Unresolved, j.Name)
			}
			found := kind.Offence{Span: j.Span, Content: j.Content}
			if j.forbidden {
				found.Message = fmt.Sprintf("importing %s is forbidden here; %s", j.shown(), advice)
			} else if chain := chains.from(j); chain != "" && !reported[j.Span] {
				const format = "importing %s is forbidden here, since it leads to %s; break the chain"
				found.Message = fmt.Sprintf(format, j.shown(), chain)
			} else {
				continue
			}
			seen.Offences, reported[j.Span] = append(seen.Offences, found), true
		}
		if len(seen.Offences) > scan.MaxSites {
			cause := fmt.Sprintf("cannot follow this file: it has more than %d sites", scan.MaxSites)
			return kind.Unjudged(seen.Offences[scan.MaxSites].Start, cause)
		}
		return seen
	})
}

// unfollowed reports a file whose syntax cannot be followed. It fails closed only if it mentions a watched name.
func unfollowed(err error, mentions bool) kind.Inspection {
	if errors.Is(err, kind.ErrNoScanner) {
		return kind.Unjudged(0, err.Error()+"; narrow files, or list it under except")
	}
	if fault, ok := errors.AsType[*scan.Error](err); ok && mentions {
		return kind.Unjudged(fault.Offset, "cannot follow this file: "+fault.Message)
	}
	return kind.Inspection{Unfollowed: true}
}
