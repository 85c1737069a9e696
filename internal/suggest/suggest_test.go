package suggest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"adrcheck/internal/engine"
	"adrcheck/internal/suggest"
)

const record = "docs/adr/0007-rules.md"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// shop returns a function that gives the suggestions for a decision, which starts on line 7 of a record.
func shop(t *testing.T) func(decision string, args ...string) []suggest.Suggestion {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", "shop.txtar"))
	must(t, err)
	dir := t.TempDir()
	must(t, txtar.Write(archive, dir))
	today := func() string { return "2030-01-01" }
	workspace, err := engine.New(engine.Options{Dir: dir, Env: os.Environ(), Today: today, Warn: func(string) {}})
	must(t, err)
	tree, err := workspace.OpenTree(t.Context())
	must(t, err)
	t.Cleanup(func() { must(t, tree.Close()) })
	return func(decision string, args ...string) []suggest.Suggestion {
		text := "# Rules\n\nStatus: accepted\n\n## Decision\n\n" + decision + "\n"
		project, err := workspace.Load(tree.Overlay(map[string][]byte{record: []byte(text)}))
		must(t, err)
		found, _, err := suggest.For(t.Context(), project, args, suggest.Request{})
		must(t, err)
		return found
	}
}

func drafted(found []suggest.Suggestion) string {
	for _, s := range found {
		if d := s.Draft; d != nil {
			text := d.Check.String()
			for _, v := range d.Violations {
				text += fmt.Sprintf(" %s:%d", v.Path, v.Line)
			}
			return text
		}
	}
	return ""
}

func TestDraftsSayWhatTheSentenceSays(t *testing.T) {
	const ledger = `{kind: forbid, files: ["packages/ledger/src/**/*.ts"], except: ["**/*.test.ts"], `
	const web = `{kind: forbid, files: ["packages/web/src/**/*.ts"], `
	suggestions := shop(t)
	for decision, want := range map[string]string{
		"`@shop/ledger` does not import `web`.":                 ledger + `imports: ["@shop/web"]}`,
		"`ledger` keeps the books. It never imports Moment.":    ledger + `imports: [moment]} packages/ledger/src/post.ts:4`,
		"`ledger` must not import:\n\n- `preact`":               ledger + `imports: [preact]}`,
		"The ledger never calls `close()`.":                     ledger + `calls: [close, .close]}`,
		"Do not use `process.env` in `packages/ledger`.":        ledger + `pattern: '\bprocess\.env\b', in: [code]}`,
		"`drawer` cannot import `till`.":                        `{kind: forbid, files: ["till/drawer/**/*.go"], imports: ["example.com/shop/till$"]}`,
		"Do not import `h` from `preact` in `packages/web`.":    web + `pattern: '^import\s[^;{"'']*\{([^}]*[\s,])?h([\s,][^}]*)?\}\s*from\s*["'']preact["'']'} packages/web/src/page.ts:1`,
		"Never use `--force` in `packages/web`.":                web + `pattern: '--force\b', in: [code, strings]}`,
		"No `Date.now()` in `packages/web` outside `clock.ts`.": web + `except: [packages/web/src/clock.ts], calls: [Date.now]} packages/web/src/page.ts:2`,
		"`web` never calls `console.error()` directly; it has `logError()`.": web +
			`except: [packages/web/src/log.ts], calls: [console.error]}`,
		"`web` never calls `Date.now()`.\n\nFor `Date.now()`, `clock.ts` and `page.ts` are exempt.": web +
			`except: [packages/web/src/clock.ts, packages/web/src/page.ts], calls: [Date.now]}`,
		"Do not add `moment` to `packages/ledger/package.json`.": `{kind: forbid, files: [packages/ledger/package.json], dependencies: [moment]} packages/ledger/package.json:1`,
		"`ledger` depends only on `money`.": `{kind: forbid, files: [packages/ledger/package.json], dependencies: ["**"], ` +
			`allow: ["@shop/money"], ignore_dev: true} packages/ledger/package.json:1`,
		"`packages/web/src/clock.ts` is removed.": `{kind: forbid, paths: [packages/web/src/clock.ts]} packages/web/src/clock.ts:1`,
		"Every file in `packages/web` begins with a licence:\n\n```\n// SPDX-License-Identifier: MIT\n```": `{kind: each, ` +
			`files: ["packages/web/src/**/*.ts"], contains: "// SPDX-License-Identifier: MIT"} packages/web/src/page.ts:1`,
		"Each package ships a `README.md`.":          `{kind: each, files: ["packages/*"], unit: folder, sibling: README.md} packages/web:1`,
		"No file in `packages/web` exceeds 2 lines.": `{kind: each, files: ["packages/web/src/**/*.ts"], max_lines: 2} packages/web/src/page.ts:3`,
		"`ledger` has no external dependencies.": `{kind: forbid, files: [packages/ledger/package.json], dependencies: ["**"], ` +
			`allow: ["@shop/money"], ignore_dev: true} packages/ledger/package.json:1`,
		"`ledger` must not import Moment, Angular, or any cloud SDK.": ledger + `imports: [moment]} packages/ledger/src/post.ts:4`,
		"`till/drawer` imports only `till/coins`.":                    `{kind: forbid, files: ["till/drawer/**/*.go"], imports: [till], allow: [till/drawer, till/coins]}`,
		"Every ADR is listed in `docs/index.md`.": `{kind: same, these: {files: ["docs/adr/[0-9]*.md"], name: file}, ` +
			`those: {files: [docs/index.md], pattern: '([\w.-]+\.md)\b'}, subset: true}`,
		"Every call to `Store.flush()` in `ledger` passes `{ sync: true }`.": `{kind: call, files: ["packages/ledger/src/**/*.ts"], ` +
			`except: ["**/*.test.ts"], calls: [.flush], option: sync, must_be: "true"}`,
	} {
		if got := drafted(suggestions(decision)); got != want {
			t.Errorf("%s\n got %s\nwant %s", decision, got, want)
		}
	}
}

func TestNoDraftAccusesInDoubt(t *testing.T) {
	suggestions := shop(t)
	for _, decision := range []string{
		"`warehouse` does not import `web`.",
		"`ledger` does not depend on `HOME`.",
		"No `Date.now()`.",
		"No `Save`.",
		"Never use `--unsafe-perm` in `packages/web`.",
		"Do not write `Date.parse().now()` or `.now()` in `web`.",
		"The web never calls `Date.now()`.",
		"`web` never calls `Date.now()` directly.",
		"`web` never calls `Date.now()`.\n\nTimers are an exception, and keep `Date.now()`.",
		"Only `log.ts` calls `Date.now()`.",
		"Do not write `try-catch` in `web`.",
		"## Rejected alternatives\n\n`ledger` never imports `moment`.",
	} {
		if got := drafted(suggestions(decision)); got != "" {
			t.Errorf("%s\n got %s", decision, got)
		}
	}
}

func TestExistingChecksAreRanked(t *testing.T) {
	suggestions := shop(t)
	for decision, want := range map[string]string{
		"Every invoice template escapes its customer fields.": "test/layers.test.ts::every invoice template escapes its customer fields" +
			" (a test that reads the tree;",
		"Every refund needs approval.":               "test/refund.test.ts::a refund needs approval (a test of examples, which new code can bypass; it cites the record;",
		"Every dependency has a permissive licence.": "scripts/check-licences.js (a script; it mentions",
		"Every crate is sealed.\n\nThese rules are checked by `test/voucher.test.ts`.": "test/voucher.test.ts (a test of examples, " +
			"which new code can bypass; the record calls it a check",
		"Every parcel is weighed before it is shipped.": "",
	} {
		got := ""
		if choices := suggestions(decision, record+":7")[0].Choices(); len(choices) > 0 {
			got = choices[0].Label
		}
		if !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%s\n got %s\nwant %s", decision, got, want)
		}
	}
}

func TestACounterexampleThatThePinMissesComesFirst(t *testing.T) {
	found := shop(t)("`money` never imports `web`.\n\n`web` never imports `preact`.\n\n" +
		"`ledger` never imports `moment`. Pinned by `test/layers.test.ts`.\n\n" +
		"`money` never imports `moment`. Pinned by `test/layers.test.ts`.")
	var lines []int
	for _, s := range found {
		lines = append(lines, s.Line)
	}
	if got := fmt.Sprint(lines); got != "[11 9 7]" {
		t.Errorf("the lines are %s", got)
	}
}
