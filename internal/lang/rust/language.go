package rust

import "adrcheck/internal/lang"

// Language is Rust.
var Language = &lang.Language{
	Name:       "Rust",
	Extensions: []string{".rs"},
	Scan:       Scan,
	AddUse:     AddUse,
	Builtins: []string{
		"assert", "assert_eq", "dbg", "drop", "env", "eprint", "eprintln", "format", "include", "include_str",
		"panic", "print", "println", "todo", "unimplemented", "unreachable",
		".expect", ".unwrap", "Command::new", "process::exit", "std::process::Command::new",
		"std::process::exit", "thread::sleep", "thread::spawn",
	},
	Outline:     readOutline,
	Separator:   "::",
	NewResolver: newResolver,
	IsStandard:  isStandard,
	AddImport:   addImport,
	IsTestFile:  isTestFile,
	InlineTests: true,
	Tests:       readTests,
	MayBeTest:   mayBeTest,
	Runner:      "cargo",
}
