package uses

import (
	"bytes"
	"fmt"
	"slices"

	"adrcheck/internal/kind"
	"adrcheck/internal/lang"
	"adrcheck/internal/lang/scan"
)

// atBase returns the survey of the tree before the change under review, or nil without one.
func (s *survey) atBase() *survey {
	if s.tree.Base == nil {
		return nil
	}
	then := *s.pass
	then.Tree = s.tree.Base.Tree.View()
	return newSurvey(&then)
}

// renamedModule says how the change renames a module that an entry no longer covers, or returns "".
func (s *survey) renamedModule(e entry) string {
	base := s.atBase()
	if base == nil {
		return ""
	}
	for _, file := range base.localFiles(e) {
		if moved := s.tree.Base.Moved(file); moved != "" {
			return fmt.Sprintf("this change moves %s to %s, which %s does not cover", file, moved, e.written)
		}
		if !(lang.Tree{Tree: s.tree}).Has(file) {
			continue
		}
		for _, f := range s.viewpoints() {
			if name := s.resolver.Spell(f.path, file); name != "" {
				return fmt.Sprintf("this change renames %s: %s is now imported as %s", e.written, file, name)
			}
		}
	}
	return ""
}

// renamedFunction says how the change renames a function and keeps its text, or returns "".
func (s *survey) renamedFunction(name string) string {
	base, last := s.atBase(), lang.LastPart(scan.Dotted(name))
	if base == nil {
		return ""
	}
	// Nothing declares it today, so a file that did has changed.
	base.files = slices.DeleteFunc(base.files, func(file string) bool { return !s.tree.Differs(base.tree, file) })
	old := base.declaration(last, func(lang.Declaration) bool { return true })
	if old == nil {
		return ""
	}
	path := old.file.Path
	if moved := s.tree.Base.Moved(path); moved != "" {
		path = moved
	}
	file, err := s.tree.Open(path)
	if err != nil {
		return ""
	}
	then, _ := old.file.Outline() // The declaration was found in it.
	today, _ := file.Outline()    // A file that cannot be followed shows nothing.
	for _, declared := range today.Declarations {
		sameName := func(d lang.Declaration) bool { return d.Name == declared.Name }
		isNew := !slices.ContainsFunc(then.Declarations, sameName)
		renamed := bytes.ReplaceAll(file.Text[declared.Start:declared.End], []byte(declared.Name), []byte(last))
		if isNew && kind.Squeeze(renamed) == kind.Squeeze(old.file.Text[old.Start:old.End]) {
			return fmt.Sprintf("this change renames %s to %s in %s; write that instead", last, declared.Name, path)
		}
	}
	return ""
}
