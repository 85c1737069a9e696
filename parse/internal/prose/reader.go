package prose

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"sync"

	"adrcheck/parse/internal/words"
)

// reader fills a document.
type reader struct {
	doc *Document
	// src is the decoded file. masked is what the Markdown parser sees: the same bytes at the
	// same offsets, but for those that would mislead it.
	src, masked []byte
	copied      bool
	mdx         bool
	outline     outline
	// nextSimple indexes the first simple block that has not been read.
	nextSimple int
	*line
}

// buffers keeps the scratch space of readers, which would otherwise be grown anew for each file.
var buffers = sync.Pool{New: func() any { return new(line) }}

// released keeps documents whose lists of sentences and blocks can be filled again.
var released sync.Pool

// Release lets a later Read use the document's memory. Strings taken from it stay good.
func (d *Document) Release() { released.Put(d) }

func newReader(doc *Document) *reader {
	src := doc.Source.Bytes
	if spare, ok := released.Get().(*Document); ok {
		doc.Sentences, doc.Blocks, doc.marks, doc.runs = spare.Sentences[:0], spare.Blocks[:0], spare.marks[:0], spare.runs[:0]
		doc.Sections, doc.tokens = spare.Sections[:0], spare.tokens
	}
	return &reader{doc: doc, src: src, masked: src, line: buffers.Get().(*line)}
}

func (r *reader) release() {
	clear(r.simple)
	r.simple = r.simple[:0]
	buffers.Put(r.line)
}

var markdownExtensions = words.NewSet(".md .markdown .mdx .mdown .mkd .mkdn .mdwn .qmd .rmd")

func (r *reader) read(name string) error {
	if err := r.cutFrontMatter(); err != nil {
		return err
	}
	if err := refuseCostly(r.doc.Source, r.masked); err != nil {
		return err
	}
	extension := strings.ToLower(path.Ext(name))
	r.mdx = extension == ".mdx"
	r.doc.Plain = isPlain(r.masked, markdownExtensions[extension])
	if r.doc.Plain {
		r.readPlain()
	} else {
		r.readMarkdown()
	}
	if sentences := r.doc.Sentences; len(sentences) > maxSentences {
		return r.doc.Source.Errorf(sentences[maxSentences].Start, "past the limit of %d sentences", maxSentences)
	}
	r.closeSections(0, len(r.src))
	for i := range r.doc.Sentences {
		r.doc.Sentences[i].Title = r.doc.Title
	}
	slices.SortStableFunc(r.doc.Comments, func(a, b Comment) int { return a.Start - b.Start })
	return nil
}

// edit makes masked safe to write to.
func (r *reader) edit() []byte {
	if !r.copied {
		r.maskedCopy = append(r.maskedCopy[:0], r.masked...)
		r.masked, r.copied = r.maskedCopy, true
	}
	return r.masked
}

// blank hides a stretch of the file from the Markdown parser and keeps its line ends.
func (r *reader) blank(start, end int) {
	masked := r.edit()
	for i := start; i < end; i++ {
		if masked[i] != '\n' {
			masked[i] = ' '
		}
	}
}

// cutFrontMatter takes the metadata off the top of the file.
func (r *reader) cutFrontMatter() error {
	first, rest, _ := bytes.Cut(r.src, []byte{'\n'})
	fence := string(bytes.TrimRight(first, " \t"))
	if fence != "---" && fence != "+++" || fence == "---" && !opensMapping(rest) {
		return nil
	}
	start := len(r.src) - len(rest)
	at := start
	for line := range bytes.Lines(rest) {
		if closer := string(bytes.TrimRight(line, " \t\n")); closer == fence || closer == "..." && fence == "---" {
			r.doc.FrontMatter, r.doc.TOML = r.src[start:at], fence == "+++"
			r.blank(0, at+len(line))
			return nil
		}
		at += len(line)
	}
	return r.doc.Source.Errorf(0, "front matter is never closed: no second %q line follows", fence)
}

// opensMapping tells front matter from a horizontal rule with Markdown under it.
func opensMapping(text []byte) bool {
	gap := false
	for line := range bytes.Lines(text) {
		switch line = bytes.TrimSpace(line); {
		case len(line) == 0:
			gap = true
		case line[0] == '#':
		case !gap:
			return line[0] != '*'
		default:
			key, _, found := bytes.Cut(line, []byte{':'})
			return found && len(key) > 0 && words.IsLower(key[0]) && !bytes.ContainsAny(key, " *")
		}
	}
	return false
}
