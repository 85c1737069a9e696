package ci

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
)

// environment reads variables written as "A=1 B=2".
func environment(assignments string) func(string) string {
	values := map[string]string{}
	for _, assignment := range strings.Fields(assignments) {
		name, value, _ := strings.Cut(assignment, "=")
		values[name] = value
	}
	return func(name string) string { return values[name] }
}

func onGitHub(name, payload string) (Event, error) {
	getenv := environment("GITHUB_ACTIONS=true GITHUB_REPOSITORY=acme/shop GITHUB_SHA=checkout GITHUB_EVENT_PATH=event.json " +
		"GITHUB_API_URL=https://ghe.example/api/v3/ GITHUB_SERVER_URL=https://ghe.example GITHUB_EVENT_NAME=" + name)
	return Detect(getenv, func(string) ([]byte, error) { return []byte(payload), nil })
}

func TestGitHubEvents(t *testing.T) {
	const (
		pull = `{"number":7,"pull_request":{"number":7,"head":{"sha":"head"},"base":{"sha":"base"}}}`
		main = `"repository":{"id":1,"default_branch":"main"}`
	)
	for title, c := range map[string]struct {
		name, payload, head string
		number              int
		base                Base
		privileged          bool
	}{
		"pull request":         {"pull_request", pull, "head", 7, Base{"base", true}, false},
		"its privileged twin":  {"pull_request_target", pull, "head", 7, Base{"base", true}, true},
		"merge queue":          {"merge_group", `{"merge_group":{"base_sha":"base","head_sha":"head"}}`, "head", 0, Base{Rev: "base"}, false},
		"push":                 {"push", `{"ref":"refs/heads/x","before":"old",` + main + `}`, "checkout", 0, Base{Rev: "old"}, false},
		"new branch":           {"push", `{"ref":"refs/heads/x","before":"0000000",` + main + `}`, "checkout", 0, Base{Rev: "origin/main"}, false},
		"forced push":          {"push", `{"ref":"refs/heads/x","before":"old","forced":true,` + main + `}`, "checkout", 0, Base{Rev: "origin/main"}, false},
		"forced push to main":  {"push", `{"ref":"refs/heads/main","before":"old","forced":true,` + main + `}`, "checkout", 0, Base{Rev: "old"}, false},
		"first push of main":   {"push", `{"ref":"refs/heads/main","before":"0000000",` + main + `}`, "checkout", 0, Base{}, false},
		"an option for a base": {"push", `{"before":"--all"}`, "checkout", 0, Base{}, false},
		"schedule":             {"schedule", `{` + main + `}`, "checkout", 0, Base{}, false},
		"run of a fork":        {"workflow_run", `{"workflow_run":{"event":"pull_request","head_sha":"head","pull_requests":[]}}`, "head", 0, Base{}, true},
		"run of a push":        {"workflow_run", `{"workflow_run":{"event":"push","head_sha":"head","pull_requests":[{"number":3}]}}`, "head", 0, Base{}, true},
		"run of a branch": {"workflow_run", `{"workflow_run":{"event":"pull_request","head_sha":"head","pull_requests":[
			{"number":3,"base":{"repo":{"id":2}}},{"number":7,"base":{"repo":{"id":1}}}]},` + main + `}`, "head", 7, Base{}, true},
	} {
		e, err := onGitHub(c.name, c.payload)
		if err != nil || e.Head() != c.head || e.Number != c.number || e.Privileged() != c.privileged || e.APIURL != "https://ghe.example/api/v3" {
			t.Errorf("%s: got %+v, %v", title, e, err)
		}
		if base, err := e.Base(); base != c.base || (err != nil) != (c.base == Base{}) {
			t.Errorf("%s: got the base %+v, %v", title, base, err)
		}
		if want := "https://ghe.example/acme/shop/blob/" + c.head; e.BlobURL() != want {
			t.Errorf("%s: links start with %s, want %s", title, e.BlobURL(), want)
		}
	}
}

func TestAForksRunNamesItsBranch(t *testing.T) {
	e, err := onGitHub("workflow_run", `{"workflow_run":{"event":"pull_request","head_branch":"fix","head_repository":{"full_name":"fork/shop"}}}`)
	if err != nil || e.HeadRepository != "fork/shop" || e.HeadBranch != "fix" {
		t.Errorf("got %+v, %v", e, err)
	}
}

func TestGitLabEvents(t *testing.T) {
	const request = "CI_PIPELINE_SOURCE=merge_request_event CI_MERGE_REQUEST_IID=7 CI_MERGE_REQUEST_DIFF_BASE_SHA=fork-point CI_COMMIT_BEFORE_SHA=000"
	for variables, want := range map[string]struct{ repository, head, base string }{
		request: {"5", "checkout", "fork-point"},
		request + " CI_MERGE_REQUEST_PROJECT_ID=42":                                                 {"42", "checkout", "fork-point"},
		request + " CI_MERGE_REQUEST_SOURCE_BRANCH_SHA=head CI_MERGE_REQUEST_TARGET_BRANCH_SHA=tip": {"5", "head", "tip"},
		"CI_PIPELINE_SOURCE=push CI_COMMIT_BRANCH=x CI_COMMIT_BEFORE_SHA=old":                       {"5", "checkout", "old"},
		"CI_PIPELINE_SOURCE=push CI_COMMIT_BRANCH=x CI_COMMIT_BEFORE_SHA=000":                       {"5", "checkout", "origin/main"},
		"CI_PIPELINE_SOURCE=schedule CI_COMMIT_BEFORE_SHA=old":                                      {"5", "checkout", ""},
	} {
		e, err := Detect(environment("GITLAB_CI=true CI_PROJECT_ID=5 CI_COMMIT_SHA=checkout CI_DEFAULT_BRANCH=main CI_PROJECT_URL=https://lab.example/g/p "+variables), nil)
		base, baseErr := e.Base()
		if err != nil || e.Repository != want.repository || base != (Base{Rev: want.base}) || (baseErr != nil) != (want.base == "") ||
			e.BlobURL() != "https://lab.example/g/p/-/blob/"+want.head {
			t.Errorf("%s: got %+v, %v and the base %+v, %v", variables, e, err, base, baseErr)
		}
	}
}

func TestOutsideCI(t *testing.T) {
	e, err := Detect(environment("CI=true"), nil)
	if _, baseErr := e.Base(); err != nil || e != (Event{}) || e.BlobURL() != "" || baseErr == nil {
		t.Errorf("got %+v, %v, %v", e, err, baseErr)
	}
}

func TestABrokenEventIsNamedAndStaysPrivileged(t *testing.T) {
	e, err := onGitHub("pull_request_target", "{")
	if err == nil || !strings.Contains(err.Error(), "event.json") || !e.Privileged() {
		t.Errorf("got %+v, %v", e, err)
	}
	e, err = Detect(environment("GITHUB_EVENT_NAME=workflow_run GITHUB_EVENT_PATH=gone"), func(string) ([]byte, error) { return nil, fs.ErrNotExist })
	if err == nil || !strings.Contains(err.Error(), "GITHUB_EVENT_PATH") || !e.Privileged() || e.APIURL != "" {
		t.Errorf("got %+v, %v", e, err)
	}
	if _, err := Detect(environment("CI_MERGE_REQUEST_IID=7/../8"), nil); err == nil {
		t.Error("a request's number must be a number")
	}
}

func TestSecrets(t *testing.T) {
	got := Secrets(environment("GITHUB_TOKEN=first-token GH_TOKEN=first-token GITLAB_TOKEN=none CI_JOB_TOKEN=second-token HOME=/home/someone"))
	if want := []string{"first-token", "second-token"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzGitHubPayload(f *testing.F) {
	f.Add("push", `{"before":"-x","forced":true}`)
	f.Add("workflow_run", `{"workflow_run":{"pull_requests":[null]},"pull_request":null}`)
	f.Fuzz(func(t *testing.T, name, payload string) {
		e, _ := onGitHub(name, payload)
		if base, err := e.Base(); err == nil && (base.Rev == "" || base.Rev[0] == '-') {
			t.Errorf("the base is %q", base.Rev)
		}
	})
}
