// Package ci reads what a CI service says about the run, and writes pipelines for it.
// It knows GitHub Actions and GitLab CI, and never uses the network.
package ci

import (
	"errors"
	"fmt"
	"strings"
)

// Forge is a service that hosts repositories and runs their pipelines.
type Forge string

// The forges.
const (
	GitHub Forge = "github"
	GitLab Forge = "gitlab"
)

// Event is what started the run. Outside CI it is the zero value.
type Event struct {
	Forge Forge
	// Name is the forge's word for the trigger, such as pull_request or merge_request_event.
	Name string
	// Repository is how the API names the repository: OWNER/NAME, or a GitLab project's id.
	Repository string
	// Number is the pull or merge request, or 0 when the event names none.
	Number int
	// HeadCommit is the commit under review: a request's own head, not a merge with its target.
	HeadCommit string
	// HeadRepository (OWNER/NAME) and HeadBranch are set for a workflow_run that a pull request
	// started. They lead to that request when Number is 0, as it is for forks.
	HeadRepository, HeadBranch string
	// BaseCommit is the forge's word on what the change builds on. It is empty for a new branch.
	BaseCommit string
	// Branch is the branch that was pushed.
	Branch, DefaultBranch string
	// APIURL is the root of the REST API, and WebURL the repository's page. Neither has a default.
	APIURL, WebURL string
}

// Detect reads the event from the environment. When it fails, the Event still holds what the
// variables alone say, so Privileged can be trusted.
func Detect(getenv func(string) string, readFile func(string) ([]byte, error)) (Event, error) {
	switch {
	case getenv("GITHUB_ACTIONS") == "true" || getenv("GITHUB_EVENT_NAME") != "" || getenv("GITHUB_EVENT_PATH") != "":
		return detectGitHub(getenv, readFile)
	case getenv("GITLAB_CI") == "true" || getenv("CI_MERGE_REQUEST_IID") != "":
		return detectGitLab(getenv)
	default:
		return Event{}, nil
	}
}

// Base is the revision that a change is compared with.
type Base struct {
	Rev string
	// MergeCommit says that the checkout may be a merge of the change into its target. When HEAD's
	// second parent is the event's head, HEAD^1 is the base, since Rev can be stale.
	MergeCommit bool
}

const nameTheBase = "name the base yourself, as in --base origin/main"

// Base returns the base for --base auto.
func (e Event) Base() (Base, error) {
	switch {
	case e.Forge == "":
		return Base{}, errors.New("--base auto works only in GitHub Actions and GitLab CI; " + nameTheBase)
	case strings.HasPrefix(e.BaseCommit, "-"):
		return Base{}, fmt.Errorf("--base auto: the event's base %q is not a commit", e.BaseCommit)
	case e.BaseCommit != "":
		return Base{Rev: e.BaseCommit, MergeCommit: e.Forge == GitHub && e.Number != 0}, nil
	case e.Name != "push" || e.DefaultBranch == "":
		return Base{}, fmt.Errorf("--base auto: this %q event names no base, "+
			"as a pull request, merge request, merge queue or push would; %s", e.Name, nameTheBase)
	case e.Branch == e.DefaultBranch:
		// The branch compared with itself would excuse everything.
		return Base{}, fmt.Errorf("--base auto: this push creates the default branch %q, "+
			"so there is nothing to compare with; run without --base", e.Branch)
	default:
		return Base{Rev: "origin/" + e.DefaultBranch}, nil
	}
}

// Head returns the commit under review, or "".
func (e Event) Head() string { return e.HeadCommit }

// Privileged reports whether the run holds a write token though a fork may have started it.
func (e Event) Privileged() bool {
	return e.Forge == GitHub && (e.Name == "pull_request_target" || e.Name == "workflow_run")
}

// BlobURL returns the address under which the forge shows the head's files, or "".
func (e Event) BlobURL() string {
	switch {
	case e.WebURL == "" || e.HeadCommit == "":
		return ""
	case e.Forge == GitLab:
		return e.WebURL + "/-/blob/" + e.HeadCommit
	default:
		return e.WebURL + "/blob/" + e.HeadCommit
	}
}

// commitOrNone turns the all-zero id, by which both forges mean "none", into "".
func commitOrNone(id string) string {
	if strings.Trim(id, "0") == "" {
		return ""
	}
	return id
}
