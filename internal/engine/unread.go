package engine

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"adrcheck/checks"
	"adrcheck/internal/discover"
	"adrcheck/internal/glob"
	"adrcheck/internal/repo"
	"adrcheck/model"
)

// unlistedFiles says why a check cannot see all the files that it chooses, or returns "".
func (p *Project) unlistedFiles(spec checks.Spec) string {
	for _, place := range p.Tree.Unlisted() {
		hidden := false
		for files, except := range spec.Globs() {
			hidden = hidden || p.hides(place, files, except)
		}
		if !hidden {
			continue
		}
		switch name := cmp.Or(place.Path, "."); {
		case errors.Is(place.Cause, repo.ErrMayBeTracked):
			return fmt.Sprintf("%s was not read: %v; %v", name, place.Cause, p.Tree.GitFault())
		case onPurpose(place):
			return fmt.Sprintf("%s was not read: %v; list it under except, or narrow files", name, place.Cause)
		default:
			return fmt.Sprintf("cannot list the folder %s: %v", name, place.Cause)
		}
	}
	return ""
}

func onPurpose(place repo.Unlisted) bool {
	return slices.Contains([]error{repo.ErrSubmodule, repo.ErrLinkedFolder, repo.ErrMayBeTracked}, place.Cause)
}

// hides reports whether the globs may choose a file of the place that they do not choose elsewhere.
func (p *Project) hides(place repo.Unlisted, files, except []string) bool {
	selects := func(patterns []string, file string) bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool { return glob.Selects(pattern, file) })
	}
	chooses := func(file string) bool { return selects(files, file) && !selects(except, file) }
	if place.IsFile {
		return chooses(place.Path)
	}
	reached := slices.ContainsFunc(files, func(pattern string) bool { return glob.Reaches(pattern, place.Path) })
	if place.Path != "" && (!reached || selects(except, place.Path+"/~/~")) {
		return false
	}
	if place.Target != "" {
		return slices.ContainsFunc(repo.Under(p.Tree.Files(), place.Target), func(file string) bool {
			return chooses(path.Join(place.Path, strings.TrimPrefix(file, place.Target+"/"))) && !chooses(file)
		})
	}
	// The names in a submodule that is checked out can show that it has nothing for the check.
	if errors.Is(place.Cause, repo.ErrSubmodule) && p.Tree.Exists(place.Path+"/.git") {
		inside := repo.List(p.onDisk(place.Path))
		return len(inside.Unlisted) > 0 ||
			slices.ContainsFunc(inside.Files, func(file string) bool { return chooses(place.Path + "/" + file) })
	}
	return true
}

// unlistedRecords reports the folders of records that were not read, and warns of other trouble with the listing.
func (p *Project) unlistedRecords(read map[string][]byte) (problems []model.Problem) {
	if err := p.Tree.GitFault(); err != nil {
		p.opts.Warn(err.Error())
	}
	var docs []string
	for _, entry := range p.Config.Docs {
		docs = append(docs, entry.Value)
	}
	for _, place := range p.Tree.Unlisted() {
		dir, message := cmp.Or(place.Path, "."), fmt.Sprintf("cannot list the folder: %v", place.Cause)
		ofRecords := glob.Covers(docs, dir) || len(docs) == 0 && discover.IsRecordFolder(dir)
		readElsewhere := place.Target != "" && slices.ContainsFunc(repo.Under(p.Tree.Files(), place.Target),
			func(file string) bool { return read[file] != nil })
		switch {
		case place.IsFile || readElsewhere || glob.Covers(p.Config.Exclude, dir):
		case ofRecords && (place.Target == "" || discover.IsRecordFolder(dir)):
			problems = append(problems, model.Problem{Path: dir, Line: 1, Column: 1, Message: message})
		case !onPurpose(place):
			p.opts.Warn(dir + ": " + message)
		}
	}
	return problems
}

// unread reports whether a file may be there, and out of this run's sight.
func unread(tree *repo.WorkTree, file string) bool {
	return tree.Sparse(file) || slices.ContainsFunc(tree.Unlisted(), func(place repo.Unlisted) bool {
		return place.Target == "" && strings.HasPrefix(file+"/", place.Path+"/")
	})
}
