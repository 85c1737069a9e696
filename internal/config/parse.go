package config

import (
	"errors"
	"strconv"
	"strings"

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
		setting := RuleSetting{Rule: key.Value, Severity: model.Severity(severity), Position: position(key)}
		d.config.Rules = append(d.config.Rules, setting)
	})
}

// pin leaves missing keys to the bad-directive rule, which judges pins of every form.
func (d *decoder) pin(n *yaml.Node) Pin {
	p := Pin{Position: position(n)}
	d.object(n, "a pin", fields{
		"doc":    into(&p.Doc, d.path),
		"quote":  into(&p.Quote, d.scalar),
		"check":  into(&p.Check, d.scalar),
		"accept": into(&p.Accept, d.acceptReason),
	})
	return p
}

func (d *decoder) acceptReason(n *yaml.Node) string {
	if n.Tag == "!!bool" || strings.TrimSpace(d.scalar(n)) == "" {
		d.failf(n, "accept takes a reason, such as why the record cannot be edited")
	}
	return n.Value
}
