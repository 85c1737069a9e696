package parse_test

import (
	"fmt"
	"strings"
	"testing"

	"adrcheck/parse"
)

// oneRecord is the same record in each format.
var oneRecord = map[string]string{
	".md": "# 7. Launch policy\n\nStatus: Accepted\n\nAmends [ADR-3](0003-poll.md).\n\n## Decision\n\n" +
		"Every spawn is *always*\nbounded. Pinned by `test/launch.test.ts::hides it`.\n\n" +
		"`scripts/check.py` enforces these:\n\n- Every menu is validated.\n  - No module imports `db`.\n" +
		"- [ ] Every query is audited.\n\n```js\nEvery example is ignored.\n```\n\n" +
		"!!! warning\n\n    Every handler is authenticated.\n\n    <!-- adrcheck: waive checked by eye -->\n\n" +
		"By area:\n\n| Area | Rule |\n|-|-|\n| Jobs | Every job is retried. Pinned by [the suite](../../jobs.test.ts). |\n\n" +
		"> Every quotation is ignored.\n\n### Storage\n\n**Rule:** every write is logged.\n\n<!-- adrcheck: pinned-by audit -->\n\n" +
		"## Alternatives\n\nEvery file is locked.\n",
	".rst": ".. _launch:\n\n================\n7. Launch policy\n================\n\n:Status: Accepted\n\n" +
		"Amends :doc:`ADR-3 <0003-poll>`.\n\nDecision\n========\n\n" +
		"Every spawn is *always*\nbounded. Pinned by ``test/launch.test.ts::hides it``.\n\n" +
		":file:`scripts/check.py` enforces these:\n\n- Every menu is validated.\n\n  - No module imports ``db``.\n\n" +
		"- [ ] Every query is audited.\n\n.. code-block:: js\n\n   Every example is ignored.\n\n" +
		".. warning:: Every handler is authenticated.\n\n   .. adrcheck: waive checked by eye\n\n" +
		"By area:\n\n+------+-------------------------+\n| Area | Rule                    |\n+======+=========================+\n" +
		"| Jobs | Every job is retried.   |\n|      | Pinned by `the suite`_. |\n+------+-------------------------+\n\n" +
		"   Every quotation is ignored.\n\n.. _the suite: ../../jobs.test.ts\n\n" +
		"Storage\n-------\n\n**Rule:** every write is logged.\n\n.. adrcheck: pinned-by audit\n\n" +
		"Alternatives\n============\n\nEvery file is locked.\n",
	".adoc": "= 7. Launch policy\nJo Writer <jo@example.com>\n:status: Accepted\n:child: spawn\n\n" +
		"Amends xref:0003-poll.adoc[ADR-3].\n\n[[decision]]\n== Decision\n\n" +
		"Every {child} is _always_\n// a remark\nbounded. Pinned by `+test/launch.test.ts::hides it+`.\n\n" +
		"`scripts/check.py` enforces these:\n\n* Every menu is validated.\n** No module imports `db`.\n" +
		"* [ ] Every query is audited.\n\n[source,js]\n----\nEvery example is ignored.\n----\n\n" +
		"WARNING: Every handler is authenticated.\n// adrcheck: waive checked by eye\n\n" +
		"By area:\n\n|===\n|Area |Rule\n\n|Jobs\n|Every job is retried. Pinned by link:../../jobs.test.ts[the suite].\n|===\n\n" +
		"____\nEvery quotation is ignored.\n____\n\n=== Storage\n\n*Rule:* every write is logged.\n\n// adrcheck: pinned-by audit\n\n" +
		"== Alternatives\n\nEvery file is locked.\n",
}

func outline(r *parse.Record) (lines []string) {
	lines = append(lines, fmt.Sprint(r.ID, r.Title, r.Status, r.Problems, r.Unread))
	for _, relation := range r.Relations {
		lines = append(lines, relation.Kind+" "+relation.ID)
	}
	for _, s := range r.Sections {
		lines = append(lines, fmt.Sprint(s.Level, s.Title, s.Role))
	}
	for _, c := range r.Claims {
		line := fmt.Sprint(c.Text, " ", c.Kind, c.Confidence, c.Section, c.Waiver)
		for _, pin := range c.Pins {
			line += fmt.Sprint(" <- ", r.Citations[pin.Citation].Text, " ", pin.Explicit)
		}
		lines = append(lines, line)
	}
	return lines
}

func TestARecordReadsTheSameInEachFormat(t *testing.T) {
	want := outline(mustParse(t, "docs/adr/0007-launch.md", oneRecord[".md"]))
	all := strings.Join(want, "\n")
	for _, part := range []string{
		"amends 3", "<- test/launch.test.ts::hides it true", "<- scripts/check.py false", "checked by eye",
		"<- jobs.test.ts true", "<- audit true",
	} {
		if !strings.Contains(all, part) {
			t.Errorf("%q is not in\n%s", part, all)
		}
	}
	if strings.Contains(all, "ignored") || strings.Contains(all, "audited") || strings.Contains(all, "locked") {
		t.Errorf("too much is claimed:\n%s", all)
	}
	for extension, text := range oneRecord {
		for _, saved := range []string{text, strings.ReplaceAll(text, "\n", " \r\n")} {
			record := mustParse(t, "docs/adr/0007-launch"+extension, saved)
			same(t, extension, outline(record), want)
			for _, c := range record.Citations {
				for _, s := range c.Spellings {
					same(t, extension, saved[s.Offset:s.EndOffset], s.Text)
				}
			}
			first := record.Claims[0]
			if written := saved[first.Offset:first.EndOffset]; !strings.HasPrefix(written, "Every ") || !strings.HasSuffix(written, "bounded.") {
				t.Errorf("%s: the first claim stands at %q", extension, written)
			}
		}
	}
}

func TestMarkup(t *testing.T) {
	for _, c := range []struct{ extension, text, want string }{
		{".rst", "Run this::\n\n    code\n\nOr ::\n\n  more\n\n>>> 1\n2\n\nDone.", "Run this:|Or|Done."},
		{".rst", "A \\*star\\*, 2 * 3, (*) and snake_case_ [1]_.\n\n.. [1] A note.", "A *star*, 2 * 3, (*) and snake_case_.|A note."},
		{".rst", "See |it| and :ref:`the guide <g>`.\n\n.. |it| replace:: the store", "See the store and the guide."},
		{".rst", "1. One that\nwraps.\n#. Two.\n\nA. Smith wrote\nthis.", "One that wraps.|Two.|A. Smith wrote this."},
		{".rst", "===  ====\nA    B\n===  ====\nx    one\n     two\n===  ====\n\nEnd.", "A|B|x|one two|End."},
		{".rst", "+------+---+\n| 状態 | b |\n+------+---+\n| spans it |\n+----------+", "状態|b|spans it"},
		{".rst", ".. csv-table::\n   :header: A, B\n\n   \"x, y\", z", "A|B|x, y|z"},
		{".rst", "term\n   Its meaning.\n\n.. A comment\n   that goes on.\n\n| one\n| two", "term|Its meaning.|one two"},
		{".adoc", " literal\n\n....\nliteral\n....\n\n////\ncomment\n////\n\n[source]\ncode\n\nimage::a.png[]\n\nText.", "Text."},
		{".adoc", "A **b**old snake_case_name, 2 * 3 +\nand [.line-through]#gone# \\*x*.footnote:[No.]", "A bold snake_case_name, 2 * 3 and *x*."},
		{".adoc", "Term:: Its meaning.\nOther::\n  More.", "Term: Its meaning.|Other: More."},
		{".adoc", ". One\n+\nMore.\n. Two <<id,there>> https://example.com[here^]", "One|More.|Two there here"},
		{".adoc", "[cols=\"2*\"]\n|===\n2+|a \\| b\n|c a|* d\n|===", "a | b|c|d"},
		{".adoc", ".Title\n====\nInside {unknown}.\n====", "Title|Inside {unknown}."},
		{".md", "# T\n\n??? note \"Why\"\n    One.\n\n    - Two.\n\n=== \"Tab\"\n\n    Three.\n\n```\n!!! note\n    Code.\n```", "T|Why|One.|Two.|Three."},
	} {
		var got []string
		for _, s := range mustParse(t, "a"+c.extension, c.text).Sentences() {
			got = append(got, s.Text)
		}
		same(t, c.text, strings.Join(got, "|"), c.want)
	}
}

func TestStatusInOtherShapes(t *testing.T) {
	for extension, texts := range map[string][]string{
		".md": {
			"# T\n\n<table><tr><th>Status</th><td>Rejected</td></tr></table>",
			"# T\n\n<table><tr><th>Status</th><th>Approved by</th></tr><tr><td>Rejected</td><td>Jo</td></tr></table>",
			"# T\n\n!!! info \"Status\"\n\n    Rejected", "# T\n\n## Statut\n\nRejeté", "# T\n\nEstado: rechazada",
			"# T\n\n状态：已拒绝", "# T\n\n## ステータス\n\n不採用", "# T\n\n**Статус:** отклонено",
		},
		".rst":  {"T\n=\n\n:Status: Rejected", "T\n=\n\nStatus\n  Rejected", "T\n=\n\n.. list-table::\n\n  * - Status\n    - Rejected"},
		".adoc": {"= T\n:status: rejected", "= T\n\nStatus:: Rejected", "= T\n\n|===\n|Status |Rejected\n|Date |today\n|==="},
	} {
		for _, text := range texts {
			same(t, text, mustParse(t, "a"+extension, text).Status, parse.Rejected)
		}
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	var lists strings.Builder
	for i := range 200 {
		lists.WriteString(strings.Repeat("*", i+1) + " a\n")
	}
	for path, text := range map[string]string{"a.rst": strings.Repeat("- ", 200) + "a", "a.adoc": lists.String()} {
		if _, err := parse.Parse(path, []byte(text)); err == nil || !strings.Contains(err.Error(), "nesting") {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func FuzzFormats(f *testing.F) {
	for _, text := range oneRecord {
		f.Add(text)
	}
	f.Add("=== ===\na   b\n=== ===\n\n.. list-table::\n\n  * - `a <b>`_ |c| [1]_\n\nT:: x::\n\n[cols=2]\n|===\n.2+|a <<b,c>> \"`d`\"\n|===")
	f.Fuzz(func(t *testing.T, text string) {
		for extension := range oneRecord {
			record, err := parse.Parse("DECISIONS"+extension, []byte(text))
			if err != nil {
				continue
			}
			for _, s := range record.Sentences() {
				if s.Text == "" || s.Offset >= s.EndOffset || s.EndOffset > len(text) {
					t.Fatalf("%s: bad sentence %+v", extension, s)
				}
			}
		}
	})
}
