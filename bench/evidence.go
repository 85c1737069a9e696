package main

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// maxLine is the longest line of a tool's output that is read, in bytes.
const maxLine = 1 << 20

// evidence is a count in a tool's output that shows that it did the work. A tool that gives up early is fast.
type evidence struct {
	what string
	// pattern has one group, and is tried on each line.
	pattern *regexp.Regexp
	// stated is true when the group is the count, and false when its different values are counted.
	stated      bool
	least, most int
}

func stated(what, pattern string) evidence {
	e := distinct(what, pattern)
	e.stated = true
	return e
}

func distinct(what, pattern string) evidence {
	return evidence{what: what, pattern: regexp.MustCompile(pattern), least: 1, most: math.MaxInt}
}

func (e evidence) between(least, most int) evidence {
	e.least, e.most = least, most
	return e
}

func (e evidence) exactly(n int) evidence { return e.between(n, n) }

func (e evidence) wanted() string {
	switch e.most {
	case e.least:
		return strconv.Itoa(e.least)
	case math.MaxInt:
		return fmt.Sprintf("at least %d", e.least)
	}
	return fmt.Sprintf("%d to %d", e.least, e.most)
}

// weigh reads a tool's output and says what work it shows, or which count is wrong.
func weigh(output io.Reader, all []evidence) (string, error) {
	counts, seen := make([]int, len(all)), make([]map[string]bool, len(all))
	for i := range seen {
		seen[i] = map[string]bool{}
	}
	lines := bufio.NewScanner(output)
	lines.Buffer(nil, maxLine)
	for lines.Scan() {
		for i, e := range all {
			switch match := e.pattern.FindSubmatch(lines.Bytes()); {
			case match == nil:
			case e.stated:
				counts[i], _ = strconv.Atoi(string(match[1])) // the group is digits
			default:
				seen[i][string(match[1])] = true
				counts[i] = len(seen[i])
			}
		}
	}
	var work []string
	for i, e := range all {
		if lines.Err() == nil && (counts[i] < e.least || counts[i] > e.most) {
			return "", fmt.Errorf("its output shows %d %s; expected %s", counts[i], e.what, e.wanted())
		}
		work = append(work, fmt.Sprintf("%s: %d", e.what, counts[i]))
	}
	return strings.Join(work, ", "), lines.Err()
}
