package ci

import (
	"errors"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
)

type gitlabJob struct {
	Variables    map[string]string `yaml:"variables"`
	BeforeScript []string          `yaml:"before_script"`
	Script       []string          `yaml:"script"`
	Stage        string
	Rules        []struct{ If string }
}

func noFile(string) []byte { return nil }

func generatedJob(t *testing.T, source string) (gitlabJob, error) {
	t.Helper()
	_, content, err := Pipeline("gitlab", source, noFile)
	var jobs map[string]gitlabJob
	if err := yaml.Unmarshal(content, &jobs); err != nil {
		t.Fatal(err)
	}
	return jobs["adrcheck"], err
}

func TestGitLabJobFitsThePipelineThatExists(t *testing.T) {
	const request, branch = `$CI_PIPELINE_SOURCE == "merge_request_event"`, "$CI_COMMIT_BRANCH"
	const asks = `{rules: [{if: '` + request + `'}]}`
	for existing, want := range map[string][2]string{
		"unit: {script: [make]}":                          {"test", branch},
		"stages: [.pre, build, verify]":                   {"build", branch},
		"stages: [build, test]\nworkflow: " + asks:        {"test", request},
		"unit: " + asks:                                   {"test", request},
		"unit: {only: [merge_requests]}":                  {"test", request},
		".unused: " + asks:                                {"test", branch},
		"unit: {extends: .mr}\n.mr: " + asks:              {"test", request},
		".mr: &mr " + asks + "\nunit: {<<: *mr}":          {"test", request},
		"a: {extends: b}\nb: {extends: a}":                {"test", branch},
		"spec: {inputs: {}}\n---\nstages: [lint]":         {"lint", branch},
		"include: [{project: shared/ci, file: base.yml}]": {".post", branch},
		"not: [yaml": {".post", branch},

		"include: {template: Workflows/MergeRequest-Pipelines.gitlab-ci.yml}":                          {".post", request},
		"workflow: {rules: [{if: $CI_MERGE_REQUEST_IID, when: never}, {when: always}]}\nunit: " + asks: {"test", branch},
	} {
		_, content, err := Pipeline("gitlab", "/srv/adrcheck", func(string) []byte { return []byte(existing) })
		var jobs map[string]gitlabJob
		if err := errors.Join(err, yaml.Unmarshal(content, &jobs)); err != nil || len(jobs) != 1 {
			t.Fatalf("%v\n%s", err, content)
		}
		job := jobs["adrcheck"]
		if got := [2]string{job.Stage, job.Rules[1].If}; got != want {
			t.Errorf("%s: got %q, want %q", existing, got, want)
		}
	}
}

func TestSources(t *testing.T) {
	for source, want := range map[string][2]string{
		"https://example.com/o/adrcheck.git":           {"https://example.com/o/adrcheck.git", "HEAD"},
		"https://example.com/o/adrcheck@1.10":          {"https://example.com/o/adrcheck", "1.10"},
		"git@example.com:o/adrcheck.git":               {"git@example.com:o/adrcheck.git", "HEAD"},
		"git@example.com:o/adrcheck.git@release/1":     {"git@example.com:o/adrcheck.git", "release/1"},
		"ssh://git@example.com:2222/o/adrcheck":        {"ssh://git@example.com:2222/o/adrcheck", "HEAD"},
		"ssh://git@example.com/o/adrcheck@SOURCE_HERE": {"ssh://git@example.com/o/adrcheck", "SOURCE_HERE"},
		"file:///srv/adrcheck@v1":                      {"file:///srv/adrcheck", "v1"},
		"/srv/adrcheck":                                {"/srv/adrcheck", "HEAD"},
	} {
		job, err := generatedJob(t, source)
		if got := [2]string{job.Variables["ADRCHECK_SOURCE"], job.Variables["ADRCHECK_REF"]}; err != nil || got != want {
			t.Errorf("%s: got %q, %v", source, got, err)
		}
	}
}

func TestBadSources(t *testing.T) {
	for source, want := range map[string]string{
		"":                                   "not an address",
		"owner/adrcheck":                     "not an address",
		"-oProxy:x":                          "not an address",
		"ext::sh":                            "not an address",
		"ftp://example.com/x":                "scheme",
		"https://example.com":                "no repository",
		"https://example.com/x@":             "not a branch",
		"https://example.com/x@--orphan":     "not a branch",
		"https://example.com/${{secrets.A}}": `'$'`,
		"https://example.com/x\nrun: y":      `'\n'`,
		"https://hunter2@example.com/x":      "credentials",
		"ssh://me:hunter2@example.com/x":     "credentials",
	} {
		if _, _, err := Pipeline("github", source, noFile); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
	if _, _, err := Pipeline("jenkins", "/srv/adrcheck", noFile); err == nil || !strings.Contains(err.Error(), "github or gitlab") {
		t.Errorf("got %v", err)
	}
}

func FuzzSource(f *testing.F) {
	f.Add("git@example.com:o/r.git@v1")
	f.Add("https://example.com/a@b@c")
	f.Fuzz(func(t *testing.T, source string) {
		job, err := generatedJob(t, source)
		address, ref := job.Variables["ADRCHECK_SOURCE"], job.Variables["ADRCHECK_REF"]
		if err == nil && (source != address && source != address+"@"+ref || address[0] == '-' || ref[0] == '-') {
			t.Errorf("%q became %q and %q", source, address, ref)
		}
	})
}
