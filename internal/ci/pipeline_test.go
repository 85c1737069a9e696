package ci

import (
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
)

type gitlabJob struct {
	Variables    map[string]string `yaml:"variables"`
	BeforeScript []string          `yaml:"before_script"`
	Script       []string          `yaml:"script"`
	AfterScript  []string          `yaml:"after_script"`
}

func generatedJob(t *testing.T, source string) (gitlabJob, error) {
	t.Helper()
	_, content, err := Pipeline("gitlab", source)
	var jobs map[string]gitlabJob
	if err := yaml.Unmarshal(content, &jobs); err != nil {
		t.Fatal(err)
	}
	return jobs["adrcheck"], err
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
		if _, _, err := Pipeline("github", source); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
	if _, _, err := Pipeline("jenkins", "/srv/adrcheck"); err == nil || !strings.Contains(err.Error(), "github or gitlab") {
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
