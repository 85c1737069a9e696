package kind

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"adrcheck/internal/glob"
	"adrcheck/internal/lang"
	"adrcheck/internal/lang/scan"
)

// Readable leaves out of Files those that the check cannot read, and returns notes for the scope
// that say so. A folder stands for what can be read in it. But if a glob asks for such a file by
// its name or ending, or none is left, the error says what the check needs.
func (p *Pass) Readable(accepts func(path string) bool, needs string) (notes []string, err error) {
	var kept, left []string
	for _, file := range p.Files {
		if accepts(file) {
			kept = append(kept, file)
		} else {
			left = append(left, file)
		}
	}
	if len(left) == 0 {
		return nil, nil
	}
	endings := map[string]bool{}
	for _, file := range left {
		asksForIt := func(pattern string) bool {
			return strings.Trim(path.Base(pattern), "*") != "" && (pattern == file || glob.Match(pattern, file))
		}
		if len(kept) == 0 || slices.ContainsFunc(p.List("files"), asksForIt) {
			return nil, fmt.Errorf("cannot read %s: %s", file, needs)
		}
		if ending := path.Ext(file); ending != "" {
			endings[ending] = true
		}
	}
	p.Files = kept
	note := Count(len(left), "other file") + " not read"
	if sorted := slices.Sorted(maps.Keys(endings)); len(sorted) > 0 {
		const shown = 6
		if len(sorted) > shown {
			sorted = append(sorted[:shown], "…")
		}
		note += " (" + strings.Join(sorted, " ") + ")"
	}
	return []string{note}, nil
}

// SplitException divides an entry of except, FILE::FUNCTION, in two. A plain glob has no function.
func SplitException(entry string) (files, function string) {
	files, function, _ = strings.Cut(entry, "::")
	return files, strings.ReplaceAll(function, "::", ".")
}

// Excepts reports whether an entry of except names a declaration of a file, as NAME or OWNER.NAME.
func Excepts(entry, file string, d lang.Declaration) bool {
	files, function := SplitException(entry)
	return function != "" && (function == d.Name || function == d.Owner+"."+d.Name) && glob.Selects(files, file)
}

// ExceptFunctions drops from a report the offences in the functions and classes that except names.
// Its notes name an entry that matches no declaration.
func (p *Pass) ExceptFunctions(report Report) (Report, error) {
	for _, entry := range p.List("except") {
		files, function := SplitException(entry)
		if function == "" {
			continue
		}
		report.Files = slices.Clone(report.Files)
		exists := false
		for i, seen := range report.Files {
			if seen.Err != nil || seen.Unjudged || !glob.Selects(files, seen.Path) {
				continue
			}
			spans, err := p.exceptedSpans(entry, seen.Path)
			if err != nil && len(seen.Offences) > 0 {
				return report, fmt.Errorf("cannot find the function %s in %s: %w", function, seen.Path, err)
			}
			exists = exists || len(spans) > 0
			report.Files[i].Offences = slices.DeleteFunc(slices.Clone(seen.Offences), func(found Offence) bool {
				return slices.ContainsFunc(spans, func(s scan.Span) bool { return s.Start <= found.Start && found.Start < s.End })
			})
		}
		if note := "there is no " + entry; !exists && !slices.Contains(report.Notes, note) {
			report.Notes = append(report.Notes, note)
		}
	}
	return report, nil
}

func (p *Pass) exceptedSpans(entry, path string) (spans []scan.Span, err error) {
	file, err := p.Tree.Open(path)
	if err != nil {
		return nil, err
	}
	outline, err := file.Outline()
	for _, d := range outline.Declarations {
		if Excepts(entry, path, d) {
			spans = append(spans, d.Span)
		}
	}
	return spans, err
}

// Edited returns the pass over a tree with some files changed in memory.
func (p *Pass) Edited(edits Edits) *Pass {
	edited := *p
	edited.Tree = p.Tree.Edit(edits)
	return &edited
}
