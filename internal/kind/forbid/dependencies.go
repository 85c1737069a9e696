package forbid

import (
	"fmt"
	"slices"
	"strings"

	"adrcheck/internal/kind"
	"adrcheck/internal/kind/uses"
	"adrcheck/internal/manifest"
)

func runDependencies(pass *kind.Pass) (report kind.Report, err error) {
	if report.Notes, err = pass.Readable(manifest.Known, manifest.ErrFormat.Error()); err != nil {
		return report, err
	}
	advice := uses.Advice(pass)
	report.Files = pass.InspectCached(func(file *kind.File) (seen kind.Inspection) {
		declared, err := manifest.Read(file.Path, file.Text, pass.Tree.ReadFile)
		if err != nil {
			return kind.Unjudged(0, "cannot read the dependencies of this file: "+err.Error())
		}
		for _, d := range declared.Dependencies {
			if d.Dev && pass.Has("ignore_dev") {
				continue
			}
			seen.Subjects++
			if slices.ContainsFunc(pass.List("dependencies"), d.Is) && !slices.ContainsFunc(pass.List("allow"), d.Is) {
				seen.Offences = append(seen.Offences, dependencyOffence(d, advice))
			}
		}
		return seen
	})
	count := 0
	for _, seen := range report.Files {
		count += seen.Subjects
	}
	report.Watched = "dependencies on " + strings.Join(pass.List("dependencies"), ", ")
	if pass.Has("allow") {
		report.Watched += " other than " + strings.Join(pass.List("allow"), ", ")
	}
	report.Watched += fmt.Sprintf(", among %d declared", count)
	if pass.Has("ignore_dev") {
		report.Watched += " for use at run time"
	}
	return report, nil
}

func dependencyOffence(d manifest.Dependency, advice string) kind.Offence {
	name := d.Name
	if d.Alias != "" {
		name += " (as " + d.Alias + ")"
	}
	found := kind.Offence{Content: "dependency " + d.Canonical()}
	found.Start, found.End = d.Offset, d.Offset
	found.Message = fmt.Sprintf("depending on %s is forbidden here; %s", name, advice)
	return found
}

func breakDependencies(pass *kind.Pass, before kind.Report) (ways [][]kind.Mutation) {
	for _, pattern := range pass.List("dependencies") {
		name := kind.SamplePath(pattern)
		ways = append(ways, before.Attempts(func(seen kind.Inspection) kind.Mutation {
			declared, _ := manifest.Read(seen.Path, seen.Text, nil) // The file has been judged.
			// A manifest may not name a package twice, so one that is there gets another name instead.
			for _, d := range declared.Dependencies {
				if at := strings.Index(string(seen.Text[d.Offset:]), d.Name); d.Name == name && at >= 0 && len(seen.Offences) > 0 {
					text := slices.Clone(seen.Text)
					kind.Scramble(text[d.Offset+at:][:len(name)])
					m := kind.Change(seen.Path, text, "took %s out of %s and put it back", name, seen.Path)
					m.Mends = true
					return m
				}
			}
			text := manifest.Add(seen.Path, seen.Text, name)
			return kind.Change(seen.Path, text, "added a dependency on %s to %s", name, seen.Path)
		}))
	}
	return ways
}
