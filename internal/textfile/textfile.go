// Package textfile reads the project's own small files, whatever editor saved them.
package textfile

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// ErrBinary is returned for data that is text in no encoding that Decode knows.
var ErrBinary = errors.New("it holds NUL bytes, so it is binary or UTF-16 without a byte order mark; save it as UTF-8")

// Decode returns data as UTF-8 with LF line ends. It reads UTF-8, UTF-16 with a byte order mark,
// and else Windows-1252.
func Decode(data []byte) (string, error) {
	var from encoding.Encoding
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		from = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case !utf8.Valid(data):
		from = charmap.Windows1252
	}
	if from != nil {
		var err error
		if data, err = from.NewDecoder().Bytes(data); err != nil {
			return "", err
		}
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return "", ErrBinary
	}
	return strings.ReplaceAll(strings.ReplaceAll(string(data), "\r\n", "\n"), "\r", "\n"), nil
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
