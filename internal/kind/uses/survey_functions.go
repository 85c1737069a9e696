package uses

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"adrcheck/internal/kind"
	"adrcheck/internal/lang"
	"adrcheck/internal/lang/languages"
	"adrcheck/internal/lang/scan"
)

// function surveys an entry of calls.
func (s *survey) function(name string) sighting {
	last := lang.LastPart(scan.Dotted(name))
	seen := sighting{name: name, exists: true}
	if s.isWellKnown(name) {
		return seen
	}
	seen.example = s.callOf(name, nil)
	other := s.missedQualifier(name, seen.example != nil)
	if other == nil && seen.example == nil {
		other = s.calledOtherwise(name, last)
	}
	switch {
	case other != nil:
		seen.example = other
		seen.blind = fmt.Sprintf("%s does not match the call %s at %s; write %s", name,
			kind.Excerpt(other.file.Text[other.Start:other.End]), other.place(), other.spelling)
	case seen.example == nil:
		seen.exists = s.declaration(last, func(lang.Declaration) bool { return true }) != nil
		if !seen.exists {
			seen.blind = s.renamedFunction(name)
		}
	}
	return seen
}

func (s *survey) isWellKnown(name string) bool {
	return slices.ContainsFunc(s.languages, func(language *lang.Language) bool {
		return slices.Contains(language.Builtins, strings.TrimSuffix(name, "!"))
	})
}

// callOf returns the first call of a name, in a file that wanted, if given, accepts.
func (s *survey) callOf(name string, wanted func(file string) bool) *use {
	finder := newCallFinder(s.tree, scan.Query{Module: s.pass.Text("module"), Calls: []string{name}})
	return s.first(func(file *kind.File) *use {
		if wanted != nil && !wanted(file.Path) {
			return nil
		}
		return finder.firstUse(file, name)
	})
}

func (c callFinder) firstUse(file *kind.File, name string) *use {
	if !c.called.Admits(file.Path, file.Text) && name != "default" {
		return nil
	}
	found, _ := c.scan(file, c.modulesIn(file)) // A file that cannot be followed shows nothing.
	for _, site := range found.Sites {
		if site.Use != scan.ModuleEscaped {
			return &use{file: file, Span: site.Span, spelling: name, stored: site.Use != scan.Called}
		}
	}
	return nil
}

func (s *survey) declaration(name string, wanted func(lang.Declaration) bool) *use {
	return s.first(func(file *kind.File) *use { return declaredIn(file, name, wanted) })
}

func declaredIn(file *kind.File, name string, wanted func(lang.Declaration) bool) *use {
	if !bytes.Contains(file.Text, []byte(name)) {
		return nil
	}
	outline, _ := file.Outline() // A file that cannot be followed shows nothing.
	for _, declared := range outline.Declarations {
		if declared.Name == name && wanted(declared) {
			return &use{file: file, Span: declared.Span, spelling: name}
		}
	}
	return nil
}

// missedQualifier finds ledger.Settle for a bare Settle. Where the bare name is called too, the function has to be
// the repository's own, and either the check's files call it so, or only its own folder does otherwise.
func (s *survey) missedQualifier(name string, calledBare bool) *use {
	if s.pass.Has("module") || !lang.IsIdentifier(name) {
		return nil
	}
	isFunction := func(d lang.Declaration) bool { return d.Owner == "" }
	declares := func(path string) bool {
		file, err := s.tree.Open(path)
		return err == nil && declaredIn(file, name, isFunction) != nil
	}
	found := s.first(func(file *kind.File) *use {
		for _, call := range s.qualifiedCalls(file, name) {
			if !calledBare || slices.ContainsFunc(s.resolver.Resolve(file.Path, call.imported).Files, declares) {
				return call
			}
		}
		return nil
	})
	if found == nil || !calledBare || s.isOwn(found.file.Path) {
		return found
	}
	home := path.Dir(s.resolver.Resolve(found.file.Path, found.imported).Files[0])
	if s.callOf(name, func(file string) bool { return path.Dir(file) != home }) != nil {
		return nil
	}
	return found
}

// qualifiedCalls returns a file's calls of a name as the member of an import, which the bare name does not match.
func (s *survey) qualifiedCalls(file *kind.File, name string) (calls []*use) {
	language := languages.Of(file.Path)
	// Where :: divides a path, a dot stands only before a method.
	if language.Separator == "::" || !bytes.Contains(file.Text, []byte("."+name)) {
		return nil
	}
	source := string(file.Text)
	members, _ := language.Scan(file.Path, source, scan.Query{Calls: []string{"." + name}})
	bare, _ := language.Scan(file.Path, source, scan.Query{Calls: []string{name}})
	outline, _ := file.Outline()
	for _, site := range members.Sites {
		before := strings.TrimSuffix(source[:site.Start], ".")
		start := len(strings.TrimRightFunc(before, lang.IsIdentifierRune))
		qualifier := before[start:]
		sameCall := func(other scan.Site) bool { return other.End == site.End }
		if qualifier == "" || slices.ContainsFunc(bare.Sites, sameCall) {
			continue
		}
		for _, imported := range slices.Backward(outline.Imports) {
			if !imported.Guess && bindsModule(source[imported.Start:imported.End], imported, qualifier) {
				whole := scan.Span{Start: start, End: site.End}
				// A package's own name matches under whatever name a file gives it.
				if own := path.Base(imported.Name); language.Separator == "/" && isPackageName(own) {
					qualifier = own
				}
				calls = append(calls, &use{file: file, Span: whole, spelling: qualifier + "." + name, imported: imported})
				break
			}
		}
	}
	return calls
}

func isPackageName(name string) bool {
	return lang.IsIdentifier(name) && strings.TrimRight(name, "0123456789") != "v"
}

// bindsModule reports whether a word is, by the look of it, the local name of an import.
func bindsModule(statement string, imported lang.Import, word string) bool {
	return lang.LastPart(withoutEnding(imported.Name)) == word || strings.HasPrefix(statement, word+" ") ||
		strings.Contains(strings.Join(strings.Fields(statement), " ")+" ", " as "+word+" ")
}

// calledOtherwise finds, for a name that is never called, a known method or a name in another case.
func (s *survey) calledOtherwise(name, last string) *use {
	owner := lang.LastPart(strings.TrimSuffix(strings.TrimSuffix(scan.Dotted(name), last), "."))
	isMethod := func(d lang.Declaration) bool { return d.Owner != "" && (owner == "" || fold(owner) == fold(d.Owner)) }
	if !s.pass.Has("module") && name[0] != '.' && (s.isWellKnown("."+last) || s.declaration(last, isMethod) != nil) {
		if call := s.callOf("."+last, nil); call != nil {
			return call
		}
	}
	at := strings.LastIndex(name, last)
	return s.first(func(file *kind.File) *use {
		if !mentionsAnySpelling(file, fold(last)) {
			return nil
		}
		tried := map[string]bool{last: true}
		endsWord := func(r rune) bool { return !lang.IsIdentifierRune(r) }
		for word := range strings.FieldsFuncSeq(string(file.Text), endsWord) {
			// _save is another function than save, where saveState and save_state are one.
			if tried[word] || len(word) < len(fold(last)) || word[0] == '_' || fold(word) != fold(last) {
				continue
			}
			tried[word] = true
			other := name[:at] + word + name[at+len(last):]
			finder := newCallFinder(s.tree, scan.Query{Module: s.pass.Text("module"), Calls: []string{other}})
			if call := finder.firstUse(file, other); call != nil {
				return call
			}
		}
		return nil
	})
}
