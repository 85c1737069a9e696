package textfile

import (
	"errors"
	"slices"
	"testing"
	"unicode/utf8"
)

func TestDecode(t *testing.T) {
	for name, c := range map[string]struct {
		data, want string
		offsets    []int
	}{
		"line ends":           {"a\r\nb\r", "a\nb\n", []int{0, 1, 3, 4}},
		"marked UTF-8":        {"\xef\xbb\xbfé!", "é!", []int{3, 5}},
		"pasted Windows-1252": {"é\x93a", "é“a", []int{0, 2, 3}},
		"marked UTF-16":       {"\xfe\xff\xd8\x3d\xde\x00\x00a", "😀a", []int{2, 6}},
		"unmarked UTF-16":     {"a\x00\xe9\x00", "aé", []int{0, 2}},
		"marked UTF-32":       {"\xff\xfe\x00\x00a\x00\x00\x00", "a", []int{4}},
		"unmarked UTF-32":     {"\x00\x00\x00a\x00\x00\x00b", "ab", []int{0, 4}},
	} {
		var offsets []int
		for offset := range Characters([]byte(c.data)) {
			offsets = append(offsets, offset)
		}
		if got, err := Decode([]byte(c.data)); got != c.want || err != nil || !slices.Equal(offsets, c.offsets) {
			t.Errorf("%s: got %q at %v, %v", name, got, offsets, err)
		}
	}
	if _, err := Decode([]byte("text\x00")); !errors.Is(err, ErrBinary) {
		t.Errorf("a NUL byte gave %v", err)
	}
}

// Baseline entries hash a site's bytes, so these must not change.
func TestUTF8KeepsOtherBytes(t *testing.T) {
	if got := string(UTF8([]byte("caf\xe9\x00\r\n"))); got != "caf\xe9\x00\n" {
		t.Errorf("got %q", got)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte("\xff\xfea\x00\r\x00\n\x00\x3d\xd8"))
	f.Fuzz(func(t *testing.T, data []byte) {
		for offset := range Characters(data) {
			if offset >= len(data) {
				t.Fatalf("offset %d is past the end", offset)
			}
		}
		text, err := Decode(data)
		if raw := UTF8(data); err == nil && utf8.Valid(raw) && text != string(raw) {
			t.Errorf("Decode gives %q and UTF8 %q", text, raw)
		}
	})
}
