package checks_test

import (
	"testing"

	"adrcheck/checks"
)

func TestANodeFileThatExitsEarlyIsNoAnswer(t *testing.T) {
	needProgram(t, "node")
	e := executorFor(t, `-- queued.test.js --
const { test } = require("node:test");
test("one", () => {});
test("two", async () => { await new Promise((done) => setTimeout(done, 200)); process.exit(0); });
for (const n of [3]) test("case " + n, () => { throw new Error("never seen"); });
-- awaited.test.mjs --
import { test } from "node:test";
await test("one", () => {});
await new Promise((done) => setTimeout(done, 200));
process.exit(0);
await test("two", () => { throw new Error("never seen"); });
-- whole.test.js --
const { test, describe, it } = require("node:test");
describe("suite", () => { it("same", () => {}); it("same", { skip: true }, () => {}); });
test("one", (t) => t.test("child", () => {}));
if (!process.pid) {
test("elsewhere", () => {});
}
/*
test("retired", () => {});
*/
`)
	expectTests(t, e, checks.Spec{Runner: "node"},
		wantTest{"queued.test.js", checks.NoAnswer, "exited with code 0"}, wantTest{"queued.test.js::one", checks.Pass, ""},
		wantTest{"awaited.test.mjs", checks.NoAnswer, "exited with code 0"}, wantTest{"whole.test.js", checks.Pass, ""})
}

func TestASyntaxErrorInWhatATestLoadsProvesNothing(t *testing.T) {
	const commonJS, module = "-- lib.js --\nexports.limit = () => JSON.parse('3');\n", "-- lib.mjs --\nexport const limit = () => JSON.parse('3');\n"
	for _, c := range []struct{ runner, test, lib, archive string }{
		{"node", "a.test.js", "lib.js", commonJS + "-- a.test.js --\nrequire('node:test')('a', () => { require('./lib.js').limit() })"},
		{"node", "a.test.mjs", "lib.mjs", module + "-- a.test.mjs --\nimport test from 'node:test'\ntest('a', async () => { (await import('./lib.mjs')).limit() })"},
		{"jest", "a.test.js", "lib.js", commonJS + "-- package.json --\n{}\n-- a.test.js --\ntest('a', () => { require('./lib.js').limit() })"},
		{"vitest", "a.test.mjs", "lib.mjs", module + "-- package.json --\n{}\n-- a.test.mjs --\nimport { test } from 'vitest'\ntest('a', async () => { (await import('./lib.mjs')).limit() })"},
		{"pytest", "test_a.py", "lib.py", "-- lib.py --\ndef limit():\n    return eval('3')\n-- test_a.py --\ndef test_a():\n    import lib\n    lib.limit()"},
	} {
		t.Run(c.runner+" "+c.lib, func(t *testing.T) {
			t.Parallel()
			e, program := executorFor(t, c.archive), "node"
			spec := checks.Spec{Kind: checks.Test, Runner: c.runner, Tests: []string{c.test}}
			if c.runner == "pytest" {
				program = c.runner
			}
			realRunner{name: c.runner, program: program}.install(t, e.Root)
			if c.runner == "pytest" {
				expectProof(t, e, spec, checks.Break{File: c.lib, Find: "    return", Replace: "return"}, checks.Inconclusive, "syntax error")
			}
			expectProof(t, e, spec, checks.Break{File: c.lib, Find: "'3'", Replace: "(("}, checks.Inconclusive, "syntax error")
			expectProof(t, e, spec, checks.Break{File: c.lib, Find: "'3'", Replace: "'(('"}, checks.Proved, "failed")
		})
	}
}
