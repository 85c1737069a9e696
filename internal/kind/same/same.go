// Package same is the kind of check that says that two sets of names agree.
package same

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"adrcheck/internal/kind"
	"adrcheck/internal/kind/extract"
)

// Kind is kind: same.
var Kind = &kind.Kind{
	Name: "same", Doc: "two sets of names agree",
	Keys: []kind.Key{
		setKey("these", "One set of names."), setKey("those", "The other set of names."),
		{Name: "subset", Type: kind.Flag, Weakens: kind.Set, Doc: "These are among those; without it, both ways."},
		{Name: "loose", Type: kind.Flag, Weakens: kind.Set, Doc: "Compare without case, spaces, dashes and underscores."},
		{Name: "ignore", Type: kind.List, Weakens: kind.Grown, Doc: "Names that may stand on one side alone."},
	},
	Validate: validate, Run: run, Break: mutations,
}

func setKey(name, doc string) kind.Key {
	return kind.Key{
		Name: name, Type: kind.Object, Doc: doc, Missing: "give its files, and one of name, key and pattern",
		Keys: []kind.Key{
			kind.Files, kind.Except,
			{Name: "name", Choices: []string{"stem", "file", "folder", "path"}, Doc: "The part of each file's path to take."},
			{Name: "part", Type: kind.Regexp, With: []string{"name"}, Doc: "An RE2 expression for the part of name to take."},
			kind.DataKey, extract.Pattern, extract.Within, kind.In("pattern"),
		},
		OneOf: []string{"name", "key", "pattern"},
	}
}

func validate(s kind.Settings) error {
	for _, name := range []string{"these", "those"} {
		if err := extract.Validate(s.Object(name)); err != nil {
			return kind.Faultf(name, "%s: %v", name, err)
		}
	}
	return nil
}

// member is a name at one place.
type member struct {
	extract.Item
	file kind.Inspection
}

// set is one side of the check.
type set struct {
	key      string
	settings kind.Settings
	notes    []string
	// members holds each name's places, by the spelling that is compared.
	members map[string][]member
}

func (s *set) files() string { return strings.Join(s.settings.List("files"), ", ") }

// taken says how the names are taken from the files.
func (s *set) taken() string {
	if s.settings.Has("name") {
		return strings.TrimSuffix(s.settings.Text("name")+" `"+s.settings.Text("part")+"`", " ``")
	}
	return extract.Describe(s.settings)
}

func (s *set) String() string {
	return fmt.Sprintf("%s of %s (%s)", kind.Count(len(s.members), "name"), s.files(), s.taken())
}

func spelling(pass *kind.Pass, name string) string {
	if name = strings.TrimSpace(name); pass.Has("loose") {
		return strings.NewReplacer(" ", "", "-", "", "_", "").Replace(strings.ToLower(name))
	}
	return name
}

func readSet(pass *kind.Pass, key string) (*set, error) {
	side := *pass
	side.Settings = pass.Object(key)
	s := &set{key: key, settings: side.Settings, members: map[string][]member{}}
	var err error
	if side.Files, err = pass.Tree.Choose(side.List("files"), side.List("except")); err != nil {
		return nil, fmt.Errorf("%s: %w", key, err)
	}
	files, items := namesOf(side.Files, side.Settings)
	if !side.Has("name") {
		if files, items, s.notes, err = extract.Items(&side); err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
	}
	for i, file := range files {
		for _, item := range items[i] {
			name := spelling(pass, item.Text)
			s.members[name] = append(s.members[name], member{item, file})
		}
	}
	if len(s.members) == 0 {
		return nil, fmt.Errorf("%s is empty: %s gives no name in %s", key, s.taken(), s.files())
	}
	return s, nil
}

func namesOf(paths []string, s kind.Settings) (files []kind.Inspection, items [][]extract.Item) {
	part := s.Pattern("part")
	for _, file := range paths {
		name := map[string]string{
			"stem": strings.TrimSuffix(path.Base(file), path.Ext(file)),
			"file": path.Base(file), "folder": path.Base(path.Dir(file)), "path": file,
		}[s.Text("name")]
		if part != nil {
			groups := append([]string{""}, part.FindStringSubmatch(name)...)
			name = groups[len(groups)-1]
		}
		if name != "" {
			files, items = append(files, kind.Inspection{Path: file}), append(items, []extract.Item{{Text: name}})
		}
	}
	return files, items
}

// direction says that each name of one set has to be in another.
type direction struct{ from, to *set }

func directions(pass *kind.Pass) ([]direction, error) {
	these, err := readSet(pass, "these")
	if err != nil {
		return nil, err
	}
	those, err := readSet(pass, "those")
	if pass.Has("subset") {
		return []direction{{these, those}}, err
	}
	return []direction{{these, those}, {those, these}}, err
}

// names returns the sorted names that have to be in the other set.
func (d direction) names(pass *kind.Pass) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(d.from.members)), func(name string) bool {
		return slices.ContainsFunc(pass.List("ignore"), func(ignored string) bool { return spelling(pass, ignored) == name })
	})
}

func run(pass *kind.Pass) (kind.Report, error) {
	all, err := directions(pass)
	if err != nil {
		return kind.Report{}, err
	}
	files, count := map[string]kind.Inspection{}, 0
	for _, d := range all {
		for _, name := range d.names(pass) {
			if count++; d.to.members[name] != nil {
				continue
			}
			first := d.from.members[name][0]
			seen := files[first.file.Path]
			seen.Path = first.file.Path
			seen.Text, _ = pass.Tree.ReadFile(seen.Path) // One that is only named, and cannot be read, has no allowance.
			seen.Offences = append(seen.Offences, kind.Offence{
				Span: first.Span, Content: d.from.key + " " + name, Anywhere: d.from.settings.Has("name"),
				Message: fmt.Sprintf("%q is missing from %s (%s); add it there, or remove it here",
					first.Text, d.to.files(), d.to.taken()),
			})
			files[seen.Path] = seen
		}
	}
	report := kind.Report{Subject: "name", NoSubjects: "ignore leaves no name", Scope: scope(pass, all[0])}
	report.Files = append(slices.SortedFunc(maps.Values(files), func(a, b kind.Inspection) int {
		return cmp.Compare(a.Path, b.Path)
	}), kind.Inspection{Subjects: count})
	report.Notes = slices.Concat(all[0].from.notes, all[0].to.notes)
	return report, nil
}

func scope(pass *kind.Pass, d direction) string {
	relation := "against"
	if pass.Has("subset") {
		relation = "among"
	}
	words := fmt.Sprintf("%s %s %s", d.from, relation, d.to)
	if pass.Has("ignore") {
		words += ", ignoring " + strings.Join(pass.List("ignore"), ", ")
	}
	return words
}
