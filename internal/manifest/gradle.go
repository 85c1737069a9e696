package manifest

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"adrcheck/internal/datafile"
)

// A Gradle build is a program. These patterns find its plain forms, in Groovy and in Kotlin.
var gradle = sync.OnceValue(func() (patterns struct{ comment, declaration, target *regexp.Regexp }) {
	patterns.comment = regexp.MustCompile(`"[^"\n]*"|'[^'\n]*'|//.*|/\*(?s:.*?)\*/`)
	patterns.declaration = regexp.MustCompile(`(?m)(?:^|[{;])[ \t]*"?(\w*(?:[iI]mplementation|[aA]pi|` +
		`[cC]ompile(?:Only)?|[rR]untime(?:Only)?|[aA]nnotationProcessor|kapt|ksp))"?(?:[ \t]*\(\s*|[ \t]+)([^\n;}]*)`)
	patterns.target = regexp.MustCompile(`project\(\s*(?:path\s*[:=]\s*)?["']([^"']+)["']` +
		`|group\s*[:=]\s*["']([^"']+)["']\s*,\s*name\s*[:=]\s*["']([^"']+)["']` +
		`|["']([\w.-]+):([\w.-]+)|\blibs\.([\w.]+)|\bprojects\.([\w.]+)`)
	return patterns
})

func readGradle(file string, text []byte, open Opener) (m Manifest, _ error) {
	code := gradle().comment.ReplaceAllFunc(text, func(found []byte) []byte {
		if found[0] == '/' {
			return bytes.Repeat([]byte(" "), len(found))
		}
		return found
	})
	catalogue := above(file, "gradle/libs.versions.toml", "libraries", open)
	for _, at := range gradle().declaration.FindAllSubmatchIndex(code, -1) {
		configuration := strings.ToLower(string(code[at[2]:at[3]]))
		for _, name := range declaredNames(string(code[at[4]:at[5]]), catalogue) {
			d := Dependency{Name: name, Dev: strings.Contains(configuration, "test"), Offset: at[2]}
			m.Dependencies = append(m.Dependencies, d)
		}
	}
	return m, nil
}

// declaredNames names what cannot be followed by its own text, so that no list of allowed packages lets it by.
func declaredNames(arguments string, catalogue *datafile.Node) (names []string) {
	for _, target := range gradle().target.FindAllStringSubmatch(arguments, -1) {
		names = append(names, gradleNames(target, catalogue)...)
	}
	if names == nil && strings.IndexFunc(strings.TrimLeft(arguments, `"'$`), unicode.IsLetter) == 0 {
		return []string{strings.TrimSuffix(strings.TrimRight(arguments, " \t{"), ")")}
	}
	return names
}

// projectPath turns the accessor core.uiCommon into :core:ui-common.
func projectPath(accessor string) string {
	var path strings.Builder
	for _, r := range ":" + strings.ReplaceAll(accessor, ".", ":") {
		if unicode.IsUpper(r) {
			path.WriteByte('-')
		}
		path.WriteRune(unicode.ToLower(r))
	}
	return path.String()
}

// gradleNames takes the groups of the pattern target. A project is named by its path, as in :core:spi.
func gradleNames(target []string, catalogue *datafile.Node) []string {
	project, alias := target[1], strings.TrimSuffix(target[6], ".get")
	switch {
	case project != "":
		return []string{project}
	case target[7] != "":
		return []string{projectPath(target[7])}
	case alias == "":
		return []string{target[2] + target[4] + ":" + target[3] + target[5]}
	}
	bundle, isBundle := strings.CutPrefix(alias, "bundles.")
	if !isBundle {
		return []string{catalogueLibrary(catalogue, alias)}
	}
	var names []string
	for _, member := range catalogueEntry(catalogue.Child("bundles"), bundle).Entries() {
		names = append(names, catalogueLibrary(catalogue, member.Text))
	}
	return names
}

func catalogueEntry(table *datafile.Node, alias string) *datafile.Node {
	dots := strings.NewReplacer("-", ".", "_", ".")
	for _, entry := range table.Entries() {
		if dots.Replace(entry.Name) == dots.Replace(alias) {
			return entry
		}
	}
	return nil
}

// catalogueLibrary returns the name behind an alias, or libs.ALIAS if the catalogue does not say.
func catalogueLibrary(catalogue *datafile.Node, alias string) string {
	entry := catalogueEntry(catalogue.Child("libraries"), alias)
	switch {
	case entry == nil:
		return "libs." + alias
	case entry.Child("module") != nil:
		return entry.Child("module").Text
	case entry.Child("group") != nil:
		return entry.Child("group").Text + ":" + entry.Child("name").String()
	}
	group, rest, _ := strings.Cut(entry.Text, ":")
	artifact, _, _ := strings.Cut(rest, ":")
	return group + ":" + artifact
}
