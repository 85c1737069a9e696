package report

import (
	"cmp"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"strings"

	"adrcheck/model"
)

// view is a report with the look-ups that the formats share.
type view struct {
	*model.Report
	Options
	claimByID map[string]*model.Claim
	checkByID map[string]*model.Check
}

func newView(r *model.Report, o Options) *view {
	v := &view{
		Report:    r,
		Options:   o,
		claimByID: make(map[string]*model.Claim, len(r.Claims)),
		checkByID: make(map[string]*model.Check, len(r.Checks)),
	}
	v.FailOn = cmp.Or(o.FailOn, model.Error)
	for i := range r.Claims {
		v.claimByID[r.Claims[i].ID] = &r.Claims[i]
	}
	for i := range r.Checks {
		v.checkByID[r.Checks[i].ID] = &r.Checks[i]
	}
	// An empty id means "about nothing", so it must find nothing.
	delete(v.claimByID, "")
	delete(v.checkByID, "")
	return v
}

func (v *view) fails(s model.Severity) bool {
	return v.FailOn != model.Off && s.Rank() >= v.FailOn.Rank()
}

// repoPath turns a path of the report into one from the git root.
func (v *view) repoPath(p string) string {
	if path.IsAbs(p) {
		return p
	}
	return path.Join(v.Root, p)
}

// link returns the address of a line, or "" when there is none within the repository.
func (v *view) link(p string, line int) string {
	p = v.repoPath(p)
	if v.BlobURL == "" || !fs.ValidPath(p) || p == "." || path.Base(p) == "-" {
		return ""
	}
	address := strings.TrimSuffix(v.BlobURL, "/") + "/" + escapePath(p)
	if line < 1 {
		return address
	}
	// Forges render these files, and a rendered page has no line anchors.
	switch strings.ToLower(path.Ext(p)) {
	case ".md", ".mdx", ".markdown", ".rst", ".adoc":
		address += "?plain=1"
	}
	return fmt.Sprintf("%s#L%d", address, line)
}

// escapePath percent-encodes all but slashes and unreserved characters, so that the result is a
// relative URI and cannot end a Markdown link.
func escapePath(p string) string {
	return strings.NewReplacer("%2F", "/", "+", "%20").Replace(url.QueryEscape(p))
}

// place writes a position as editors read it, without the parts that are unknown.
func place(p string, line, column int) string {
	switch {
	case line < 1:
		return p
	case column < 1:
		return fmt.Sprintf("%s:%d", p, line)
	default:
		return fmt.Sprintf("%s:%d:%d", p, line, column)
	}
}

// withHints joins a finding's message and hints, for formats that have one field for both.
func withHints(f *model.Finding, separator string) string {
	return strings.Join(append([]string{cmp.Or(f.Message, f.Rule)}, f.Hints...), separator)
}

// scopeOf says what a check looked at and, where it did not simply pass, why.
func scopeOf(c *model.Check) string {
	recorded := 0
	for _, violation := range c.Violations {
		if violation.Baselined {
			recorded++
		}
	}
	var counts []string
	if open := len(c.Violations) - recorded; open > 0 {
		counts = append(counts, plural(open, "violation"))
	}
	if recorded > 0 {
		counts = append(counts, fmt.Sprintf("%d in the baseline", recorded))
	}
	return joinNonEmpty("; ", c.Scope, strings.Join(counts, ", and "), c.Reason)
}

// proofOf says what came of trying to make a check fail, or is empty if nobody tried.
func proofOf(c *model.Check) string {
	if c.Proof == nil {
		return ""
	}
	return joinNonEmpty(": ", c.Proof.Outcome, c.Proof.Detail)
}

func joinNonEmpty(separator string, parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, separator)
}

// nested reports whether the report's root lies below the git root.
func (v *view) nested() bool { return v.Root != "" && v.Root != "." }
