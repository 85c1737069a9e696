package scandiff

import (
	"fmt"
	"strings"
	"testing"

	"adrcheck/internal/lang/python"
)

// pythonGrammar writes Python in which run, go and sp.run are one imported function.
// An arrow stands for a new line in the block that the statement opens.
var pythonGrammar = grammar{
	"Imports": {
		"import subprocess as sp\nfrom subprocess import run, run as go",
		"import os, subprocess as sp; from subprocess import (\n  run,  # it's\n  run as go,\n)",
		"try:\n  import subprocess as sp\nexcept ImportError: sp = None\nif x: from subprocess import run, \\\n  run as go",
	},
	"F":       {"run", "go", "sp.run", "sp . run", "(sp).run", "app.run", "app.sp.run", "make().run"},
	"Options": {"", "timeout=«E»", "timeout = 1_000, **rest", "env=dict(timeout=1)", "**rest", "'timeout=1'", "timeout == 1", "run=go"},
	"Plain":   {"x", "«F»(x)", "«F»(x, timeout=1)", "{1: «F»(x)}[1]", "x != «F»(x)", "(lambda run: run(x))", "x[1:«F»(x)]"},
	"E": {
		"1", "x", "«F»('a', «Options»)", "«F»(\n[«E»],  # it's (\n«Options»\n)", `'run(\'a\') # "'`, `r"\" run("`, `rb'\\'`, "'''it's \"\"\"\nrun()\\''''",
		`f"run() {{run()}} { «Plain» !r:>{ «Plain» }} ' #"`, "F'''{ «Plain» :'^10}\n\" \\N{EM DASH}'''", `rf'\{ «Plain» }' "{run()}"`, `f"{x['run(']}{f'{ «Plain» }'}"`,
		"(lambda run, a=go: run(«E»))", "(lambda: «E», run(x))", "[run(x) for run, (a, *go) in y if «E»]", "{run: «E»}", "[go, «E»]", "use(sp.run)",
		"(«E» if «E» else 1.e3)", "isinstance(x, (int, go))", "('é日本', «E»)", "x[«E»:«E»]", "(not«Group»)",
	},
	"Group": {"(x)", "(«E»)"},
	"S": {
		"pass", "x = «E»", "x: int = «E»; go(x)", "«F»('a', «Options»)", "# run('a') it's\npass", "x = 1 + \\\n«E»", "x = run\n(x)", "if «E»: go(x)\nelse:→«S»\n«S»←",
		"def f(a: run = go, *, b: int = «E») -> sp.run:→«S»\n«S»←", "def f(run, **go):→«S»\nrun(go(x))←", "async def f():→«S»\nrun = 1\nawait run(x)←",
		"def f():→for a, go in y: go(x)\n«S»←", "def f():→with y as sp, z as w:→«S»←\nsp.run(x)←", "def f():→def run(): «F»(x)\nrun()←",
		"def f():→from tasks import run\n«S»\nrun(x)←", "@wrap(«E»)\nclass C(B):→def run(self): return run(x)\ngo = 1\ndef m(self):→«S»←←",
		"def f():→try: go(x)\nexcept E as run: run(x)←", "def f():→if (go := make()): go(x)←", "while «E»:→«S»←",
	},
}

// indented turns the arrows of a generated program into indentation.
func indented(program string) string {
	var text strings.Builder
	depth := 0
	for _, r := range program {
		switch r {
		case '←':
			depth--
		case '→':
			depth++
			fallthrough
		case '\n':
			text.WriteString("\n" + strings.Repeat("    ", depth))
		default:
			text.WriteRune(r)
		}
	}
	return text.String()
}

func TestPythonGenerated(t *testing.T) {
	t.Parallel()
	needProgram(t, "python3")
	folder := t.TempDir()
	var files []string
	for seed := range programs() {
		program := newGenerator(pythonGrammar, seed).fill("«Imports»\n"+strings.Repeat("«S»\n", 12), 6)
		files = append(files, writeFile(t, folder, fmt.Sprintf("seed%d.py", seed), indented(program)))
	}
	compare(t, python.Scan, files, true, "python3", "testdata/oracle.py")
}

func TestPythonRealTree(t *testing.T) {
	files := realFiles(t, "ADRCHECK_DIFF_PYTHON_TREE", ".py")
	needProgram(t, "python3")
	compare(t, python.Scan, files, false, "python3", "testdata/oracle.py")
}
