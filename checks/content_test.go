package checks

import "testing"

// TestSiteContentIsFrozen guards users' baselines, which hold hashes of these texts.
// A change that makes it fail turns all their recorded debt into new violations.
func TestSiteContentIsFrozen(t *testing.T) {
	forbid := func(call string) Spec { return Spec{Kind: Forbid, Calls: []string{call}} }
	for _, c := range []struct {
		spec     Spec
		file     string
		want     string
		variants []string
	}{
		{forbid("run"), "a.ts", `run("it's",[1000,"a"${b}""],{cwd:new Dir(0.5),"a-b":x=>{f(x)}})`, []string{
			"run('it\\'s', [1_000, `a${b}`], { cwd: new Dir(.5), 'a-b': x => { f(x) } })",
			"\n\nconst r = run(\r\n  \"it's\", // why\n  [1e3, `a${ b }`,],\n  { 'cwd': new  Dir(0.50), \"a-b\": (x) => { f(x); }, },\n);",
			"run(`it's`,[0x3E8,`a${b}`],{cwd:new/**/Dir(0.5),'a-b':x=>{f(x)}})",
		}},
		{forbid("cp.run"), "a.js", "cp.run", []string{"use(cp.run)", "x = cp\n  .run"}},
		{forbid("run"), "a.py", `run(["a b","x"${y}""],check=not z)`, []string{
			`run(['a b', f'x{y}'], check=not z)`, "run(  # why\n  [\"\"\"a b\"\"\", F\"x{ y }\",],\n  check = not z,\n)",
		}},
		{forbid("exec.Command"), "a.go", `exec.Command("a\b",[]string{"c"}...)`, []string{
			"package a; var _ = exec.Command(`a\\b`, []string{\"c\"}...)", "package a\nvar _ = exec.Command( // why\n\"a\\\\b\",\n[]string{\n\"c\",\n}...,\n)",
		}},
		{forbid("Command::new"), "a.rs", `Command::new(&mut x["a"])`, []string{
			`Command::new(&mut x["a"]).arg(1)`, "Command::new(\n/* why */ & mut x[r#\"a\"#],\n)",
		}},
		{Spec{Kind: Forbid, Imports: []string{"fs"}}, "a.js", "import fs", []string{`import { a, b } from "node:fs"`, "const fs = require('fs')"}},
		{Spec{Kind: Forbid, Imports: []string{"os"}}, "a.py", "import os", []string{"import os", "from os import a, b"}},
		{Spec{Kind: Forbid, Imports: []string{"os"}}, "a.go", "import os", []string{`package a; import x "os"`}},
		{Spec{Kind: Forbid, Imports: []string{"std::fs"}}, "a.rs", "import std.fs.File", []string{"use std::fs::File;", "use std::{io, fs::{File}};"}},
		{Spec{Kind: Forbid, Pattern: `log\(`}, "a.txt", `x=log("a",[1])`, []string{"x = log('a', [1]);\nmore", "more\r\n\tx = log(\r\n  \"a\",\r\n  [1,],\r\n)\r\n"}},
		{Spec{Kind: Each, Contains: "licence"}, "a.txt", "whole file", []string{"", "edited"}},
		{Spec{Kind: Each, Sibling: "README.md"}, "a.txt", "whole file", []string{""}},
		{Spec{Kind: Each, Key: "a", Equals: "1"}, "a.json", "whole file", []string{"{}", `{"a": 2}`}},
		{forbid("run"), "a.js", "unread file ad793cbb476cfaae7ff00ec9783fdf7e06993474a42f9047db3f673d074bcfb3", []string{"run(", "run (\r\n"}},
	} {
		for _, variant := range c.variants {
			got := runOnTexts(t, c.spec, textTree{c.file: variant}).Violations
			if len(got) != 1 || got[0].Content != c.want {
				t.Errorf("%q: got %+v, want the content %s", variant, got, c.want)
			}
		}
	}
}
