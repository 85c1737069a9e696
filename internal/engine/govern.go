package engine

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"adrcheck/checks"
	"adrcheck/internal/glob"
	"adrcheck/internal/repo"
	"adrcheck/model"
	"adrcheck/parse"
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
	reading := map[string]bool{}
	for _, check := range f.Checks {
		reading[check.Spec.ID] = slices.ContainsFunc(files, func(file string) bool { return reads(check.Spec, file) })
	}
	given, parts := map[string]bool{}, map[string]bool{}
	for _, file := range files {
		given[file] = true
		for part := range strings.SplitSeq(file, "/") {
			parts[part] = true
		}
	}
	holdsFile := func(resolved string) bool {
		file, _, _ := strings.Cut(resolved, "::")
		return given[file]
	}
	binds := map[string]*parse.Record{}
	for i, record := range f.Records {
		if record.InForce() {
			binds[record.Path] = f.Parsed[i]
		}
	}
	ids, sentences := map[string]bool{}, map[string][]parse.Sentence{}
	for _, claim := range f.Claims {
		if binds[claim.Path] == nil {
			continue
		}
		ids[claim.ID] = slices.ContainsFunc(claim.Pins, func(pin model.Pin) bool {
			return reading[pin.Check] || pin.Kind != model.RefCheck && slices.ContainsFunc(pin.Resolved, holdsFile)
		})
		// Reading a record's sentences again is most of the cost, and few claims can name these files.
		if ids[claim.ID] || !mayName(f.Content[claim.Path][claim.Offset:claim.EndOffset], claim.Text, parts) {
			continue
		}
		if sentences[claim.Path] == nil {
			sentences[claim.Path] = binds[claim.Path].Sentences()
		}
		for _, sentence := range sentences[claim.Path] {
			if sentence.Offset == claim.Offset {
				ids[claim.ID] = f.names(claim.Path, sentence, files)
			}
		}
	}
	return ids
}

// mayName reports whether a claim, as it is written or as it reads, has a glob or a part of a path.
func mayName(written []byte, text string, parts map[string]bool) bool {
	separates := func(r rune) bool { return strings.ContainsRune(" \t\r\n/`'\"()<>,;:#", r) }
	words := strings.FieldsFunc(text+" "+string(written), separates)
	return strings.Contains(text, "*") || slices.ContainsFunc(words, func(word string) bool {
		return parts[word] || parts[strings.TrimRight(word, ".")]
	})
}

// names reports whether a sentence names one of the files, or a folder above one.
func (f *Facts) names(record string, s parse.Sentence, files []string) bool {
	var patterns []string
	for _, link := range s.Links {
		target, _, _ := strings.Cut(link.Target, "#")
		if rooted, fromRoot := strings.CutPrefix(target, "/"); fromRoot {
			patterns = append(patterns, path.Clean(rooted))
		} else if target != "" {
			patterns = append(patterns, path.Join(path.Dir(record), target))
		}
	}
	for _, code := range s.Code {
		patterns = append(patterns, f.placesOf(record, code.Text)...)
	}
	for word := range strings.FieldsSeq(s.Text) {
		// Outside code, only a slash tells a path from a word.
		if word = strings.TrimRight(strings.TrimLeft(word, `("'`), `.,;:)"'`); strings.Contains(word, "/") {
			patterns = append(patterns, f.placesOf(record, word)...)
		}
	}
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		return pattern != "." && slices.ContainsFunc(files, func(file string) bool { return glob.Selects(pattern, file) })
	})
}

// placesOf returns the paths or globs from the root that a name in a record may stand for. It is tried
// from the record's folder and each one above it, and then as the ending of one file's or folder's path.
func (f *Facts) placesOf(record, name string) []string {
	name, _, _ = strings.Cut(name, ":")
	if strings.Trim(name, "*./") == "" || strings.Contains(name, " ") {
		return nil
	}
	all := f.Tree.Files()
	for dir := path.Dir(record); !repo.Outside(dir); dir = path.Dir(dir) {
		if near := path.Join(dir, name); len(glob.Select(all, near)) > 0 {
			return []string{near}
		}
		if dir == "." {
			break
		}
	}
	// A bare word is as likely the name of a function, and a file that is not there yet is named from the root.
	places := []string{path.Clean(name)}
	if !strings.ContainsAny(name, "/.") {
		return nil
	}
	if strings.Contains(name, "*") {
		return append(places, "**/"+places[0])
	}
	var endings []string
	for _, file := range all {
		if at := strings.Index(file+"/", "/"+places[0]+"/"); at >= 0 {
			endings = append(endings, file[:at+1+len(places[0])])
		}
	}
	if endings = slices.Compact(endings); len(endings) == 1 {
		return endings
	}
	return places
}

// reads reports whether a static check would read a file, were it there.
func reads(spec checks.Spec, file string) bool {
	selects := func(pattern string) bool { return glob.Selects(pattern, file) }
	return spec.Kind.Static() && slices.ContainsFunc(spec.Files, selects) && !slices.ContainsFunc(spec.Except, selects)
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
