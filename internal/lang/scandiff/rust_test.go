package scandiff

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"adrcheck/internal/lang/rust"
	"adrcheck/internal/lang/scan"
)

// rustPrelude defines the watched functions, which print their argument, and silent look-alikes.
const rustPrelude = `
pub mod process {
    pub fn launch(n: u32) -> u32 { println!("{}", n); n }
    pub struct Command<T = u32>(T);
    impl Command<u32> { pub fn new(n: u32) -> u32 { println!("{}", n); n } }
}
pub mod other {
    pub fn launch(n: u32) -> u32 { n }
    pub struct Command<T = u32>(pub T);
    impl Command<u32> { pub fn new(n: u32) -> u32 { n } pub fn launch(&self, n: u32) -> u32 { n } }
}
`

// rustGrammar writes code without branches, so each call of a watched function runs once.
var rustGrammar = grammar{
	"Imports": {
		"use crate::process::{self, launch, launch as go, Command};",
		"use crate::{process, process::{launch as go, *}};",
		"use crate::process as process; use process::launch; use process::{launch as go, Command as C}; type Command<T = u32> = C<T>;",
	},
	"F": {
		"launch", "go", "process::launch", "crate::process::launch", "Command::new", "Command::<u32>::new", "<Command>::new", "process::Command::new",
		"crate::other::launch", "crate::other::Command::new", "crate::other::Command(1).launch", "r#go",
	},
	"E": {
		"1", "«F»(«N»)", "«F»(«N»)", "«F»(\n/* it's */ «N»,\n)", `"launch(«N») \" // ".len() as u32`, `r#"" launch(«N») \"#.len() as u32`, `br##""# go(«N»)"##.len() as u32`,
		`('"' as u32 ^ «E»)`, `('\'' as u32 ^ b'(' as u32 ^ «E»)`, `('é' as u32 ^ '\u{7b}' as u32 ^ «E»)`, "/* /* go(«N») */ go(«N») */ «E»", "('a: loop { break 'a («E») })",
		"vec![«E», «E»][0]", "format!(\"go(«N») {}\", «E»).len() as u32", "(0..go(«N»)).len() as u32", "1u32.max(«E»)", "((1, 2).0 ^ «E»)", "({ «S» «E» })",
	},
	"S": {
		"let x = 1;", "let x = «E»;", "let x: u32 = «E»; «S»", "// go(«N») it's\n«S»", "{ let go = |n: u32| n; go(«N»); }", "{ let process = 1; process::launch(«N»); }",
		"{ fn f<'a, T: Fn(u32) -> u32>(go: T, s: &'a str) -> u32 { go(«N») } f(|n| n, \"\"); }", "{ use crate::other::{launch, Command}; «S» }",
		"{ macro_rules! m { ($e:expr) => { $e ^ go(«N») } } m!(«E»); }", "#[doc = \"go(«N»)\"] struct S«N» { launch: u32 }", "assert!((«E») < u32::MAX);",
	},
}

func TestRustGenerated(t *testing.T) {
	t.Parallel()
	needProgram(t, "rustc")
	g := newGenerator(rustGrammar, 1)
	query := scan.Query{Module: "crate::process", Calls: []string{"launch", "Command::new"}}
	argument := regexp.MustCompile(`\((\d+)\)$`)
	program, calls := rustPrelude, ""
	var got []string
	for i := range programs() / 3 {
		module := g.fill("«Imports»\npub fn run() {\n"+strings.Repeat("«S»\n", 12)+"}\n", 6)
		program += fmt.Sprintf("mod m%d {\n%s}\n", i, module)
		calls += fmt.Sprintf("m%d::run();\n", i)
		found, err := rust.Scan("m.rs", module, query)
		if err != nil {
			t.Fatalf("%v\n%s", err, module)
		}
		for _, site := range found.Sites {
			number := argument.FindStringSubmatch(site.Content)
			if site.Use != scan.Called || number == nil {
				t.Fatalf("invented %+v in\n%s", site, module)
			}
			got = append(got, number[1])
		}
	}
	folder := t.TempDir()
	binary := filepath.Join(folder, "program.exe")
	output(t, "", "rustc", "--edition=2021", "--cap-lints=allow", "-o", binary, writeFile(t, folder, "main.rs", program+"fn main() {\n"+calls+"}\n"))
	want := strings.Fields(string(output(t, "", binary)))
	slices.Sort(got)
	slices.Sort(want)
	if t.Logf("%d calls ran", len(want)); len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("the scanner found the calls\n%v\nand the program made\n%v", got, want)
	}
}

// TestRustRealTree has no oracle: it shows only that every file can be followed to its end.
func TestRustRealTree(t *testing.T) {
	files := realFiles(t, "ADRCHECK_DIFF_RUST_TREE", ".rs")
	for _, file := range files {
		if _, err := rust.Scan(file, readFile(t, file), scan.Query{Calls: []string{"Command::new"}}); err != nil {
			t.Errorf("%s: %v", file, err)
		}
	}
	t.Logf("%d files", len(files))
}
