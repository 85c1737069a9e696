package checks

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

var goProject = textTree{
	"go.work":                       "go 1.22\nuse (\n\t./shop\n\t./kit\n)\n",
	"shop/go.mod":                   "module example.com/shop\nrequire github.com/gin-gonic/gin v1.0.0\nreplace old.org/x => ../fork\n",
	"kit/go.mod":                    "module example.com/kit/v2\n",
	"kit/log/log.go":                "package log\n",
	"fork/x.go":                     "package x\n",
	"log/log.go":                    "package log\n",
	"shop/internal/billing/bill.go": "package billing\n",
	"shop/core/a.go": "package core\nimport \"example.com/shop/internal/billing\"\nimport \"example.com/kit/v2/log\"\n" +
		"import \"old.org/x\"\nimport \"net/http\"\nimport \"github.com/gin-gonic/gin\"\nimport \"example.com/shop/gone\"\n",
}

var pythonProject = textTree{
	"pyproject.toml":           "[project]\nname = 'shop'\ndependencies = ['PyYAML>=6', 'alembic']\n[tool.setuptools.packages.find]\nwhere = ['code']\n",
	"code/shop/__init__.py":    "",
	"code/shop/db/__init__.py": "",
	"code/shop/db/rows.py":     "",
	"alembic/env.py":           "",
	"libs/k/pyproject.toml":    "[project]\nname = 'acme-kit'\n",
	"libs/k/src/kit/tools.py":  "",
	"code/shop/core/a.py": "from shop.db.rows import x, y\nfrom .. import db\nfrom ..db import rows\nimport yaml\n" +
		"from kit.tools import f\nimport os.path\nimport alembic\nimport shop.gone\n",
}

var rustProject = textTree{
	"Cargo.toml": "[workspace]\n[workspace.dependencies]\nnet = { package = 'kiln-http', path = 'http' }\n",
	"app/Cargo.toml": "[package]\nname = 'kiln-app'\n[dependencies]\nnet.workspace = true\nserde-json = '1'\n" +
		"[target.'cfg(unix)'.dependencies]\nc = { package = 'libc', version = '1' }\n",
	"http/Cargo.toml":    "[package]\nname = 'kiln-http'\n",
	"http/src/lib.rs":    "",
	"app/src/lib.rs":     "",
	"app/src/ui.rs":      "",
	"app/src/ui/view.rs": "",
	"app/src/core/a.rs": "use crate::ui::View;\nuse super::super::ui::view;\nuse net::Client;\nuse serde_json::Value;\n" +
		"fn f() { c::exit(); Vec::new(); view::draw(); Client::new() }\nmod tests { use super::super::super::ui; use super::*; }\nuse std::fs;\nuse super::b;\n",
	"app/src/core/b.rs": "",
}

var scriptProject = textTree{
	"pnpm-workspace.yaml":            "packages: ['packages/*']",
	"package.json":                   `{"dependencies": {"fast": "npm:lodash@4", "zod": "3"}}`,
	"tsconfig.base.json":             `{"compilerOptions": {"paths": {"@/*": ["./packages/app/src/*"]}}, /* shared */}`,
	"packages/app/package.json":      `{"name": "@acme/app", "imports": {"#ui/*": {"default": "./dist/ui/*.js"}}}`,
	"packages/app/tsconfig.json":     `{"extends": "../../tsconfig.base"}`,
	"packages/app/src/ui/button.tsx": "",
	"packages/kit/package.json":      `{"name": "@acme/kit", "exports": {".": "./dist/index.js", "./extra": "./src/more.ts"}}`,
	"packages/kit/src/index.ts":      "",
	"packages/kit/src/more.ts":       "",
	"packages/app/src/core/b.ts":     "",
	"packages/app/src/core/a.ts": "import '@/ui/button'\nimport '../ui/button.js'\nimport '#ui/button'\nimport '@acme/kit'\n" +
		"import '@acme/kit/extra'\nimport '../../../kit/src/more'\nimport 'fast/fp'\nimport 'node:fs'\nimport './b'\nimport '@/gone'\n",
}

func overCore(spec Spec) Spec {
	spec.Kind, spec.Files = Forbid, []string{"**/core/**"}
	return spec
}

func linesOf(result Result) string {
	var lines []string
	for _, v := range result.Violations {
		lines = append(lines, fmt.Sprint(v.Line))
	}
	return strings.Join(lines, " ")
}

func TestAnImportIsFoundUnderEachOfItsNames(t *testing.T) {
	for _, project := range []struct {
		tree textTree
		// lines maps entries, each tried alone, to the lines that they forbid.
		lines map[string]string
	}{
		{goProject, map[string]string{
			"shop/internal/billing example.com/shop/internal/billing internal/billing billing shop/internal/billing/bill.go": "2",
			"kit kit/log example.com/kit/v2": "3", "fork old.org/x": "4", "net std": "5", "log shop/internal$": "",
		}},
		{pythonProject, map[string]string{
			"code/shop/db shop.db ./code/shop/db/": "1 2 3", "code/shop/db/rows.py shop.db.rows code/shop/db/*": "1 3",
			"yaml PyYAML pyyaml": "4", "libs/k kit acme-kit": "5", "std os.path": "6", "alembic/env.py": "",
		}},
		{rustProject, map[string]string{
			"app/src/ui crate::ui kiln_app::ui": "1 2 6", "app/src/ui/view.rs crate::ui::view": "2",
			"http kiln-http kiln_http net": "3", "serde-json serde_json": "4", "libc c": "5", "std": "7", "kiln-app crate::core": "",
		}},
		{scriptProject, map[string]string{
			"packages/app/src/ui packages/app/src/ui/button.tsx packages/*/src/ui @/ui @/ui/**": "1 2 3",
			"packages/kit @acme/kit @acme/k*": "4 5 6", "packages/kit/src/more.ts @acme/kit/extra": "5 6",
			"lodash lodash/fp fast": "7", "std fs node:*": "8", "@acme/app @acme/*/src/**": "", "@acme/kit/src": "6",
		}},
	} {
		for entries, want := range project.lines {
			for entry := range strings.FieldsSeq(entries) {
				if got := runOnTexts(t, overCore(Spec{Imports: []string{entry}}), project.tree); linesOf(got) != want {
					t.Errorf("%s: want lines %q, got\n%s", entry, want, violationLines(got))
				}
			}
		}
	}
}

func TestAnImportThatLeadsNowhereIsCounted(t *testing.T) {
	for want, tree := range map[string]textTree{
		"example.com/shop/gone in shop/core/a.go": goProject, "shop.gone in code/shop/core/a.py": pythonProject,
		"@/gone in packages/app/src/core/a.ts": scriptProject,
	} {
		if got := runOnTexts(t, overCore(Spec{Imports: []string{"**/ui"}}), tree); !strings.HasSuffix(got.Scope, "1 local import could not be resolved: "+want) {
			t.Errorf("got %q", got.Scope)
		}
	}
}

func TestAllowLeavesOnlyTheOtherImports(t *testing.T) {
	for _, c := range []struct {
		tree        textTree
		allow, want string
	}{
		{goProject, "std shop github.com/gin-gonic/gin", "3 4"},
		{pythonProject, "std shop.db.rows PyYAML", "2 5 7 8"},
		{rustProject, "std app kiln-http", "4 5"},
		{scriptProject, "packages/app @acme/kit", "7 8"},
	} {
		spec := overCore(Spec{Imports: []string{"**"}}).With("allow", strings.Fields(c.allow))
		if got := runOnTexts(t, spec, c.tree); linesOf(got) != c.want {
			t.Errorf("%s: want lines %q, got\n%s", c.allow, c.want, violationLines(got))
		}
		if proof := ProveStatic(t.Context(), c.tree, overAllFiles(spec), 1); proof.Outcome != Proved {
			t.Errorf("%s: %+v", c.allow, proof)
		}
	}
}

func TestTransitiveReportsTheShortestChain(t *testing.T) {
	tree := textTree{
		"src/core/a.ts": "import '../util/one'\nimport '../util/clean'\nimport './b'\nimport '../bridge'\n",
		"src/core/b.ts": "import '../ui/view'\n", "src/core/c.ts": "import '../util/clean'\n", "src/bridge.ts": "import './ui/view'",
		"src/util/one.ts": "import './loop'\nimport './two'", "src/util/loop.ts": "import './one'",
		"src/util/two.ts": "import '../ui/view'", "src/util/clean.ts": "", "src/ui/view.ts": "",
	}
	spec := overCore(Spec{Imports: []string{"src/ui"}, Except: []string{"src/bridge.ts"}}).With("transitive", true)
	want := "src/core/a.ts:1:1: importing ../util/one (src/util/one.ts) is forbidden here, since it leads to ../ui/view " +
		"through src/util/one.ts → src/util/two.ts; break the chain\n" +
		"src/core/b.ts:1:1: importing ../ui/view is forbidden here; it belongs only in src/bridge.ts"
	if got := violationLines(runOnTexts(t, spec, tree)); got != want {
		t.Errorf("got\n%s", got)
	}
	if proof := ProveStatic(t.Context(), tree, overAllFiles(spec), 1); proof.Outcome != Proved {
		t.Errorf("%+v", proof)
	}
}

// Baselines hold the hash of a site's content, so resolving must not change which site is reported.
func TestASpeltImportKeepsItsContent(t *testing.T) {
	tree := textTree{"src/shop/db/__init__.py": "", "src/shop/db/rows.py": "", "src/shop/core/a.py": "from shop.db import rows\n"}
	for _, imports := range [][]string{{"shop.db.rows"}, {"shop.db.*"}, {"src/shop/db", "shop.db.rows"}} {
		got := runOnTexts(t, overCore(Spec{Imports: imports}), tree).Violations
		if len(got) != 1 || got[0].Content != "import shop.db rows" {
			t.Errorf("%v: %+v", imports, got)
		}
	}
}

func TestAModuleOfCallsIsFoundUnderEachOfItsNames(t *testing.T) {
	for module, tree := range map[string]textTree{
		"src/launch.ts": {
			"tsconfig.json": `{"compilerOptions": {"baseUrl": "src"}}`, "src/launch.ts": "",
			"src/core/a.ts": "import { run } from 'launch'\nrun()",
		},
		"tools/launch": {
			"go.mod": "module x.org/m", "tools/launch/l.go": "package launch",
			"core/a.go": "package core; import \"x.org/m/tools/launch\"\nvar _ = launch.run()",
		},
		"src/shop/launch.py": {"src/shop/launch.py": "", "src/shop/core/a.py": "from shop.launch import run\nrun()"},
		"crate::launch":      {"src/lib.rs": "", "src/launch.rs": "", "src/core/mod.rs": "use super::launch::run;\nfn f() { run() }"},
	} {
		if got := runOnTexts(t, overCore(Spec{Module: module, Calls: []string{"run"}}), tree); linesOf(got) != "2" {
			t.Errorf("%s: %+v", module, got)
		}
	}
}

func TestAFolderStandsForItsSourceFiles(t *testing.T) {
	spec := Spec{Kind: Forbid, Files: []string{"src"}, Calls: []string{"eval"}}
	for _, c := range []struct {
		tree textTree
		want Outcome
	}{
		{textTree{"src/a.js": "", "src/README.md": "eval()", "src/run.sh": ""}, Pass},
		{textTree{"src/a.js": "", "src/a.vue": "", "src/b.vue": ""}, NoAnswer},
		{textTree{"src/a.js": "eval()", "src/a.vue": ""}, Fail},
		{textTree{"src/README.md": ""}, NoAnswer},
	} {
		got := runOnTexts(t, spec, c.tree)
		unread := slices.ContainsFunc(got.Violations, func(v Violation) bool { return v.Undecided })
		if got.Outcome != c.want || unread || c.want != Pass && !strings.Contains(got.Scope+got.Reason, "no scanner reads") {
			t.Errorf("%v: %+v", c.tree, got)
		}
	}
}

func TestAdviceNeverPointsIntoTheTests(t *testing.T) {
	tree := textTree{"a.js": "eval()", "a.test.js": "", "test/help.js": "", "run.js": ""}
	for except, want := range map[string]string{"**/*.test.js test gone.js": "remove it", "test run.js": "it belongs only in run.js"} {
		got := runOnTexts(t, Spec{Kind: Forbid, Calls: []string{"eval"}, Except: strings.Fields(except)}, tree)
		if !strings.HasSuffix(violationLines(got), want) {
			t.Errorf("%s: %s", except, violationLines(got))
		}
	}
}
