package main

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
)

const megabyte = 1e6

// comparison is the trials of one case, and what is asked of them.
type comparison struct {
	title, remark string
	trials        []*trial
	targets       []target
}

func (c comparison) missed() bool {
	return slices.ContainsFunc(c.targets, func(t target) bool { return !t.met() })
}

type metric struct {
	name, unit string
	read       func(sample) float64
}

var (
	wall   = metric{"wall time", "ms", func(s sample) float64 { return s.wall.Seconds() * 1000 }}
	cpu    = metric{"CPU time", "ms", func(s sample) float64 { return s.cpu.Seconds() * 1000 }}
	memory = metric{"memory", "MB", func(s sample) float64 { return float64(s.memory) / megabyte }}
)

func (m metric) values(t *trial) []float64 {
	values := make([]float64, len(t.samples))
	for i, s := range t.samples {
		values[i] = m.read(s)
	}
	return values
}

func (m metric) median(t *trial) float64 { return median(m.values(t)) }

func (m metric) format(value float64) string { return fmt.Sprintf("%.0f %s", value, m.unit) }

// target bounds the median of one trial, or its ratio to that of another.
type target struct {
	goal     string
	metric   metric
	of, over *trial
	bound    func(float64) bool
}

func atLeast(limit float64) func(float64) bool { return func(v float64) bool { return v >= limit } }
func atMost(limit float64) func(float64) bool  { return func(v float64) bool { return v <= limit } }
func below(limit float64) func(float64) bool   { return func(v float64) bool { return v < limit } }

func (t target) value() float64 {
	if t.over == nil {
		return t.metric.median(t.of)
	}
	return t.metric.median(t.of) / t.metric.median(t.over)
}

func (t target) met() bool { return t.bound(t.value()) }

func (t target) measured() string {
	text := t.metric.format(t.metric.median(t.of))
	if t.over == nil {
		return text
	}
	return fmt.Sprintf("%s / %s = %.2f", text, t.metric.format(t.metric.median(t.over)), t.value())
}

func (b *bench) conditions(runs int) string {
	return fmt.Sprintf("Medians of %d interleaved runs on %s/%s with %d processors. CPU time includes children, "+
		"and peak RSS is that of the largest process.\nPrograms: %s.",
		runs, runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), strings.Join(b.versions, "; "))
}

func render(conditions string, comparisons []comparison) string {
	var figures, targets, remarks strings.Builder
	row := func(table *strings.Builder, cells ...string) {
		fmt.Fprintf(table, "| %s |\n", strings.Join(cells, " | "))
	}
	for _, c := range comparisons {
		for _, t := range c.trials {
			walls := wall.values(t)
			row(&figures, c.title, t.tool, wall.format(wall.median(t)), fmt.Sprintf("%.0f to %.0f", slices.Min(walls), slices.Max(walls)),
				cpu.format(cpu.median(t)), memory.format(memory.median(t)), t.work)
		}
		for _, t := range c.targets {
			verdict := "**no**"
			if t.met() {
				verdict = "yes"
			}
			row(&targets, c.title, t.goal, t.measured(), verdict)
		}
		if c.remark != "" {
			fmt.Fprintf(&remarks, "\n%s\n", c.remark)
		}
	}
	return conditions + "\n\n| Case | Tool | Wall | Range | CPU | Peak RSS | Work seen |\n|---|---|--:|--:|--:|--:|---|\n" + figures.String() +
		"\n| Case | Target | Measured | Met |\n|---|---|--:|---|\n" + targets.String() + remarks.String()
}
