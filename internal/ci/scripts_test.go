//go:build unix

package ci

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
)

// standIn takes adrcheck's place, so that the scripts can be run and can reach no service.
// It logs its arguments, writes the report that it is asked for, and fails the gate.
const standIn = `package main

import ("fmt"; "os"; "strings")

func main() {
	fmt.Printf("ran %q request=%s token=%s\n", os.Args[1:], os.Getenv("CI_MERGE_REQUEST_IID"), os.Getenv("GITLAB_TOKEN"))
	for _, arg := range os.Args {
		if _, file, found := strings.Cut(arg, "json="); found {
			os.WriteFile(file, []byte("{}"), 0o644)
			defer os.Exit(1)
		}
	}
}
`

// runner plays a CI runner, one script at a time.
type runner struct {
	t    *testing.T
	dir  string
	env  map[string]string
	temp string
}

// newRunner also returns a repository whose tag v1 holds the stand-in, and whose tip does not build.
func newRunner(t *testing.T) (r *runner, source string) {
	needTools(t, "bash", "git", "go")
	source = writeFiles(t, map[string]string{
		"go.mod": "module adrcheck\n\ngo 1.21\n", "go.sum": "", "cmd/adrcheck/main.go": standIn,
		"internal/.keep": "", "model/.keep": "", "parse/.keep": "", "checks/.keep": "", "policies/.keep": "",
	})
	r = &runner{t: t, dir: source, temp: t.TempDir()}
	r.env = map[string]string{
		"PATH": filepath.Join(r.temp, "adrcheck-bin") + ":" + os.Getenv("PATH"), "HOME": os.Getenv("HOME"), "GOCACHE": os.Getenv("GOCACHE"),
		"GIT_CONFIG_GLOBAL": os.DevNull, "RUNNER_TEMP": r.temp, "GITHUB_ACTION_PATH": source,
		"GITHUB_OUTPUT": filepath.Join(r.temp, "output"), "GITHUB_PATH": filepath.Join(r.temp, "path"),
	}
	r.run(0, nil, `git init -q; git config user.name test; git config user.email test@example.com
		git add .; git commit -qm one; git tag v1; echo broken > go.mod; git commit -qam two; git checkout -q v1 -- go.mod`)
	r.dir = t.TempDir()
	return r, source
}

func (r *runner) run(wantStatus int, env map[string]string, script string, wanted ...string) {
	r.t.Helper()
	command := exec.CommandContext(r.t.Context(), "bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script)
	command.Dir = r.dir
	all := maps.Clone(r.env)
	maps.Copy(all, env)
	for name, value := range all {
		command.Env = append(command.Env, name+"="+value)
	}
	out, err := command.CombinedOutput()
	if command.ProcessState.ExitCode() != wantStatus {
		r.t.Fatalf("%s\ngot %v, want status %d:\n%s", script, err, wantStatus, out)
	}
	for _, want := range wanted {
		if !strings.Contains(string(out), want) {
			r.t.Errorf("%q is missing from:\n%s", want, out)
		}
	}
}

func scriptsOf(steps []step) (scripts []step) {
	for _, s := range steps {
		if s.Run != "" {
			scripts = append(scripts, s)
		}
	}
	return scripts
}

func TestGitHubPipelineCommentsAfterAFailedGate(t *testing.T) {
	r, source := newRunner(t)
	_, content, err := Pipeline("github", source+"@v1", noFile)
	var workflow struct {
		Jobs map[string]struct{ Steps []step }
	}
	if err != nil || yaml.Unmarshal(content, &workflow) != nil {
		t.Fatalf("%v\n%s", err, content)
	}
	steps := scriptsOf(workflow.Jobs["adrcheck"].Steps)
	fetch, build, gate, comment := steps[0], steps[1], steps[2], steps[3]
	r.run(0, fetch.Env, fetch.Run)
	r.run(0, build.Env, build.Run)
	r.run(1, gate.Env, gate.Run, `"--base" "auto"`)
	r.run(0, comment.Env, comment.Run, `["comment" "--report" "`+r.temp)
	if !strings.Contains(comment.If, "!cancelled()") || readFile(t, r.temp, "path") != r.temp+"/adrcheck-bin\n" {
		t.Errorf("the comment runs if %q, with %q added to the path", comment.If, readFile(t, r.temp, "path"))
	}
}

func TestGitLabPipelineHidesTheTokenFromTheChecks(t *testing.T) {
	r, source := newRunner(t)
	job, err := generatedJob(t, source+"@v1")
	if err != nil {
		t.Fatal(err)
	}
	job.Variables["ADRCHECK_HOME"], job.Variables["GITLAB_TOKEN"] = r.temp, "placeholder"
	script := strings.Join(job.Script, "\n")
	r.run(0, job.Variables, strings.Join(job.BeforeScript, "\n"))
	r.run(1, job.Variables, script, `"--base" "auto"`, "token=\n", `["comment" "--report"`, "token=placeholder\n")

	job.Variables["CI_DEFAULT_BRANCH"], job.Variables["CI_COMMIT_BRANCH"] = "trunk", "trunk"
	r.run(1, job.Variables, script, `ran ["--output"`)

	r.run(0, map[string]string{"SOURCE": source}, `git -C "$SOURCE" branch trunk; git clone -q "$SOURCE" .`)
	maps.Copy(job.Variables, map[string]string{
		"CI_COMMIT_BRANCH": "topic", "CI_PROJECT_PATH": "acme/shop", "CI_OPEN_MERGE_REQUESTS": "acme/shop!12",
	})
	r.run(1, job.Variables, script, `"--base" "origin/trunk"`, "request=12 token=placeholder")
}

func TestActionPassesInputsAsWords(t *testing.T) {
	r, _ := newRunner(t)
	a := readAction(t)
	steps := scriptsOf(a.Runs.Steps)
	identify, build, gate, comment := steps[0], steps[1], steps[2], steps[3]
	r.run(0, identify.Env, identify.Run)
	r.run(0, build.Env, build.Run)

	given := map[string]string{"working-directory": "my web", "junit": "out/*.xml; $(exit 3)", "html": "page.html", "no-exec": "true"}
	for name, expression := range gate.Env {
		input := strings.TrimSuffix(strings.TrimPrefix(expression, "${{ inputs."), " }}")
		if gate.Env[name] = given[input]; given[input] == "" {
			gate.Env[name] = a.Inputs[input].Default
		}
	}
	// --no-exec and --allow-exec exclude each other whatever their values, so an unused one must be left out.
	r.run(1, gate.Env, gate.Run, `"-C" "my web"`, `adrcheck.json" "--no-exec=true" "--base=auto"`, `"--junit=out/*.xml; $(exit 3)"`, `"--output=html=/`)

	_, report, found := strings.Cut(strings.TrimSpace(readFile(t, r.temp, "output")), "report=")
	if !found {
		t.Fatal("a failed gate should still name its report")
	}
	r.run(0, map[string]string{"ADRCHECK_REPORT": report}, comment.Run, `["comment" "--report=`+report)
}
