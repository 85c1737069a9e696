package checks

import (
	"maps"
	"strings"
	"testing"
)

var blindProject = textTree{
	"go.mod":           "module example.com/shop\n",
	"ledger/ledger.go": "package ledger\nfunc Settle() {}\nfunc Idle() {}\nfunc again() { Settle() }\ntype Book struct{}\nfunc (Book) Audit() {}\n",
	"app/pay.go": "package app\nimport (\"example.com/shop/ledger\"; \"github.com/gin-gonic/gin\")\n" +
		"func pay(b ledger.Book) { ledger.Settle(); b.Audit(); gin.New() }\n",
	"plugin/p.go": "package plugin\n", "app/load.go": "package app\nimport _ \"example.com/shop/plugin\"\n",
	"app/alias.go":     "package app\nimport (l \"example.com/shop/ledger\"; _ \"gopkg.in/yaml.v3\")\nvar _ = l.Open()\n",
	"requirements.txt": "starlette\n", "rs/core/a.rs": "", "rs/b.rs": "use x::error;\nfn f() { error.unwrap() }",
	"go/core/a.go": "package core\n",

	"package.json":        `{"dependencies": {"zod": "3"}}`,
	"src/web/button.ts":   "import 'react'\nexport function saveState() {}\n/a/.exec(text); model.eval()\n",
	"src/web/page.ts":     "import { saveState } from './button'\nsaveState()\n",
	"src/core/a.ts":       "",
	"py/shop/db/rows.py":  "import starlette.requests\n",
	"py/shop/__init__.py": "",
	"py/shop/core/a.py":   "",
}

func TestEvidenceOfBlindness(t *testing.T) {
	imports := func(name string) Spec { return Spec{Imports: []string{name}} }
	calls := func(name string) Spec { return Spec{Calls: []string{name}} }
	for _, c := range []struct {
		spec Spec
		// blind is words of the evidence, "" for a name that is real, or "absent".
		blind string
		proof ProofOutcome
	}{
		{imports("src/web"), "", Proved},
		{imports("ledger"), "", Proved},
		{imports("shop.db"), "", Proved},
		{imports("react"), "", Proved},
		{imports("zod"), "", Proved},
		{imports("node:fs"), "", Proved},
		{imports("left-pad"), "absent", Unproved},
		{imports("requests"), "absent", Unproved},
		{imports("shop.legacy"), "absent", Unproved},
		{imports("src/ui"), "there is no src/ui", Unproved},
		{imports("src/webb"), "did you mean src/web?", Unproved},
		{imports("example.com/shop/gone"), "there is no example.com/shop/gone", Unproved},
		{imports("db"), "there is py/shop/db", Unproved},
		{imports("plugin"), "write ./plugin for the folder", Toothless},
		{imports("./plugin"), "", Proved},
		{imports("std/plugin"), "", Proved},
		{imports("Starlette"), "imports starlette; write", Toothless},
		{imports("yaml"), "imports gopkg.in/yaml.v3", Toothless},
		{calls("Open"), "write ledger.Open", Toothless},
		{calls("unwrap"), "write .unwrap", Toothless},
		{imports("React"), "src/web/button.ts:1 imports react", Toothless},
		{imports("gin"), "imports github.com/gin-gonic/gin", Toothless},
		{calls("eval"), "", Proved},
		{calls("saveState"), "", Proved},
		{calls("ledger.Settle"), "", Proved},
		{calls("ledger.Idle"), "", Proved},
		{calls("exec"), "", Proved},
		{calls("oldHelper"), "absent", Unproved},
		{calls("Settle"), "ledger.Settle() at app/pay.go:3; write ledger.Settle", Toothless},
		{calls("Book.Audit"), "write .Audit", Toothless},
		{calls("save_state"), "write saveState", Toothless},
		{Spec{Module: "src/launch.ts", Calls: []string{"run"}}, "there is no src/launch.ts", Unproved},
	} {
		spec := overAllFiles(overCore(c.spec))
		result, proof := runOnTexts(t, spec, blindProject), ProveStatic(t.Context(), blindProject, spec, 1)
		got := strings.Join(result.Blind, "\n")
		if strings.Contains(result.Scope, "occurs nowhere") {
			got += "absent"
		}
		if result.Outcome != Pass || !strings.Contains(got, c.blind) || c.blind == "" && got != "" || proof.Outcome != c.proof {
			t.Errorf("%v%v: got %s, %q and %+v", c.spec.Imports, c.spec.Calls, result.Outcome, got, proof)
		}
	}
}

func TestAProofUsesTheRepositorysOwnSpelling(t *testing.T) {
	for want, spec := range map[string]Spec{
		"added an import of example.com/shop/ledger, as at app/alias.go:2, to go/core/a.go": {Imports: []string{"ledger"}},
		"added an import of ../web/button to src/core/a.ts":                                 {Imports: []string{"src/web"}},
		"copied the call ledger.Settle() from app/pay.go:3 to go/core/a.go":                 {Calls: []string{"ledger.Settle"}},
	} {
		if got := ProveStatic(t.Context(), blindProject, overAllFiles(overCore(spec)), 1); !strings.HasPrefix(got.Detail, want) {
			t.Errorf("got %+v, want %s", got, want)
		}
	}
}

func TestAChangeThatRenamesAWatchedName(t *testing.T) {
	base := textTree{
		"package.json": `{"workspaces": ["kit"]}`, "kit/package.json": `{"name": "@acme/kit"}`,
		"kit/index.ts": "export function persist(a) { write(a) }\nexport function old() { return 1 }\n", "core/a.ts": "",
		"shop/ui/view.py": "", "shop/old/gone.py": "", "shop/core/a.py": "",
	}
	head := maps.Clone(base)
	head["kit/package.json"], head["kit/index.ts"] = `{"name": "@acme/tools"}`, "export function store(a) { write(a) }\n"
	head["shop/web/view.py"] = ""
	delete(head, "shop/ui/view.py")
	delete(head, "shop/old/gone.py")
	moved := func(file string) string { return map[string]string{"shop/ui/view.py": "shop/web/view.py"}[file] }
	inspector := NewInspector(head, 1).Since(base, moved)
	for _, c := range []struct {
		spec Spec
		want string
	}{
		{Spec{Imports: []string{"@acme/kit"}}, "this change renames @acme/kit: kit/index.ts is now imported as @acme/tools"},
		{Spec{Imports: []string{"shop.ui"}}, "this change moves shop/ui/view.py to shop/web/view.py, which shop.ui does not cover"},
		{Spec{Calls: []string{"persist"}}, "this change renames persist to store in kit/index.ts; write that instead"},
		{Spec{Imports: []string{"shop.old"}}, ""},
		{Spec{Calls: []string{"old"}}, ""},
	} {
		if got := strings.Join(inspector.Run(t.Context(), overAllFiles(overCore(c.spec))).Blind, "\n"); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
