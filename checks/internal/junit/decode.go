package junit

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// escapeStandIn carries ESC through the XML decoder, so that colour codes can be removed whole.
const escapeStandIn = '\uE01B'

// newDecoder streams a report, and mends what real ones hold and XML forbids.
func newDecoder(report io.Reader) *xml.Decoder {
	buffered := bufio.NewReader(transform.NewReader(report, unicode.BOMOverride(transform.Nop)))
	head, _ := buffered.Peek(200) // the decoder meets the same error
	var text io.Reader = buffered
	// The XML decoder would switch encodings only after the mending.
	if label := declaredEncoding(string(head)); label != "" && !strings.HasPrefix(strings.ToUpper(label), "UTF") {
		if encoding, _ := ianaindex.IANA.Encoding(label); encoding != nil {
			text = encoding.NewDecoder().Reader(text)
		}
	}
	decoder := xml.NewDecoder(transform.NewReader(text, controlFilter{}))
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	return decoder
}

func declaredEncoding(head string) string {
	declaration, _, _ := strings.Cut(head, "?>")
	_, rest, _ := strings.Cut(declaration, "encoding=")
	words := strings.FieldsFunc(rest, func(r rune) bool { return r == '"' || r == '\'' })
	if !strings.HasPrefix(declaration, "<?xml") || len(words) == 0 {
		return ""
	}
	return words[0]
}

// controlFilter drops control characters, raw or as references, and replaces broken UTF-8.
type controlFilter struct{ transform.NopResetter }

// longestReference is how far the filter looks ahead.
const longestReference = len("&#x0000001b;")

func (controlFilter) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) {
		rest := src[read:]
		if len(rest) < longestReference && !atEOF {
			return written, read, transform.ErrShortSrc
		}
		if len(dst)-written < utf8.UTFMax {
			return written, read, transform.ErrShortDst
		}
		r, size := nextCharacter(rest)
		read += size
		switch {
		case r == '\x1b':
			written += utf8.EncodeRune(dst[written:], escapeStandIn)
		case !isForbidden(r):
			written += utf8.EncodeRune(dst[written:], r)
		}
	}
	return written, read, nil
}

// nextCharacter takes a reference to a forbidden character for that character.
func nextCharacter(text []byte) (r rune, size int) {
	if text[0] == '&' {
		reference, _, closed := bytes.Cut(text[:min(len(text), longestReference)], []byte(";"))
		digits, numeric := strings.CutPrefix(string(reference), "&#")
		base := 10
		if hex, isHex := strings.CutPrefix(digits, "x"); isHex {
			digits, base = hex, 16
		}
		if code, err := strconv.ParseUint(digits, base, 16); closed && numeric && err == nil && isForbidden(rune(code)) {
			return rune(code), len(reference) + 1
		}
	}
	return utf8.DecodeRune(text)
}

func isForbidden(r rune) bool {
	isSpace := r == '\t' || r == '\n' || r == '\r'
	return r < ' ' && !isSpace || r == 0xFFFE || r == 0xFFFF
}
