// Package narrow finds the claims whose static checks cover less than their sentences say.
package narrow

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"adrcheck/checks"
	"adrcheck/internal/glob"
	"adrcheck/internal/lang"
	"adrcheck/internal/lang/languages"
	"adrcheck/internal/mention"
	"adrcheck/internal/plan"
	"adrcheck/model"
)

// maxListed bounds the calls that are listed for one claim.
const maxListed = 100

// Finder compares claims with their checks.
type Finder struct {
	Tree model.Tree
	// Records holds each record as stored.
	Records map[string][]byte
	Runs    []plan.Run
	// Run runs a static check on the tree.
	Run func(checks.Spec) checks.Result
	// Unread reports whether a listed file is not there to be read.
	Unread func(file string) bool

	// outside holds, by a check's id, its violations in the files that it does not read.
	outside map[string][]model.Violation
	// incomplete holds the checks for which some of those files are not there.
	incomplete map[string]bool
}

// Mark sets Narrow on each claim that says more than its checks look at. It returns the claims of
// which that cannot be told, because a check has no answer or a file was not read.
func (f *Finder) Mark(claims []model.Claim) (uncompared []model.Claim) {
	runs := map[string]plan.Run{}
	for _, run := range f.Runs {
		runs[run.Spec.ID] = run
	}
	f.outside, f.incomplete = map[string][]model.Violation{}, map[string]bool{}
	for i, claim := range claims {
		var static []checks.Spec
		explicit, unanswered := 0, false
		for _, pin := range claim.Pins {
			if pin.Strength != model.ExplicitPin {
				continue
			}
			explicit++
			switch run, planned := runs[pin.Check]; {
			case !planned || !run.Spec.Kind.Static():
			case run.ListsViolations():
				static = append(static, run.Spec)
			default:
				unanswered = true
			}
		}
		if len(static) > 0 && claim.Waiver == "" {
			claims[i].Narrow = f.compare(claim, static, len(static) == explicit)
		}
		if unanswered || slices.ContainsFunc(static, func(spec checks.Spec) bool { return f.incomplete[spec.ID] }) {
			uncompared = append(uncompared, claim)
		}
	}
	return uncompared
}

func (f *Finder) compare(claim model.Claim, static []checks.Spec, onlyStatic bool) (found *model.Narrowing) {
	s := readSentence(claim.Text)
	// A test or a command may look anywhere.
	if onlyStatic {
		found = f.unreadPlaces(claim, s, static)
	}
	if found == nil && !claim.Scoped {
		found = f.callsElsewhere(claim, s, slices.Clone(static))
	}
	return found
}

// placesOf maps the words of a claim that name a file or a folder to its path.
func (f *Finder) placesOf(claim model.Claim) map[string]string {
	places := map[string]string{}
	for _, word := range mention.Words(f.Records[claim.Path], claim) {
		if place := mention.Resolve(f.Tree.Files(), claim.Path, word); place != "" {
			places[strings.Trim(word, "/")] = place
		}
	}
	return places
}

func (f *Finder) filesAt(place string) []string {
	if tree := (lang.Tree{Tree: f.Tree}); !tree.Has(place) {
		return tree.Under(place)
	}
	return []string{place}
}

// chosen returns the files that a check reads.
func (f *Finder) chosen(spec checks.Spec) (files []string) {
	for _, pattern := range spec.Files {
		files = append(files, glob.Select(f.Tree.Files(), pattern)...)
	}
	return slices.DeleteFunc(files, func(file string) bool { return !spec.Reads(file) })
}

// unreadPlaces finds the places of which a sentence speaks, and which none of its checks reads.
func (f *Finder) unreadPlaces(claim model.Claim, s sentence, specs []checks.Spec) *model.Narrowing {
	// These speak of places other than the files that they read.
	indirect := func(spec checks.Spec) bool {
		return len(spec.Files) == 0 || spec.Kind == "value" || spec.More["dependencies"] != nil
	}
	if slices.ContainsFunc(specs, indirect) {
		return nil
	}
	places, found := f.placesOf(claim), model.Narrowing{Check: specs[0].ID}
	for _, named := range s.places(places) {
		files := f.filesAt(named.path)
		covered := slices.ContainsFunc(specs, func(spec checks.Spec) bool {
			return slices.ContainsFunc(files, spec.Reads) ||
				!named.inSubject && !f.couldBeWhere(spec, named.path, files)
		})
		if !covered && !slices.Contains(found.Places, named.path) {
			found.Places = append(found.Places, named.path)
		}
	}
	if found.Places == nil {
		return nil
	}
	wider := specs[0]
	wider.ID, wider.Files = wider.ID+" elsewhere", found.Places
	if wider.Kind == checks.Call || wider.Kind == checks.Forbid {
		found.Sites, found.Violations = count(sure(f.Run(wider)))
	}
	found.Files = slices.Concat(specs[0].Files, found.Places)
	return &found
}

// couldBeWhere reports whether a place after a sentence's verb can be where the rule holds, as in
// "eval is never called in lib/", and is not what the rule is about.
func (f *Finder) couldBeWhere(spec checks.Spec, place string, files []string) bool {
	watchesCalls, holdsModule := len(spec.Calls) > 0 || spec.Preset != "", lang.Within(spec.Module, place)
	if !watchesCalls || holdsModule || files[0] == place {
		return false
	}
	readsLike := languagesOf(f.chosen(spec))
	isAlike := func(file string) bool { return slices.Contains(readsLike, languages.Of(file)) }
	return slices.ContainsFunc(files, isAlike) &&
		!slices.ContainsFunc(files, func(file string) bool { return glob.Covers(spec.Except, file) })
}

func languagesOf(files []string) (found []*lang.Language) {
	for _, file := range files {
		if language := languages.Of(file); language != nil && !slices.Contains(found, language) {
			found = append(found, language)
		}
	}
	return found
}

// callsElsewhere finds the calls that break an unqualified sentence outside the files of its call checks.
func (f *Finder) callsElsewhere(claim model.Claim, s sentence, specs []checks.Spec) *model.Narrowing {
	specs = slices.DeleteFunc(specs, func(spec checks.Spec) bool { return spec.Kind != checks.Call })
	for _, spec := range specs {
		if !s.isUnqualified(spec.Expanded(), f.placesOf(claim)) {
			continue
		}
		violations := slices.DeleteFunc(slices.Clone(f.violationsOutside(spec)), func(v model.Violation) bool {
			return slices.ContainsFunc(specs, func(other checks.Spec) bool {
				return other.Reads(v.Path) && other.Expanded().Option == spec.Expanded().Option
			})
		})
		if len(violations) > 0 {
			found := model.Narrowing{Check: spec.ID, Files: widen(spec.Files, violations)}
			found.Sites, found.Violations = count(violations)
			return &found
		}
	}
	return nil
}

// violationsOutside runs a call check on the other files of its languages. Tests count only if it
// reads tests, and other code only if it reads other code.
func (f *Finder) violationsOutside(spec checks.Spec) []model.Violation {
	if known, ok := f.outside[spec.ID]; ok {
		return known
	}
	own := f.chosen(spec)
	readsTests := map[bool]bool{}
	for _, file := range own {
		if languages.Of(file) != nil {
			readsTests[languages.IsTest(file)] = true
		}
	}
	wider, ownLanguages := spec, languagesOf(own)
	wider.ID, wider.Files = spec.ID+" elsewhere", nil
	for _, file := range f.Tree.Files() {
		isAlike := slices.Contains(ownLanguages, languages.Of(file)) && readsTests[languages.IsTest(file)]
		switch {
		case !isAlike || isBorrowed(file) || spec.Reads(file):
		case f.Unread(file):
			f.incomplete[spec.ID] = true
		case glob.ValidateFiles(file) == nil:
			wider.Files = append(wider.Files, file)
		}
	}
	f.outside[spec.ID] = sure(f.Run(wider))
	return f.outside[spec.ID]
}

// isBorrowed reports whether a file is vendored, or built from others.
func isBorrowed(file string) bool {
	return lang.IsVendored(file) || strings.Contains("/"+file, "/dist/") || strings.HasSuffix(lang.Stem(file), ".min")
}

// sure returns the violations of which a check is certain.
func sure(result checks.Result) (violations []model.Violation) {
	for _, v := range result.Violations {
		if !v.Undecided {
			site := model.Violation{Path: v.Path, Line: v.Line, Column: v.Column, Message: v.Message}
			violations = append(violations, site)
		}
	}
	return violations
}

func count(violations []model.Violation) (n int, listed []model.Violation) {
	return len(violations), violations[:min(len(violations), maxListed)]
}

// widen returns globs that take in a check's files and the top folders of some violations.
func widen(files []string, violations []model.Violation) []string {
	var folders, endings []string
	for _, v := range violations {
		top, _, nested := strings.Cut(v.Path, "/")
		folders, endings = append(folders, top), append(endings, path.Ext(v.Path)[1:])
		if !nested {
			folders[len(folders)-1] = "."
		}
	}
	slices.Sort(folders)
	slices.Sort(endings)
	wider := path.Join(anyOf(slices.Compact(folders)), "**", "*."+anyOf(slices.Compact(endings)))
	if slices.Contains(folders, ".") {
		wider = "**/" + path.Base(wider)
	}
	isTakenIn := func(file string) bool { return glob.Match(wider, file) }
	return append(slices.DeleteFunc(slices.Clone(files), isTakenIn), wider)
}

func anyOf(choices []string) string {
	if len(choices) == 1 {
		return choices[0]
	}
	return fmt.Sprintf("{%s}", strings.Join(choices, ","))
}
