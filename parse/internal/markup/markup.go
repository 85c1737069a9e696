// Package markup holds the table of record formats. Each has a package below this one.
package markup

import (
	"path"
	"slices"
	"strings"

	"adrcheck/parse/internal/markup/asciidoc"
	"adrcheck/parse/internal/markup/markdown"
	"adrcheck/parse/internal/markup/rst"
	"adrcheck/parse/internal/prose"
)

// Formats returns every format.
func Formats() []prose.Format {
	return []prose.Format{
		markdown.Markdown(),
		markdown.MDX(),
		markdown.Variants(),
		markdown.Plain(),
		rst.Format(),
		asciidoc.Format(),
	}
}

// FormatOf returns the format that a file's extension names, or else plain text.
func FormatOf(file string) prose.Format {
	extension := strings.ToLower(path.Ext(file))
	for _, format := range Formats() {
		if slices.Contains(format.Extensions, extension) {
			return format
		}
	}
	return markdown.Plain()
}

// IsKnown reports whether a format has the file's extension.
func IsKnown(file string) bool {
	return slices.Contains(FormatOf(file).Extensions, strings.ToLower(path.Ext(file)))
}

// Read reads a file. The path only tells its format. An error is a *source.Error.
func Read(file string, data []byte) (*prose.Document, error) { return FormatOf(file).Read(data) }
