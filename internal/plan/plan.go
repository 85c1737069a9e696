// Package plan finds the check that answers for each pin.
package plan

import (
	"fmt"
	"slices"
	"strings"

	"adrcheck/checks"
	"adrcheck/internal/config"
	"adrcheck/internal/glob"
	"adrcheck/model"
)

// Plan is what a run has to answer for.
type Plan struct {
	// Claims are the linked claims, with the check of each pin.
	Claims []model.Claim
	// Checks are the declared checks, and then the tests that records name directly.
	Checks []*Check
}

// Options says what kind of run a plan is for.
type Options struct {
	// JUnit is true when reports answer for every test, with or without a runner.
	JUnit bool
	// Partial leaves out the checks that none of the claims need.
	Partial bool
	// Needed holds the ids of checks that a partial plan keeps all the same.
	Needed []string
}

type planner struct {
	Options
	tree   model.Tree
	config *config.Config
	checks []*Check
	byID   map[string]*Check
}

// Make returns the plan for linked records and their claims.
func Make(tree model.Tree, cfg *config.Config, records []model.Record, claims []model.Claim, opts Options) Plan {
	p := &planner{Options: opts, tree: tree, config: cfg, byID: map[string]*Check{}}
	for i := range cfg.Checks {
		c := &cfg.Checks[i]
		p.add(&Check{Spec: c.Spec, Declared: c, debt: c.Debt})
	}
	documents := map[string]model.Document{}
	for _, record := range records {
		documents[record.Path] = record.Document
	}
	claims = slices.Clone(claims)
	for i, claim := range claims {
		if len(claim.Pins) == 0 || documents[claim.Path].At(claim.Line).Retired() {
			continue
		}
		var pins []model.Pin
		for _, pin := range claim.Pins {
			pins = append(pins, p.assign(claim.ID, pin)...)
		}
		claims[i].Pins = pins
		for at, pin := range pins {
			check := p.byID[pin.Check]
			if check == nil {
				continue
			}
			check.namedBy(claim.ID, pin)
			if !slices.ContainsFunc(pins[:at], func(other model.Pin) bool { return other.Check == pin.Check }) {
				check.Pinned = append(check.Pinned, claims[i])
			}
		}
	}
	unneeded := func(c *Check) bool {
		return opts.Partial && len(c.Pinned) == 0 && !slices.Contains(opts.Needed, c.Spec.ID)
	}
	return Plan{Claims: claims, Checks: slices.DeleteFunc(p.checks, unneeded)}
}

func (p *planner) add(check *Check) {
	p.checks = append(p.checks, check)
	p.byID[check.Spec.ID] = check
}

// assign returns the pin with its check. A glob whose tests need different runners becomes several.
func (p *planner) assign(claim string, pin model.Pin) []model.Pin {
	switch {
	case !pin.Exists || len(pin.Resolved) == 0:
	case pin.Kind == model.RefCheck:
		pin.Check = pin.Resolved[0]
	case pin.Kind == model.RefTest || pin.Kind == model.RefTestFile:
		return p.assignTests(claim, pin)
	default:
		at := slices.IndexFunc(p.config.Checks, func(c config.Check) bool { return runsPin(&c, pin) })
		if at >= 0 {
			pin.Check = p.config.Checks[at].ID
		}
	}
	return []model.Pin{pin}
}

// launcher is the runner, or the declared check, that knows how to start a test.
type launcher struct {
	runner string
	launch *config.Launch
}

func (p *planner) assignTests(claim string, pin model.Pin) []model.Pin {
	var launchers []launcher
	groups := map[launcher][]string{}
	for _, test := range pin.Resolved {
		l := p.launcherOf(test)
		if groups[l] == nil {
			launchers = append(launchers, l)
		}
		groups[l] = append(groups[l], test)
	}
	pins := make([]model.Pin, len(launchers))
	for i, l := range launchers {
		pins[i] = pin
		pins[i].Resolved = groups[l]
		if l.launch != nil || p.JUnit {
			pins[i].Check = p.testCheck(claim, pins[i], l).Spec.ID
		}
	}
	return pins
}

func (p *planner) launcherOf(test string) launcher {
	for i := range p.config.Checks {
		if c := &p.config.Checks[i]; p.relate(c, test) == covers {
			return launcher{c.Runner, &c.Launch}
		}
	}
	file, _, _ := strings.Cut(test, "::")
	for i := range p.config.Runners {
		if r := &p.config.Runners[i]; glob.Covers(r.Files, file) {
			return launcher{r.Runner, &r.Launch}
		}
	}
	return launcher{}
}

// testCheck returns the check for a pin's tests: a declared one with just those tests, or one made for them.
func (p *planner) testCheck(claim string, pin model.Pin, l launcher) *Check {
	debt := ""
	for i := range p.config.Checks {
		c := &p.config.Checks[i]
		if slices.Equal(slices.Sorted(slices.Values(c.Tests)), pin.Resolved) {
			return p.byID[c.ID]
		}
		if slices.ContainsFunc(pin.Resolved, func(test string) bool { return p.relate(c, test) != apart }) {
			p.byID[c.ID].namedBy(claim, pin)
			if c.Debt != "" {
				debt = c.Debt
			}
		}
	}
	id := pin.Resolved[0]
	if len(pin.Resolved) > 1 {
		id = pin.Ref
	}
	// The same words can name other tests in another record's folder.
	for name, n := id, 2; p.byID[id] != nil; n++ {
		if slices.Equal(p.byID[id].Spec.Tests, pin.Resolved) {
			return p.byID[id]
		}
		id = fmt.Sprintf("%s (%d)", name, n)
	}
	var launch config.Launch
	if l.launch != nil {
		launch = *l.launch
	}
	spec := checks.Spec{ID: id, Kind: checks.Test, Runner: l.runner, Tests: pin.Resolved, Launch: launch}
	p.add(&Check{Spec: spec, debt: debt})
	return p.byID[id]
}
