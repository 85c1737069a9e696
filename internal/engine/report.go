package engine

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"

	"adrcheck/internal/baseline"
	"adrcheck/internal/repo"
	"adrcheck/model"
	"adrcheck/parse"
)

// maxQuoted is the most bytes that all the findings on one line may quote of it. Without it, the
// report of a minified file would grow with the square of its size.
const maxQuoted = 64 << 10

func (p *Project) report(s *snapshot, j *judge, findings []*finding) *model.Report {
	r := &model.Report{
		Version: model.Version, Root: p.Tree.Prefix, Claims: s.input.Claims, Checks: s.input.Checks,
		Documents: make([]model.Document, len(s.input.Documents)), Findings: make([]model.Finding, 0, len(findings)), Rules: []model.Rule{},
	}
	for i, record := range s.input.Documents {
		r.Documents[i] = record.Document
	}
	for _, check := range r.Checks {
		for _, violation := range check.Violations {
			if violation.Baselined {
				r.Excused.Baseline++
			}
		}
	}

	sortFindings(findings)
	fired, seen := map[string]bool{}, map[string]int{}
	quotes := quoter{linesOf: func(path string) []string { return p.linesOf(s, path) }}
	for _, f := range findings {
		switch f.excused {
		case byBaseline:
			r.Excused.Baseline++
		case byBase:
			r.Excused.Base++
		case open:
			f.Source = quotes.line(f.Path, f.Line)
			f.Fingerprint = fingerprint(f, seen)
			fired[f.Rule] = true
			r.Findings = append(r.Findings, f.Finding.Finding)
		}
	}
	for _, rule := range j.set.Rules() {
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
func (p *Project) linesOf(s *snapshot, path string) []string {
	data, isRecord := s.content[path]
	for _, problem := range s.input.Unreadable {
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
func fingerprint(f *finding, seen map[string]int) string {
	content := f.Key
	switch {
	case f.entry != nil:
		content = f.entry.Hash
	case content == "":
		content = strings.Join(strings.Fields(f.Source), "")
	}
	identity := strings.Join([]string{f.Rule, f.Path, f.Check, content}, "\x00")
	seen[identity]++
	sum := sha256.Sum256(fmt.Append(nil, identity, "\x00", seen[identity]))
	return hex.EncodeToString(sum[:16])
}
