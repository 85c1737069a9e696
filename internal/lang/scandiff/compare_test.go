// Package scandiff holds the differential tests: each token scanner against its language's own tools.
package scandiff

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"adrcheck/internal/lang/scan"
)

// answer is what an oracle says of one file.
type answer struct {
	Path string
	// Error is set when the real parser refuses the file.
	Error  string
	Trials []trial
}

// trial is a query with the sites that a scanner has to find, and those that it may.
type trial struct {
	Label     string
	Query     scan.Query
	Want, May []fact
	// CallsOnly leaves escapes out of the comparison.
	CallsOnly bool
}

// fact is a site. Its End is -1 when the oracle does not know it.
type fact struct {
	End int
	Use string
}

type scanFunc func(file, source string, query scan.Query) (scan.File, error)

func missingTool(t *testing.T, format string, args ...any) {
	t.Helper()
	if os.Getenv("ADRCHECK_REQUIRE_TOOLS") == "1" {
		t.Fatalf(format, args...)
	}
	t.Skipf(format, args...)
}

func needProgram(t *testing.T, name string) {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		missingTool(t, "%s is not installed", name)
	}
}

func output(t *testing.T, input string, argv ...string) []byte {
	t.Helper()
	command := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
	var stderr bytes.Buffer
	command.Stdin, command.Stderr = strings.NewReader(input), &stderr
	printed, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%.4000s", argv[0], err, &stderr)
	}
	return printed
}

// compare gives the files to an oracle and holds the scanner to its answers. Generated files must
// all parse, and their options are compared too.
func compare(t *testing.T, scanner scanFunc, files []string, generated bool, oracle ...string) {
	t.Helper()
	if generated {
		oracle = append(oracle, "timeout")
	}
	answers := json.NewDecoder(bytes.NewReader(output(t, strings.Join(files, "\n"), oracle...)))
	counts := map[string]int{}
	for answers.More() {
		var a answer
		if err := answers.Decode(&a); err != nil {
			t.Fatal(err)
		}
		source := readFile(t, a.Path)
		if a.Error != "" {
			if counts["files that the parser refuses"]++; generated {
				t.Errorf("the generator wrote a bad program: %s\n%s", a.Error, source)
			}
			continue
		}
		counts["files"]++
		for _, tr := range a.Trials {
			for _, want := range tr.Want {
				counts[tr.Label+" "+want.Use]++
			}
			if found := differences(scanner, a.Path, source, tr); len(found) > 0 {
				counts["differences"] += len(found)
				t.Errorf("%s (%s %s), first of %d: %s", a.Path, tr.Label, tr.Query.Module, len(found), found[0])
			}
		}
	}
	t.Log(counts)
	if counts["files"]+counts["files that the parser refuses"] != len(files) || counts["imported call"] == 0 {
		t.Errorf("the oracle did not answer for all %d files, or found no call", len(files))
	}
}

func differences(scanner scanFunc, file, source string, tr trial) []string {
	found, err := scanner(file, source, tr.Query)
	if err != nil {
		return []string{err.Error()}
	}
	left := map[fact]int{}
	for _, want := range tr.Want {
		left[want]++
	}
	var lines []string
	note := func(what string, f fact) {
		end := max(f.End, 0)
		lines = append(lines, fmt.Sprintf("%s %s, line %d: %q", what, f.Use, 1+strings.Count(source[:end], "\n"), source[max(0, end-120):end]+"‸"+source[end:min(len(source), end+30)]))
	}
	for _, site := range found.Sites {
		got := fact{site.End, "call"}
		switch {
		case site.Use != scan.Called && tr.CallsOnly:
			continue
		case site.Use != scan.Called:
			got.Use = "escape"
		case site.Option.State == scan.Set:
			got.Use = "call with the option"
		}
		switch somewhere := (fact{-1, got.Use}); {
		case left[got] > 0:
			left[got]--
		case slices.Contains(tr.May, got):
		case left[somewhere] > 0:
			left[somewhere]--
		case !slices.Contains(tr.May, somewhere):
			note("invented", got)
		}
	}
	for _, want := range tr.Want {
		if left[want] > 0 {
			note("missed", want)
		}
	}
	return lines
}

// realFiles returns the files with these extensions under the folder that a variable names.
func realFiles(t *testing.T, variable string, extensions ...string) (files []string) {
	t.Helper()
	root := os.Getenv(variable)
	if root == "" {
		t.Skipf("set %s to a folder of real code", variable)
	}
	err := filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case file != root && slices.Contains([]string{".git", "node_modules", "site-packages"}, entry.Name()):
			return fs.SkipDir
		case entry.Type().IsRegular() && slices.Contains(extensions, filepath.Ext(file)):
			files = append(files, file)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// grammar maps a hole such as «E» to the texts that can fill it. The first holds no hole.
type grammar map[string][]string

// generator fills holes at random; «N» becomes a new number each time.
type generator struct {
	grammar
	random *rand.Rand
	number int
}

var hole = regexp.MustCompile(`«\w+»`)

func newGenerator(g grammar, seed int) *generator {
	return &generator{grammar: g, random: rand.New(rand.NewPCG(uint64(seed), 1))}
}

func (g *generator) fill(text string, depth int) string {
	return hole.ReplaceAllStringFunc(text, func(name string) string {
		if name = strings.Trim(name, "«»"); name == "N" {
			g.number++
			return strconv.Itoa(g.number)
		}
		choices := g.grammar[name]
		if depth == 0 {
			return choices[0]
		}
		return g.fill(choices[g.random.IntN(len(choices))], depth-1)
	})
}

// programs returns how many programs to generate: ADRCHECK_DIFF_PROGRAMS, or 150.
func programs() int {
	if n, err := strconv.Atoi(os.Getenv("ADRCHECK_DIFF_PROGRAMS")); err == nil {
		return n
	}
	return 150
}

func writeFile(t *testing.T, folder, name, text string) string {
	t.Helper()
	file := filepath.Join(folder, name)
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

func readFile(t *testing.T, file string) string {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
