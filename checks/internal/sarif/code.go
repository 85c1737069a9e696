package sarif

import (
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	// maxCode is how much of a result's code identifies it.
	maxCode = 2000
	// maxColumn bounds the walk along a line, which a minified file would make slow.
	maxColumn = 10_000
)

// Source is a file that results point into.
type Source struct {
	text string
	// starts holds the offset of each line.
	starts []int
}

// NewSource indexes a file's content.
func NewSource(content []byte) *Source {
	s := &Source{text: strings.TrimPrefix(string(content), "\uFEFF")}
	offset := 0
	for line := range strings.Lines(s.text) {
		s.starts = append(s.starts, offset)
		offset += len(line)
	}
	return s
}

// Code returns the code that a region is about and the column, in characters, where it starts.
// It returns "" for a region that is not in the file.
//
// A linter often marks only a name, or only a start. The code then runs on through the call's
// arguments, so that two calls differ and a call stays the same however it is wrapped.
func (s *Source) Code(r Region) (code string, column int) {
	if r.StartLine < 1 || r.StartLine > len(s.starts) {
		return "", 0
	}
	start, column := s.offset(r.StartLine, r.StartColumn, r.codePoints)
	rest := s.text[start:min(len(s.text), start+maxCode)]
	end := start
	if endLine := min(max(r.EndLine, r.StartLine), len(s.starts)); r.EndColumn > 0 {
		end, _ = s.offset(endLine, r.EndColumn, r.codePoints)
	} else if endLine > r.StartLine {
		end, _ = s.offset(endLine, maxColumn, true)
	}
	if end > start {
		code = rest[:throughCall(rest, min(end-start, len(rest)))]
	} else {
		code = rest[:throughLine(rest)]
	}
	if Normalise(code) == "" { // a mark on white space or punctuation
		line := s.text[s.starts[r.StartLine-1]:]
		code, _, _ = strings.Cut(line[:min(len(line), maxCode)], "\n")
	}
	return strings.ToValidUTF8(code, ""), column
}

func (s *Source) offset(line, column int, codePoints bool) (offset, characters int) {
	offset, characters = s.starts[line-1], 1
	for at := 1; at < min(column, maxColumn) && offset < len(s.text) && s.text[offset] != '\n'; characters++ {
		r, size := utf8.DecodeRuneInString(s.text[offset:])
		offset += size
		if at++; !codePoints && utf16.RuneLen(r) == 2 {
			at++
		}
	}
	return offset, characters
}

// throughCall extends text[:end] over the rest of a dotted name and the arguments that follow it.
func throughCall(text string, end int) int {
	inName := func(r rune) bool { return r == '.' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	for end < len(text) && inName(rune(text[end])) {
		end++
	}
	if end < len(text) && text[end] == '(' {
		return end + scanBrackets(text[end:], func(c byte) bool { return c != '(' })
	}
	return end
}

// throughLine returns the end of the first line, or of the brackets that it leaves open.
func throughLine(text string) int {
	return scanBrackets(text, func(c byte) bool { return c == '\n' })
}

// scanBrackets returns the offset of the first byte outside brackets that stop accepts, or that
// closes an earlier bracket. Braces are not counted, since they would take in whole blocks.
func scanBrackets(text string, stop func(c byte) bool) int {
	depth := 0
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch {
		case depth == 0 && (stop(c) || c == ')' || c == ']'):
			return i
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth--
		case c == '"' || c == '\'' || c == '`':
			line, _, _ := strings.Cut(text[i+1:], "\n")
			i += strings.IndexByte(line, c) + 1
		}
	}
	return len(text)
}

// Normalise drops what a formatter changes: white space, the kind of quotes, semicolons and
// trailing commas. Baselines hold hashes of its result, so it must never change.
func Normalise(code string) string {
	code = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r) || r == ';':
			return -1
		case r == '\'' || r == '`':
			return '"'
		}
		return r
	}, code)
	return strings.TrimRight(strings.NewReplacer(",)", ")", ",]", "]", ",}", "}").Replace(code), ",{")
}
