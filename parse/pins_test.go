package parse_test

import (
	"fmt"
	"strings"
	"testing"

	"adrcheck/parse"
)

const bounded = "Every spawn is bounded."

// pinsOf lists each pin as "FIRST WORDS OF CLAIM: STRENGTH REF", for citations that need no look at the tree.
func pinsOf(record *parse.Record) string {
	var pins []string
	for _, claim := range record.Claims {
		for _, pin := range claim.Pins {
			strength := map[bool]string{true: "explicit", false: "cited"}[pin.Explicit]
			if c := record.Citations[pin.Citation]; c.Sure {
				pins = append(pins, fmt.Sprintf("%s: %s %s", strings.Join(strings.Fields(claim.Text)[:2], " "), strength, c.Text))
			}
		}
	}
	return strings.Join(pins, "; ")
}

func TestPins(t *testing.T) {
	for want, texts := range map[string][]string{
		"Every spawn: explicit guard-1": {
			bounded + " Pinned by `guard-1`.", bounded + "\n**Pinned by:** `guard-1`", bounded + " (Pinned by the `guard-1` check.)",
			"Every spawn is bounded (pinned by `guard-1`).", "Every spawn is bounded, pinned by `guard-1`.",
			"### Every spawn is bounded\n\nPinned by `guard-1`. More text.", "- " + bounded + " Pinned by `guard-1`.",
			bounded + " <!-- adrcheck: pinned-by guard-1 -->", bounded + "\n<!-- adrcheck:pinned-by `guard-1` -->",
			bounded + " The helper helps.\n\n<!--\n  ADRCHECK: pinned-by guard-1\n-->", "### Every spawn is bounded\n<!-- adrcheck: pinned-by guard-1 -->",
			"| Rule |\n|---|\n| " + bounded + " <!-- adrcheck: pinned-by guard-1 --> |", "> [!NOTE]\n> " + bounded + "\n> <!-- adrcheck: pinned-by guard-1 -->",
			bounded + " Pinned by [`guard-1`](../../.adrcheck.yaml).",
		},
		"Every spawn: explicit a; Every spawn: explicit t/{b,c}.test.ts": {
			bounded + " Pinned by `a` and `t/{b,c}.test.ts`.", bounded + " Pinned by `a`. Pinned by `t/{b,c}.test.ts`.",
			bounded + " <!-- adrcheck: pinned-by a, t/{b,c}.test.ts -->",
		},
		"Every spawn: explicit t/a.test.js::stops, then waits": {
			bounded + " Pinned by `t/a.test.js::stops,\nthen waits`.", bounded + " <!-- adrcheck: pinned-by t/a.test.js::stops, then waits -->",
		},
		"Every spawn: explicit t/a_test.go::TestStops": {bounded + " Pinned by [`TestStops`](../../t/a_test.go#L3)."},
		"The log: explicit TestLogSize":                {"The log is short. Pinned by `TestLogSize`.", "The log is pinned by `go test ./... -run TestLogSize`."},
		"Every spawn: cited a.test.ts": {
			bounded + " `a.test.ts` enforces this.", bounded + " This is enforced by `a.test.ts`.", bounded + " This is pinned by `a.test.ts`.",
			bounded + " The guard `a.test.ts` walks the tree and fails on one that is not.", bounded + " A test (`a.test.ts`) checks it.",
			bounded + " `a.test.ts` checks the options of spawns.", bounded + " Enforcement: `a.test.ts`.", bounded + " `a.test.ts:40` covers this.",
			"Every spawn is bounded, as `a.test.ts` verifies.", "Every spawn is bounded (checked in `a.test.ts`).",
			"<!-- adrcheck: section pinned-by a.test.ts -->\n\n### Details\n\n" + bounded + "\n\n## More\n\nEvery query is audited.",
		},
		"Every spawn: cited npm run lint:spawns": {bounded + " `npm run lint:spawns` fails otherwise."},
		"Every spawn: cited scripts/spawns.sh":   {bounded + " This is enforced by `scripts/spawns.sh --all`."},
		"": {
			bounded + " See `a.test.ts`.", "Every spawn is bounded (`a.test.ts`).", bounded + " `a.test.ts` checks date formats.",
			bounded + "\n\n`a.test.ts` enforces this.", bounded + " It is simple. `a.test.ts` enforces this.",
			"### Every spawn is bounded\n\n`a.test.ts` checks that every helper has a timeout for its spawn? No.\n",
			"### Every spawn is bounded\n\nThis is enforced by `a.test.ts`.", "Pinned by `guard-1`.",
			bounded + " `a.test.ts` checked this.", bounded + " This will be pinned by `a.test.ts`.", bounded + " This is not pinned by `a.test.ts`.",
			bounded + " `a.test.ts` does not check this.", bounded + " `a.test.ts` checks only one spawn.", bounded + " The exception is `a.test.ts`.",
			bounded + " `a.test.ts` fails to bound its spawn.", bounded + " This is enforced by `src/launch.ts`.", bounded + " Write \"Pinned by `guard-1`\" there.",
			"The version is pinned by `package-lock.json`.", "The image is pinned by `digest`.", "It starts (pinned by the `cold-start` scenario).",
			"```\n" + bounded + " <!-- adrcheck: pinned-by a -->\n```", bounded + " `<!-- adrcheck: pinned-by a -->`",
		},
	} {
		for _, text := range texts {
			record := mustParse(t, recordPath, opening+text)
			same(t, text, pinsOf(record), want)
			same(t, text, record.Problems, nil)
		}
	}
}

func TestPinSentenceIsNoClaim(t *testing.T) {
	text := opening + "The log is short. Pinned by `a`, which fails on every long line."
	claims := mustParse(t, recordPath, text).Claims
	if len(claims) != 1 || claims[0].Kind != "behaviour" || claims[0].Confidence != "high" || !claims[0].ByPin {
		t.Errorf("got %+v", claims)
	}
}

func TestWaiver(t *testing.T) {
	text := bounded + " <!-- adrcheck: waive the kernel\nsees to it --> Every query is audited."
	claims := mustParse(t, recordPath, opening+text).Claims
	same(t, text, []string{claims[0].Waiver, claims[1].Waiver}, []string{"the kernel sees to it", ""})
}

func TestMDXDirective(t *testing.T) {
	text := "import {Box} from './box'\n\n" + opening + "<Box kind=\"note\">\n    " + bounded + " {/* adrcheck: pinned-by a */}\n</Box>\n"
	same(t, text, pinsOf(mustParse(t, "adr/1.mdx", text)), "Every spawn: explicit a")
}

func TestBadDirectives(t *testing.T) {
	for text, want := range map[string]string{
		bounded + " <!-- adrcheck: waive -->":                         "no reason",
		bounded + " <!-- adrcheck: pinned-by -->":                     "names nothing",
		bounded + " <!-- adrcheck: pined-by a -->":                    "unknown adrcheck directive",
		bounded + " <!-- adrcheck: section waive all -->":             "unknown adrcheck directive",
		bounded + " <!-- adrcheck pinned-by a -->":                    "a colon",
		bounded + "\n\n<!-- adrcheck: pinned-by a":                    "never closed",
		bounded + "\n\n```\nx\n```\n<!-- adrcheck: pinned-by a -->":   "matches no claim",
		"<!-- adrcheck: pinned-by a -->\n\n" + bounded:                "matches no claim",
		"The log is short. <!-- adrcheck: waive it is -->":            "matches no claim",
		"The log is short.\n\n<!-- adrcheck: section pinned-by a -->": "its section has none",
	} {
		if problems := mustParse(t, recordPath, opening+text).Problems; len(problems) != 1 || !strings.Contains(problems[0].Message, want) || problems[0].Line < 7 {
			t.Errorf("%q: got %+v, want %q", text, problems, want)
		}
	}
	same(t, "a remark", mustParse(t, recordPath, opening+"<!-- adrcheck reads this file -->").Problems, nil)
}

// TestPresentCitations marks with "now" each test that the text says exists.
func TestPresentCitations(t *testing.T) {
	for _, text := range []string{
		"`now.test.ts` pins that deleted rows stay hidden.", "The cases live in `now_test.go` and `tests/now.rs`.", "- [the suite](../../t/now.spec.tsx)",
		"The bug was found late, and `test_now.py` now covers it.", "`old.test.ts` is deleted with its module.", "`old.test.ts` and `old.spec.ts` have been removed.",
		"We renamed `old.test.ts` to a better name.", "`now.test.ts` replaces `old.test.ts`.", "`old.test.ts` → `now.test.ts`", "`old.test.ts` booted the tree.",
		"The old `old.test.ts` is slow.", "`old.test.ts` (removed)", "`old.test.ts` no longer exists.", "`old.test.ts` does not exist yet.",
		"We will add `old.test.ts`, which checks it.", "Add `old.test.ts`.", "That would have needed `old.test.ts`.", "Previously, `old.test.ts` pins it.",
		"Name it after the module, e.g. `old.test.ts` or `older.test.ts`.", "Files such as `old.test.ts` run last.", "Deleted:\n\n- `old.test.ts`",
		"| File | Change |\n|-|-|\n| `old.test.ts` | Deleted |\n| `now.test.ts` | Faster |", "- [ ] `old.test.ts` pins it.", "## Alternatives\n\n`old.test.ts` pins it.",
		"Tests are named `*.test.ts`, `foo_test.go`, `<name>.spec.ts`, `{name}.test.ts`, `_test.go` or `test_*.py`.",
		"It follows Go's `exec_test.go` and [`x.test.ts`](https://example.com/x.test.ts).", "It is like `exec_test.go` in the upstream tree.",
		"`TestClient` and `test_mode` are used by `TestStopsNowOnSignal`.", "`config.py::load` reads it, and `t/now.test.js::reads it` shows so.",
		"The helper `test/launch.ts` starts it.", "~~`old.test.ts` pins it.~~",
	} {
		got := 0
		for _, c := range mustParse(t, recordPath, opening+text).Citations {
			if isNow := strings.Contains(strings.ToLower(c.Text), "now"); isNow != (c.Present && c.Sure) {
				t.Errorf("%q: %s has Present %v, Sure %v", text, c.Text, c.Present, c.Sure)
			} else if isNow {
				got++
			}
		}
		same(t, text, got, strings.Count(text, "now.")+strings.Count(text, "now_")+strings.Count(text, "Now"))
	}
}

func TestVaguePins(t *testing.T) {
	for text, want := range map[string]int{
		"Tests pin this.": 1, "Unit tests inject the launcher and pin `hide` for it.": 1, "Both rules are pinned by contract tests.": 1,
		"This is covered by tests.": 1, "The test suite verifies this.": 1,
		"Tests in `a.test.ts` pin this.": 0, "Tests pin this. See `a.test.ts`.": 0, "These tests pin it:\n\n- `a.test.ts`": 0,
		"No test pins this.": 0, "Drop it once tests cover it.": 0, "Tests will pin this.": 0, "It is not enforced by tests.": 0, "Tests cover parsing.": 0, "The test guard is slow.": 0,
	} {
		same(t, text, len(mustParse(t, recordPath, opening+text).VaguePins), want)
	}
}

func TestReadReference(t *testing.T) {
	for text, want := range map[string]string{
		"spawn-timeouts": "name [] spawn-timeouts", "a/{b,c{d,e}}.test.ts": "test-file [a/b.test.ts a/cd.test.ts a/ce.test.ts] ",
		"my tests/a b.test.js::x": "test [my tests/a b.test.js] x", "TestA/sub": "function [] TestA/sub", "tests::it_works": "function [] tests::it_works",
		"pnpm --filter web run lint": "task [] lint", "make -C x check": "task [] check", "pytest -q t/test_a.py::test_b": "test [t/test_a.py] test_b",
		`t\a.test.ts`: "test-file [t/a.test.ts] ", "tools/check.py": "script [tools/check.py] ", "eslint.json": "path [eslint.json] ",
	} {
		refs, err := parse.ReadReferences(text)
		same(t, text, fmt.Sprintf("%s %v %s", refs[0].Form, refs[0].Files, refs[0].Name), want)
		same(t, text, err, nil)
	}
}
