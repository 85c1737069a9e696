package ci

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

func detectGitLab(getenv func(string) string) (Event, error) {
	e := Event{
		Forge: GitLab,
		Name:  getenv("CI_PIPELINE_SOURCE"),
		// A fork's pipeline runs in the fork, but its merge request lives in the target project.
		Repository: cmp.Or(getenv("CI_MERGE_REQUEST_PROJECT_ID"), getenv("CI_PROJECT_ID")),
		// In a merged results pipeline, CI_COMMIT_SHA is a merge commit that nobody pushed.
		HeadCommit:    cmp.Or(getenv("CI_MERGE_REQUEST_SOURCE_BRANCH_SHA"), getenv("CI_COMMIT_SHA")),
		Branch:        getenv("CI_COMMIT_BRANCH"),
		DefaultBranch: getenv("CI_DEFAULT_BRANCH"),
		APIURL:        strings.TrimRight(getenv("CI_API_V4_URL"), "/"),
		WebURL:        strings.TrimRight(cmp.Or(getenv("CI_MERGE_REQUEST_PROJECT_URL"), getenv("CI_PROJECT_URL")), "/"),
	}
	// The target's tip is set only for merged results. There the diff's base is too old: it would
	// lay the target's own later commits at this change's door.
	e.BaseCommit = cmp.Or(getenv("CI_MERGE_REQUEST_TARGET_BRANCH_SHA"), getenv("CI_MERGE_REQUEST_DIFF_BASE_SHA"))
	if e.BaseCommit == "" && e.Name == "push" {
		e.BaseCommit = commitOrNone(getenv("CI_COMMIT_BEFORE_SHA"))
	}
	if iid := getenv("CI_MERGE_REQUEST_IID"); iid != "" {
		number, err := strconv.Atoi(iid)
		if err != nil || number < 1 {
			return e, fmt.Errorf("CI_MERGE_REQUEST_IID is %q, which is not the number of a merge request", iid)
		}
		e.Number = number
	}
	return e, nil
}
