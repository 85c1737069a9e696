package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"adrcheck/model"
)

// openBars is how many bars a chart shows before the rest are folded away.
const openBars = 8

// chart is stacked bars on one scale.
type chart = folded[bar]

type bar struct {
	Label, Anchor string
	Total         int
	// Summary gives the bar's figures in words.
	Summary  string
	Segments []segment
}

// segment is a part of a bar. X and Width are percentages of the longest bar.
type segment struct {
	Name     string
	Count    int
	X, Width string
}

func newBar(label, anchor string, segments []segment) bar {
	b := bar{Label: label, Anchor: anchor}
	var words []string
	for _, s := range segments {
		if s.Count > 0 {
			b.Segments = append(b.Segments, s)
			b.Total += s.Count
			words = append(words, fmt.Sprintf("%d %s", s.Count, s.Name))
		}
	}
	b.Summary = strings.Join(words, ", ")
	return b
}

func newChart(bars []bar) chart {
	longest := 1
	for _, b := range bars {
		longest = max(longest, b.Total)
	}
	percent := func(n int) string { return fmt.Sprintf("%.2f%%", 100*float64(n)/float64(longest)) }
	for _, b := range bars {
		before := 0
		for i := range b.Segments {
			s := &b.Segments[i]
			s.X, s.Width = percent(before), percent(s.Count)
			before += s.Count
		}
	}
	return fold(bars, openBars)
}

func verdictSegments(counts map[model.Verdict]int) []segment {
	segments := make([]segment, len(verdictOrder))
	for i, verdict := range verdictOrder {
		segments[i] = segment{Name: string(verdict), Count: counts[verdict]}
	}
	return segments
}

// verdictChart has a bar for each record, those with the worst verdicts first. It also returns
// the verdicts of all records together.
func verdictChart(records []pageRecord) (chart, []segment) {
	all := map[model.Verdict]int{}
	byAnchor := map[string][]segment{}
	var bars []bar
	for _, r := range records {
		counts := map[model.Verdict]int{}
		for _, c := range r.Claims {
			counts[c.Verdict]++
			all[c.Verdict]++
		}
		byAnchor[r.Anchor] = verdictSegments(counts)
		bars = append(bars, newBar(cmp.Or(r.Title, r.Path), r.Anchor, byAnchor[r.Anchor]))
	}
	slices.SortStableFunc(bars, func(a, b bar) int {
		return slices.CompareFunc(byAnchor[a.Anchor], byAnchor[b.Anchor],
			func(x, y segment) int { return y.Count - x.Count })
	})
	return newChart(bars), newBar("", "", verdictSegments(all)).Segments
}

// debtChart has a bar for each check with violations or debt, the longest first.
func debtChart(checks []model.Check) chart {
	var bars []bar
	for _, c := range checks {
		open, recorded, allowed := segment{Name: "new"}, segment{Name: "baselined"}, segment{Name: "allowed"}
		for _, violation := range c.Violations {
			if violation.Baselined {
				recorded.Count++
			} else {
				open.Count++
			}
		}
		for _, allowance := range c.Allowances {
			if allowance.Debt {
				allowed.Count++
			}
		}
		// A check that keeps its own allow-list has debt that cannot be counted from here.
		if b := newBar(c.ID, "", []segment{open, recorded, allowed}); b.Total > 0 || c.Outcome == model.Debt {
			bars = append(bars, b)
		}
	}
	slices.SortStableFunc(bars, func(a, b bar) int { return b.Total - a.Total })
	return newChart(bars)
}
