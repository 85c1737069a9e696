package proc

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// forgeTokens would let a test act on the forge in the name of the pipeline.
var forgeTokens = []string{
	"ADRCHECK_TOKEN",
	"GITHUB_TOKEN", "GH_TOKEN", "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN",
	"INPUT_TOKEN", "INPUT_GITHUB-TOKEN", "INPUT_GITHUB_TOKEN",
	"ACTIONS_RUNTIME_TOKEN", "ACTIONS_ID_TOKEN_REQUEST_TOKEN",
	"GITLAB_TOKEN", "GITLAB_API_TOKEN", "GITLAB_ACCESS_TOKEN", "GITLAB_PRIVATE_TOKEN", "GL_TOKEN",
	"CI_JOB_TOKEN", "CI_BUILD_TOKEN", "CI_JOB_JWT", "CI_JOB_JWT_V1", "CI_JOB_JWT_V2",
	// GitLab repeats the job token in these.
	"CI_REPOSITORY_URL", "CI_REGISTRY_PASSWORD", "CI_DEPENDENCY_PROXY_PASSWORD",
}

// gitHookVariables would point a child's own git commands at the repository that ran the hook.
var gitHookVariables = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_IMPLICIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX",
	"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH", "GIT_NAMESPACE",
	"GIT_GRAFT_FILE", "GIT_SHALLOW_FILE", "GIT_INTERNAL_SUPER_PREFIX",
}

// Withholds reports whether Run keeps the environment variable of this name from every child.
func Withholds(name string) bool {
	name = strings.ToUpper(name)
	return slices.Contains(forgeTokens, name) || slices.Contains(gitHookVariables, name)
}

// childEnv never returns nil, which os/exec would take for the environment of this process.
func childEnv(env []string, dir string) []string {
	kept := make([]string, 0, len(env)+2)
	for _, entry := range env {
		if name, _, _ := strings.Cut(entry, "="); !Withholds(name) {
			kept = append(kept, entry)
		}
	}
	if runtime.GOOS != "windows" && filepath.IsAbs(dir) {
		kept = append(kept, "PWD="+dir)
	}
	return kept
}

// Getenv returns the value that a child with this environment would see: the last one.
func Getenv(env []string, name string) string {
	for _, entry := range slices.Backward(env) {
		key, value, _ := strings.Cut(entry, "=")
		if key == name || runtime.GOOS == "windows" && strings.EqualFold(key, name) {
			return value
		}
	}
	return ""
}
