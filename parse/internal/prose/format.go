package prose

import (
	"bytes"
	"fmt"
	"slices"

	"adrcheck/parse/internal/source"
	"adrcheck/parse/internal/words"
)

// Format is a markup language in which records are written.
type Format struct {
	Name       string
	Extensions []string
	// Searched is true if files of this format are looked for without being asked for.
	Searched bool
	// Code spells inline code.
	Code func(text string) string
	// Comment is what opens and closes a comment. One that nothing closes has its own lines.
	Comment [2]string
	// Fill hands the file's blocks and comments to the builder, in order.
	Fill func(*Builder) error
}

// The limits on a file of any format, each far above what real records use.
const (
	// MaxSize is in bytes.
	MaxSize      = 4 << 20
	MaxLines     = 100_000
	MaxNesting   = 100
	maxSentences = 100_000
)

// Read reads a file of this format. An error is a *source.Error.
func (f Format) Read(data []byte) (*Document, error) {
	if len(data) > MaxSize {
		message := fmt.Sprintf("file size of %d bytes is past the limit of %d MiB", len(data), MaxSize>>20)
		return nil, &source.Error{Line: 1, Column: 1, Message: message}
	}
	text := source.Decode(data)
	if err := refuseBinary(text); err != nil {
		return nil, err
	}
	const usualSentence = 80 // bytes
	doc := &Document{Source: text, Sentences: make([]Sentence, 0, len(text.Bytes)/usualSentence)}
	b := &Builder{Doc: doc, Src: text.Bytes}
	if err := b.cutFrontMatter(); err != nil {
		return nil, err
	}
	if err := f.Fill(b); err != nil {
		return nil, err
	}
	if len(doc.Sentences) > maxSentences {
		return nil, text.Errorf(doc.Sentences[maxSentences].Start, "past the limit of %d sentences", maxSentences)
	}
	b.closeSections(0, len(b.Src))
	for i := range doc.Sentences {
		doc.Sentences[i].Title = doc.Title
	}
	slices.SortStableFunc(doc.Comments, func(a, b Comment) int { return a.Start - b.Start })
	return doc, nil
}

func refuseBinary(text *source.Text) error {
	if at := bytes.IndexByte(text.Bytes, 0); at >= 0 {
		return text.Errorf(at, "binary file: it holds a NUL byte")
	}
	const sample = 4096
	head, controls := text.Bytes[:min(len(text.Bytes), sample)], 0
	for _, b := range head {
		if b < ' ' && (b < '\t' || b > '\r') && b != 0x1b {
			controls++
		}
	}
	// Random bytes are one tenth control characters; text has a stray one at most.
	if controls > 2 && controls*20 > len(head) {
		return text.Errorf(0, "binary file: it is full of control characters")
	}
	return nil
}

// cutFrontMatter takes the metadata off the top of the file.
func (b *Builder) cutFrontMatter() error {
	first, rest, _ := bytes.Cut(b.Src, []byte{'\n'})
	fence := string(bytes.TrimRight(first, " \t"))
	if fence != "+++" && (fence != "---" || !opensMapping(rest)) {
		return nil
	}
	start := len(b.Src) - len(rest)
	at := start
	for line := range bytes.Lines(rest) {
		if closer := string(bytes.TrimRight(line, " \t\n")); closer == fence || closer == "..." && fence == "---" {
			b.Doc.FrontMatter, b.Doc.TOML, b.Body = b.Src[start:at], fence == "+++", at+len(line)
			return nil
		}
		at += len(line)
	}
	return b.Doc.Source.Errorf(0, "front matter is never closed: no second %q line follows", fence)
}

// opensMapping tells front matter from a horizontal rule with text under it.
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
