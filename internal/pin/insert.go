package pin

import (
	"fmt"
	"slices"
	"strings"

	"adrcheck/internal/textfile"
)

// file is a stored file with its text, in which a place is an offset of the text.
type file struct {
	data []byte
	text string
	// stored holds the offset in data of each byte of the text, and of its end.
	stored []int
}

func readFile(data []byte) file {
	f := file{data: data}
	var text strings.Builder
	for offset, r := range textfile.Characters(data) {
		size, _ := text.WriteRune(r)
		f.stored = append(f.stored, slices.Repeat([]int{offset}, size)...)
	}
	f.text, f.stored = text.String(), append(f.stored, len(data))
	return f
}

// place turns an offset of the stored bytes into one of the text.
func (f file) place(offset int) int {
	at, _ := slices.BinarySearch(f.stored, offset)
	return at
}

// lineEnd returns the place of the end of the line that holds a place.
func (f file) lineEnd(at int) int {
	if length := strings.IndexByte(f.text[at:], '\n'); length >= 0 {
		return at + length
	}
	return len(f.text)
}

// insert returns the stored bytes with a text added, in the file's own encoding and line ends.
func (f file) insert(at int, text string) ([]byte, error) {
	encoding := textfile.Encoding(f.data)
	if first := strings.IndexByte(f.text, '\n'); first >= 0 {
		newline, _ := encoding.NewDecoder().Bytes(f.data[f.stored[first]:f.stored[first+1]]) // it was read once already
		text = strings.ReplaceAll(text, "\n", string(newline))
	}
	added, err := encoding.NewEncoder().Bytes([]byte(text))
	if err != nil {
		return nil, fmt.Errorf("the file's encoding cannot hold %q; save it as UTF-8", strings.TrimSpace(text))
	}
	offset := f.stored[at]
	return slices.Concat(f.data[:offset], added, f.data[offset:]), nil
}
