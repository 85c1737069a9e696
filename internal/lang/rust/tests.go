package rust

import (
	"path"
	"slices"
	"strings"

	"adrcheck/internal/lang"
	"adrcheck/internal/lang/scan"
)

func isTestFile(file string) bool {
	return strings.Contains("/"+file, "/tests/") || path.Base(file) == "tests.rs"
}

// mayBeTest is true of any name but those that mark the tests of other languages.
func mayBeTest(name string) bool {
	return !strings.HasPrefix(name, "Test") && !strings.HasPrefix(name, "Fuzz") && !strings.HasPrefix(name, "Example")
}

func readTests(_, source string) (lang.TestFile, error) {
	var file lang.TestFile
	if strings.Contains(source, "test") {
		l, err := lex(source)
		if err != nil {
			return file, err
		}
		file.Tests, file.Helpers = (&scanner{Tokens: l.Tokens}).tests()
	}
	file.Find = func(name string) []string { return findTest(file.Tests, source, name) }
	return file, nil
}

func (s *scanner) tests() (tests []lang.Test, helpers []string) {
	marked := false
	for i := range s.Tokens {
		if s.Is(i, "#") && s.Is(i+1, "[") {
			_, parts := s.path(i + 2)
			attribute := strings.Join(parts, "::")
			marked = marked || strings.Contains(attribute, "test") || attribute == "quickcheck"
		}
		if !s.Is(i, "fn", "mod") {
			continue
		}
		switch {
		case s.Kind(i+1) != scan.Word:
		case marked && s.Is(i, "fn"):
			whole := s.Span(scan.Range{From: i, To: s.itemEnd(i)})
			tests = append(tests, lang.Test{Name: strings.Join(append(s.modules(i), s.Text(i+1)), "::"), Span: whole})
		case !s.Is(i+2, "{"):
			helpers = append(helpers, s.Text(i+1))
		}
		marked = false
	}
	return tests, helpers
}

// itemEnd returns the token after the body or the semicolon of the item at a keyword.
func (s *scanner) itemEnd(keyword int) int {
	limit := min(s.Inside(s.At(keyword).Parent).To, keyword+maxSignatureTokens)
	if end := s.Find(scan.Range{From: keyword, To: limit}, "{", ";"); end < limit {
		return s.Skip(end)
	}
	return limit
}

// modules returns the inline modules around a token, the outermost first.
func (s *scanner) modules(i int) (names []string) {
	for open := s.At(i).Parent; open >= 0 && len(names) < scan.MaxMembers; open = s.At(open).Parent {
		if s.Is(open-2, "mod") {
			names = append(names, s.Text(open-1))
		}
	}
	slices.Reverse(names)
	return names
}

func findTest(tests []lang.Test, source, name string) (found []string) {
	for _, test := range tests {
		if test.Name == name {
			return []string{name}
		}
		// The name may be shorter than the test's, or go on to name the file's own modules.
		if strings.HasSuffix(test.Name, "::"+name) || strings.HasSuffix(name, "::"+test.Name) {
			found = append(found, test.Name)
		}
	}
	// A macro may make a test of a name that it is given.
	last := lang.LastPart(name)
	given := strings.Contains(source, "("+last+",") || strings.Contains(source, " "+last+":")
	if found == nil && given && strings.Contains(source, "macro_rules!") {
		return []string{name}
	}
	return found
}

// Declared returns the names that follow a keyword, such as fn or mod, as far as the source can be read.
func Declared(source []byte, keyword string) map[string]bool {
	l, _ := lex(string(source)) // The compiler reports the fault.
	names := map[string]bool{}
	for i := range l.Tokens {
		if l.Tokens.Is(i, keyword) {
			names[l.Tokens.Text(i+1)] = true
		}
	}
	return names
}
