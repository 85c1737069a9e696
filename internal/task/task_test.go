package task

import (
	"fmt"
	"strings"
	"testing"
)

var samples = map[string][2]string{
	"web/package.json": {
		"{\n\"name\": \"web\",\n\"scripts\": {\n\"lint\":\n\"eslint .\",\n\"a\": 1}}",
		"4 npm --prefix web run lint: eslint .|6 npm --prefix web run a: ",
	},
	"composer.json": {
		`{"scripts": {"layers": ["deptrac", "@stan"]}, "scripts-aliases": {"layers": ["l"]}}`,
		"1 composer layers: deptrac @stan|1 composer l: @layers",
	},
	"Makefile": {
		"CC := cc\n.PHONY: a\na b: dep\n\tone: x\n\n\ttwo\nverify-%:\n",
		"3 make a: dep one: x two|3 make b: dep one: x two|verify-%",
	},
	"justfile": {
		"set shell := ['sh']\nurl := 'a:b'\nmod docs\nalias l := lint\n\n[private]\n@lint *args='x:y': fmt\n  echo a: b\nfmt:\n",
		"4 just l: lint|7 just lint: fmt echo a: b|9 just fmt: |docs::%|docs",
	},
	"api/Taskfile.yml": {
		"includes: {docs: ./docs}\ntasks:\n  lint:\n    aliases: [l]\n    cmds: [vet]\n  fmt: gofmt\n  'run:*': x\n",
		"3 task -d api lint: l vet|3 task -d api l: l vet|6 task -d api fmt: gofmt|run:%|docs:%|docs",
	},
}

func TestRead(t *testing.T) {
	for file, sample := range samples {
		read := Read(file, []byte(strings.ReplaceAll(sample[0], "\n", "\r\n")))
		var got []string
		for _, task := range read.Tasks {
			got = append(got, fmt.Sprintf("%d %s: %s", task.Line, task.Ref, strings.Join(strings.Fields(task.Body), " ")))
		}
		if got := strings.Join(append(append(got, read.Patterns...), read.Elsewhere...), "|"); got != sample[1] {
			t.Errorf("%s:\n got %s\nwant %s", file, got, sample[1])
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, sample := range samples {
		f.Add([]byte(sample[0]))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for file := range samples {
			for _, task := range Read(file, data).Tasks {
				if task.Line < 1 {
					t.Errorf("%s: %+v", file, task)
				}
			}
		}
	})
}
