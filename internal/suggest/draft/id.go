package draft

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"adrcheck/internal/glob"
	"adrcheck/internal/suggest/rule"
)

// id names a check for its place and its object, such as core-no-react.
func (a attempt) id() string {
	if a.check.Preset != "" {
		return a.check.Preset
	}
	var place, object string
	if len(a.check.Files) == 1 {
		folder, _ := glob.Split(a.check.Files[0])
		place = path.Base(strings.TrimSuffix(folder, "/src"))
	}
	if len(a.rule.Objects) > 0 {
		object = path.Base(a.rule.Objects[0].Text)
	}
	switch a.rule.Shape {
	case rule.DependsOnly, rule.Standalone:
		return slug(place, "dependencies")
	case rule.ASCII:
		return slug(place, "ascii-only")
	case rule.Short:
		return slug(place, "short", cmp.Or(object, "file")+"s")
	case rule.Listed:
		return "records-listed"
	case rule.Contains, rule.Ships:
		return slug("each", place, "has", slug(object, a.check.Contains))
	case rule.SetsOption:
		return slug(object, "sets", a.check.Option)
	}
	if len(a.homes) > 0 {
		return slug(object, "only-in", strings.TrimSuffix(path.Base(a.homes[0]), path.Ext(a.homes[0])))
	}
	return slug(place, "no", object)
}

// slug joins the first few words of some texts with hyphens.
func slug(texts ...string) string {
	const most = 6
	words := strings.FieldsFunc(strings.ToLower(strings.Join(texts, " ")), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	words = slices.Compact(slices.DeleteFunc(words, func(word string) bool { return len(word) == 1 }))
	return strings.Join(words[:min(len(words), most)], "-")
}
