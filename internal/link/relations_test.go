package link_test

import (
	"testing"

	"adrcheck/internal/link"
	"adrcheck/parse"
)

func TestASupersededRecordThatStillSaysAccepted(t *testing.T) {
	for _, c := range []struct {
		older, statement string
		want             bool
	}{
		{"Status: Accepted\n\n## Notes\n\nADR-2 builds on this.", "Supersedes ADR-1.", true},
		{"Status: Superseded by ADR-2", "Supersedes ADR-1.", false},
		{"Status: Accepted. Amended by ADR-2.", "Supersedes ADR-1.", false},
		{"Status: Partly superseded by ADR-2", "Supersedes ADR-1.", false},
		{"Status: Accepted\n\nSee ADR-2.", "Supersedes ADR-1's retry rule.", false},
	} {
		var records []*parse.Record
		for _, file := range [][2]string{{"adr/0002-b.md", c.statement}, {"adr/0001-a/README.md", c.older}} {
			record, err := parse.Parse(file[0], []byte("# T\n\n"+file[1]))
			if err != nil {
				t.Fatal(err)
			}
			records = append(records, record)
		}
		relation := link.Link(memTree{}, records, link.Options{}).Records[0].Relations[0]
		if !relation.Exists || relation.StillAccepted != c.want {
			t.Errorf("%q after %q: %+v", c.statement, c.older, relation)
		}
	}
}
