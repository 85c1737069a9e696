// Package parse reads a decision record: its status, relations and sections, the sentences that
// make claims, and the tests and checks that it cites. It does no I/O, so it knows what a record
// says and not whether that is so.
package parse

import (
	"strings"
	"sync"

	"adrcheck/model"
	"adrcheck/parse/internal/detect"
	"adrcheck/parse/internal/header"
	"adrcheck/parse/internal/markup"
	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/source"
)

// MaxSize is the size in bytes of the largest file that Parse reads.
const MaxSize = prose.MaxSize

// Error is a fault at a place in a record: its Line, its Column and a Message.
type Error = source.Error

// Parse reads the record at a path, which is relative to the repository's root and has forward
// slashes. The record keeps data, which must not change. Any error is an *Error: the file is
// binary, has broken front matter or is past a limit.
func Parse(path string, data []byte) (*Record, error) {
	r, err := read(path, data, nil)
	if err != nil {
		return nil, err
	}
	return r.record, nil
}

// reading is a record that is being parsed.
type reading struct {
	record     *Record
	doc        *prose.Document
	classifier detect.Classifier
	// notes holds what is known of each sentence of doc.
	notes []note
}

// reread gives back what a record does not keep. It does not ask the classifier again, which costs the most.
func (r *Record) reread() (*reading, error) { return read(r.Path, r.data, r.judgements) }

func read(path string, data []byte, judgements []detect.Judgement) (*reading, error) {
	doc, err := markup.Read(path, data)
	if err != nil {
		return nil, err
	}
	r := &reading{
		record: &Record{Path: path, data: data, judgements: judgements}, doc: doc,
		classifier: detect.Shipped(), notes: make([]note, len(doc.Sentences)),
	}
	if err := r.readHeader(); err != nil {
		return nil, err
	}
	r.readSections()
	r.judge()
	for _, stage := range []func() error{r.readCitations, r.readDirectives, r.collectClaims} {
		if err := stage(); err != nil {
			return nil, err
		}
	}
	document := model.Document{Status: string(r.record.Status), Parts: r.record.Parts}
	isForeign := sync.OnceValue(r.isForeign)
	for i := range r.record.Citations {
		c := &r.record.Citations[i]
		c.Old = c.Old || document.At(c.Line).Status == string(Proposed) || !c.Checks && isForeign()
	}
	r.findUnread(isForeign)
	return r, nil
}

func (r *reading) readHeader() error {
	matter, err := header.ReadFrontMatter(r.doc)
	if err != nil {
		return err
	}
	record := r.record
	record.FrontMatter, record.Title = matter.Values, r.doc.Title
	if record.Title == "" {
		record.Title, _ = matter.Text("title")
	}
	record.ID = header.ID(record.Path, matter, record.Title)
	relations := header.Relations(record.Path, record.ID, r.doc, matter)
	for _, found := range relations {
		record.Relations = append(record.Relations, Relation{
			Kind: found.Kind, Text: found.Text, File: found.File, ID: found.ID,
			Line: found.Line, Column: found.Column, Quotes: found.Quotes, Partial: found.Partial,
		})
	}
	parts := header.Parts(record.Path, r.doc)
	status, line := header.Status(record.Path, r.doc, matter, relations, parts)
	record.Status, record.StatusLine = Status(status), line
	record.PartlySuperseded = record.Status == Accepted && header.SpeaksOfSuccessor(r.doc, matter)
	for _, part := range parts {
		record.Parts = append(record.Parts, Part{
			ID: part.ID, Title: part.Title, Status: part.Status,
			Line: r.doc.Source.Line(part.Start), EndLine: r.lastLine(part.Start, part.End),
		})
	}
	for _, attribute := range r.doc.Attributes {
		if _, taken := record.FrontMatter[attribute[0]]; !taken {
			record.FrontMatter[attribute[0]] = attribute[1]
		}
	}
	return nil
}

func (r *reading) readSections() {
	text := r.doc.Source
	r.record.Sections = make([]Section, len(r.doc.Sections))
	for i, s := range r.doc.Sections {
		r.record.Sections[i] = Section{
			Title: s.Title, Level: s.Level, Role: s.Role,
			Line: text.Line(s.Start), EndLine: r.lastLine(s.Start, s.End),
		}
	}
}

func (r *reading) lastLine(start, end int) int { return r.doc.Source.Line(max(start, end-1)) }

// span places a stretch of the decoded text.
func (r *reading) span(start, end int) Span { return spanIn(r.doc.Source, start, end) }

func spanIn(text *source.Text, start, end int) Span {
	span := Span{Offset: text.Stored(start), EndOffset: text.Stored(end)}
	span.Line, span.Column = text.Position(start)
	span.EndLine, span.EndColumn = text.Position(end)
	return span
}

func (r *reading) passage(sentence int) Passage {
	s := &r.doc.Sentences[sentence]
	return Passage{Span: r.span(s.Start, s.End), Text: s.Text}
}

// Lines returns the lines of a text file, decoded and numbered as Parse does: line n is element n-1.
func Lines(data []byte) []string {
	if len(data) == 0 {
		return nil
	}
	return strings.Split(strings.TrimSuffix(string(source.Decode(data).Bytes), "\n"), "\n")
}

// Encoder returns a function that writes text in the encoding of the file data, for editing it.
func Encoder(data []byte) func(text string) ([]byte, error) { return source.Encoder(data) }
