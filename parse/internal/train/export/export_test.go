package main

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func exported(t *testing.T, what string, files fstest.MapFS) (rows []row, warnings string, err error) {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	var stdout, stderr bytes.Buffer
	err = run([]string{what, dir}, &stdout, &stderr)
	for decoder := json.NewDecoder(&stdout); decoder.More(); {
		rows = append(rows, row{})
		if err := decoder.Decode(&rows[len(rows)-1]); err != nil {
			t.Fatal(err)
		}
	}
	return rows, stderr.String(), err
}

func TestRecordsGiveEachSentenceWithItsPlace(t *testing.T) {
	const record = "## Decision\n\nThese hold:\n\n- Every spawn is bounded.\n- [ ] Every query is bounded.\n"
	rows, warnings, err := exported(t, "records", fstest.MapFS{
		"a+b/1.md": {Data: []byte(record)}, "a+b/2.md": {Data: []byte("PK\x03\x04\x00\x00\x00\x01\x02")}, "a+b/x.go": {},
	})
	if err != nil || len(rows) != 4 || !strings.Contains(warnings, "a+b/2.md") {
		t.Fatalf("%d rows, warnings %q, error %v", len(rows), warnings, err)
	}
	rule := rows[2]
	if record[rule.Offset:rule.EndOffset] != rule.Text || rule.Heading != "Decision" || rule.LeadIn != "These hold:" {
		t.Errorf("got %+v", rule)
	}
	if got := strings.Join(rule.Words, " "); got != " Decision These hold : Every spawn is bounded ." {
		t.Errorf("the model reads %q", got)
	}
	if !rule.Plain || rule.Vetoed || !rows[3].Vetoed {
		t.Errorf("the rulings are %+v and %+v", rule.Ruling, rows[3].Ruling)
	}
}

func TestAFaultyExampleIsNamedByItsLine(t *testing.T) {
	_, _, err := exported(t, "examples", fstest.MapFS{"a.txt": {Data: []byte("[decision | item]\nU Fine.\nX Not fine.\n")}})
	if err == nil || !strings.HasPrefix(err.Error(), `a.txt:3: the label "X"`) {
		t.Errorf("got %v", err)
	}
}

func TestTheProjectsExamplesCanBeRead(t *testing.T) {
	if err := run([]string{"examples", filepath.Join("..", "examples")}, io.Discard, io.Discard); err != nil {
		t.Error(err)
	}
}
