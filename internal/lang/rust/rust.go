// Package rust finds calls and imports in Rust.
//
// It works on tokens and paired brackets. The arguments and bodies of macros are read as code,
// and nothing is expanded.
package rust

import (
	"fmt"
	"strings"
	"unicode"

	"adrcheck/internal/lang"
	"adrcheck/internal/lang/scan"
)

// How far the scanner looks for the end of a type, and for the body after a function's name.
const (
	maxTypeTokens      = 256
	maxSignatureTokens = 4096
)

type scanner struct {
	scan.Tokens
	watch *scan.Watch
	file  scan.File
	// items holds what can start a path. A variable, in values, hides only a name that stands alone.
	items, values scan.Scopes
	uses          []use
	// ends holds, for each token, the end of its statement.
	ends []int
	// settled marks the words that declare or import, and those of attributes.
	settled []bool
	imports []lang.Import
}

// Scan answers a query for one file. Its error is a *scan.Error.
func Scan(_, source string, query scan.Query) (scan.File, error) {
	s, err := follow(source, query)
	if err != nil {
		return scan.File{}, err
	}
	return s.file, s.file.Err()
}

func follow(source string, query scan.Query) (*scanner, error) {
	l, err := lex(source)
	if err != nil {
		return nil, err
	}
	t := l.Tokens
	s := &scanner{
		Tokens: t, watch: scan.NewWatch(query, scan.Dotted(query.Module)), file: scan.File{Comments: l.Comments},
		ends: t.Ends(func(i int) bool { return t.Is(i, ";") }), settled: make([]bool, len(t)),
	}
	s.declare()
	s.followUses()
	for i := 0; i < len(t) && !s.file.Full(); i++ {
		continuesPath := t.Is(i-1, "::") && (t.Kind(i-2) == scan.Word || t.Is(i-2, ">")) && t[i-2].End == t[i-1].Start
		if t[i].Kind == scan.Word && !s.settled[i] && !continuesPath {
			s.visit(i)
		}
	}
	return s, nil
}

// visit reports what the word at i does with a watched name.
func (s *scanner) visit(i int) {
	if s.Is(i-1, ".") {
		if name, open := s.watch.Method(s.Text(i)), s.skipTurbofish(i+1); name != "" && s.Is(open, "(") {
			s.call(i, open, name)
		}
		return
	}
	end, path := s.path(i)
	macro := s.Is(end, "!") && s.Kind(end+1) == scan.Open
	name, imported := s.name(i, path, macro)
	// A full path needs no use.
	if len(path) > 1 && name.Resolved != "" && len(s.watch.Calls) == 0 {
		full := s.importOf(scan.Range{From: i, To: end}, name.Resolved)
		if imported {
			full.Through = new(s.importOf(scan.Range{From: i, To: i + 1}, s.watch.Name(&s.items, path[0], i).Resolved))
		}
		s.imports = append(s.imports, full)
	}
	switch call := s.watch.Match(name); {
	case call == "":
	case macro:
		s.call(i, end+1, call)
	case strings.HasSuffix(call, "!"):
	case s.Is(end, "("):
		s.call(i, end, call)
	// A bare word that no use brought is far more likely a variable from a pattern.
	case (imported || len(path) > 1) && !s.Is(end, ":", "="):
		s.file.Add(s.Site(scan.Range{From: i, To: end}, scan.Escaped, call))
	}
}

// name resolves the path at i, and reports whether a use gave it its meaning.
func (s *scanner) name(i int, path []string, macro bool) (name scan.Name, imported bool) {
	name = s.watch.Name(&s.items, path[0], i)
	if len(path) == 1 && !macro && s.values.Lookup(path[0], i) != nil {
		name.Resolved = ""
	}
	imported = name.Resolved != "" && name.Resolved != name.Written
	for _, part := range path[1:] {
		name = name.Dot(part)
	}
	// A module's function may be watched by its bare name; a type's may not.
	name.Loose = len(path) > 1 && !unicode.IsUpper(rune(path[len(path)-2][0]))
	return name, imported
}

// path reads a::b::<T>::c or <a>::b from its first word, and returns the token after it.
func (s *scanner) path(first int) (end int, parts []string) {
	if s.Kind(first) != scan.Word {
		return first, nil
	}
	end, parts = first+1, []string{s.Text(first)}
	for len(parts) < scan.MaxMembers {
		end = s.skipTurbofish(end)
		if s.Is(end, ">") && s.Is(first-1, "<") && s.Is(end+1, "::") && !s.Is(first-2, "::") {
			end++
		}
		if !s.Is(end, "::") || s.Kind(end+1) != scan.Word {
			break
		}
		end, parts = end+2, append(parts, s.Text(end+1))
	}
	return end, parts
}

func (s *scanner) skipTurbofish(i int) int {
	if s.Is(i, "::") && s.Is(i+1, "<") {
		return s.skipAngles(i + 1)
	}
	return i
}

// skipAngles returns the token after the type arguments at i, or i if there are none.
func (s *scanner) skipAngles(i int) int {
	depth := 0
	for at, steps := i, 0; s.Is(i, "<") && steps < maxTypeTokens; at, steps = s.Skip(at), steps+1 {
		if s.Is(at, "<") {
			depth++
		} else if s.Is(at, ">") {
			if depth--; depth == 0 {
				return at + 1
			}
		}
	}
	return i
}

func (s *scanner) call(first, open int, name string) {
	site := s.Site(scan.Range{From: first, To: s.Skip(open)}, scan.Called, name)
	if s.watch.Option != "" {
		site.Option = s.option(first, open)
	}
	s.file.Add(site)
}

func addImport(source, module string) string {
	return fmt.Sprintf("%s\nuse %s as _;\n", source, module)
}

// AddUse returns the source with one more call of the query's first name.
func AddUse(source string, query scan.Query) string {
	call := query.Calls[0]
	if strings.HasPrefix(call, ".") {
		call = "sample" + call
	} else {
		call = strings.ReplaceAll(query.Module+"."+call, ".", "::")
	}
	return fmt.Sprintf("%s\nfn sample_use() { %s(\"sample\"); }\n", source, call)
}
