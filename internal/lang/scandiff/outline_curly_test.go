package scandiff

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"adrcheck/internal/lang"
	"adrcheck/internal/lang/scan"
)

// callsOf is a language's scanner without the fields that are read, which a parser does not take for calls.
func callsOf(language *lang.Language) scanFunc {
	return func(file, source string, query scan.Query) (scan.File, error) {
		found, err := language.Scan(file, source, query)
		found.Sites = slices.DeleteFunc(found.Sites, func(site scan.Site) bool { return site.Option.State == scan.Hidden })
		return found, err
	}
}

// compareParts holds the parts of each file's outline, as describe words them, to those of an oracle.
func compareParts(t *testing.T, describe func(file, source string) ([]string, error), files []string, oracle ...string) {
	t.Helper()
	answers := json.NewDecoder(bytes.NewReader(output(t, strings.Join(files, "\n"), append(oracle, "outline")...)))
	counts := map[string]int{}
	for answers.More() {
		var a struct {
			Path, Error string
			Outline     []string
		}
		if err := answers.Decode(&a); err != nil {
			t.Fatal(err)
		}
		if a.Error != "" {
			continue
		}
		parts, err := describe(a.Path, readFile(t, a.Path))
		left := map[string]int{}
		for _, part := range parts {
			left[part]++
		}
		for _, part := range a.Outline {
			left[part]--
			counts[strings.Fields(part)[0]]++
		}
		for part, surplus := range left {
			if surplus != 0 {
				counts["differences"]++
				t.Errorf("%s: the outline has %+d of %s (error: %v)", a.Path, surplus, part, err)
			}
		}
	}
	if t.Log(counts); counts["function"] == 0 || counts["import"] == 0 {
		t.Error("the oracle found no function or no import")
	}
}
