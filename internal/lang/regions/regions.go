// Package regions tells comments and strings from code, in languages that have no scanner.
//
// It covers only those whose literals can be found without parsing. It uses no lexer library, since
// those register hundreds of languages at the start of every run.
package regions

import (
	"fmt"
	"strings"

	"adrcheck/internal/lang/scan"
)

// syntax is how a language writes comments and strings.
type syntax struct {
	// lines open a comment that ends with its line. If after is set, one counts only at the start of a
	// line or after one of those bytes.
	lines []string
	after string
	// blocks are the marks around a comment, which may hold others if nested is set.
	blocks [2]string
	nested bool
	// quotes are tried in order.
	quotes []quote
	// special, if set, takes what the rest cannot describe, and reports whether it took anything.
	special func(*reader) bool
}

// quote is one form of string.
type quote struct {
	open, close        string
	escapes, multiline bool
	// hole opens code in the string, and ends in the bracket that has to be closed.
	hole string
	// isCode is set where the text only has to be stepped over, as a value in a data file is.
	isCode bool
}

type reader struct {
	*syntax
	source            string
	pos, depth        int
	comments, strings []scan.Span
	// heredocs are the labels of those that start after this line.
	heredocs []string
	err      *scan.Error
}

// Known reports whether a file's name gives a language that Find reads.
func Known(file string) bool { return syntaxOf(file) != nil }

// Find returns the comments and strings of a Known file, in order. Its error is a *scan.Error.
func Find(file, source string) (comments, literals []scan.Span, err error) {
	r := &reader{syntax: syntaxOf(file), source: source}
	if r.code(0, 0); r.err != nil {
		return nil, nil, r.err
	}
	return r.comments, r.strings, nil
}

func (r *reader) has(text string) bool {
	return text != "" && strings.HasPrefix(r.source[r.pos:], text)
}

func (r *reader) more() bool { return r.err == nil && r.pos < len(r.source) }

func (r *reader) fail(offset int, message string) {
	if r.err == nil {
		r.err = &scan.Error{Offset: offset, Message: message}
	}
}

// follows reports whether the line starts here, or one of the bytes stands just before.
func (r *reader) follows(bytes string) bool {
	return r.pos == 0 || r.source[r.pos-1] == '\n' || strings.IndexByte(bytes, r.source[r.pos-1]) >= 0
}

func (r *reader) lineEnd() int {
	line, _, _ := strings.Cut(r.source[r.pos:], "\n")
	return r.pos + len(line)
}

// code reads to the end of the file or, in a string, to the bracket that closes the hole.
func (r *reader) code(opener, closer byte) {
	for open := 1; r.more(); {
		if r.comment() || r.special != nil && r.special(r) || r.quoted() {
			continue
		}
		if c := r.source[r.pos]; opener != 0 && c == opener {
			open++
		} else if opener != 0 && c == closer {
			if open--; open == 0 {
				return
			}
		}
		r.pos++
	}
}

func (r *reader) comment() bool {
	start := r.pos
	for _, mark := range r.lines {
		if r.has(mark) && (r.after == "" || r.follows(r.after)) {
			r.pos = r.lineEnd()
		}
	}
	if r.has(r.blocks[0]) {
		r.block()
	}
	if r.pos > start {
		r.comments = append(r.comments, scan.Span{Start: start, End: r.pos})
	}
	return r.pos > start
}

func (r *reader) block() {
	start := r.pos
	r.pos += len(r.blocks[0])
	for open := 1; open > 0; {
		switch {
		case !r.more():
			r.fail(start, "this comment does not end")
			return
		case r.has(r.blocks[1]):
			r.pos, open = r.pos+len(r.blocks[1]), open-1
		case r.nested && r.has(r.blocks[0]):
			r.pos, open = r.pos+len(r.blocks[0]), open+1
		default:
			r.pos++
		}
	}
}

func (r *reader) quoted() bool {
	for _, q := range r.quotes {
		if r.has(q.open) {
			r.text(q)
			return true
		}
	}
	return false
}

// text takes a string whose opening quote stands here.
func (r *reader) text(q quote) {
	start, from := r.pos, r.pos
	keep := func() {
		if !q.isCode {
			r.strings = append(r.strings, scan.Span{Start: from, End: r.pos})
		}
	}
	for r.pos += len(q.open); r.more() && (q.multiline || !r.has("\n")); {
		switch {
		case r.has(q.close):
			r.pos += len(q.close)
			keep()
			return
		case r.has(q.hole):
			keep()
			r.hole(q.hole)
			from = r.pos
		case q.escapes && r.has(`\`):
			r.pos = min(r.pos+2, len(r.source))
		default:
			r.pos++
		}
	}
	// A quote that is alone on its line is an apostrophe in some text, such as that of #error.
	if q.multiline || from != start {
		r.fail(start, "this string does not end")
	}
}

func (r *reader) hole(mark string) {
	if r.depth++; r.depth > scan.MaxNesting {
		r.fail(r.pos, fmt.Sprintf("its strings nest more than %d deep", scan.MaxNesting))
	}
	r.pos += len(mark)
	if strings.HasSuffix(mark, "(") {
		r.code('(', ')')
	} else {
		r.code('{', '}')
	}
	r.pos, r.depth = min(r.pos+1, len(r.source)), r.depth-1
}
