package python

import (
	"path"
	"slices"
	"strings"

	"adrcheck/internal/lang"
	"adrcheck/internal/lang/scan"
)

func isTestFile(file string) bool {
	return path.Ext(file) == ".py" && strings.HasPrefix(path.Base(file), "test") || strings.HasSuffix(file, "_test.py")
}

func mayBeTest(name string) bool {
	return strings.HasPrefix(name, "test") || strings.HasPrefix(name, "Test")
}

func readTests(_, source string) (lang.TestFile, error) {
	l, err := lex(source)
	if err != nil {
		return lang.TestFile{}, err
	}
	s := &scanner{Tokens: l.Tokens}
	var file lang.TestFile
	// prefixes holds the start of a test's name in the module, and in each class that pytest can reach.
	prefixes, inheriting, fixture := map[*block]string{}, map[string]bool{}, false
	for _, st := range s.statements(source) {
		if s.Is(st.From, "@") {
			decorator := s.joined(scan.Range{From: st.From + 1, To: s.Find(st.Range, "(")})
			fixture = fixture || strings.Contains(decorator, "fixture") && !strings.Contains(decorator, "usefixtures")
		}
		if st.body == nil {
			continue
		}
		name, heading := s.Text(st.From+1), s.Span(st.Range)
		prefix, reached := prefixes[st.in]
		reached = (reached || st.in.outer == nil) && len(prefix) < scan.MaxPathBytes
		isTest := strings.HasPrefix(name, "test") && !fixture
		if st.body.class && reached {
			isTest = strings.Contains(source[heading.Start:heading.End], "Test")
			prefixes[st.body] = prefix + name + "::"
			inheriting[prefix+name] = isTest && s.hasOwnBase(st.From+2)
		}
		if fixture = false; isTest && reached {
			whole := s.Span(scan.Range{From: st.From, To: st.body.To})
			file.Tests = append(file.Tests, lang.Test{Name: prefix + name, Suite: st.body.class, Span: whole})
		} else {
			file.Helpers = append(file.Helpers, name)
		}
	}
	file.Find = func(name string) []string { return findTest(file.Tests, inheriting, name) }
	return file, nil
}

// hasOwnBase reports whether the bases at open include a class that may bring tests of its own.
func (s *scanner) hasOwnBase(open int) bool {
	return s.Is(open, "(") && slices.ContainsFunc(s.Split(s.Inside(open)), func(base scan.Range) bool {
		return !slices.Contains([]string{"object", "TestCase", "unittest.TestCase"}, s.joined(base))
	})
}

func findTest(tests []lang.Test, inheriting map[string]bool, cited string) (found []string) {
	name, _, _ := strings.Cut(cited, "[")
	parameters := cited[len(name):]
	name = strings.ReplaceAll(name, ".", "::")
	for _, test := range tests {
		if test.Name == name {
			return []string{name + parameters}
		}
		if strings.HasSuffix(test.Name, "::"+name) {
			found = append(found, test.Name+parameters)
		}
	}
	if class, _, _ := strings.Cut(name, "::"); found == nil && inheriting[class] {
		return []string{name + parameters}
	}
	return found
}
