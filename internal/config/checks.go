package config

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"

	"adrcheck/checks"
	"adrcheck/internal/kind"
	"adrcheck/internal/kind/kinds"
	"adrcheck/internal/kind/program"
)

func (d *decoder) check(key, n *yaml.Node) {
	c := Check{Spec: checks.Spec{ID: key.Value}, Position: position(key)}
	if !validID(c.ID) {
		d.failf(key, "bad check id %q; use letters, digits and - _ . :", c.ID)
	}
	// Every kind's keys are read, so that Validate can say where a stray one belongs.
	what := fmt.Sprintf("check %q", c.ID)
	c.Keys = d.object(n, what, d.settings(&c.Spec, kinds.Keys("")))
	d.require(key, what, c.Keys, "kind")
	d.config.Checks = append(d.config.Checks, c)
}

func validID(id string) bool {
	return id != "" && !strings.Contains(id, "::") && !strings.ContainsFunc(id, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.:", r)
	})
}

func (d *decoder) runner(n *yaml.Node) Runner {
	var spec checks.Spec
	keys := d.object(n, "a runner", d.settings(&spec, append([]kind.Key{{Name: "runner"}, kind.Files}, program.Launch...)))
	d.require(n, "a runner", keys, "runner", "files")
	return Runner{Position: position(n), Keys: keys, Runner: spec.Runner, Files: spec.Files, Launch: spec.Launch}
}

// settings returns what reads each of the keys into a spec.
func (d *decoder) settings(spec *checks.Spec, keys []kind.Key) fields {
	known := fields{}
	for _, key := range keys {
		known[key.Name] = func(n *yaml.Node) { *spec = spec.With(key.Name, d.value(key, n)) }
	}
	return known
}

func (d *decoder) value(key kind.Key, n *yaml.Node) any {
	switch key.Type {
	case kind.Path:
		return d.path(n)
	case kind.JSON:
		return d.json(n)
	case kind.Day:
		return d.day(n)
	case kind.Reason:
		return d.debtReason(n)
	case kind.List, kind.Tests:
		return listOf(d.scalar)(n)
	case kind.Globs:
		return listOf(d.glob)(n)
	case kind.Argv:
		return d.argv(n)
	case kind.Flag:
		return d.boolean(n)
	case kind.Limit:
		return d.limit(key.Name, n)
	case kind.Object:
		var inner checks.Spec
		d.object(n, key.Name, d.settings(&inner, key.Keys))
		return inner.Settings()
	case kind.Duration:
		return d.duration(n)
	case kind.Env:
		return d.env(n)
	case kind.Breaks:
		return listOf(d.breakEdit)(n)
	default:
		return d.scalar(n)
	}
}

func (d *decoder) debtReason(n *yaml.Node) string {
	if n.Tag == "!!bool" || strings.TrimSpace(d.scalar(n)) == "" {
		d.failf(n, "debt takes a reason, such as where the check keeps its allow-list")
	}
	return n.Value
}

func (d *decoder) breakEdit(n *yaml.Node) checks.Break {
	var b checks.Break
	keys := d.object(n, "a break", fields{
		"file":    into(&b.File, d.path),
		"find":    into(&b.Find, d.scalar),
		"replace": into(&b.Replace, d.scalar),
	})
	d.require(n, "a break", keys, "file", "find")
	return b
}

// Validate holds the checks and runners to what their kinds can run. Its error joins an *Error for each.
func (c *Config) Validate() error {
	var errs []error
	validate := func(what string, spec checks.Spec, whole Position, keys map[string]Position) {
		if fault, ok := errors.AsType[*checks.SpecError](spec.Validate()); ok {
			errs = append(errs, c.Errorf(cmp.Or(keys[fault.Key], whole), "%s: %v", what, fault))
		}
	}
	for _, check := range c.Checks {
		validate(fmt.Sprintf("check %q", check.ID), check.Spec, check.Position, check.Keys)
	}
	for _, r := range c.Runners {
		spec := checks.Spec{Kind: checks.Test, Runner: r.Runner, Tests: r.Files, Launch: r.Launch}
		validate("runners", spec, r.Position, r.Keys)
	}
	return errors.Join(errs...)
}
