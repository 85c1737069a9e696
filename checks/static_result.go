package checks

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"adrcheck/internal/kind"
)

// unreadFileContent opens the Content of a file that could not be judged. A digest of the text
// follows, since any edit may hide a new violation.
const unreadFileContent = "unread file "

func staticResult(spec Spec, report kind.Report) Result {
	result := Result{Blind: report.Blind}
	files := 0
	for _, seen := range report.Files {
		if report.Subject == "" {
			seen.Subjects = 1
		}
		result.Subjects += seen.Subjects
		files += min(seen.Subjects, 1)
		result.addSites(spec.ID, seen)
	}
	result.Scope = staticScope(spec, report, result, files)
	switch {
	case len(result.Violations) > 0:
		result.Outcome = Fail
	case result.Subjects == 0:
		result.Outcome, result.Reason = NoAnswer, report.NoSubjects
	case slices.ContainsFunc(result.Allowances, func(a Allowance) bool { return a.Debt }):
		result.Outcome = Debt
	default:
		result.Outcome = Pass
	}
	return result
}

// addSites gives each offence of a file its place, and makes it a violation or an allowance.
func (r *Result) addSites(check string, seen kind.Inspection) {
	if seen.Unmarked && len(seen.Offences) == 0 {
		return
	}
	// The list may be one that is kept for other runs.
	seen.Offences = slices.Clone(seen.Offences)
	slices.SortStableFunc(seen.Offences, func(a, b kind.Offence) int { return cmp.Compare(a.Start, b.Start) })
	comments, idle := seen.Allowances(check)
	cursor := kind.Cursor{Text: seen.Text}
	for i, found := range seen.Offences {
		site := Site{Path: seen.Path, Content: found.Content}
		site.Line, site.Column = cursor.MoveTo(found.Start)
		site.Excerpt = cmp.Or(kind.Excerpt(seen.Text[found.Start:found.End]), kind.Excerpt([]byte(found.Message)))
		if seen.Unjudged {
			site.Content = fmt.Sprintf("%s%x", unreadFileContent, sha256.Sum256(bytes.Join(bytes.Fields(seen.Text), nil)))
		}
		switch comment := comments[i]; {
		case comment == nil:
		case comment.Reason != "":
			r.Allowances = append(r.Allowances, Allowance{site, comment.Reason, !found.Undecided})
			continue
		default:
			found.Message += " (its " + kind.AllowMarker + " gives no reason, so it does not count)"
		}
		r.Violations = append(r.Violations, Violation{site, found.Message, found.Undecided})
	}
	for _, comment := range idle {
		excerpt := kind.Excerpt(seen.Text[comment.Start:comment.End])
		r.IdleAllowances = append(r.IdleAllowances, Site{seen.Path, comment.Line, comment.Column, excerpt, excerpt})
	}
}

func staticScope(spec Spec, report kind.Report, result Result, files int) string {
	scope := kind.Count(files, "file") + " of " + strings.Join(spec.Files, ", ")
	if report.Subject != "" && report.Subject != "file" {
		scope = kind.Count(result.Subjects, report.Subject) + " in " + scope
	}
	if report.Scope != "" || len(spec.Files) == 0 {
		scope = cmp.Or(report.Scope, "nothing")
	}
	if len(spec.Except) > 0 {
		scope += " except " + strings.Join(spec.Except, ", ")
	}
	if n := len(result.Allowances); n > 0 {
		scope += ", with " + kind.Count(n, "site") + " allowed by a comment"
	}
	if report.Watched != "" {
		scope += "; watches " + report.Watched
	}
	if idle := result.IdleAllowances; len(idle) > 0 {
		more := ""
		if len(idle) > 1 {
			more = fmt.Sprintf(" (and %d more)", len(idle)-1)
		}
		scope += fmt.Sprintf("; the %s at %s:%d%s overrules nothing", kind.AllowMarker, idle[0].Path, idle[0].Line, more)
	}
	return strings.Join(append([]string{scope}, report.Notes...), "; ")
}
