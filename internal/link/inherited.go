package link

import (
	"path"
	"regexp"
	"slices"
	"sync"
)

// maxAncestors bounds the files that are read for one class's inherited tests.
const maxAncestors = 50

// ancestors finds the names after what brings tests into a class: a base, an interface, a trait in
// the class's body, or ArchUnit's shared rules.
var ancestors = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)\b(?:class|interface|object|trait)\s+\w+([^{;]*)|^[ \t]+use\s+([^;{(]+)|` +
		`\b(?:ArchTests|ArchRules)\s*\.\s*` + "`?in`?" + `\(([^)]*)`)
})

// inherits reports whether a class has a method or a rule from another class of the repository.
func (r *resolver) inherits(file, method string) bool {
	if !slices.Contains(classExtensions, path.Ext(file)) {
		return false
	}
	files := []string{file}
	for i := 0; i < len(files) && i < maxAncestors; i++ {
		source := readTestSource(r.index.tree, files[i])
		if i > 0 && source.hasWord(method) {
			return true
		}
		for _, match := range ancestors().FindAllStringSubmatch(source.text, -1) {
			for _, name := range identifiers(match[1] + match[2] + match[3]) {
				for _, extension := range classExtensions {
					unseen := func(other string) bool { return !slices.Contains(files, other) }
					files = append(files, filter(r.index.named(name+extension), unseen)...)
				}
			}
		}
	}
	return false
}
