package repo

import (
	"path"
	"slices"
	"strings"

	"adrcheck/internal/glob"
	"adrcheck/internal/textfile"
)

// ignoreRule is one line of a .gitignore.
type ignoreRule struct {
	// dir is the folder of the .gitignore with a closing slash, or empty for the top.
	dir, glob                  string
	negated, dirOnly, anchored bool
}

// ignoreRules is the rules that apply in a folder, outermost first.
type ignoreRules []ignoreRule

// with returns the rules with those of the .gitignore in dir added.
func (rules ignoreRules) with(dir string, data []byte) ignoreRules {
	text, _ := textfile.Decode(data) // a binary .gitignore ignores nothing
	rules = slices.Clip(rules)
	// Braces are plain characters to git.
	literalBraces := strings.NewReplacer("{", `\{`, "}", `\}`)
	for line := range strings.SplitSeq(text, "\n") {
		if !strings.HasSuffix(line, `\ `) {
			line = strings.TrimRight(line, " ")
		}
		if line == "" || line[0] == '#' {
			continue
		}
		rule := ignoreRule{dir: dir}
		line, rule.negated = strings.CutPrefix(line, "!")
		line, rule.dirOnly = strings.CutSuffix(line, "/")
		rule.anchored = strings.Contains(line, "/")
		rule.glob = literalBraces.Replace(strings.TrimPrefix(line, "/"))
		if strings.HasSuffix(rule.glob, "/**") {
			// To git this is what lies inside the folder, and not the folder.
			rule.glob += "/*"
		}
		if glob.Validate(rule.glob) == nil {
			rules = append(rules, rule)
		}
	}
	return rules
}

func (rules ignoreRules) ignore(file string, isDir bool) bool {
	for _, rule := range slices.Backward(rules) {
		subject := path.Base(file)
		if rule.anchored {
			subject = file[len(rule.dir):]
		}
		if (isDir || !rule.dirOnly) && glob.Match(rule.glob, subject) {
			return !rule.negated
		}
	}
	return false
}
