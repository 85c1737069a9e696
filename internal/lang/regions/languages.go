package regions

import (
	"path"
	"strings"

	"adrcheck/internal/lang/scan"
)

func syntaxOf(file string) *syntax {
	name := strings.ToLower(path.Base(file))
	switch path.Ext(name) {
	case ".c", ".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp", ".mm", ".proto":
		return cFamily
	case ".dart":
		return dart
	case ".swift":
		return swift
	case ".sh", ".bash", ".bats":
		return shell
	case ".sql":
		return sql
	case ".css":
		return css
	case ".yaml", ".yml":
		return yaml
	case ".toml":
		return toml
	case ".tf", ".tfvars", ".hcl":
		return hcl
	case ".json", ".jsonc":
		return json
	case ".xml", ".csproj", ".props", ".targets", ".xaml":
		return xml
	}
	if name == "makefile" || strings.HasPrefix(name, "dockerfile") || strings.HasSuffix(name, ".dockerfile") {
		return script
	}
	return nil
}

var (
	slashes, stars = []string{"//"}, [2]string{"/*", "*/"}

	double = quote{open: `"`, close: `"`, escapes: true}
	single = quote{open: "'", close: "'", escapes: true}
	value  = quote{open: `"`, close: `"`, escapes: true, isCode: true}

	cFamily = &syntax{lines: slashes, blocks: stars, quotes: []quote{double, single}, special: cLiteral}
	dart    = &syntax{lines: slashes, blocks: stars, nested: true, special: dartString}
	swift   = &syntax{lines: slashes, blocks: stars, nested: true, special: swiftString}
	css     = &syntax{blocks: stars, quotes: []quote{double, single}}

	shell = &syntax{lines: []string{"#"}, after: " \t;&|", special: shellWord, quotes: []quote{
		{open: "$'", close: "'", escapes: true, multiline: true},
		{open: "'", close: "'", multiline: true},
		{open: `"`, close: `"`, escapes: true, multiline: true, hole: "$("},
	}}
	sql = &syntax{lines: []string{"--"}, blocks: stars, quotes: []quote{
		{open: "E'", close: "'", escapes: true, multiline: true},
		{open: "'", close: "'", multiline: true},
		{open: `"`, close: `"`, isCode: true},
	}}

	// In these only the comments are told from the rest, since a value is no less code for its quotes.
	script = &syntax{lines: []string{"#"}, after: " \t", special: quotedValue}
	yaml   = script
	json   = &syntax{lines: slashes, blocks: stars, quotes: []quote{value}}
	toml   = &syntax{lines: []string{"#"}, quotes: []quote{
		{open: `"""`, close: `"""`, escapes: true, multiline: true, isCode: true},
		{open: "'''", close: "'''", multiline: true, isCode: true},
		{open: "'", close: "'", isCode: true},
		value,
	}}
	hcl = &syntax{lines: []string{"#", "//"}, blocks: stars, special: hclHeredoc, quotes: []quote{
		{open: `"`, close: `"`, escapes: true, hole: "${", isCode: true},
	}}
	xml = &syntax{blocks: [2]string{"<!--", "-->"}, quotes: []quote{
		{open: "<![CDATA[", close: "]]>", multiline: true, isCode: true},
	}}
)

// cLiteral takes a raw string, or a word, so that the ' in 1'000 opens nothing.
func cLiteral(r *reader) bool {
	const maxDelimiter = 16
	start, end := r.pos, scan.WordEnd(r.source, r.pos)
	if r.pos = end; end == start {
		return false
	}
	isNumber := r.source[start]-'0' < 10
	for isNumber && r.has("'") && scan.WordEnd(r.source, r.pos+1) > r.pos+1 {
		r.pos = scan.WordEnd(r.source, r.pos+1)
	}
	if r.source[end-1] == 'R' && end-start <= len("u8R") && r.has(`"`) {
		if delimiter, _, found := strings.Cut(r.source[end+1:min(end+2+maxDelimiter, len(r.source))], "("); found {
			r.text(quote{open: `"` + delimiter + "(", close: ")" + delimiter + `"`, multiline: true})
		}
	}
	return true
}

func dartString(r *reader) bool {
	prefix := ""
	if r.has("r") {
		prefix = "r"
	}
	for _, mark := range [...]string{`"""`, "'''", `"`, "'"} {
		if !strings.HasPrefix(r.source[r.pos+len(prefix):], mark) {
			continue
		}
		q := quote{open: prefix + mark, close: mark, multiline: len(mark) > 1}
		if prefix == "" {
			q.escapes, q.hole = true, "${"
		}
		r.text(q)
		return true
	}
	end := scan.WordEnd(r.source, r.pos) // The r at the end of a word makes no string raw.
	took := end > r.pos
	r.pos = end
	return took
}

func swiftString(r *reader) bool {
	rest := strings.TrimLeft(r.source[r.pos:], "#")
	hashes := r.source[r.pos : len(r.source)-len(rest)]
	if !strings.HasPrefix(rest, `"`) {
		r.pos += len(hashes)
		return hashes != ""
	}
	mark := `"`
	if strings.HasPrefix(rest, "\"\"\"\n") {
		mark = `"""`
	}
	r.text(quote{
		open: hashes + mark, close: mark + hashes, hole: `\` + hashes + "(",
		escapes: hashes == "", multiline: len(mark) > 1,
	})
	return true
}

// quotedValue steps over a quoted value on one line, in which # opens no comment.
func quotedValue(r *reader) bool {
	if !r.has(`"`) && !r.has("'") || !r.follows(" \t[{,=") {
		return false
	}
	mark := r.source[r.pos : r.pos+1]
	r.text(quote{open: mark, close: mark, escapes: mark == `"`, isCode: true})
	return true
}

// shellWord takes an escaped character, an arithmetic expression, and the label or the body of a here-document.
func shellWord(r *reader) bool {
	switch {
	case r.has(`\`):
		r.pos = min(r.pos+2, len(r.source))
	case r.has("<<<"):
		r.pos += len("<<<")
	case r.has("(("):
		r.text(quote{open: "((", close: ")", multiline: true, isCode: true})
	default:
		return r.heredoc(false)
	}
	return true
}

func hclHeredoc(r *reader) bool { return r.heredoc(true) }

// heredoc takes the label after <<, and at the end of that line the text up to the label's own line.
func (r *reader) heredoc(isCode bool) bool {
	if r.has("<<") {
		r.pos = len(r.source) - len(strings.TrimLeft(r.source[r.pos+len("<<"):], "- "))
		word := r.source[r.pos:]
		if end := strings.IndexAny(word, " \t\n;&|<>)"); end >= 0 {
			word = word[:end]
		}
		if r.pos += len(word); word != "" {
			r.heredocs = append(r.heredocs, strings.Trim(word, `"'\`))
		}
		return true
	}
	if !r.has("\n") || len(r.heredocs) == 0 {
		return false
	}
	label, start := r.heredocs[0], r.pos
	for r.heredocs = r.heredocs[1:]; r.pos < len(r.source); {
		r.pos++
		line := r.source[r.pos:r.lineEnd()]
		if r.pos += len(line); strings.TrimSpace(line) != label {
			continue
		}
		if !isCode {
			r.strings = append(r.strings, scan.Span{Start: start, End: r.pos})
		}
		return true
	}
	r.fail(start, "this here-document does not end")
	return true
}
