package report

import (
	"bufio"
	"fmt"
	"strings"

	"adrcheck/model"
)

// annotationsPerLevel is how many annotations of each level GitHub shows for a step.
const annotationsPerLevel = 10

// writeGitHub prints workflow commands that annotate the findings' lines, the worst first, and
// then the same closing summary as the text format.
func writeGitHub(out *bufio.Writer, v *view) error {
	escapeMessage := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	written := map[model.Severity]int{}
	for _, e := range worstFirst(v.singleEntries()) {
		level, file, message := severityOf(e.Finding), v.repoPath(e.Path), withHints(e.Finding, "\n")
		if written[level]++; written[level] > annotationsPerLevel {
			// This one will be seen only in the log, which drops the properties.
			message = place(file, e.Line, e.Column) + ": " + message
		}
		fmt.Fprintf(out, "::%s file=%s,%s,title=%s::%s\n",
			level, escapeProperty.Replace(Plain(file)), annotatedRange(e.Finding),
			escapeProperty.Replace(Plain(e.Rule)), escapeMessage.Replace(Plain(message)))
	}
	t := newTextReport(out, v)
	for i := range v.Checks {
		t.explain("", &v.Checks[i])
	}
	t.summary()
	return nil
}

// annotatedRange leaves out the columns of a range over several lines, which GitHub refuses.
func annotatedRange(f *model.Finding) string {
	line := max(f.Line, 1)
	switch {
	case f.EndLine > line:
		return fmt.Sprintf("line=%d,endLine=%d", line, f.EndLine)
	case f.Column < 1:
		return fmt.Sprintf("line=%d", line)
	case f.EndColumn > f.Column:
		return fmt.Sprintf("line=%d,col=%d,endColumn=%d", line, f.Column, f.EndColumn)
	default:
		return fmt.Sprintf("line=%d,col=%d", line, f.Column)
	}
}
