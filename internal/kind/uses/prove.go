package uses

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"adrcheck/internal/kind"
	"adrcheck/internal/lang"
	"adrcheck/internal/lang/languages"
	"adrcheck/internal/lang/scan"
)

// AddEach returns a way to break the check for each call and import that it watches.
func AddEach(pass *kind.Pass, before kind.Report) (ways [][]kind.Mutation) {
	for _, name := range pass.List("calls") {
		ways = append(ways, add(before, "a call of "+name, func(language *lang.Language, source string) string {
			return language.AddUse(source, scan.Query{Module: pass.Text("module"), Calls: []string{name}})
		}))
	}
	for _, e := range newEntries(pass.List("imports")) {
		ways = append(ways, add(before, "an import of "+e.name, func(language *lang.Language, source string) string {
			return language.AddImport(source, sampleImport(e.name))
		}))
	}
	return ways
}

// sampleImport makes up an import that a glob covers. Braces and brackets give way to their first choice.
func sampleImport(pattern string) string {
	pattern = regexp.MustCompile(`\{([^,{}]*)[^{}]*\}|\[(\w)[^\]]*\]`).ReplaceAllString(pattern, "$1$2")
	return strings.NewReplacer("**", "sample", "*", "sample", "?", "x").Replace(pattern)
}

func add(before kind.Report, what string, edit func(*lang.Language, string) string) []kind.Mutation {
	// A name may make sense in only one of the check's languages, so each sort of file gets a turn.
	tried := map[string]bool{}
	return before.Attempts(func(seen kind.Inspection) kind.Mutation {
		if tried[path.Ext(seen.Path)] {
			return kind.Mutation{}
		}
		tried[path.Ext(seen.Path)] = true
		return kind.Mutation{
			What:  fmt.Sprintf("added %s to %s", what, seen.Path),
			Edits: kind.Edits{seen.Path: []byte(edit(languages.Of(seen.Path), string(seen.Text)))},
		}
	})
}
