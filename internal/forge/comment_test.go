package forge

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"adrcheck/internal/ci"
	"adrcheck/model"
)

const plainMarker = "<!-- adrcheck:comment -->"

func TestLifeOfAComment(t *testing.T) {
	onBothForges(t, func(_ *testing.T, j *job) {
		quiet := reportWith(0)
		quiet.Findings = []model.Finding{{Rule: "unused-check", Severity: model.Notice}}
		j.run(quiet)
		j.wantComments()

		j.run(reportWith(1))
		j.wantComments(j.Event.BlobURL() + "/docs/adr/1.md?plain=1#L1")
		j.run(reportWith(1))
		j.wantCalls("update", 0)
		j.run(reportWith(2))
		j.wantComments("this change adds 2 claims that name no check")
		j.run(reportWith(0))
		j.wantComments("all clear")
		j.wantCalls("create", 1)
	})
}

func TestAGateThatCouldNotRunTakesBackItsComment(t *testing.T) {
	onBothForges(t, func(t *testing.T, j *job) {
		withdraw := func(root string) {
			if err := Withdraw(t.Context(), root, j.Options); err != nil {
				t.Fatal(err)
			}
		}
		withdraw(".")
		j.wantComments()
		j.run(reportWith(1))
		j.run(reportWith(0))
		withdraw("web")
		j.wantComments("all clear")
		withdraw(".")
		j.wantComments("could not run")
	})
}

func TestAnEmptyPageIsNotTheLast(t *testing.T) {
	j := newJob(t, ci.GitLab)
	for range perPage {
		j.add("reviewer", "a remark")
	}
	j.add(j.login, plainMarker+"\nold")
	j.fail("list", 1, func(w http.ResponseWriter, _ *http.Request, _ func(http.ResponseWriter)) {
		w.Header().Set("X-Next-Page", "2")
		_, _ = io.WriteString(w, "[]")
	})
	j.run(reportWith(1))
	j.wantCalls("create", 0)
	j.wantComments("1 error")
}

func TestFindsItsOwnAmong250(t *testing.T) {
	onBothForges(t, func(t *testing.T, j *job) {
		j.add("someone", plainMarker+"\npasted")
		j.add(j.login, "another tool's comment, which quotes "+plainMarker)
		for range 240 {
			j.add("reviewer", "a remark")
		}
		j.add(j.login, plainMarker+"\nold")
		for range 7 {
			j.add("reviewer", "a remark")
		}
		j.run(reportWith(3))
		j.wantComments("another tool's", "3 errors")
		j.wantCalls("list", 3)
		if pasted := j.by("someone"); len(pasted) != 1 || !strings.HasSuffix(pasted[0].body, "pasted") {
			t.Errorf("someone else's comment was touched: %v", pasted)
		}
	})
}

func TestEachRootHasItsComment(t *testing.T) {
	j := newJob(t, ci.GitHub)
	for _, errors := range []int{1, 2} {
		for _, root := range []string{".", "web", "web/api --> x"} {
			r := reportWith(errors)
			r.Root = root
			j.run(r)
		}
	}
	j.wantComments("adrcheck: this change adds 2", "in `web`: this change adds 2", "in `web/api --> x`: this change adds 2")
}

func TestAuthors(t *testing.T) {
	t.Run("a personal token", func(t *testing.T) {
		j := newJob(t, ci.GitHub)
		j.login, j.personal = "maintainer", true
		j.run(reportWith(1))
		j.run(reportWith(2))
		j.wantComments("2 errors")
		j.wantCalls("create", 1)
	})
	t.Run("an app that is named", func(t *testing.T) {
		j := newJob(t, ci.GitHub)
		j.login, j.Author = "Gate[bot]", "gate[bot]"
		j.run(reportWith(1))
		j.run(reportWith(0))
		j.wantComments("all clear")
		j.wantCalls("user", 0)
	})
	t.Run("an app that is not named", func(t *testing.T) {
		j := newJob(t, ci.GitHub)
		j.login = "gate[bot]"
		j.run(reportWith(1))
		j.run(reportWith(2))
		j.wantComments("2 errors")
		j.wantSaid(`--author "gate[bot]"`)
	})
}

func TestOlderHeadsAreSkipped(t *testing.T) {
	onBothForges(t, func(_ *testing.T, j *job) {
		old := reportWith(1)
		old.Base.Head = strings.Repeat("0", 39) + "1"
		j.run(old)
		j.wantSaid("the report is for commit")

		j.head = strings.Repeat("3", 40)
		j.run(reportWith(1))
		j.wantSaid("has moved on")
		j.wantComments()
	})
}

func TestWorkflowRunFindsTheForksRequest(t *testing.T) {
	pull := func(number, sha, repository string) string {
		return `{"number":` + number + `,"head":{"sha":"` + sha + `","repo":{"full_name":"` + repository + `"}}}`
	}
	j := newJob(t, ci.GitHub)
	j.Event.Name, j.Event.Number, j.Event.HeadRepository, j.Event.HeadBranch = "workflow_run", 0, "fork/shop", "fix/a&b"
	others := pull("5", head, "fork/other") + "," + pull("6", "abc", "fork/shop")

	j.pulls = "[" + others + "]"
	j.run(reportWith(1))
	j.wantSaid("no open pull request")
	j.wantComments()

	j.pulls = "[" + others + "," + pull("7", head, "fork/shop") + "]"
	j.run(reportWith(1))
	j.wantComments("1 error")
}

func TestAPushHasNowhereToComment(t *testing.T) {
	j := newJob(t, ci.GitHub)
	j.Event.Name, j.Event.Number = "push", 0
	j.run(reportWith(1))
	j.wantSaid("belongs to no pull or merge request")
	j.wantCalls("list", 0)
}

func TestDryRunNeedsNoCI(t *testing.T) {
	j := newJob(t, ci.GitHub)
	j.Event, j.DryRun = ci.Event{}, true
	r := reportWith(1)
	r.Findings[0].Message = "leaked " + token
	j.run(r)
	if got := j.stdout.String(); !strings.HasPrefix(got, plainMarker+"\n### adrcheck") || strings.Contains(got, "0123456789") {
		t.Errorf("got:\n%s", got)
	}
}

func TestSetUpFaultsAreNamed(t *testing.T) {
	for want, spoil := range map[string]func(*job){
		"--dry-run":               func(j *job) { j.Event = ci.Event{} },
		"holds no pull request":   func(j *job) { j.Event.Number = 0 },
		"GITHUB_API_URL":          func(j *job) { j.Event.APIURL = "" },
		"GITHUB_REPOSITORY":       func(j *job) { j.Event.Repository = "" },
		"GITHUB_TOKEN is not set": func(j *job) { clear(j.env) },
		"401 Unauthorized":        func(j *job) { j.env["GITHUB_TOKEN"] = "expired-token" },
		"404 Not Found":           func(j *job) { j.Event.Number = 8 },
	} {
		j := newJob(t, ci.GitHub)
		spoil(j)
		j.wantError(reportWith(1), want)
	}
	j := newJob(t, ci.GitLab)
	j.env = map[string]string{"CI_JOB_TOKEN": token, "GITHUB_TOKEN": token}
	j.wantError(reportWith(1), "CI_JOB_TOKEN cannot post")
}
