package lsp

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	adr    = "docs/adr/0001-layers.md"
	config = ".adrcheck.yaml"
	head   = "# Layers\n\nStatus: accepted\n\n## Decision\n\n"
	pinned = head + "The core never imports `react`. Pinned by `pure-core`.\n"
	guard  = "checks:\n  pure-core: {kind: forbid, files: [src/core], imports: [react]}\n"
	code   = `
-- src/core/model.ts --
export const model = 1
-- src/ui/view.ts --
import React from 'react'
-- test/queue.test.ts --
// The queue.
describe('queue', () => {
  test('keeps every job after a crash', () => {})
})
-- store/store_test.go --
package store

import "testing"

func TestCommitsOnce(t *testing.T) {}
-- package.json --
{
  "description": "lint:layers is ours",
  "scripts": {
    "lint:layers": "eslint ."
  },
  "dependencies": {"react": "19"}
}
`
	project = "-- " + config + " --\n" + guard + "-- " + adr + " --\n" + pinned + code
)

func wantIn(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q is not in\n%s", part, got)
		}
	}
}

func TestAViolationInAnUnsavedBufferLeadsToItsSentence(t *testing.T) {
	c := start(t, writeProject(t, project), Options{}, nil)
	c.edit("src/core/model.ts", "\nimport 'react'\n")
	violation := c.awaitCodes("src/core/model.ts", "check-violation")[0]
	wantIn(t, violation.Message, "The core never imports")
	if to := violation.RelatedInformation[0].Location; c.path(to.URI) != adr || to.Range.Start.Line != 6 {
		t.Errorf("it leads to %+v", to)
	}
	refuted := c.awaitCodes(adr, "refuted-claim")[0]
	if to := refuted.RelatedInformation[0].Location; c.path(to.URI) != "src/core/model.ts" || to.Range.Start.Line != 1 {
		t.Errorf("the claim leads to %+v", to)
	}
	c.close("src/core/model.ts")
	c.awaitCodes("src/core/model.ts")
	c.awaitCodes(adr)
}

func TestChangesOnDiskAreSeenUntold(t *testing.T) {
	c := start(t, writeProject(t, project), Options{}, nil)
	c.open(adr)
	c.awaitCodes(adr)
	writeFile(t, c.dir, "src/core/new.ts", "import 'react'\n")
	c.awaitCodes(adr, "refuted-claim")
	// The same size, and most likely the same time.
	writeFile(t, c.dir, "src/core/new.ts", "import 'redux'\n")
	c.awaitCodes(adr)
	must(t, os.Remove(filepath.Join(c.dir, config)))
	c.awaitCodes(adr, "dead-pin")
}

func TestPositionsAreInTheAgreedEncoding(t *testing.T) {
	const before, claim = "Café 😀 is ours. ", "Every café must be logged."
	for _, test := range []struct {
		offered  []string
		from, to int
	}{
		{[]string{}, 17, 43}, {[]string{"utf-8", "utf-16"}, 20, 47}, {[]string{"ebcdic", "utf-32"}, 16, 42},
	} {
		c := start(t, writeProject(t, project), Options{}, object{"general": object{"positionEncodings": test.offered}})
		c.edit(adr, strings.ReplaceAll(head+before+claim+"\n", "\n", "\r\n"))
		if got := c.awaitCodes(adr, "unpinned-claim")[0].Range; got != (span{position{6, test.from}, position{6, test.to}}) {
			t.Errorf("%q: the claim is at %v", test.offered, got)
		}
		document := c.document(adr)
		document["version"] = 9
		at := object{"start": object{"line": 6, "character": test.from}, "end": object{"line": 6, "character": test.to}}
		changes := []object{{"range": at, "text": "A"}}
		c.notify("textDocument/didChange", object{"textDocument": document, "contentChanges": changes})
		c.awaitCodes(adr)
	}
}

func TestHoverGivesVerdictAndScope(t *testing.T) {
	c := start(t, writeProject(t, project), Options{}, nil)
	c.open(adr)
	wantIn(t, c.hover(adr, "never"), "verified", "pure-core (explicit pin): pass", "1 file of src/core")
	wantIn(t, c.hover(adr, "`pure-"), "verified")
	c.edit("src/core/model.ts", "import 'react'")
	wantIn(t, c.hover(adr, "never"), "refuted", "1 violation")
	if got := c.hover(adr, "# Lay") + c.hover("src/core/model.ts", "imp"); got != "" {
		t.Errorf("away from a claim: %s", got)
	}
}

func TestDefinitionLeadsToWhatAPinNames(t *testing.T) {
	c := start(t, writeProject(t, project), Options{}, nil)
	for ref, want := range map[string]struct {
		path string
		line int
	}{
		"pure-core":          {config, 1},
		"TestCommitsOnce":    {"store/store_test.go", 4},
		"test/queue.test.ts": {"test/queue.test.ts", 0},
		"queue.test.ts::queue > keeps every job after a crash": {"test/queue.test.ts", 2},
		"npm run lint:layers": {"package.json", 3},
	} {
		c.edit(adr, head+"Every job is kept. Pinned by `"+ref+"`.\n")
		for _, cursor := range []string{"Every j", "by `" + ref[:2]} {
			var places []location
			c.ask("definition", adr, cursor, &places)
			if len(places) != 1 || c.path(places[0].URI) != want.path || places[0].Range.Start.Line != want.line {
				t.Errorf("%s, from %q: %+v", ref, cursor, places)
			}
		}
	}
}

func TestCompletionAfterPinnedBy(t *testing.T) {
	c := start(t, writeProject(t, project), Options{}, nil)
	type item struct {
		Label    string
		TextEdit textEdit
	}
	const function = "store/store_test.go::TestCommitsOnce"
	const title = "test/queue.test.ts::keeps every job after a crash"
	for _, test := range []struct{ typed, rest, label, want string }{
		{"Pinned by ", "", "pure-core", "Pinned by `pure-core`"},
		{"Pinned by `pu", "", "pure-core", "Pinned by `pure-core`"},
		{"Pinned\nby `😀` and `pu", "xx`.", "pure-core", "Pinned\nby `😀` and `pure-core`."},
		{"Pinned by `que", "`", "test/queue.test.ts", "Pinned by `test/queue.test.ts`"},
		{"Pinned by `queue.test.ts::", "", title, "Pinned by `" + title + "`"},
		{"(pinned by `Commits", "`)", function, "(pinned by `" + function + "`)"},
		{"<!-- adrcheck: pinned-by p", " -->", "pure-core", "<!-- adrcheck: pinned-by pure-core -->"},
		{"Written by `", "", "", ""},
		{"Pinned by `pure-core`. Then `", "", "", ""},
	} {
		const claim = head + "Every job is kept. "
		c.edit(adr, claim+test.typed+test.rest)
		var list struct{ Items []item }
		c.ask("completion", adr, claim+test.typed, &list)
		at := slices.IndexFunc(list.Items, func(i item) bool { return i.Label == test.label })
		if test.label == "" && len(list.Items) == 0 {
			continue
		} else if at < 0 {
			t.Fatalf("%q offers %+v", test.typed, list.Items)
		}
		if c.apply(adr, list.Items[at].TextEdit); c.text(adr) != claim+test.want {
			t.Errorf("%q became %q", test.typed, c.text(adr))
		}
	}
}

func TestTheDraftedGuardIsAddedToUnsavedBuffers(t *testing.T) {
	creates := object{"workspace": object{"workspaceEdit": object{"resourceOperations": []string{"create"}}}}
	const claim = "Code in `src/core` never imports `react`."
	c := start(t, writeProject(t, "-- "+adr+" --\n"+head+code), Options{}, creates)
	c.edit(adr, head+"😀 Hello. "+claim+"\n")
	c.awaitCodes(adr, "unpinned-claim")
	c.choose("never", "Add the guard")
	wantIn(t, c.text(adr), claim+" Pinned by `")
	wantIn(t, c.text(config), "forbid", "react")
	wantIn(t, c.hover(adr, "never"), "verified")
	if actions := c.actions("never"); len(actions) > 0 {
		t.Errorf("a pinned claim is offered %+v", actions)
	}

	// An editor that cannot create the configuration is not offered a guard, until there is one.
	c = start(t, writeProject(t, "-- "+adr+" --\n"+head+claim+code), Options{}, nil)
	adds := func(a codeAction) bool { return strings.HasPrefix(a.Title, "Add") }
	if slices.ContainsFunc(c.actions("never"), adds) {
		t.Error("a guard is offered")
	}
	c.edit(config, "# not saved yet\nversion: 1\n")
	c.choose("never", "Add the guard")
	wantIn(t, c.text(config), "# not saved yet", "forbid")
}

func TestPinningToASuggestion(t *testing.T) {
	c := start(t, writeProject(t, project), Options{}, nil)
	c.edit(adr, head+"The queue keeps every job after a crash.\n")
	c.choose("keeps", "Pin to test/queue.test.ts")
	wantIn(t, c.text(adr), "a crash. Pinned by `test/queue.test.ts")
}

func TestAWaiverNeedsItsReason(t *testing.T) {
	c := start(t, writeProject(t, project), Options{}, nil)
	const claim = head + "Every job must be logged.\n"
	c.edit(adr, claim)
	c.choose("Every", "Waive: ")
	wantIn(t, c.hover(adr, "Every"), "waived: "+reviewWaiver)
	c.edit(adr, claim)
	c.choose("Every", "Waive for")
	c.awaitCodes(adr, "unpinned-claim", "bad-directive")
}

func TestMendingADeadCitation(t *testing.T) {
	dir := writeProject(t, project)
	for _, args := range []string{"init -q", "add -A", "commit -qm first", "mv test/queue.test.ts test/jobs.test.ts"} {
		identity := []string{"-c", "user.name=test", "-c", "user.email=test@example.invalid", "-C", dir}
		must(t, exec.CommandContext(t.Context(), "git", append(identity, strings.Fields(args)...)...).Run())
	}
	c := start(t, dir, Options{}, nil)
	c.edit(adr, head+"Every job is kept. Pinned by `test/queue.test.ts`.\n\nEvery view is pure. Pinned by `pure-cor`.\n")
	c.choose("test/q", "Follow the rename to test/jobs.test.ts")
	c.choose("`pure", "Change to pure-core")
	wantIn(t, c.text(adr), "kept. Pinned by `test/jobs.test.ts`.", "pure. Pinned by `pure-core`.")
}
