package config

import (
	"errors"
	"fmt"
	"maps"
	"strconv"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"

	"adrcheck/model"
)

// Parse reads a configuration. Its error joins an *Error for each fault; path names the file in them.
func Parse(path string, data []byte) (*Config, error) {
	c := &Config{Path: path}
	root, err := c.readYAML(data)
	if err != nil {
		return nil, err
	}
	if root == nil {
		return c, nil
	}
	if budget := maxNodes; !fits(root, &budget) {
		return nil, c.Errorf(position(root), "the YAML, with its aliases expanded, is past the limit of %d values", maxNodes)
	}
	d := &decoder{config: c}
	// A newer file may have keys that we do not know, so its version is the only thing to say.
	if d.version(root); len(d.errs) == 0 {
		d.object(root, "the configuration", fields{
			"version":  func(*yaml.Node) {},
			"docs":     into(&c.Docs, listOf(located(d.glob))),
			"exclude":  into(&c.Exclude, listOf(d.glob)),
			"rules":    d.rules,
			"policies": into(&c.Policies, listOf(located(d.path))),
			"checks":   func(n *yaml.Node) { d.pairs(n, "checks", d.check) },
			"runners":  into(&c.Runners, listOf(d.runner)),
			"pins":     into(&c.Pins, listOf(d.pin)),
		})
	}
	if len(d.errs) > 0 {
		return nil, errors.Join(d.errs...)
	}
	return c, nil
}

func (d *decoder) version(root *yaml.Node) {
	d.pairs(root, "the configuration", func(key, value *yaml.Node) {
		if key.Value != "version" || isNull(value) {
			return
		}
		switch version, err := strconv.ParseFloat(value.Value, 64); {
		case err == nil && version > Version:
			d.failf(value, "version %s is newer than this adrcheck reads (%d); upgrade adrcheck", value.Value, Version)
		case version != Version:
			d.failf(value, "unknown version %q; expected %d", value.Value, Version)
		}
	})
}

func (d *decoder) rules(n *yaml.Node) {
	d.pairs(n, "rules", func(key, value *yaml.Node) {
		if isNull(value) {
			value = &yaml.Node{Kind: yaml.ScalarNode, Line: key.Line, Column: key.Column}
		}
		severity := d.oneOf(value, "severity", "error", "warning", "notice", "off")
		d.config.Rules = append(d.config.Rules, RuleSetting{Rule: key.Value, Severity: model.Severity(severity), Position: position(key)})
	})
}

func (d *decoder) check(key, n *yaml.Node) {
	c := Check{ID: key.Value, Position: position(key)}
	if !validID(c.ID) {
		d.failf(key, "bad check id %q; use letters, digits and - _ . :", c.ID)
	}
	text, texts := d.scalar, listOf(d.scalar)
	known := fields{
		"kind":     into(&c.Kind, text),
		"files":    into(&c.Files, listOf(d.glob)),
		"except":   into(&c.Except, listOf(d.glob)),
		"preset":   into(&c.Preset, text),
		"module":   into(&c.Module, text),
		"option":   into(&c.Option, text),
		"must_be":  into(&c.MustBe, text),
		"calls":    into(&c.Calls, texts),
		"imports":  into(&c.Imports, texts),
		"pattern":  into(&c.Pattern, text),
		"contains": into(&c.Contains, text),
		"sibling":  into(&c.Sibling, text),
		"key":      into(&c.Key, text),
		"equals":   into(&c.Equals, d.json),
		"runner":   into(&c.Runner, text),
		"tests":    into(&c.Tests, texts),
		"run":      into(&c.Run, d.argv),
		"output":   into(&c.Output, text),
		"breaks":   into(&c.Breaks, listOf(d.breakEdit)),
		"ratchet":  into(&c.Ratchet, d.boolean),
		"due":      into(&c.Due, d.day),
		"debt":     into(&c.Debt, d.debtReason),
	}
	maps.Copy(known, d.launch(&c.Launch))
	what := fmt.Sprintf("check %q", c.ID)
	c.Keys = d.object(n, what, known)
	d.require(key, what, c.Keys, "kind")
	d.config.Checks = append(d.config.Checks, c)
}

func validID(id string) bool {
	return id != "" && !strings.Contains(id, "::") && !strings.ContainsFunc(id, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.:", r)
	})
}

func (d *decoder) debtReason(n *yaml.Node) string {
	if n.Tag == "!!bool" || strings.TrimSpace(d.scalar(n)) == "" {
		d.failf(n, "debt takes a reason, such as where the check keeps its allow-list")
	}
	return n.Value
}

func (d *decoder) launch(l *Launch) fields {
	return fields{
		"command":   into(&l.Command, d.argv),
		"dir":       into(&l.Dir, d.path),
		"env":       into(&l.Env, d.env),
		"timeout":   into(&l.Timeout, d.duration),
		"platforms": into(&l.Platforms, listOf(d.scalar)),
	}
}

func (d *decoder) breakEdit(n *yaml.Node) Break {
	var b Break
	keys := d.object(n, "a break", fields{
		"file":    into(&b.File, d.path),
		"find":    into(&b.Find, d.scalar),
		"replace": into(&b.Replace, d.scalar),
	})
	d.require(n, "a break", keys, "file", "find")
	return b
}

func (d *decoder) runner(n *yaml.Node) Runner {
	r := Runner{Position: position(n)}
	known := fields{"runner": into(&r.Runner, d.scalar), "files": into(&r.Files, listOf(d.glob))}
	maps.Copy(known, d.launch(&r.Launch))
	r.Keys = d.object(n, "a runner", known)
	d.require(n, "a runner", r.Keys, "runner", "files")
	return r
}

// pin leaves missing keys to the bad-directive rule, which judges pins of every form.
func (d *decoder) pin(n *yaml.Node) Pin {
	p := Pin{Position: position(n)}
	d.object(n, "a pin", fields{
		"doc":   into(&p.Doc, d.path),
		"quote": into(&p.Quote, d.scalar),
		"check": into(&p.Check, d.scalar),
	})
	return p
}
