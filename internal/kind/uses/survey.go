package uses

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"adrcheck/internal/kind"
	"adrcheck/internal/lang"
	"adrcheck/internal/lang/languages"
	"adrcheck/internal/lang/scan"
	"adrcheck/internal/parallel"
)

// sighting is what the repository shows of one name that a check watches.
type sighting struct {
	name string
	// exists says that the name stands for something: it is used, declared, or part of the language.
	exists bool
	// blind is the evidence that the check cannot see what the name is meant for, or "".
	blind string
	// example is a use of the name. For a blind check it is one under the spelling that is missed.
	example *use
}

// use is a call or an import somewhere in the repository.
type use struct {
	file *kind.File
	scan.Span
	// spelling is the name by which a check would find it.
	spelling string
	imported lang.Import
	// stored is true for a function that is passed on, and not called.
	stored bool
}

func (u *use) place() string {
	line, _ := (&kind.Cursor{Text: u.file.Text}).MoveTo(u.Start)
	return fmt.Sprintf("%s:%d", u.file.Path, line)
}

// survey looks through the repository for the names that a check watches.
type survey struct {
	pass *kind.Pass
	// tree is a view of its own, since what is seen in the check's files does not depend on these reads.
	tree     *kind.Tree
	resolver lang.Resolver
	// languages are those of the check's files, and files all in them: the check's own first.
	languages []*lang.Language
	files     []string
}

func newSurvey(pass *kind.Pass) *survey {
	s := &survey{pass: pass, tree: pass.Tree.View(), resolver: pass.Tree.Resolver()}
	for _, file := range pass.Files {
		if language := languages.Of(file); language != nil {
			if s.files = append(s.files, file); !slices.Contains(s.languages, language) {
				s.languages = append(s.languages, language)
			}
		}
	}
	for _, file := range s.tree.Files() {
		if slices.Contains(s.languages, languages.Of(file)) && !s.isOwn(file) && !lang.IsVendored(file) {
			s.files = append(s.files, file)
		}
	}
	return s
}

func (s *survey) isOwn(file string) bool {
	_, own := slices.BinarySearch(s.pass.Files, file)
	return own
}

// first returns the first use that look finds in a file. It reads a batch at a time, to stop early.
func (s *survey) first(look func(*kind.File) *use) *use {
	const batch = 64
	for files := range slices.Chunk(s.files, batch) {
		found := make([]*use, len(files))
		err := parallel.Each(s.pass.Context, s.pass.Jobs, len(files), func(i int) {
			if file, err := s.tree.Peek(files[i]); err == nil {
				found[i] = look(file)
			}
		})
		if i := slices.IndexFunc(found, func(u *use) bool { return u != nil }); i >= 0 {
			return found[i]
		} else if err != nil {
			break
		}
	}
	return nil
}

var foldings = strings.NewReplacer("-", "", "_", "", "@", "", "::", "/", ".", "/", `\`, "/")

// fold removes the differences between spellings of one name: case, hyphens, underscores and separators.
func fold(name string) string { return foldings.Replace(strings.ToLower(name)) }

type foldedKey struct{}

// mentionsAnySpelling reports whether a file holds a folded word, in any case and with any hyphens or underscores.
func mentionsAnySpelling(file *kind.File, word string) bool {
	folded, _ := kind.Fact(file, foldedKey{}, func() ([]byte, error) {
		text := bytes.ToLower(file.Text)
		return slices.DeleteFunc(text, func(c byte) bool { return c == '_' || c == '-' }), nil
	})
	return bytes.Contains(folded, []byte(word))
}

// sightings surveys each name of a check. The module of its calls comes first, if the check is blind to it.
func (s *survey) sightings() (all []sighting) {
	if len(s.languages) == 0 {
		return nil
	}
	for _, e := range newEntries(s.pass.List("imports")) {
		all = append(all, s.module(e))
	}
	if s.pass.Has("module") {
		if module := s.module(newEntry(s.pass.Text("module"))); module.blind != "" {
			return []sighting{module}
		}
	}
	for _, name := range s.pass.List("calls") {
		all = append(all, s.function(name))
	}
	return all
}

// noteSightings adds to a report which of its names the check cannot see, and which stand for nothing.
func noteSightings(pass *kind.Pass, report *kind.Report) {
	var absent []string
	for _, seen := range newSurvey(pass).sightings() {
		if seen.blind != "" {
			report.Blind = append(report.Blind, seen.blind)
		} else if !seen.exists {
			absent = append(absent, seen.name)
		}
	}
	if len(absent) > 1 && len(absent) == len(pass.List("calls"))+len(pass.List("imports")) {
		absent = []string{"these"} // The scope has just listed them.
	}
	if absent != nil {
		report.Notes = append(report.Notes, occurNowhere(absent))
	}
}

func occurNowhere(names []string) string {
	verb := " occur"
	if len(names) == 1 && names[0] != "these" {
		verb = " occurs"
	}
	return strings.Join(names, ", ") + verb + " nowhere in the repository's code"
}
