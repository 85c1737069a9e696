package parse

import (
	"strings"

	"adrcheck/parse/internal/markup"
	"adrcheck/parse/internal/prose"
)

// Format is a markup language in which records are written.
type Format struct {
	Name string
	// Extensions are in lower case, with the dot.
	Extensions []string
	// Searched is true if files of this format are looked for without being asked for.
	Searched bool
	// CommentsStandAlone is true if a comment cannot share a line with text. It then follows the
	// paragraph or item that it is about, after a blank line.
	CommentsStandAlone bool

	spelling prose.Format
}

// Formats returns every format that Parse reads.
func Formats() (all []Format) {
	for _, format := range markup.Formats() {
		all = append(all, publicFormat(format))
	}
	return all
}

// FormatOf returns the format in which Parse reads a path.
func FormatOf(path string) Format { return publicFormat(markup.FormatOf(path)) }

func publicFormat(f prose.Format) Format {
	return Format{
		Name: f.Name, Extensions: f.Extensions, Searched: f.Searched, CommentsStandAlone: f.Comment[1] == "",
		spelling: f,
	}
}

// Code spells text as inline code. ok is false if Parse would not read the same text back.
func (f Format) Code(text string) (code string, ok bool) {
	code = f.spelling.Code(text)
	doc, err := f.spelling.Read([]byte("See " + code + "."))
	return code, err == nil && len(doc.Blocks) == 1 && doc.Blocks[0].Text == "See `"+text+"`."
}

// Directive spells a directive, such as "pinned-by ID" or "waive REASON", as a comment. ok is
// false if the text would end the comment early.
func (f Format) Directive(text string) (comment string, ok bool) {
	opener, closer := f.spelling.Comment[0], f.spelling.Comment[1]
	endsEarly := strings.ContainsAny(text, "\r\n") || closer != "" && strings.Contains(text, strings.TrimSpace(closer))
	return opener + "adrcheck: " + text + closer, !endsEarly
}
