// Package textfile turns the bytes of a file into text, whatever editor saved it.
package textfile

import (
	"bytes"
	"errors"
	"iter"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const byteOrderMark = "\ufeff"

// ErrBinary is returned for data that is not text.
var ErrBinary = errors.New("it holds NUL bytes, so it is not text; save it as UTF-8")

// UTF8 returns a file in UTF-8, UTF-16 or UTF-32 as UTF-8 with LF line ends and no byte order mark.
// Bytes that are none of these stay as they are. The result may share data's memory.
func UTF8(data []byte) []byte {
	text, _ := transcode(data)
	text = bytes.TrimPrefix(text, []byte(byteOrderMark))
	if bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	return bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
}

// Decode is UTF8 for a file that must be text. It reads the remaining bytes as Windows-1252.
func Decode(data []byte) (string, error) {
	var text strings.Builder
	for _, r := range Characters(data) {
		if r == 0 {
			return "", ErrBinary
		}
		text.WriteRune(r)
	}
	return text.String(), nil
}

// Characters yields the characters that Decode returns, each after its offset in data.
func Characters(data []byte) iter.Seq2[int, rune] {
	return func(yield func(int, rune) bool) {
		text, unit := transcode(data)
		for offset, previous := 0, rune(0); len(text) > 0; {
			r, size := utf8.DecodeRune(text)
			if size == 1 {
				r = charmap.Windows1252.DecodeByte(text[0])
			}
			switch {
			case offset == 0 && r == '\ufeff', r == '\n' && previous == '\r':
			case r == '\r' && !yield(offset, '\n'), r != '\r' && !yield(offset, r):
				return
			}
			switch text, previous = text[size:], r; unit {
			case 1:
				offset += size
			case 2:
				offset += unit * utf16.RuneLen(r)
			default:
				offset += unit
			}
		}
	}
}

// Encoding returns the encoding in which to write text into the file data.
func Encoding(data []byte) encoding.Encoding {
	if wide, _ := wideEncoding(data); wide != nil {
		return wide
	}
	onlyASCII := !bytes.ContainsFunc(bytes.ToValidUTF8(data, nil), func(r rune) bool { return r >= utf8.RuneSelf })
	if onlyASCII && !utf8.Valid(data) {
		return charmap.Windows1252
	}
	return encoding.Nop
}

// transcode turns UTF-16 and UTF-32 into UTF-8. unit is the size of data's code units in bytes.
func transcode(data []byte) (text []byte, unit int) {
	wide, unit := wideEncoding(data)
	if wide == nil {
		return data, unit
	}
	text, _ = wide.NewDecoder().Bytes(data) // these decoders replace what is invalid, and never fail
	return text, unit
}

// wideEncoding knows UTF-16 and UTF-32 by a first character that is a byte order mark or ASCII.
func wideEncoding(data []byte) (wide encoding.Encoding, unit int) {
	if len(data) < 2 {
		return nil, 1
	}
	first, second := string(data[:2]), string(data[2:min(4, len(data))])
	littleEndian := first == "\xff\xfe" || data[1] == 0
	switch {
	case littleEndian && second == "\x00\x00":
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM), 4
	case first == "\x00\x00":
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM), 4
	case littleEndian:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), 2
	case first == "\xfe\xff" || data[0] == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), 2
	}
	return nil, 1
}

// ConflictMarker reports whether line is one of the lines that git leaves in an unresolved merge.
func ConflictMarker(line string) bool {
	for _, marker := range [...]string{"<<<<<<<", "=======", ">>>>>>>", "|||||||"} {
		if line == marker || strings.HasPrefix(line, marker+" ") {
			return true
		}
	}
	return false
}
