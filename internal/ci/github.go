package ci

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
)

// githubPayload is the part of GitHub's event payloads that matters here.
type githubPayload struct {
	Number      int                `json:"number"`
	PullRequest *githubPullRequest `json:"pull_request"`
	MergeGroup  *struct {
		BaseSHA string `json:"base_sha"`
		HeadSHA string `json:"head_sha"`
	} `json:"merge_group"`
	WorkflowRun *githubRun       `json:"workflow_run"`
	Repository  githubRepository `json:"repository"`

	Ref    string `json:"ref"`
	Before string `json:"before"`
	After  string `json:"after"`
	Forced bool   `json:"forced"`
}

type githubRepository struct {
	ID            int64  `json:"id"`
	FullName      string `json:"full_name"`
	DefaultBranch string `json:"default_branch"`
}

type githubPullRequest struct {
	Number int       `json:"number"`
	Head   githubTip `json:"head"`
	Base   githubTip `json:"base"`
}

type githubTip struct {
	SHA  string           `json:"sha"`
	Repo githubRepository `json:"repo"`
}

type githubRun struct {
	Event          string              `json:"event"`
	HeadSHA        string              `json:"head_sha"`
	HeadBranch     string              `json:"head_branch"`
	HeadRepository githubRepository    `json:"head_repository"`
	PullRequests   []githubPullRequest `json:"pull_requests"`
}

func detectGitHub(getenv func(string) string, readFile func(string) ([]byte, error)) (Event, error) {
	e := Event{
		Forge:      GitHub,
		Name:       getenv("GITHUB_EVENT_NAME"),
		Repository: getenv("GITHUB_REPOSITORY"),
		HeadCommit: getenv("GITHUB_SHA"),
		APIURL:     strings.TrimRight(getenv("GITHUB_API_URL"), "/"),
	}
	if server := strings.TrimRight(getenv("GITHUB_SERVER_URL"), "/"); server != "" && e.Repository != "" {
		e.WebURL = server + "/" + e.Repository
	}
	file := getenv("GITHUB_EVENT_PATH")
	if file == "" {
		return e, nil
	}
	data, err := readFile(file)
	if err != nil {
		return e, fmt.Errorf("reading the event that GITHUB_EVENT_PATH names: %w", err)
	}
	var payload githubPayload
	if err := json.Unmarshal(data, &payload); err != nil {
		return e, fmt.Errorf("%s, which GITHUB_EVENT_PATH names, is not a GitHub event: %w", file, err)
	}
	e.readPayload(&payload)
	return e, nil
}

func (e *Event) readPayload(p *githubPayload) {
	e.DefaultBranch = p.Repository.DefaultBranch
	switch {
	case p.PullRequest != nil:
		e.Number = cmp.Or(p.PullRequest.Number, p.Number)
		e.HeadCommit, e.BaseCommit = p.PullRequest.Head.SHA, p.PullRequest.Base.SHA
	case p.MergeGroup != nil:
		e.HeadCommit, e.BaseCommit = cmp.Or(p.MergeGroup.HeadSHA, e.HeadCommit), p.MergeGroup.BaseSHA
	case p.WorkflowRun != nil:
		e.readRun(p.WorkflowRun, p.Repository.ID)
	case e.Name == "push":
		e.Branch = strings.TrimPrefix(p.Ref, "refs/heads/")
		e.HeadCommit = cmp.Or(e.HeadCommit, commitOrNone(p.After))
		// No clone holds the tip that a forced push dropped, so such a branch counts as new.
		if !p.Forced || e.Branch == e.DefaultBranch {
			e.BaseCommit = commitOrNone(p.Before)
		}
	}
}

func (e *Event) readRun(run *githubRun, repository int64) {
	e.HeadCommit = run.HeadSHA
	if run.Event != "" && !strings.HasPrefix(run.Event, "pull_request") {
		return
	}
	e.HeadRepository, e.HeadBranch = run.HeadRepository.FullName, run.HeadBranch
	for _, request := range run.PullRequests {
		// The list also holds requests from this branch into other repositories.
		if target := request.Base.Repo.ID; target == 0 || target == repository {
			e.Number = request.Number
			return
		}
	}
}
