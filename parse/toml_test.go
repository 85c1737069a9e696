package parse_test

import (
	"reflect"
	"strings"
	"testing"

	"adrcheck/parse"
)

func TestTOMLFrontMatter(t *testing.T) {
	text := "+++\ndate = 2024-05-01\ntags = [\n  'a',\n  2,\n]\nstatus = 'rejected'\n[extra]\nstatus = '14'\n+++\n# T\n"
	record, err := parse.Parse("a.md", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]any{
		"date": "2024-05-01", "tags": []any{"a", 2}, "status": "rejected", "extra": map[string]any{"status": "14"},
	}
	if !reflect.DeepEqual(record.FrontMatter, want) || record.Status != parse.Rejected || record.StatusLine != 7 {
		t.Errorf("got %v, %s on line %d", record.FrontMatter, record.Status, record.StatusLine)
	}
	_, err = parse.Parse("a.md", []byte("+++\na = 1\nstatus = accepted\n+++\n# T\n"))
	if err == nil || !strings.Contains(err.Error(), "3:10") || !strings.Contains(err.Error(), "not valid TOML") {
		t.Errorf("got %v", err)
	}
}
