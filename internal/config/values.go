package config

import (
	"encoding/json"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"adrcheck/internal/glob"
	"adrcheck/internal/typo"
)

// into adapts a function that reads a value to one that stores it.
func into[T any](target *T, read func(*yaml.Node) T) func(*yaml.Node) {
	return func(n *yaml.Node) { *target = read(n) }
}

// listOf adapts a function that reads one value to one that reads a list of them.
func listOf[T any](read func(*yaml.Node) T) func(*yaml.Node) []T {
	return func(n *yaml.Node) []T {
		var values []T
		for _, entry := range items(n) {
			values = append(values, read(entry))
		}
		return values
	}
}

func located(read func(*yaml.Node) string) func(*yaml.Node) Located {
	return func(n *yaml.Node) Located { return Located{Value: read(n), Position: position(n)} }
}

func (d *decoder) oneOf(n *yaml.Node, what string, choices ...string) string {
	value := d.scalar(n)
	if n.Kind == yaml.ScalarNode && !slices.Contains(choices, value) {
		d.failf(n, "unknown %s %q; %s", what, value, typo.Advice(value, choices))
	}
	return value
}

func (d *decoder) boolean(n *yaml.Node) bool {
	var value bool
	if n.Decode(&value) != nil {
		d.failf(n, "expected true or false, found %q", n.Value)
	}
	return value
}

func (d *decoder) limit(key string, n *yaml.Node) int {
	value, err := strconv.ParseInt(d.scalar(n), 0, 32)
	if err != nil || value < 1 {
		d.failf(n, "bad %s %q; expected a whole number from 1", key, n.Value)
	}
	return int(value)
}

// path reads a path below the root.
func (d *decoder) path(n *yaml.Node) string {
	value := d.scalar(n)
	clean := path.Clean(strings.ReplaceAll(value, `\`, "/"))
	d.checkInside(n, clean)
	return clean
}

func (d *decoder) checkInside(n *yaml.Node, clean string) {
	switch {
	case n.Kind == yaml.ScalarNode && strings.TrimSpace(n.Value) == "":
		d.failf(n, "the path is empty")
	case clean == ".." || strings.HasPrefix(clean, "../") || path.IsAbs(clean) || len(clean) > 1 && clean[1] == ':':
		d.failf(n, "%q is outside the root; paths are relative to the folder that holds %s", n.Value, FileName)
	}
}

func (d *decoder) glob(n *yaml.Node) string {
	pattern, faults := path.Clean(forwardSlashes(d.scalar(n))), len(d.errs)
	d.checkInside(n, pattern)
	if err := glob.ValidateFiles(pattern); err != nil && len(d.errs) == faults {
		d.failf(n, "bad glob %q: %v", n.Value, err)
	}
	return pattern
}

// forwardSlashes reads a glob that was typed with Windows separators. Beside a forward slash,
// a backslash is an escape.
func forwardSlashes(pattern string) string {
	if strings.Contains(pattern, "/") || strings.Contains(pattern, `\[`) || strings.Contains(pattern, `\{`) {
		return pattern
	}
	return strings.ReplaceAll(pattern, `\`, "/")
}

func (d *decoder) argv(n *yaml.Node) []string {
	if n.Kind == yaml.ScalarNode && strings.Contains(n.Value, " ") {
		d.failf(n, "no shell splits this command; write it as a list: [%s]", strings.Join(strings.Fields(n.Value), ", "))
	}
	return listOf(d.scalar)(n)
}

func (d *decoder) duration(n *yaml.Node) time.Duration {
	value, err := time.ParseDuration(d.scalar(n))
	if err != nil || value <= 0 {
		d.failf(n, "bad timeout %q; expected a positive time with a unit, such as 30s or 2m", n.Value)
	}
	return value
}

func (d *decoder) day(n *yaml.Node) string {
	if _, err := time.Parse(time.DateOnly, d.scalar(n)); err != nil {
		d.failf(n, "bad date %q; expected a day as YYYY-MM-DD", n.Value)
	}
	return n.Value
}

func (d *decoder) env(n *yaml.Node) map[string]string {
	env := map[string]string{}
	d.pairs(n, "env", func(key, value *yaml.Node) { env[key.Value] = d.scalar(value) })
	return env
}

func (d *decoder) json(n *yaml.Node) string {
	var value any = n.Value
	var encoded []byte
	var err error
	if n.Tag != "!!timestamp" {
		err = n.Decode(&value)
	}
	if err == nil {
		encoded, err = json.Marshal(value)
	}
	if err != nil {
		d.failf(n, "this value has no JSON form: %v", err)
	}
	return string(encoded)
}
