package source

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

const byteOrderMark = "\xef\xbb\xbf"

type encoding int

const (
	// utf8OrANSI reads each byte that is not UTF-8 as Windows-1252, so text pasted from one
	// encoding into the other survives.
	utf8OrANSI encoding = iota
	ansi
	utf16LE
	utf16BE
	utf32LE
	utf32BE
)

// marks lists the byte order marks, each before any that it starts with.
var marks = []struct {
	mark string
	encoding
}{
	{byteOrderMark, utf8OrANSI},
	{"\xff\xfe\x00\x00", utf32LE},
	{"\x00\x00\xfe\xff", utf32BE},
	{"\xff\xfe", utf16LE},
	{"\xfe\xff", utf16BE},
}

// sniff returns the encoding of data and the length of its byte order mark.
func sniff(data []byte) (encoding, int) {
	for _, m := range marks {
		if bytes.HasPrefix(data, []byte(m.mark)) {
			return m.encoding, len(m.mark)
		}
	}
	valid, invalid := 0, 0
	for at := 0; at < len(data); {
		r, size := utf8.DecodeRune(data[at:])
		if size > 1 {
			valid++
		} else if r == utf8.RuneError {
			invalid++
		}
		at += size
	}
	if invalid > 0 && valid == 0 {
		return ansi, 0
	}
	return utf8OrANSI, 0
}

func (e encoding) order() interface {
	binary.ByteOrder
	binary.AppendByteOrder
} {
	if e == utf16BE || e == utf32BE {
		return binary.BigEndian
	}
	return binary.LittleEndian
}

// next decodes the first character of data, which is not empty.
func (e encoding) next(data []byte) (rune, int) {
	switch e {
	case utf16LE, utf16BE:
		if len(data) < 2 {
			return utf8.RuneError, len(data)
		}
		r := rune(e.order().Uint16(data))
		if utf16.IsSurrogate(r) && len(data) >= 4 {
			if pair := utf16.DecodeRune(r, rune(e.order().Uint16(data[2:]))); pair != utf8.RuneError {
				return pair, 4
			}
		}
		return r, 2
	case utf32LE, utf32BE:
		if len(data) < 4 {
			return utf8.RuneError, len(data)
		}
		return rune(e.order().Uint32(data)), 4
	default:
		if r, size := utf8.DecodeRune(data); size > 1 || r != utf8.RuneError {
			return r, size
		}
		return charmap.Windows1252.DecodeByte(data[0]), 1
	}
}

// Encoder returns a function that writes text in the encoding of data.
func Encoder(data []byte) func(text string) ([]byte, error) {
	enc, _ := sniff(data)
	return enc.encode
}

func (e encoding) encode(text string) ([]byte, error) {
	var out []byte
	for _, r := range text {
		switch e {
		case utf16LE, utf16BE:
			for _, unit := range utf16.AppendRune(nil, r) {
				out = e.order().AppendUint16(out, unit)
			}
		case utf32LE, utf32BE:
			out = e.order().AppendUint32(out, uint32(r))
		case ansi:
			b, ok := charmap.Windows1252.EncodeRune(r)
			if !ok {
				return nil, fmt.Errorf("the file is in Windows-1252, which has no %q", r)
			}
			out = append(out, b)
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	return out, nil
}
