package draft

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"adrcheck/internal/glob"
	"adrcheck/internal/suggest/rule"
)

// attempts returns the checks that could stand for a rule, best first.
func (d *drafter) attempts(r rule.Rule) []attempt {
	var draft func(rule.Rule) (attempt, bool)
	switch r.Shape {
	case rule.NoImport, rule.NoCall, rule.NoUse:
		return d.bans(r)
	case rule.Removed:
		return d.removals(r)
	case rule.NoDependency:
		draft = d.dependencyBan
	case rule.DependsOnly, rule.Standalone:
		draft = d.allowList
	case rule.Contains, rule.ASCII, rule.Short:
		draft = d.eachFile
	case rule.Ships:
		draft = d.eachFolder
	case rule.Listed:
		draft = d.listedRecords
	case rule.SetsOption:
		draft = d.option
	case rule.BoundedSpawns, rule.HiddenWindows:
		draft = d.preset
	}
	a, ok := draft(r)
	if except := d.places(r.Except, d.record.Path, nil); ok && len(except) >= len(r.Except) {
		a.rule, a.check.Except = r, append(a.check.Except, except...)
		return []attempt{a}
	}
	return nil
}

// removals bans the files or the names that a record removes.
func (d *drafter) removals(r rule.Rule) []attempt {
	var paths []string
	for _, name := range r.Objects {
		// Its top folder shows that the path starts at the root.
		text := strings.TrimSuffix(name.Text, "/")
		if top, _, _ := strings.Cut(text, "/"); d.folders[top] && text != top && glob.ValidateFiles(text) == nil {
			paths = append(paths, text)
		}
	}
	if len(paths) == len(r.Objects) && r.Subject.Absent() {
		return []attempt{{rule: r, sure: true, check: Check{Kind: "forbid", Paths: paths}}}
	}
	// A short name may live on elsewhere with another meaning.
	const shortest = 8
	unique := func(name rule.Name) bool {
		text := callName(name.Text)
		return isWord(text) && distinctive(text) && len(text) >= shortest
	}
	if !all(r.Objects, unique) {
		return nil
	}
	r.Shape, r.Objects = rule.NoUse, slices.Clone(r.Objects)
	for i, name := range r.Objects {
		r.Objects[i].Text = callName(name.Text)
	}
	return d.bans(r)
}

// manifests returns those of a rule's subject, or the one at the top.
func (d *drafter) manifests(s rule.Subject) []string {
	places := d.places(s.Names, d.record.Path, nil)
	if s.Pronoun {
		places = d.antecedent()
	} else if s.Absent() {
		places = []string{"."}
	}
	var manifests []string
	for _, place := range places {
		i := slices.IndexFunc(d.packages(), func(p pkg) bool { return p.manifest == place || p.dir == place })
		if i < 0 {
			return nil
		}
		manifests = append(manifests, d.packages()[i].manifest)
	}
	return manifests
}

func (d *drafter) dependencyBan(r rule.Rule) (attempt, bool) {
	check := Check{Kind: "forbid", Files: d.manifests(r.Subject)}
	for _, name := range r.Objects {
		if name.Text != strings.ToLower(name.Text) || strings.ContainsAny(name.Text, " (=") || isDataFile(name.Text) {
			return attempt{}, false
		}
		check.Dependencies = append(check.Dependencies, name.Text)
	}
	// Many things can be added, so the sentence has to say that these are dependencies.
	text := strings.ToLower(d.record.Sentences[d.sentence].Text)
	said := !r.Subject.Absent() || strings.Contains(text, "dependenc")
	return attempt{check: check, sure: true}, said && len(check.Files) > 0
}

// allowList drafts "depends only on" for a package, over its manifest.
func (d *drafter) allowList(r rule.Rule) (attempt, bool) {
	check := Check{Kind: "forbid", Files: d.manifests(r.Subject), Dependencies: []string{"**"}, IgnoreDev: true}
	if len(check.Files) == 0 && r.Shape == rule.DependsOnly {
		return d.allowedLayers(r)
	}
	for _, p := range d.packages() {
		for _, dependency := range p.dependencies {
			if _, own := d.packageNamed(dependency.Name); own && !dependency.Dev && r.Shape == rule.Standalone && slices.Contains(check.Files, p.manifest) {
				check.Allow = append(check.Allow, dependency.Name)
			}
		}
	}
	for _, name := range r.Objects {
		p, local := d.packageNamed(name.Text)
		switch {
		case local:
			check.Allow = append(check.Allow, p.name)
		case name.Code && d.areModules([]rule.Name{name}):
			check.Allow = append(check.Allow, name.Text)
		default:
			return attempt{}, false
		}
	}
	return attempt{check: check, sure: true}, !r.Subject.Absent() && len(check.Files) > 0
}

// allowedLayers drafts "depends only on" for a folder. It speaks of the folders beside it, and not of libraries.
func (d *drafter) allowedLayers(r rule.Rule) (attempt, bool) {
	own, allowed := d.places(r.Subject.Names, d.record.Path, nil), d.places(r.Objects, d.record.Path, nil)
	s, ok := d.scope(selection{places: own, scanned: true})
	isFolder := func(place string) bool { return d.folders[place] }
	if !ok || len(own) != 1 || len(allowed) == 0 || !isScanned(s.languages[0]) || !all(slices.Concat(own, allowed), isFolder) {
		return attempt{}, false
	}
	parent := path.Dir(own[0])
	check := Check{Kind: "forbid", Files: s.files, Except: s.except, Imports: []string{parent}, Allow: slices.Concat(own, allowed)}
	return attempt{check: check, sure: true}, parent != "." && all(allowed, func(place string) bool { return within(place, parent) })
}

func (d *drafter) eachFile(r rule.Rule) (attempt, bool) {
	check := Check{Kind: "each"}
	if ending := r.Subject.Language; strings.HasPrefix(ending, ".") && r.Subject.Absent() {
		check.Files = []string{"**/*" + ending}
	} else if readings := d.readings(r); len(readings) > 0 {
		s, _ := d.scope(readings[0].selection)
		check.Files, check.Except = s.files, s.except
	}
	switch {
	case r.Shape == rule.Short:
		if check.MaxLines = r.Lines; len(r.Objects) > 0 {
			check.Unit = r.Objects[0].Text
		}
		return attempt{check: check, sure: true}, len(check.Files) > 0
	case r.Shape == rule.ASCII:
		check.Kind, check.Pattern = "forbid", `[^\x00-\x7F]`
	case len(r.Objects) == 1 && d.isLiteral(r.Objects[0].Text):
		check.Contains = patternOf(r.Objects[0].Text)
	case len(r.Objects) == 0:
		check.Contains = regexp.QuoteMeta(d.followingCode())
	}
	return attempt{check: check, sure: true}, len(check.Files) > 0 && check.Pattern+check.Contains != ""
}

// followingCode returns the first line of the fenced code that the sentence introduces, or "".
func (d *drafter) followingCode() string {
	s := d.record.Sentences[d.sentence]
	lines := strings.Split(d.record.Text, "\n")
	lines = filter(lines[min(s.EndLine, len(lines)):], func(line string) bool { return strings.TrimSpace(line) != "" })
	if !strings.HasSuffix(s.Text, ":") || len(lines) < 2 || !strings.HasPrefix(strings.TrimSpace(lines[0]), "```") {
		return ""
	}
	return strings.TrimSpace(lines[1])
}

// eachFolder drafts "every pack ships a manifest", where the packs are the folders in one that is named for them.
func (d *drafter) eachFolder(r rule.Rule) (attempt, bool) {
	unit, file := strings.ToLower(r.Subject.Description[0]), r.Objects[0].Text
	parents := d.places(r.Subject.Names, d.record.Path, nil)
	if len(r.Subject.Names) == 0 {
		// The folders that have the file show where the units are.
		for _, holder := range d.named[strings.ToLower(path.Base(file))] {
			parent := path.Dir(path.Dir(strings.TrimSuffix(holder, file) + "x"))
			if strings.HasSuffix(strings.TrimSuffix(strings.ToLower(parent), "s"), strings.TrimSuffix(unit, "s")) {
				parents = append(parents, parent)
			}
		}
	}
	check := Check{Kind: "each", Unit: "folder", Sibling: file}
	for _, parent := range sortedSet(parents) {
		check.Files = append(check.Files, parent+"/*")
	}
	return attempt{check: check, sure: true}, len(parents) > 0 && all(parents, func(p string) bool { return d.folders[p] })
}

func (d *drafter) listedRecords(r rule.Rule) (attempt, bool) {
	index := d.places(r.Objects, d.record.Path, nil)
	name := path.Base(d.record.Path)
	number := strings.IndexAny(name, "0123456789")
	if len(index) != 1 || !d.hasFile(index[0]) || number < 0 {
		return attempt{}, false
	}
	records := path.Join(path.Dir(d.record.Path), name[:number]+"[0-9]*"+path.Ext(name))
	return attempt{sure: true, check: Check{
		Kind: "same", Subset: true,
		These: &Set{Files: []string{records}, Name: "file"},
		Those: &Set{Files: index, Pattern: `([\w.-]+` + regexp.QuoteMeta(path.Ext(name)) + `)\b`},
	}}, strings.Contains(d.read(index[0]), name)
}

func (d *drafter) option(r rule.Rule) (attempt, bool) {
	name, value := rule.OptionOf(r.Option)
	readings := d.readings(r)
	calls := all(r.Objects, func(object rule.Name) bool { return isCall(object, true) })
	// The check can tell that an option is set, or true, and no other value.
	if len(readings) == 0 || !calls || !isWord(name) || value != "" && !strings.EqualFold(value, "true") {
		return attempt{}, false
	}
	readings[0].scanned = true
	s, ok := d.scope(readings[0].selection)
	check := Check{Kind: "call", Files: s.files, Except: s.except, Option: name, MustBe: strings.ToLower(value)}
	for _, object := range r.Objects {
		check.Calls = append(check.Calls, d.callEntries(object.Text)...)
	}
	return attempt{check: check, sure: readings[0].sure && value != ""}, ok && isScanned(s.languages[0])
}

func (d *drafter) preset(r rule.Rule) (attempt, bool) {
	readings := d.readings(r)
	if len(readings) == 0 {
		return attempt{}, false
	}
	presets := []struct{ name, language, module string }{
		{"node-spawn-timeout", "javascript", "child_process"}, {"python-subprocess-timeout", "python", "subprocess"},
	}
	if r.Shape == rule.HiddenWindows {
		presets = presets[:1]
		presets[0].name = "node-windows-hide"
	}
	// Where only the tests start programs, they are what the record means.
	for _, tests := range []bool{r.Subject.Tests, true} {
		for _, preset := range presets {
			selected := readings[0].selection
			selected.tests, selected.language = tests, preset.language
			s, ok := d.scope(selected)
			if ok && slices.ContainsFunc(d.holding(preset.module), func(file string) bool { return slices.Contains(s.sources, file) }) {
				return attempt{sure: true, check: Check{Kind: "call", Preset: preset.name, Files: s.files, Except: s.except}}, true
			}
		}
	}
	return attempt{}, false
}
