package report

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"encoding/hex"

	"adrcheck/model"
)

// qualityIssue is an item of GitLab's Code Quality report.
type qualityIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

var qualitySeverities = map[model.Severity]string{model.Error: "major", model.Warning: "minor", model.Notice: "info"}

// writeGitLab fills every field of every item, since GitLab stops reading at the first bad one.
func writeGitLab(out *bufio.Writer, v *view) error {
	issues := make([]qualityIssue, len(v.Findings))
	for i := range v.Findings {
		f, issue := &v.Findings[i], &issues[i]
		issue.Description = flatten(withHints(f, "; "))
		issue.CheckName = f.Rule
		issue.Fingerprint = v.repoFingerprint(f)
		issue.Severity = qualitySeverities[severityOf(f)]
		issue.Location.Path = cmp.Or(v.repoPath(f.Path), ".")
		issue.Location.Lines.Begin = max(f.Line, 1)
	}
	return encodeJSON(out, issues)
}

// repoFingerprint is unique in the whole repository, where a forge merges the reports of several roots.
func (v *view) repoFingerprint(f *model.Finding) string {
	if !v.nested() {
		return f.Fingerprint
	}
	sum := sha256.Sum256([]byte(v.Root + "\x00" + f.Fingerprint))
	return hex.EncodeToString(sum[:16])
}
