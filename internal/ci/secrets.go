package ci

import (
	"slices"
	"strings"
)

// minSecretLength keeps a placeholder such as "x" or "none" from blanking ordinary words.
const minSecretLength = 8

// secretVariables hold the credentials that pipelines commonly carry.
var secretVariables = []string{
	"GITHUB_TOKEN", "GH_TOKEN", "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN",
	"ACTIONS_RUNTIME_TOKEN", "ACTIONS_ID_TOKEN_REQUEST_TOKEN",
	"GITLAB_TOKEN", "CI_JOB_TOKEN", "CI_REGISTRY_PASSWORD", "CI_DEPLOY_PASSWORD", "CI_DEPENDENCY_PROXY_PASSWORD",
	"NPM_TOKEN", "NODE_AUTH_TOKEN",
}

// Secrets returns the token values in the environment, which no output may hold.
func Secrets(getenv func(string) string) []string {
	var secrets []string
	for _, name := range secretVariables {
		if value := strings.TrimSpace(getenv(name)); len(value) >= minSecretLength && !slices.Contains(secrets, value) {
			secrets = append(secrets, value)
		}
	}
	return secrets
}
