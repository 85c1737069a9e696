package scandiff

import (
	"fmt"
	"strings"
	"testing"

	"adrcheck/internal/lang/jvm"
)

// javaGrammar writes Java that parses, with calls beside the declarations and types that look like them.
var javaGrammar = grammar{
	"T":  {"int", "String", "List<«T2»>", "Map<String, ? extends List<int[]>>", "a.b.C<D>.@Nullable E", "int @Nullable [][]"},
	"T2": {"String", "List<«T2»>", "@Nullable String", "? super T"},
	"F":  {"run", "Shell.run", "Shell.<T>run", "this.run", "app.run", "make().run", "new Shell", "new Box<>", "a.Shell.run"},
	"E": {
		"1", "x", "«F»(«E», «E»)", "«F»(\n// it's (\n«E»)", `"run(\"x\") // \\"`, `'"'`, `'\''`, "\"\"\"\n run() \\\"\"\" \"\n\"\"\"",
		"/* run() */ «E»", "(a < b ? run(«E») : run())", "use(a < b, c > run(«E»))", "((«T») run(«E»))", "use(Shell::run, Shell::new)",
		"use(y -> { «S» })", "new Shell() { «M» }", "new int[] { «E» }", "(x instanceof Shell s && run(s))", "use(\"é日本😀\", «E»)",
		"(switch (x) { case 1 -> run(«E»); default -> { yield run(«E»); } })", "Shell.class.cast(«E»)",
	},
	"S": {
		";", "«F»(«E»);", "«T» v = «E»;", "return run(«E»);", "throw run(«E»);", "if («E») run(); else run();", "assert run(«E»);",
		"for (var v : run(«E»)) { «S» }", "do run(); while («E»);", "try (var r = run()) { «S» } catch (A | B e) { «S» }",
		"synchronized (run()) { «S» }", "label: run();", "class Local«N» { «M» }", "switch (x) { case 1: run(); default: run(); }",
	},
	"M": {
		"int f;", "«T» run(«T» a, «T»... b) { «S» «S» }", "@Run(a = {1, 2}) public <T extends A & B> «T» run() throws A, B { «S» }",
		"abstract «T» run(int a);", "static { «S» }", "private final «T» f = «E»;", "record R(«T» run) { R { «S» } «T» run() { «S» } }",
		"enum E implements I { A(«E»), @Run B { «M» }, C; E(int a) { this(«E», 1); } }", "@Run public @interface A { int run() default 1; }",
		"sealed interface I<T> permits J { «T» run(); default void go() { «S» } }", "non-sealed class J<T> extends K<T> { J() { «S» } «M» }",
	},
}

func describeJava(file, source string) (parts []string, err error) {
	outline, err := jvm.Java.Outline(file, source)
	for _, d := range outline.Declarations {
		parts = append(parts, fmt.Sprintf("%s %s %d %d", d.Kind, d.Name, d.Start, d.End))
	}
	for _, text := range outline.Strings {
		parts = append(parts, fmt.Sprintf("string %d %d", text.Start, text.End))
	}
	for _, imported := range outline.Imports {
		if strings.HasPrefix(source[imported.Start:], "import ") {
			parts = append(parts, fmt.Sprintf("import %s %d", imported.Name, imported.Start))
		}
	}
	return parts, err
}

func compareJava(t *testing.T, files []string, generated bool) {
	t.Helper()
	needProgram(t, "javac")
	compare(t, callsOf(jvm.Java), files, generated, "java", "testdata/Oracle.java")
	compareParts(t, describeJava, files, "java", "testdata/Oracle.java")
}

func TestJavaGenerated(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	const heading = "package p;\nimport a.b.Shell;\nimport static a.b.Other.*;\n@Run class Main {\n"
	var files []string
	for seed := range programs() / 3 {
		program := newGenerator(javaGrammar, seed).fill(heading+strings.Repeat("«M»\n", 8)+"}\n", 7)
		files = append(files, writeFile(t, folder, fmt.Sprintf("Seed%d.java", seed), program))
	}
	compareJava(t, files, true)
}

func TestJavaRealTree(t *testing.T) {
	compareJava(t, realFiles(t, "ADRCHECK_DIFF_JAVA_TREE", ".java"), false)
}
