package regions

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"adrcheck/internal/lang/scan"
)

// marked has ‹ › around each comment, and « » around each stretch of a string.
var marked = map[string]string{
	"a.cpp":      "int a = 1'000; ‹// it's›\n#error don't\nf(«'\"'», «\"/* \\\" \"», R«\"x(a)\" )x\"») ‹/* /* */› b",
	"a.dart":     "‹/* /* */ */› f(«r'\\'», «'a »${g(«'}'», {})}« // b'», «'''\n'\n'''»); for«'a\\''»",
	"a.swift":    "f(«\"a »\\(g(«\")\"»))«\"», «#\"\\(a) \" b\"#», «\"\"\"\n\"\n\"\"\"») ‹// c›\n#if A",
	"a.sh":       "‹#!/bin/sh›\necho $# ${a#b} \\' «'a\\'» «\"# »$(f «\")\"»)«\"» $((1<<2)) ‹# it's›\ncat <<-'END' | b«\n\t' # a\n\tEND»\nc",
	"a.sql":      "SELECT «'it'»«'s --'», \"a'b\" ‹-- c›\n‹/* d */› «E'\\''»",
	"a.css":      "a { b: url(//c); d: «'/*'» } ‹/* e */›",
	"a.yml":      "a: it's#b ‹# c›\nd: \"e # f\" ‹# g›",
	"Dockerfile": "‹# a›\nRUN b '# c'",
	"a.toml":     "a = \"#\" ‹# b›\nc = '''\n# d\n'''",
	"a.tf":       "a = \"${b(\"#\")} //\" ‹// c›\nd = <<EOT\n# e\nEOT\n‹# f›",
	"a.json":     "{\"a\": \"//\" ‹/* b */›}",
	"a.xml":      "<a>it's ‹<!-- b -->›<![CDATA[<!--]]></a>",
}

var unmark = strings.NewReplacer("‹", "", "›", "", "«", "", "»", "")

func TestCommentsAndStrings(t *testing.T) {
	for file, want := range marked {
		source := unmark.Replace(want)
		comments, literals, err := Find(file, source)
		marks := make([]string, len(source)+1)
		for pair, spans := range map[[2]string][]scan.Span{{"‹", "›"}: comments, {"«", "»"}: literals} {
			for _, span := range spans {
				marks[span.Start], marks[span.End] = marks[span.Start]+pair[0], pair[1]+marks[span.End]
			}
		}
		var got strings.Builder
		for i, mark := range marks {
			got.WriteString(mark + source[i:min(i+1, len(source))])
		}
		if err != nil || got.String() != want {
			t.Errorf("%s: got\n%s\nwant\n%s\n%v", file, &got, want, err)
		}
	}
}

func TestWhatDoesNotEndIsAnError(t *testing.T) {
	for file, source := range map[string]string{
		"a.c": "/* a", "a.sh": "a <<END\nb", "b.sh": `"$(a`, "a.dart": strings.Repeat("'${", 2000), "a.sql": "'a",
	} {
		if _, _, err := Find(file, source); err == nil {
			t.Errorf("%s: no error", file)
		}
	}
}

func FuzzFind(f *testing.F) {
	for _, text := range marked {
		f.Add(unmark.Replace(text))
	}
	f.Fuzz(func(t *testing.T, source string) {
		for file := range marked {
			comments, literals, _ := Find(file, source)
			spans, last := slices.Concat(comments, literals), 0
			slices.SortStableFunc(spans, func(a, b scan.Span) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
			for _, span := range spans {
				if span.Start < last || span.End < span.Start || span.End > len(source) {
					t.Fatalf("%s: %+v overlaps another, or is not in the source", file, span)
				}
				last = span.End
			}
		}
	})
}
