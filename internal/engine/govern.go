package engine

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"adrcheck/internal/mention"
	"adrcheck/internal/repo"
	"adrcheck/model"
)

// Governing is Check, cut down to the claims in force that govern one of the named files or folders:
// their checks read it, or they name it or a folder above it. A named file need not exist.
func (p *Project) Governing(ctx context.Context, req Request, named []string) (*model.Report, error) {
	if slices.Contains(req.Paths, "-") {
		return nil, errors.New("--for looks through the project's records, and takes none from standard input")
	}
	var files []string
	for _, name := range named {
		target, _ := p.Locate(name)
		switch {
		case name == "":
			return nil, errors.New("the path to list claims for is empty")
		case repo.Outside(target):
			return nil, fmt.Errorf("%s is outside the root, %s", name, p.Tree.Dir)
		}
		files = append(append(files, target), repo.Under(p.Tree.Files(), target)...)
	}
	facts, err := p.Read(ctx, req)
	if err != nil {
		return nil, err
	}
	governing := facts.governing(files)
	req.Focus = &Focus{}
	for _, claim := range facts.Claims {
		if governing[claim.ID] {
			req.Focus.Records = append(req.Focus.Records, claim.Path)
		}
	}
	// A record that cannot be read may hold a rule too, so its finding stays.
	for _, problem := range facts.Unreadable {
		req.Focus.Records = append(req.Focus.Records, problem.Path)
	}
	if len(req.Paths) > 0 {
		req.Focus = nil
	}
	r, err := p.Check(ctx, req)
	if err == nil {
		keepClaims(r, governing)
	}
	return r, err
}

// governing returns the ids of the claims that govern one of the files.
func (f *Facts) governing(files []string) map[string]bool {
	reading, documents := map[string]bool{}, map[string]model.Document{}
	for _, check := range f.Checks {
		reading[check.Spec.ID] = slices.ContainsFunc(files, check.Spec.Reads)
	}
	for _, record := range f.Records {
		documents[record.Path] = record.Document
	}
	// places holds the files and the folders above them, and names the last part of each.
	places, names := map[string]bool{}, map[string]bool{}
	for _, file := range files {
		for ; file != "." && !places[file]; file = path.Dir(file) {
			places[file], names[path.Base(file)] = true, true
		}
	}
	// A claim may name a file that is about to be made.
	all := slices.Concat(f.Tree.Files(), slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		return repo.Has(f.Tree, file) || len(repo.Under(f.Tree.Files(), file)) > 0
	}))
	slices.Sort(all)

	inPlace := func(test string) bool {
		file, _, _ := strings.Cut(test, "::")
		return places[file]
	}
	checked := func(pin model.Pin) bool {
		return reading[pin.Check] || pin.Kind != model.RefCheck && slices.ContainsFunc(pin.Resolved, inPlace)
	}
	ids := map[string]bool{}
	for _, claim := range f.Claims {
		named := func(word string) bool {
			return names[path.Base(word)] && places[mention.Resolve(all, claim.Path, word)]
		}
		ids[claim.ID] = documents[claim.Path].At(claim.Line).InForce() && (slices.ContainsFunc(claim.Pins, checked) ||
			slices.ContainsFunc(mention.Words(f.Content[claim.Path], claim), named))
	}
	return ids
}

// keepClaims takes out of a report all that has nothing to do with some claims.
func keepClaims(r *model.Report, ids map[string]bool) {
	r.Claims = slices.DeleteFunc(r.Claims, func(c model.Claim) bool { return !ids[c.ID] || c.Verdict == model.Retired })
	records, used := map[string]bool{}, map[string]bool{}
	for _, claim := range r.Claims {
		records[claim.Path] = true
		for _, pin := range claim.Pins {
			used[pin.Check] = true
		}
	}
	r.Documents = slices.DeleteFunc(r.Documents, func(d model.Document) bool { return !records[d.Path] })
	r.Checks = slices.DeleteFunc(r.Checks, func(c model.Check) bool { return !used[c.ID] })
	r.Findings = slices.DeleteFunc(r.Findings, func(f model.Finding) bool {
		return !ids[f.Claim] && f.Rule != "unreadable-record"
	})
	r.Rules = slices.DeleteFunc(r.Rules, func(rule model.Rule) bool {
		return !slices.ContainsFunc(r.Findings, func(f model.Finding) bool { return f.Rule == rule.ID })
	})
}
