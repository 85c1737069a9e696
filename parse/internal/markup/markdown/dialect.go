package markdown

import (
	"bytes"

	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/words"
)

// hideDialects masks what CommonMark would misread, without moving a byte.
func (r *reader) hideDialects() {
	// The parser loses the place of a code span that holds an escaped pipe.
	for at := 0; ; {
		n := bytes.Index(r.Src[at:], []byte(`\|`))
		if n < 0 {
			break
		}
		at += n + 2
		r.masked[at-1] = '!'
	}
	// One tilde means "about" or a home folder far more often than struck text.
	for at := 0; ; at++ {
		n := bytes.IndexByte(r.Src[at:], '~')
		if n < 0 {
			break
		}
		if at += n; (at == 0 || r.Src[at-1] != '~') && (at+1 == len(r.Src) || r.Src[at+1] != '~') {
			r.masked[at] = '%'
		}
	}
	if r.mdx || bytes.Contains(r.Src, []byte(":::")) {
		r.hideComponents()
	}
}

// fences follows fenced code, line by line.
type fences struct{ open []byte }

// inside reports whether a line, without its indentation, is code or a fence.
func (f *fences) inside(line []byte) bool {
	if f.open != nil {
		if bytes.HasPrefix(line, f.open) && len(bytes.Trim(line, "`~ \t\n")) == 0 {
			f.open = nil
		}
		return true
	}
	if bytes.HasPrefix(line, []byte("```")) || bytes.HasPrefix(line, []byte("~~~")) {
		if info := bytes.TrimLeft(line, string(line[:1])); bytes.IndexByte(info, '`') < 0 {
			f.open = line[:len(line)-len(info)]
		}
	}
	return f.open != nil
}

// endsInFence reports whether text opens fenced code and ends before it is closed.
func endsInFence(text []byte) bool {
	var code fences
	for line := range bytes.Lines(text) {
		if code.inside(bytes.TrimSpace(line)); code.open == nil {
			return false
		}
	}
	return code.open != nil
}

// hideComponents masks the fences of ":::note" boxes and, in MDX, imports, exports, comments and
// lines that hold only a tag, so that what they wrap is read as Markdown.
func (r *reader) hideComponents() {
	var code fences
	script, opensBlock := false, true
	for at, hidden := 0, 0; at < len(r.Src); {
		end := prose.LineEnd(r.Src, at)
		line := bytes.TrimSpace(r.masked[at:end])
		switch {
		case len(line) == 0:
			script = false
		case at < hidden || code.inside(line):
		case bytes.HasPrefix(line, []byte(":::")):
			r.blank(at, end)
		case !r.mdx:
		case script || opensBlock && (bytes.HasPrefix(line, []byte("import ")) ||
			bytes.HasPrefix(line, []byte("export "))):
			script = true
			r.blank(at, end)
		case isLoneTag(line):
			r.blank(at, end)
		default:
			hidden = r.hideMDXComments(at, end)
		}
		opensBlock, at = len(line) == 0, end
	}
}

func isLoneTag(line []byte) bool {
	name := bytes.TrimLeft(line, "</")
	return line[0] == '<' && len(name) > 0 && words.IsLetter(name[0]) && line[len(line)-1] == '>' &&
		bytes.Count(line, []byte{'<'}) == 1
}

// hideMDXComments notes and masks the comments that open on a line, and returns where the last ends.
func (r *reader) hideMDXComments(at, end int) int {
	for inCode := false; at < end; at++ {
		if r.Src[at] == '`' {
			inCode = !inCode
		} else if !inCode && bytes.HasPrefix(r.Src[at:], []byte("{/*")) {
			stop := r.Comment(at, "{/*", "*/}")
			r.blank(at, stop)
			at = stop - 1
		}
	}
	return at
}

// blank hides a stretch of the file from the parser and keeps its line ends.
func (r *reader) blank(start, end int) {
	for i := start; i < end; i++ {
		if r.masked[i] != '\n' {
			r.masked[i] = ' '
		}
	}
}
