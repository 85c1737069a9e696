package scandiff

import (
	"fmt"
	"strings"
	"testing"

	"adrcheck/internal/lang/php"
)

// phpGrammar writes PHP that parses, in each of its forms of string and between pieces of markup.
var phpGrammar = grammar{
	"F": {"run", `\run`, "Shell::run", "Sh::run", "$app->run", "$app?->list", "make()->run", "new Shell", `a\Shell::run`, "self::run"},
	"V": {"$x", "$app->run(«E»)", "$x['}']", "$x[run(«E»)]"},
	"E": {
		"1", "$x", "«F»(«E», «E»)", "«F»(\n# it's (\n«E»)", `'run(\'x\') {$a->run()} \\'`, `"run() \" \{$x} ?> {«V»} $a->run() ${x}"`,
		"<<<TEXT\n  run() ' TEXT\n  TEXTS {«V2»}\n  TEXT", "<<<'TEXT'\n{$a->run()} \"\nTEXT", "/* run() ?> */ «E»", "run(...)", "Shell::class",
		"(function ($a) use ($b) { «S» })", "(fn (Shell $run) => run(«E»))", "new class(«E») extends Shell { «M» }", "['run' => «E», 'é日本']",
		"match (run()) { 1 => run(«E»), default => «E» }", "$a . run(«E») . $b", "run(class: «E», function: 1)",
	},
	"V2": {"$x", "$app->run(1)"},
	"S": {
		";", "«F»(«E»);", "$v = «E»;", "return run(«E»);", "if («E»): run(); else: run(); endif;", "// run() ?> it's run( <?php run();",
		"?>\n<p a='run()'>{ <?= run(«E») ?> \"\n<?php ", "function &go«N»(int $a = 1): ?Shell { «S» }", "try { «S» } catch (A | B $e) { «S» }",
		"#[Run(1)] final class C«N» extends A implements B { use T; «M» «M» }", "enum E«N»: int { case A = 1; «M» }", "echo run(), run();",
	},
	"M": {
		"const A = 1;", "#[Run([1]), Go] public static function run(Shell $a, ...$b): static { «S» «S» }", "function list() { «S» }",
		"abstract protected function go(int $a);", "public function __construct(private readonly Shell $app) { «S» }",
	},
}

func describePHP(file, source string) (parts []string, err error) {
	outline, err := php.Language.Outline(file, source)
	for _, d := range outline.Declarations {
		parts = append(parts, fmt.Sprintf("%s %s %d", d.Kind, d.Name, d.End))
	}
	for _, comment := range outline.Comments {
		parts = append(parts, fmt.Sprintf("comment %d %d", comment.Start, comment.End))
	}
	for _, imported := range outline.Imports {
		statement := source[strings.LastIndexByte(source[:imported.Start], ';')+1 : imported.End]
		if text := source[imported.Start:]; strings.HasPrefix(text, "use ") || strings.HasPrefix(statement, "\nuse ") {
			parts = append(parts, "import "+imported.Name)
		}
	}
	return parts, err
}

func comparePHP(t *testing.T, files []string, generated bool) {
	t.Helper()
	needProgram(t, "php")
	compare(t, callsOf(php.Language), files, generated, "php", "testdata/oracle.php")
	compareParts(t, describePHP, files, "php", "testdata/oracle.php")
}

func TestPHPGenerated(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	const heading = "#!/usr/bin/env php\n<?php\nnamespace P;\nuse A\\B\\{Shell, Other as Sh, function go};\nuse const A\\C, A\\D;\n"
	var files []string
	for seed := range programs() {
		program := newGenerator(phpGrammar, seed).fill(heading+strings.Repeat("«S»\n", 12), 6)
		files = append(files, writeFile(t, folder, fmt.Sprintf("seed%d.php", seed), program))
	}
	comparePHP(t, files, true)
}

func TestPHPRealTree(t *testing.T) {
	comparePHP(t, realFiles(t, "ADRCHECK_DIFF_PHP_TREE", ".php"), false)
}
