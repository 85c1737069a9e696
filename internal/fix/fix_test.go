package fix_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"adrcheck/internal/fix"
	"adrcheck/internal/link"
	"adrcheck/parse"
)

const recordPath = "docs/adr/1.md"

// project is a tree of empty tests and one record.
type project []byte

var renames = map[string]string{
	"test/old.test.js": "test/unit/new.test.js", "test/moved.test.js": "spec/moved.test.js", "test/one.test.js": "web/test/twin.test.js",
	"a/same.test.js": "a/first.test.js", "b/same.test.js": "b/second.test.js", "test/plain.test.js": "test/café (2).test.js",
}

func (project) Files() []string {
	return slices.Sorted(slices.Values(append(slices.Collect(maps.Values(renames)), "api/test/twin.test.js", recordPath)))
}

func (p project) ReadFile(path string) ([]byte, error) {
	if path == recordPath {
		return p, nil
	}
	return []byte("test('stops', f)"), nil
}

func plan(t *testing.T, data []byte) []fix.Edit {
	t.Helper()
	record, err := parse.Parse(recordPath, data)
	if err != nil {
		t.Fatal(err)
	}
	edits, err := fix.Plan(project(data), link.Link(project(data), []*parse.Record{record}, link.Options{}).Records, renames)
	if err != nil {
		t.Fatal(err)
	}
	return edits
}

func TestFix(t *testing.T) {
	for before, after := range map[string]string{
		"See `test/old.test.js:40`.":                                     "See `test/unit/new.test.js:40`.",
		"See `old.test.js::stops` and `node --test old.test.js`.":        "See `new.test.js::stops` and `node --test new.test.js`.",
		"See `one.test.js`.":                                             "See `web/test/twin.test.js`.",
		"See `../../test/moved.test.js` and `moved.test.js`.":            "See `../../spec/moved.test.js` and `moved.test.js`.",
		"See [`old.test.js`](../../test/old.test.js#L3 \"t\").":          "See [`new.test.js`](../../test/unit/new.test.js#L3 \"t\").",
		"See [the suite](/test/plain.test.js).":                          "See [the suite](/test/caf%C3%A9%20%282%29.test.js).",
		"See [a][t] and [b][t].\n\n[t]: ../../test/old.test.js":          "See [a][t] and [b][t].\n\n[t]: ../../test/unit/new.test.js",
		"It stops. <!-- adrcheck: pinned-by test/old.test.js::stops -->": "It stops. <!-- adrcheck: pinned-by test/unit/new.test.js::stops -->",
		"See `a/same.test.js`, `same.test.js` and `gone.test.js`.":       "See `a/first.test.js`, `same.test.js` and `gone.test.js`.",
		"`test/old.test.js` was slow.\n\n```\ntest/old.test.js\n```":     "",
		"Status: superseded\n\nSee `test/old.test.js`.":                  "",
	} {
		if after == "" {
			after = before
		}
		for _, mark := range []string{"", "\xef\xbb\xbf", "\xff\xfe", "\xe9"} {
			save := func(text string) []byte {
				data, err := parse.Encoder([]byte(mark))(strings.ReplaceAll("# Café\u00a0rules\n\n"+text+"  \n", "\n", "\r\n"))
				if err != nil {
					t.Fatal(err)
				}
				return append([]byte(strings.TrimPrefix(mark, "\xe9")), data...)
			}
			got, err := fix.Apply(save(before), plan(t, save(before)))
			if err != nil || !slices.Equal(got, save(after)) {
				t.Errorf("%q in encoding %q:\n got %q, %v\nwant %q", before, mark, got, err, after)
			}
			if again := plan(t, got); again != nil {
				t.Errorf("%q is mended twice: %+v", before, again)
			}
		}
	}
}

func TestApplyRefusesAChangedFile(t *testing.T) {
	const text = "# T\n\nSee `old.test.js`."
	edits := plan(t, []byte(text))
	for _, changed := range []string{" " + text, "# T"} {
		if _, err := fix.Apply([]byte(changed), edits); err == nil || !strings.Contains(err.Error(), recordPath+":3:6: the file has changed") {
			t.Errorf("%q: got %v", changed, err)
		}
	}
	if _, err := fix.Apply([]byte(text), slices.Concat(edits, edits)); err == nil || !strings.Contains(err.Error(), "overlap") {
		t.Errorf("got %v", err)
	}
}
