package rule

import (
	"fmt"
	"strings"
	"testing"
)

// spell writes a rule as "shape subject > objects - exceptions".
func spell(r Rule) string {
	shapes := []string{"", "import", "call", "use", "dependency", "only", "standalone", "removed", "contains", "ships", "ascii",
		"listed", "option", "short", "bounded", "hidden"}
	list := func(names []Name) (text string) {
		for _, name := range names {
			text += " " + name.Text
		}
		return text
	}
	text := shapes[r.Shape] + list(r.Subject.Names)
	for _, word := range r.Subject.Description {
		text += " ~" + word
	}
	if r.Subject.Pronoun {
		text += " it"
	}
	if r.Subject.Tests {
		text += " TESTS"
	}
	text += " >" + list(r.Objects)
	if len(r.Except) > 0 {
		text += " -" + list(r.Except)
	}
	return text
}

func TestReadFindsEachShape(t *testing.T) {
	for sentence, want := range map[string]string{
		"The core never imports react.":                                                 "import core > react",
		"`shop` and `cart/` must not depend on `ui` or `db`.":                           "import shop cart/ > ui db",
		"It does not import `a`, `b`, or `c`; the host passes them in.":                 "import it > a b c",
		"`ledger` keeps the totals and never imports `web`.":                            "import ledger > web",
		"The ledger package has no dependency on `web`, which keeps it fast.":           "import ledger > web",
		"`ledger` imports no `web` types.":                                              "import ledger > web",
		"`ledger` has zero `web` imports.":                                              "import ledger > web",
		"Nothing in `src/` may import from `legacy/`.":                                  "import src/ > legacy/",
		"No module outside `store/` imports `sqlite3`.":                                 "import > sqlite3 - store/",
		"`cli` cannot import `server` without a cycle.":                                 "import cli > server",
		"The queue workers do not import `web`.":                                        "import ~queue ~workers > web",
		"Tests must not call `sleep()`.":                                                "call TESTS > sleep()",
		"Don't call `fetch` in `src/ui` outside `api.ts`.":                              "call src/ui > fetch - api.ts",
		"Do not print, call `exit`, or panic.":                                          "call > exit",
		"Only `store/` calls `connect()`.":                                              "call > connect() - store/",
		"`store.py` is the only module that imports `sqlite3`.":                         "import > sqlite3 - store.py",
		"`sqlite3` is imported only by `store.py`.":                                     "import > sqlite3 - store.py",
		"No `dbg!`, no `todo!`.":                                                        "use > dbg! todo!",
		"Direct use of `Date.now` is forbidden outside `clock.ts`.":                     "use > Date.now - clock.ts",
		"Never use `eval` (except in `repl.js`).":                                       "use > eval - repl.js",
		"Do not add heavy libraries (`moment`, `lodash`) to `web/package.json`.":        "dependency web/package.json > moment lodash",
		"`ledger` depends only on `money` and `zod`.":                                   "only ledger > money zod",
		"`src/old/` is removed.":                                                        "removed > src/old/",
		"Every Go file in `cmd/` begins with `// Copyright`.":                           "contains cmd/ > // Copyright",
		"All `.bat` files must contain only ASCII.":                                     "ascii >",
		"Each plugin ships a `README.md`.":                                              "ships ~plugin > README.md",
		"Every ADR is listed in `index.md`.":                                            "listed > index.md",
		"Every call to `requests.get` must pass `timeout`.":                             "option > requests.get",
		"The core library (`lib/core`) must not import `web`.":                          "import lib/core > web",
		"A lint rule ensures that `a` and `b` stay small and take no dependency on Qt.": "import a b > Qt",
		"Never `unwrap()` in non-test code.":                                            "use > unwrap()",
		"`core/`: no numpy imports.":                                                    "import core/ > numpy",
		"No file in `src/` exceeds 500 lines.":                                          "short src/ >",
		"Maximum 50 lines per function.":                                                "short > function",
		"`money` has zero runtime dependencies.":                                        "standalone money >",
		"@shop/money never imports @shop/web.":                                          "import @shop/money > @shop/web",
		"The core must not import Flask, cloud SDKs, Redis, or any other framework.":    "import core > Flask Redis",
		"Every spawn is bounded.":                                                       "bounded >",
		"Every subprocess in tests has a timeout.":                                      "bounded TESTS >",
		"Every spawn sets `windowsHide: true`.":                                         "hidden >",
	} {
		if rules := Read(sentence); len(rules) != 1 || spell(rules[0]) != want {
			t.Errorf("%s\n got %+v\nwant %s", sentence, rules, want)
		}
	}
}

func TestReadGivesUpAtAQualifier(t *testing.T) {
	for _, sentence := range []string{
		"Do not import `chart` for its styles.",
		"Do not statically import `chart`.",
		"`ui` never calls `save()` during a render.",
		"If the flag is set, `ui` never calls `save()`.",
		"A failed upload never calls `commit()`.",
		"Do not use `eval` unless it is reviewed.",
		"Do not use `eval`; the console is an exception.",
		"Do not use `eval` (unless it is reviewed).",
		"Do not add `moment` without a review.",
		"No new `eval` calls.",
		"The core must not import Flask or Redis at module level.",
		"Images are named by digest; never `latest`.",
		"Files should ideally be under 500 lines.",
		"No `retries` field in the reply.",
		"No other module imports `db`.",
		"Only the winner of the race may call `commit()`.",
		"`ledger` depends only on `money`, never on a backend.",
		"Every spawn through the helper is bounded.",
		"Not every spawn is bounded.",
		"Every package that is published ships a `README.md`.",
		"Remove `parseOld` and move its tests.",
	} {
		if rules := Read(sentence); len(rules) > 0 {
			t.Errorf("%s\n read as %s", sentence, spell(rules[0]))
		}
	}
}

func TestReadKeepsTheWordsAndTheRemedy(t *testing.T) {
	rules := Read("Logs are structured; do not call `print()` directly, use `log.info` instead.")
	if len(rules) != 1 {
		t.Fatalf("got %+v", rules)
	}
	r := rules[0]
	got := fmt.Sprint(r.Words, r.Remedies, r.Wrapped, r.Firm)
	if want := "do not call `print()` directly[log.info] true false"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnItemFinishesItsLeadIn(t *testing.T) {
	if rules := ReadItem("`core` must not import:", "`web`"); len(rules) != 1 || spell(rules[0]) != "import core > web" {
		t.Errorf("got %+v", rules)
	}
	if rules := ReadItem("`core` never imports `web`, because:", "it is slow"); len(rules) > 0 {
		t.Errorf("got %+v", rules)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("Don't call `a()` (except in `b`), or use (`c`, `d`) — no `e`.")
	f.Add("Every `.go` file in `x` must begin with `` (")
	f.Fuzz(func(t *testing.T, sentence string) {
		for _, r := range Read(sentence) {
			if r.Shape == 0 || !strings.Contains(sentence, r.Words) {
				t.Errorf("%q gave %+v", sentence, r)
			}
		}
	})
}
