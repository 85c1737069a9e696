// Package config reads .adrcheck.yaml strictly. Parse checks the file's shape, and Validate that
// its checks can run.
package config

import (
	"fmt"

	"adrcheck/checks"
	"adrcheck/model"
)

// FileName is the configuration's name in the root.
const FileName = ".adrcheck.yaml"

// Version is the newest format version that this program reads.
const Version = 1

// Config is a whole configuration. The zero value is what no file at all means.
type Config struct {
	// Path is the file's name in messages, and empty when there is no file.
	Path     string
	Docs     []Located
	Exclude  []string
	Rules    []RuleSetting
	Policies []Located
	Checks   []Check
	Runners  []Runner
	Pins     []Pin
}

// Position is a place in the file.
type Position struct{ Line, Column int }

// Located is a value with its place.
type Located struct {
	Value string
	Position
}

// RuleSetting sets the severity of a rule.
type RuleSetting struct {
	Rule     string
	Severity model.Severity
	Position
}

// Check is one entry of checks.
type Check struct {
	checks.Spec
	Position
	// Keys holds the place of each key that is set.
	Keys map[string]Position
}

// Launch holds the keys that say how a program is started.
type Launch = checks.Launch

// Runner says how the test files that records name are run.
type Runner struct {
	Position
	Keys   map[string]Position
	Runner string
	Files  []string
	Launch
}

// Pin pins a quoted claim of a record that cannot be edited.
type Pin struct {
	Position
	Doc, Quote, Check string
	// Accept is the reason why the claim may stay overstated.
	Accept string
}

// Error is a fault at a place in the configuration.
type Error struct {
	Path string
	Position
	Message string
}

func (e *Error) Error() string {
	switch {
	case e.Line == 0:
		return fmt.Sprintf("%s: %s", e.Path, e.Message)
	case e.Column == 0:
		return fmt.Sprintf("%s:%d: %s", e.Path, e.Line, e.Message)
	default:
		return fmt.Sprintf("%s:%d:%d: %s", e.Path, e.Line, e.Column, e.Message)
	}
}

// Errorf returns an error at a place in this configuration.
func (c *Config) Errorf(at Position, format string, args ...any) error {
	return &Error{Path: c.Path, Position: at, Message: fmt.Sprintf(format, args...)}
}

// Check returns the check with this id, or nil.
func (c *Config) Check(id string) *Check {
	for i := range c.Checks {
		if c.Checks[i].ID == id {
			return &c.Checks[i]
		}
	}
	return nil
}

// Severity returns the severity that the configuration gives a rule, or fallback.
func (c *Config) Severity(rule string, fallback model.Severity) model.Severity {
	for _, setting := range c.Rules {
		if setting.Rule == rule {
			return setting.Severity
		}
	}
	return fallback
}
