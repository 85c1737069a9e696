package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"adrcheck/internal/engine"
	"adrcheck/policies"
)

const top = "../.."

// eachPage runs a subtest for the README and for each page of the manual.
func eachPage(t *testing.T, test func(t *testing.T, path, text string)) {
	t.Helper()
	pages, _ := filepath.Glob(top + "/docs/*.md")
	for _, path := range append(pages, top+"/README.md") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			test(t, path, strings.ReplaceAll(string(text), "\r\n", "\n"))
		})
	}
}

func blocks(text, language string) []string {
	var found []string
	for _, match := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```$").FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

// The console blocks of a page are one shell session. Each command must print what the page shows.
func TestDocumentedSessions(t *testing.T) {
	eachPage(t, func(t *testing.T, _, text string) {
		var commands, outputs []string
		for line := range strings.Lines(strings.Join(blocks(text, "console"), "")) {
			switch last := len(commands) - 1; {
			case strings.HasPrefix(line, "$ "):
				commands, outputs = append(commands, line[2:]), append(outputs, "")
			case strings.HasPrefix(line, ">"):
				commands[last] += strings.TrimPrefix(line[1:], " ")
			default:
				outputs[last] += line
			}
		}
		if len(commands) == 0 {
			return
		}
		for i, got := range runSession(t, commands, strings.Contains(text, "needs Node.js")) {
			pattern := strings.NewReplacer("\n…\n", "\n.*", "…\n", ".*", "…", ".*").Replace(regexp.QuoteMeta(outputs[i]))
			if !regexp.MustCompile("(?s)^" + pattern + "$").MatchString(got) {
				t.Errorf("$ %sprinted\n%s\nand the page shows\n%s", commands[i], got, outputs[i])
			}
		}
	})
}

func runSession(t *testing.T, commands []string, needsNode bool) []string {
	t.Helper()
	for tool, needed := range map[string]bool{"sh": true, "node": needsNode} {
		if found, err := hasTool(tool); needed && err != nil {
			t.Fatal(err)
		} else if needed && !found {
			t.Skipf("%s is not installed", tool)
		}
	}
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "examples"), os.DirFS(top+"/examples")); err != nil {
		t.Fatal(err)
	}
	shell := exec.CommandContext(t.Context(), "sh", "-c", strings.Join(commands, "echo @@\n")+"true")
	shell.Dir, shell.Env = dir, append(gitEnv(), "PATH="+os.Getenv("PATH"), "HOME="+dir, "GORACE=atexit_sleep_ms=0")
	shell.Env = append(shell.Env, coverageEnv())
	output, err := shell.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return strings.Split(string(output), "@@\n")
}

// Commands that need a CI service or a repository cannot be run here, but their flags must exist.
func TestDocumentedCommandsParse(t *testing.T) {
	eachPage(t, func(t *testing.T, _, text string) {
		for line := range strings.Lines(strings.Join(blocks(text, "sh"), "")) {
			line, _, _ = strings.Cut(line, "#")
			words := strings.Fields(line)
			if len(words) == 0 || words[0] != "adrcheck" {
				continue
			}
			cmd, args, err := (&app{progress: &progressLine{}}).rootCommand().Find(words[1:])
			if err == nil {
				cmd.InitDefaultVersionFlag()
				err = cmd.ParseFlags(args)
			}
			if err != nil {
				t.Errorf("%s: %v", line, err)
			}
		}
	})
}

func TestDocumentedConfigurationsLoad(t *testing.T) {
	eachPage(t, func(t *testing.T, _, text string) {
		for _, block := range blocks(text, "yaml") {
			if !regexp.MustCompile(`^(version|docs|rules|checks|runners|pins):`).MatchString(block) {
				continue
			}
			dir := t.TempDir()
			if err := os.WriteFile(filepath.Join(dir, ".adrcheck.yaml"), []byte(block), 0o666); err != nil {
				t.Fatal(err)
			}
			a := &app{world: world{now: time.Now}, dir: dir}
			err := a.withProject(t.Context(), func(project *engine.Project) error {
				_, err := project.Policies()
				return err
			})
			if err != nil {
				t.Errorf("%v\n%s", err, block)
			}
		}
	})
}

func TestDocumentedLinksResolve(t *testing.T) {
	eachPage(t, func(t *testing.T, path, text string) {
		text = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`").ReplaceAllString(text, "")
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`).FindAllStringSubmatch(text, -1) {
			target := path
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", link[0], err)
			} else if link[2] != "" && !anchors(target)[link[2]] {
				t.Errorf("%s: no such heading", link[0])
			}
		}
	})
}

func anchors(page string) map[string]bool {
	text, _ := os.ReadFile(page)
	found := map[string]bool{}
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*?)\r?$`).FindAllStringSubmatch(string(text), -1) {
		plain := regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading[1]), "")
		found[strings.ReplaceAll(plain, " ", "-")] = true
	}
	return found
}

func TestRulesPageMatchesTheirMetadata(t *testing.T) {
	set, err := policies.Load(nil)
	if err != nil {
		t.Fatal(err)
	}
	var table, pages strings.Builder
	for _, rule := range set.Rules() {
		excusable := ""
		if rule.BaselineKey != "" {
			excusable = "baseline"
		}
		fmt.Fprintf(&table, "| [`%s`](#%[1]s) | %s | %s | %s |\n", rule.ID, rule.Severity, rule.Title, excusable)
		fmt.Fprintf(&pages, "\n## %s\n\n%s\n", rule.ID, rule.Description)
	}
	want := `# Rules

<!-- Generated from the METADATA in policies/rego; see contributing.md. -->

Set a rule's severity under ` + "`rules`" + ` in the [configuration](configuration.md). A finding in a proposed record is at
most a warning, and a retired record has none. The last column marks what the [baseline and ` + "`--base`" + `](ratchet.md) can excuse.

| Rule | Default | Fires when | |
|---|---|---|---|
` + table.String() + pages.String()

	const page = top + "/docs/rules.md"
	if os.Getenv("ADRCHECK_UPDATE") == "1" {
		if err := os.WriteFile(page, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(page); string(got) != want {
		t.Error("docs/rules.md is out of date; run this test with ADRCHECK_UPDATE=1")
	}
}

// coverageEnv passes on the folder without which a program built by `go test -cover` prints a warning.
func coverageEnv() string { return "GOCOVERDIR=" + os.Getenv("GOCOVERDIR") }
