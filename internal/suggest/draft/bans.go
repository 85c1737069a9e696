package draft

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"adrcheck/internal/suggest/rule"
)

// bans drafts a ban on imports, calls or text, once for each reading of its subject.
func (d *drafter) bans(r rule.Rule) []attempt {
	var attempts []attempt
	for _, reading := range d.readings(r) {
		if reading.language == "" {
			reading.language = languageOfNames(r.Objects)
		}
		if a, ok := d.ban(r, reading); ok {
			if a.homes = d.places(r.Except, d.record.Path, reading.places); len(r.Except) == 0 || len(a.homes) > 0 {
				attempts = append(attempts, a)
			}
		}
	}
	return attempts
}

// languageOfNames returns the language that only it could have spelt the names in, or "".
func languageOfNames(names []rule.Name) string {
	for _, name := range names {
		switch {
		case name.Code && strings.HasSuffix(name.Text, "!"), strings.HasPrefix(name.Text, "std::"):
			return "rust"
		case strings.HasPrefix(name.Text, "node:"):
			return "javascript"
		}
	}
	return ""
}

func (d *drafter) ban(r rule.Rule, reading reading) (attempt, bool) {
	reading.scanned = true
	s, ok := d.scope(reading.selection)
	if !ok {
		return attempt{}, false
	}
	a := attempt{rule: r, sure: reading.sure, check: Check{Kind: "forbid", Files: s.files, Except: s.except}}
	scanned := isScanned(s.languages[0])
	if r.From.Text != "" {
		a.check.Pattern = namedImportPattern(r, s.languages[0])
		return a, a.check.Pattern != ""
	}
	if r.Shape == rule.NoImport || r.Shape == rule.NoUse && d.areModules(r.Objects) {
		if a.check.Imports, a.rule = d.allEntries(r, s); !scanned && a.check.Imports != nil {
			a.check.Imports, a.check.Pattern = nil, importPattern(a.check.Imports)
		}
		if a.check.Imports != nil || a.check.Pattern != "" {
			return a, true
		}
		// What is imported may be a type or a function. What is depended on may be anything.
		if !saysImport(r) || !all(r.Objects, isSymbol) {
			return a, false
		}
	}
	if scanned && all(r.Objects, func(name rule.Name) bool { return isCall(name, r.Shape == rule.NoCall) }) {
		for _, name := range r.Objects {
			a.check.Calls = append(a.check.Calls, d.callEntries(name.Text)...)
		}
		return a, true
	}
	return d.textBan(a, scanned)
}

// allEntries resolves a rule's objects, and returns the rule without the plain words that name no module.
// It returns no entry if a code span names none.
func (d *drafter) allEntries(r rule.Rule, s scope) (entries []string, kept rule.Rule) {
	kept = r
	kept.Objects = nil
	for _, name := range r.Objects {
		found := d.moduleEntries(name, s, saysImport(r))
		switch {
		case found != nil:
			entries, kept.Objects = append(entries, found...), append(kept.Objects, name)
		case name.Code:
			return nil, r
		default:
			kept.Partial = true
		}
	}
	if entries == nil {
		return nil, r
	}
	return entries, kept
}

// areModules reports whether all the names are those of modules that the code imports somewhere.
func (d *drafter) areModules(names []rule.Name) bool {
	return all(names, func(name rule.Name) bool {
		_, local := d.packageNamed(name.Text)
		return local || !strings.ContainsAny(name.Text, "(!") && d.outsideModule(name.Text) == name.Text
	})
}

func saysImport(r rule.Rule) bool { return strings.Contains(strings.ToLower(r.Words), "import") }

func isSymbol(name rule.Name) bool {
	return name.Code && isWord(name.Text) && name.Text != strings.ToLower(name.Text)
}

// importPattern finds imports in a language that has no scanner.
func importPattern(entries []string) string {
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = path.Base(strings.TrimSuffix(entry, "/**"))
	}
	return `^\s*(import|export|use|using|require|require_relative|alias|#include)\b.*\b` + quoteAll(names) + `\b`
}

// namedImportPattern finds the import of some names of one module.
func namedImportPattern(r rule.Rule, language string) string {
	var names []string
	for _, name := range r.Objects {
		names = append(names, name.Text)
	}
	module := regexp.QuoteMeta(strings.Trim(r.From.Text, `"'`))
	switch {
	case !all(r.Objects, func(name rule.Name) bool { return name.Code && isWord(strings.ReplaceAll(name.Text, "$", "_")) }):
		return ""
	case language == "javascript":
		return `^import\s[^;{"']*\{([^}]*[\s,])?` + quoteAll(names) + `([\s,][^}]*)?\}\s*from\s*["']` + module + `["']`
	case language == "python":
		return `^\s*from\s+` + module + `\s+import\s+(\([^)]*|.*)\b` + quoteAll(names) + `\b`
	}
	return ""
}

// isCall reports whether a span is a function's name, with no arguments that would narrow the ban.
func isCall(name rule.Name, called bool) bool {
	bare := callName(name.Text)
	marked := bare != name.Text || strings.HasSuffix(bare, "!")
	return (called || marked) && isDotted(strings.TrimSuffix(bare, "!"))
}

func callName(span string) string {
	for _, ending := range []string{"()", "(...)", "(…)"} {
		span = strings.TrimSuffix(span, ending)
	}
	return span
}

// callEntries spells a function as the code calls it. Records write Type.method and a bare method, where the code
// has a variable before the dot.
func (d *drafter) callEntries(span string) []string {
	name := callName(span)
	last := name[strings.LastIndexAny(name, ".:#")+1:]
	switch {
	case strings.HasSuffix(name, "!"), strings.HasPrefix(name, "."):
		return []string{name}
	case last == name:
		return []string{name, "." + name}
	case strings.Contains(name, "#"), len(d.holding(name+"(")) == 0 && isTypeName(name) && len(d.holding("."+last+"(")) > 0:
		return []string{"." + last}
	}
	return []string{name}
}

func isTypeName(name string) bool { return name[:1] != strings.ToLower(name[:1]) }

// textBan bans the objects as text, outside comments.
func (d *drafter) textBan(a attempt, scanned bool) (attempt, bool) {
	var patterns []string
	for i, name := range a.rule.Objects {
		text := name.Text
		// In "`a().b()` or `.c()`", the second continues the first.
		if !name.Code || !d.isLiteral(text) || i > 0 && text[0] == '.' && a.rule.Objects[0].Text[0] != '.' {
			return a, false
		}
		if isCall(name, a.rule.Shape == rule.NoCall) && !strings.HasSuffix(text, "!") {
			text = callName(text) + "("
		}
		if region := textRegion(text); i == 0 || a.check.In != nil && (region == nil || len(region) > len(a.check.In)) {
			a.check.In = region
		}
		patterns = append(patterns, patternOf(text))
		if !distinctive(text) && a.rule.Subject.Absent() && !a.rule.Firm {
			// "No `Save`" is about one type.
			return a, false
		}
		a.sure = a.sure && distinctive(text)
	}
	a.check.Pattern = either(patterns)
	// A string may only talk about it.
	a.sure = a.sure && !slices.Contains(a.check.In, "strings")
	if !scanned {
		// A match may then lie in a comment.
		a.check.In, a.sure = nil, false
	}
	return a, true
}

// isLiteral reports whether a span is text that code would hold, and not the name of a file or of an idea.
func (d *drafter) isLiteral(span string) bool {
	const shortest = 3
	switch {
	case len(span) < shortest, strings.ContainsAny(span, "*|"), len(d.named[strings.ToLower(path.Base(span))]) > 0:
		return false
	case strings.Contains(span, "/") && !strings.ContainsAny(span, `"' `), isDataFile(span):
		return false
	case isWord(strings.NewReplacer("-", "", " ", "").Replace(span)) && !isWord(span) && span[0] != '-':
		// Such as try-catch, or git push.
		return len(d.holding(span)) > 0 && !strings.Contains(span, "-") || strings.HasPrefix(span, "as ")
	}
	return true
}

func isDataFile(span string) bool {
	return listed(".json .yaml .yml .toml .md .xml .lock .txt .env .sh", path.Ext(span)) && !strings.HasPrefix(span, "process.") ||
		languageOf(span) != ""
}

func all[T any](values []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(values, func(value T) bool { return !holds(value) })
}
