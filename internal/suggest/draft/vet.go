package draft

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"adrcheck/internal/glob"
	"adrcheck/internal/suggest/rule"
	"adrcheck/model"
)

// exempt returns the places, among those that an attempt's first run blames, where the record allows what it bans.
// It fails when the one place that is said to do a thing does not, since then a name was misread.
func (d *drafter) exempt(a attempt, result Result) (places []string, ok bool) {
	files := blamed(result)
	inHome := func(file string) bool {
		return slices.ContainsFunc(a.homes, func(home string) bool { return glob.Selects(home, file) })
	}
	if len(a.homes) > 0 && !slices.ContainsFunc(files, inHome) {
		return nil, false
	}
	places = slices.Clone(a.homes)
	for _, file := range files {
		if a.isBan() && !inHome(file) && (d.definesRemedy(file, a.rule.Remedies) || d.isExempted(file, a.rule)) {
			places = append(places, file)
		}
	}
	return places, true
}

func (a attempt) isBan() bool {
	return a.check.Kind == "forbid" && a.check.Paths == nil && a.check.Dependencies == nil
}

func blamed(result Result) []string {
	files := make([]string, len(result.Violations))
	for i, v := range result.Violations {
		files[i] = v.Path
	}
	return sortedSet(files)
}

// definesRemedy reports whether a file is, or declares, what the sentence says to use instead.
func (d *drafter) definesRemedy(file string, remedies []string) bool {
	return slices.ContainsFunc(remedies, func(remedy string) bool {
		name, _, _ := strings.Cut(remedy, "(")
		if name = name[strings.LastIndexAny(name, ".:#")+1:]; strings.HasSuffix("/"+file, "/"+remedy) {
			return true
		}
		declaration := `\b(function|func|fn|def|fun|class|const|struct)\s+(\([^)]*\)\s*)?` + name + `\b`
		return isWord(name) && regexp.MustCompile(declaration).MatchString(d.read(file))
	})
}

// isExempted reports whether the record names a file in a sentence that makes an exception to the rule.
func (d *drafter) isExempted(file string, r rule.Rule) bool {
	return slices.ContainsFunc(d.record.Sentences, func(s Sentence) bool {
		return namesFile(s.Text, file) && rule.MayPermit(s.Text) && d.speaksOf(s, r)
	})
}

func namesFile(text, file string) bool {
	return strings.Contains(text, path.Base(file)) && slices.ContainsFunc(codeSpans(text), func(span rule.Name) bool {
		return strings.HasSuffix("/"+file, "/"+span.Text)
	})
}

// speaksOf reports whether a sentence's paragraph mentions one of a rule's objects, or is the rule's own.
func (d *drafter) speaksOf(s Sentence, r rule.Rule) bool {
	return s.Block == d.record.Sentences[d.sentence].Block || slices.ContainsFunc(d.record.Sentences, func(other Sentence) bool {
		return other.Block == s.Block && mentionsObject(other.Text, r)
	})
}

func mentionsObject(text string, r rule.Rule) bool {
	return slices.ContainsFunc(r.Objects, func(name rule.Name) bool { return strings.Contains(text, callName(name.Text)) })
}

// mayAccuse reports whether an attempt's violations are sure enough to be shown as counterexamples.
func (d *drafter) mayAccuse(a attempt, result Result) bool {
	files := blamed(result)
	switch {
	case !a.sure, all(result.Violations, func(v model.Violation) bool { return v.Undecided }):
		return false
	case a.rule.Wrapped && a.rule.Shape != rule.NoImport && !a.exempted:
		// One of these is the wrapper, and nothing says which.
		return false
	case a.check.Kind == "each" && len(files)*2 > result.Subjects:
		// What most files break was misread.
		return false
	case all(result.Violations, d.inUnitTests):
		return false
	}
	own := d.record.Sentences[d.sentence]
	return !slices.ContainsFunc(d.record.Sentences, func(s Sentence) bool {
		if s == own || a.check.Paths != nil {
			return false
		}
		// The record knows of the file, or makes an exception that names none.
		known := slices.ContainsFunc(files, func(file string) bool { return namesFile(s.Text, file) && d.speaksOf(s, a.rule) })
		return known || rule.MakesException(s.Text) && (s.Block == own.Block || mentionsObject(s.Text, a.rule))
	})
}

// productFirst puts the violations that are only in unit tests last, so that the first shown are real.
func (d *drafter) productFirst(violations []model.Violation) []model.Violation {
	inProduct := func(v model.Violation) bool { return !d.inUnitTests(v) }
	return append(filter(violations, inProduct), filter(violations, d.inUnitTests)...)
}

// inUnitTests reports whether a violation lies in the tests at the end of a file of Rust, which no glob leaves out.
func (d *drafter) inUnitTests(v model.Violation) bool {
	before, _, found := strings.Cut(d.read(v.Path), "#[cfg(test)]")
	return found && v.Line > strings.Count(before, "\n")
}
