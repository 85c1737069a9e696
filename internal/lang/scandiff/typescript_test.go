package scandiff

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"adrcheck/internal/lang/javascript"
)

// scriptGrammar writes JavaScript in which run, spawnSync and cp.spawnSync are one imported function.
// A backtick is written as ´.
var scriptGrammar = grammar{
	"Imports": {
		"import { spawnSync, spawnSync as run } from 'node:child_process'\nimport * as cp from 'child_process'",
		"import cp, {\n  spawnSync, // the plain one\n  spawnSync as run,\n} from \"node:child_process\";",
		"const cp = require('child_process'), { spawnSync, spawnSync: run } = cp",
		"const { spawnSync } = await import('node:child_process')\nconst run = require(´child_process´).spawnSync\nlet cp = require('child_process')",
	},
	"F": {"spawnSync", "run", "cp.spawnSync", "cp?.spawnSync", "cp['spawnSync']", "(0, cp.spawnSync)", "pty.spawnSync", "pty?.run", "require('child_process').spawnSync"},
	"Options": {
		"{}", "{ timeout: «E» }", "{ timeout }", "{ 'timeout': 1_000, ...rest }", "{ env: { timeout: 1 } }", "{ cwd: 'timeout: 1' /* timeout: 1 */ }",
		"{ run, spawnSync: «E», }", "{ a: «E», timeout: 5 }",
	},
	"E": {
		"1", "x", "«F»('a', [], «Options»)", "«F»(\n'a', // it's\n[«E»],\n«Options»,\n)", "«F»?.('a', [])", "«F»('a', []).status / 2 / «F»('b', [])",
		"'spawnSync(\\'a\\') // \"'", `"run(\") /*"`, "´run() \\´ \\${run()} $ {´", "´a${«E»}b${´c${«E»}}´}´", "tag´${«E»}'´",
		"/run\\(['\"´]/g", "/[/)}]\\/run()/.test(«E»)", "(«E») / 2 / («E»)", "x++ / 2 + '/' + «E»", "x[0] / («E») / 1", "x.return / («E») / 2",
		"(typeof /'/ + «E»)", "(x ? «E» : «E»)", "(x ?.5 : «E»)", "(x ? run('a', []) : y => «E»)", "(x < y && «E» > 1)", "[run, «E»]", "use(spawnSync)",
		"((run) => run(«E»))", "(run => run('a', []))", "(({ a: [spawnSync], ...run }) => spawnSync(run))", "((a = run) => «E»)",
		"(async function run() { run(); «S» })", "(function* (cp) { yield /'/; «S» })", "({ run(a) { «S» }, async *spawnSync() {}, get cp() { return «E» } })",
		"({ run\n(a)\n{ «S» }, catch(run) { run() }, [«E»](run) { run() } })", "new (class extends run('a', []) { run() {} })()", "/* run() */ «E»", "'é日本' + «E»",
	},
	"S": {
		"x = 1;", "x = «E»;", "x = «E»\nrun('a', [])\n", "void («E»);", "// run('a') it's\n«S»", "«S»\n«S»", "if («E») /'run()/.test(x); else { «S» }",
		"{ «S» }\n/'/.test(«E»);", "for (const run of [«E»].map(f)) { run() }\n", "for (const x of /'/.exec(y)) «F»('a', []);", "while («E») run('a', []);",
		"{ const a = 1, run = «Local»; «S» }", "{ function spawnSync(a) { «S» } spawnSync() }", "try { «S» } catch (run) { run() } finally { «S» }",
		"switch («E») { case run('a', []): run('b', []); default: { run('c', []) } }", "run: for (;;) { «S» }",
		"function f«N»(a, { run } = {}) { «S» }", "function g«N»() { { var run = 1 } run() }", "do run('a', []); while (x)\n",
		"class C«N» { static run = «E»\nspawnSync(a)\n{ «S» }\nstatic async run() {} #p = run('a', []); static { «S» } }",
	},
	"Local": {"null", "make()", "() => 1"},
}

var typeGrammar = grammar{
	"F": {"run!", "(cp as any).spawnSync", "cp!.spawnSync"},
	"E": {
		"run<string>('a', [], «Options»)", "run<Map<string, () => void>>('a', [])", "(«E» as Array<Array<number>>)", "x! / («E») / 2",
		"run('a', [], «Options» satisfies Options)", "(<T,>(run: T): T => run(«E»))", "(<T extends object>(a: T) => «E»)",
		"use(new Map<string, number>(), «E»)", "(async (run?: () => void): Promise<void> => { «S» })", "(x as typeof run)",
		"(x as { a: run } | run[] ? run : «E»)", "((a: run): (() => run) => «E»)", "((): run => run)",
	},
	"S": {
		"interface I«N» { run(a: string): void\nspawnSync<T>(a: T);\ncp?(): void\n<T>(a: T): T }", "type T«N» = { run(a: string): void; spawnSync: typeof run };",
		"type F«N» = <T>(run: T) => ReturnType<typeof cp.spawnSync>;", "type G«N»<T> = T extends run ? readonly (run | 1)[] : new (a: run) => run\n«S»",
		"class K«N» implements run { a?: run; b: run = run\nc = x ? f() : run }", "enum E«N» { run, spawnSync = 2 }",
		"abstract class A«N»<T extends { a: 1 }> { abstract run(): void\nabstract m({ a }: { a: run });\n@mark() spawnSync<U>(a: U): { b: 1 } { «S» }\nconstructor(@a b, @c.d @e(1) private readonly run: F) { run() } }",
		"function h«N»(run: F): void\nfunction h«N»<T>(a: Map<string, T>, run: F): { a: 1 } { «S» }", "{ const a: Map<string, number> = m, run: F = «Local»; «S» }",
	},
}

var castGrammar = grammar{"E": {"(<any>run('a', []))", "(<T>(a: T) => «E»)", "(<any>cp).spawnSync('a', [])"}}

var jsxGrammar = grammar{
	"E": {
		"(<p>it's run('a') // {«E»} ´ \"</p>)", "(<A.B a=\"\\\" b='run()' c={«E»} {...rest} d=<i/> />)", "(<>{/* run() */}<b>(don't)</b>{x.map(a => <i key={a}>{«E»}</i>)}</>)",
		"(x ? <a href='//x'>/*</a> : «E»)", "(<div\n// it's\nrun />)",
	},
}

func merged(grammars ...grammar) grammar {
	all := grammar{}
	for _, g := range grammars {
		for _, name := range slices.Sorted(maps.Keys(g)) {
			all[name] = slices.Concat(all[name], g[name])
		}
	}
	return all
}

func typescriptOracle(t *testing.T) []string {
	t.Helper()
	needProgram(t, "node")
	compiler := filepath.Join(os.Getenv("ADRCHECK_NODE_MODULES"), "typescript")
	if _, err := os.Stat(compiler); err != nil {
		missingTool(t, "the typescript package is not in the folder that ADRCHECK_NODE_MODULES names")
	}
	return []string{"node", "testdata/oracle.cjs", compiler}
}

func TestTypeScriptGenerated(t *testing.T) {
	t.Parallel()
	oracle, folder := typescriptOracle(t), t.TempDir()
	dialects := []struct {
		extension string
		grammar   grammar
	}{
		{"jsx", merged(scriptGrammar, jsxGrammar)},
		{"ts", merged(scriptGrammar, typeGrammar, castGrammar)},
		{"tsx", merged(scriptGrammar, typeGrammar, jsxGrammar)},
	}
	var files []string
	for seed := range programs() {
		dialect := dialects[seed%len(dialects)]
		program := newGenerator(dialect.grammar, seed).fill("«Imports»\n"+strings.Repeat("«S»\n", 12)+"export {}\n", 6)
		files = append(files, writeFile(t, folder, fmt.Sprintf("seed%d.%s", seed, dialect.extension), strings.ReplaceAll(program, "´", "`")))
	}
	compare(t, javascript.Scan, files, true, oracle...)
}

func TestTypeScriptRealTree(t *testing.T) {
	files := realFiles(t, "ADRCHECK_DIFF_JS_TREE", javascript.Language.Extensions...)
	compare(t, javascript.Scan, files, false, typescriptOracle(t)...)
}
