package history

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"adrcheck/internal/repo"
)

// The baseline and the base know each dead citation on its own, and without git's history, so that
// they hold the same in a shallow clone. What is left to show is thinned out here.

const deadPin = "dead-pin"

// missing is one test that one record cites and the tree lacks, with the findings about it.
type missing struct {
	record, ref string
	findings    []*Finding
}

// ThinDeadPins returns the findings with one for each missing test of a record, and with none for
// a test that git shows was never a promise. open tells those that will be shown.
func ThinDeadPins(
	ctx context.Context, tree *repo.WorkTree, jobs int, findings []*Finding, open func(*Finding) bool,
) []*Finding {
	var kept []*Finding
	var all []*missing
	byRef := map[[2]string]*missing{}
	for _, f := range findings {
		if f.Rule != deadPin || !open(f) {
			kept = append(kept, f)
			continue
		}
		key := [2]string{f.Path, f.Ref}
		if byRef[key] == nil {
			byRef[key] = &missing{record: f.Path, ref: f.Ref}
			all = append(all, byRef[key])
		}
		byRef[key].findings = append(byRef[key].findings, f)
	}
	gone := neverPromised(ctx, tree, jobs, all)
	for i, m := range all {
		if !gone[i] {
			kept = append(kept, m.merged())
		}
	}
	return kept
}

// merged returns the weightiest finding, with the places of the others in a hint.
func (m *missing) merged() *Finding {
	pins := func(f *Finding) int { return min(len(f.Claim), 1) }
	shown := slices.MaxFunc(m.findings, func(a, b *Finding) int {
		return cmp.Or(a.Severity.Rank()-b.Severity.Rank(), pins(a)-pins(b))
	})
	var lines []string
	for _, f := range m.findings {
		if f.Line != shown.Line {
			lines = append(lines, strconv.Itoa(f.Line))
		}
	}
	if lines = slices.Compact(lines); len(lines) > 0 {
		noun := "line"
		if len(lines) > 1 {
			noun = "lines"
		}
		shown.Hints = append(slices.Clip(shown.Hints), fmt.Sprintf("it is also cited on %s %s", noun, strings.Join(lines, ", ")))
	}
	return shown
}
