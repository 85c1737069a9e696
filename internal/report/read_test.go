package report

import (
	"io"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestJSONKeepsHostileTextExactly(t *testing.T) {
	for _, text := range hostileTexts {
		want := poisoned(strings.ToValidUTF8(text, ""), false)
		got, err := Read(strings.NewReader(rendered(t, "json", want, Options{})))
		if err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(got.Findings[0], want.Findings[0]) {
			t.Errorf("got %+v, want %+v", got.Findings[0], want.Findings[0])
		}
	}
}

func TestReadAccepts(t *testing.T) {
	const minimal = `{"version": 1, "root": "web", "findings": [], "later": {"a": 1}}`
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(minimal)
	for _, input := range []string{minimal, "\ufeff" + minimal, utf16} {
		if r, err := Read(strings.NewReader(input)); err != nil || r.Root != "web" {
			t.Errorf("%q: got %v, %v", input, r, err)
		}
	}
}

func TestReadRefuses(t *testing.T) {
	for input, want := range map[string]string{
		" \n":                               "empty",
		"{\n  \"version\": 1,\n  oops":      "line 3, column 3: the report is not JSON",
		`{"version": 1, "findings": []} {}`: "not JSON",
		`[]`:                                "the top level cannot be a JSON array",
		`null`:                              "not an adrcheck report",
		`{"version": 1}`:                    `needs "version" and "findings"`,
		`{"version": "2.1.0", "runs": []}`:  `"version" cannot be a JSON string`,
		`{"version": 2, "findings": {}}`:    "upgrade adrcheck",
		`{"version":1,"findings":[{"line":true}]}`: `"findings.line" cannot be a JSON bool`,
	} {
		if _, err := Read(strings.NewReader(input)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", input, err, want)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestReadStopsAtItsLimit(t *testing.T) {
	if _, err := Read(endless{}); err == nil || !strings.Contains(err.Error(), "64 MiB") {
		t.Errorf("got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`{"version":1,"findings":[{"line":-5,"column":99,"end_column":-1,"source":"x","claim":"c"}],"claims":[{"id":"c","restates":"c"}]}`)
	f.Add(`{"version":1,"base":{"fixed":-1},"findings":[{"rule":"dead-pin","removed":true,"column":9223372036854775807,"source":"x"}],"checks":[{}]}`)
	f.Fuzz(func(t *testing.T, input string) {
		r, err := Read(strings.NewReader(input))
		if err != nil {
			return
		}
		for _, format := range Formats() {
			if err := Write(io.Discard, format, r, Options{BlobURL: blobURL, MaxBytes: 8000}); err != nil {
				t.Errorf("%s: %v", format, err)
			}
		}
	})
}
