package engine

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"

	"adrcheck/internal/baseline"
	"adrcheck/internal/history"
	"adrcheck/internal/repo"
	"adrcheck/model"
	"adrcheck/parse"
)

// maxQuoted is the most bytes that all the findings on one line may quote of it. Without it, the
// report of a minified file would grow with the square of its size.
const maxQuoted = 64 << 10

func (p *Project) report(a *assessment, findings []*history.Finding, past history.Comparison) *model.Report {
	r := &model.Report{
		Version: model.Version, Root: p.Tree.Prefix, Claims: a.Input.Claims, Checks: a.Input.Checks,
		Documents: []model.Document{}, Findings: make([]model.Finding, 0, len(findings)), Rules: []model.Rule{},
	}
	for _, record := range a.Input.Documents {
		r.Documents = append(r.Documents, record.Document)
	}
	for _, check := range r.Checks {
		for _, violation := range check.Violations {
			if violation.Baselined {
				r.Excused.Baseline++
			}
		}
	}

	fired, seen := map[string]bool{}, map[string]int{}
	quotes := quoter{linesOf: func(path string) []string { return p.linesOf(a, path) }}
	for _, f := range sorted(findings) {
		switch {
		case a.Ledger.Excuses(f):
			r.Excused.Baseline++
		case past.Old[f]:
			r.Excused.Base++
		default:
			open := f.Finding.Finding
			open.Source, open.Removed = quotes.line(f.Path, f.Line), past.Removed[f]
			open.Untouched = past.Untouched(f)
			open.Fingerprint = fingerprint(f, open.Source, seen)
			r.Findings, fired[f.Rule] = append(r.Findings, open), true
		}
	}
	for _, rule := range a.Rules {
		if fired[rule.ID] {
			r.Rules = append(r.Rules, rule.Rule)
		}
	}
	return r
}

// quoter gives the source lines of findings, which come to it in order.
type quoter struct {
	linesOf func(path string) []string
	path    string
	lines   []string
	// quoted counts the bytes given out of the line numbered number.
	number, quoted int
}

func (q *quoter) line(path string, number int) string {
	if path != q.path {
		q.path, q.lines, q.number = path, q.linesOf(path), 0
	}
	if number > len(q.lines) {
		return ""
	}
	if number != q.number {
		q.number, q.quoted = number, 0
	}
	if q.quoted += len(q.lines[number-1]); q.quoted > maxQuoted {
		return ""
	}
	return q.lines[number-1]
}

// linesOf returns the lines of a file to quote from. A policy can name any path, so a file that
// git ignores, or one under .git, is never quoted.
func (p *Project) linesOf(a *assessment, path string) []string {
	data, isRecord := a.Content[path]
	for _, problem := range a.Input.Unreadable {
		if problem.Path == path && problem.Line == 1 {
			return nil // binary, or too large
		}
	}
	if !isRecord && (path == p.Config.Path || path == baseline.FileName || repo.Has(p.Tree, path)) {
		data, _ = p.readNamed(path) // the finding stands without its excerpt
	}
	return parse.Lines(data)
}

// fingerprint leaves out line numbers, and the messages that hold them. seen tells equal findings apart.
func fingerprint(f *history.Finding, source string, seen map[string]int) string {
	content := f.Key
	switch {
	case f.Entry != nil:
		content = f.Entry.Hash
	case content == "":
		content = strings.Join(strings.Fields(source), "")
	}
	identity := strings.Join([]string{f.Rule, f.Path, f.Check, content}, "\x00")
	seen[identity]++
	sum := sha256.Sum256(fmt.Append(nil, identity, "\x00", seen[identity]))
	return hex.EncodeToString(sum[:16])
}
