// Package uses finds the calls and imports that the kinds call and forbid watch, and adds one for a proof.
package uses

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"strings"

	"adrcheck/internal/kind"
	"adrcheck/internal/lang/languages"
	"adrcheck/internal/lang/scan"
)

// Judge says what is wrong with a call or an import, or returns "".
type Judge func(seen *kind.Inspection, site scan.Site) (message string, undecided bool)

// Inspect has each call or import that the check watches judged.
func Inspect(pass *kind.Pass, judge Judge) []kind.Inspection {
	query := scan.Query{
		Module: pass.Text("module"), Calls: pass.List("calls"), Imports: pass.List("imports"), Option: pass.Text("option"),
	}
	filter := scan.NewPrefilter(query)
	return pass.InspectCached(func(file *kind.File) kind.Inspection {
		language := languages.Of(file.Path)
		if language == nil {
			return kind.Unjudged(0, "no scanner knows this file's language; narrow files, or list it under except")
		}
		admitted := filter.Admits(file.Path, file.Text)
		// A file without sites is still scanned for an allowance that has outlived its site.
		if !admitted && !bytes.Contains(file.Text, []byte(kind.AllowMarker)) {
			return kind.Inspection{}
		}
		found, err := language.Scan(file.Path, string(file.Text), query)
		if fault, ok := errors.AsType[*scan.Error](err); ok {
			if !admitted {
				return kind.Inspection{}
			}
			return kind.Unjudged(fault.Offset, "cannot follow this file: "+fault.Message)
		}
		seen := kind.Inspection{Text: file.Text, Scanned: true, Comments: found.Comments}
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

// Forbid makes every watched call or import an offence, with advice on what to do about it.
func Forbid(pass *kind.Pass, advice string) (kind.Report, error) {
	return kind.Report{Files: Inspect(pass, func(_ *kind.Inspection, site scan.Site) (string, bool) {
		verb := "calling"
		if site.Use == scan.Imported {
			verb = "importing"
		}
		return fmt.Sprintf("%s %s is forbidden here; %s", verb, site.Name, advice), false
	})}, nil
}

// AddEach returns a way to break the check for each call and import that it watches.
func AddEach(pass *kind.Pass, before kind.Report) (ways [][]kind.Mutation) {
	for _, name := range pass.List("calls") {
		ways = append(ways, add(before, "a call of "+name, scan.Query{Module: pass.Text("module"), Calls: []string{name}}))
	}
	for _, name := range pass.List("imports") {
		ways = append(ways, add(before, "an import of "+name, scan.Query{Imports: []string{name}}))
	}
	return ways
}

func add(before kind.Report, what string, query scan.Query) []kind.Mutation {
	// A name may make sense in only one of the check's languages, so each sort of file gets a turn.
	tried := map[string]bool{}
	return before.Attempts(func(seen kind.Inspection) kind.Mutation {
		if tried[path.Ext(seen.Path)] {
			return kind.Mutation{}
		}
		tried[path.Ext(seen.Path)] = true
		return kind.Mutation{
			What:  fmt.Sprintf("added %s to %s", strings.TrimSuffix(what, "$"), seen.Path),
			Edits: kind.Edits{seen.Path: []byte(languages.Of(seen.Path).AddUse(string(seen.Text), query))},
		}
	})
}
