package checks

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	utf16 "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const (
	// maxSourceBytes bounds a file that a static check reads.
	maxSourceBytes = 32 << 20
	// siteExcerptRunes is the length at which an excerpt is cut.
	siteExcerptRunes = 100
)

// appendingTree is a tree that can read into memory that is in hand.
type appendingTree interface {
	Tree
	AppendFile(buf []byte, path string) ([]byte, error)
}

// oneBufferTree reads each file over the one before, so it serves one goroutine.
type oneBufferTree struct {
	appendingTree
	buffer []byte
}

func withOneBuffer(tree Tree) Tree {
	if appending, ok := tree.(appendingTree); ok {
		return &oneBufferTree{appendingTree: appending}
	}
	return tree
}

func (t *oneBufferTree) ReadFile(path string) ([]byte, error) {
	text, err := t.AppendFile(t.buffer[:0], path)
	if err == nil {
		t.buffer = text
	}
	return text, err
}

// readSource returns a file as UTF-8 with LF line ends and no byte order mark.
// Lines and columns stay those that an editor shows.
func readSource(tree Tree, file string) ([]byte, error) {
	text, err := tree.ReadFile(file)
	if err != nil {
		// The path of a PathError may be absolute, and the report names the file already.
		if pathError, ok := errors.AsType[*fs.PathError](err); ok {
			return nil, pathError.Err
		}
		return nil, err
	}
	if len(text) > maxSourceBytes {
		return nil, fmt.Errorf("it is larger than %d MiB", maxSourceBytes>>20)
	}
	if wide := wideEncoding(text); wide != nil {
		if text, err = wide.NewDecoder().Bytes(text); err != nil {
			return nil, err
		}
	}
	text = bytes.TrimPrefix(text, []byte("\uFEFF"))
	if bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	return text, nil
}

// wideEncoding recognises UTF-16 and UTF-32 by a byte order mark, or by the zeros of a first
// character that is ASCII. It returns nil for anything else.
func wideEncoding(text []byte) encoding.Encoding {
	if len(text) < 2 {
		return nil
	}
	zeros := func(at ...int) bool {
		for _, i := range at {
			if i >= len(text) || text[i] != 0 {
				return false
			}
		}
		return true
	}
	switch mark := string(text[:2]); {
	case zeros(2, 3) && (mark == "\xff\xfe" || zeros(1)):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case zeros(0, 1):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case mark == "\xff\xfe" || zeros(1):
		return utf16.UTF16(utf16.LittleEndian, utf16.IgnoreBOM)
	case mark == "\xfe\xff" || zeros(0):
		return utf16.UTF16(utf16.BigEndian, utf16.IgnoreBOM)
	}
	return nil
}

// sourceCursor turns rising offsets into lines and columns in one pass over the text.
type sourceCursor struct {
	text                 []byte
	offset, line, column int
}

func (c *sourceCursor) moveTo(offset int) (line, column int) {
	passed := c.text[c.offset:offset]
	if last := bytes.LastIndexByte(passed, '\n'); last >= 0 {
		c.line += bytes.Count(passed, []byte("\n"))
		c.column, passed = 0, passed[last+1:]
	}
	c.column += utf8.RuneCount(passed)
	c.offset = offset
	return c.line + 1, c.column + 1
}

// siteExcerpt puts the start of some code on one short, printable line.
func siteExcerpt(code []byte) string {
	code = code[:min(len(code), 20*siteExcerptRunes)]
	words := strings.FieldsFunc(string(code), func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	runes := []rune(strings.Join(words, " "))
	if len(runes) > siteExcerptRunes {
		return string(runes[:siteExcerptRunes-1]) + "…"
	}
	return string(runes)
}
