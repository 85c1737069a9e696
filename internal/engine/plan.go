package engine

import (
	"fmt"
	"slices"
	"strings"

	"adrcheck/checks"
	"adrcheck/internal/config"
	"adrcheck/internal/discover"
	"adrcheck/internal/repo"
	"adrcheck/model"
)

// checkRun is a check that a run has to answer for.
type checkRun struct {
	spec checks.Spec
	// declared is nil for tests that a record names directly.
	declared *config.Check
	// debt is the reason why a pass counts only as debt.
	debt string
	// explicit and cited hold the ids of the claims that name the check.
	explicit, cited []string
	// wanted is true when a pin waits for the outcome.
	wanted   bool
	withheld bool
	result   checks.Result
}

func (r *checkRun) namedBy(claim string, pin model.Pin) {
	ids := &r.cited
	if pin.Strength == model.ExplicitPin {
		ids = &r.explicit
	}
	// Claims come in order, so a repeat is the last one.
	if n := len(*ids); n == 0 || (*ids)[n-1] != claim {
		*ids = append(*ids, claim)
	}
}

// planner finds the check that answers for each pin.
type planner struct {
	tree   repo.Tree
	config *config.Config
	// junit is true when reports answer for every test, with or without a runner.
	junit bool
	runs  []*checkRun
	byID  map[string]*checkRun
}

// plan sets each pin's check, and returns the declared checks and the tests named directly.
// A partial run leaves out the checks that none of its claims need.
func (s *snapshot) plan(req Request) []*checkRun {
	p := &planner{tree: s.tree, config: s.config, junit: len(req.JUnit) > 0, byID: map[string]*checkRun{}}
	for i := range s.config.Checks {
		c := &s.config.Checks[i]
		p.add(&checkRun{spec: specOf(c), declared: c, debt: c.Debt})
	}
	documents := s.documents()
	for i := range s.input.Claims {
		claim := &s.input.Claims[i]
		if len(claim.Pins) == 0 || documents[claim.Path].Retired() {
			continue
		}
		var pins []model.Pin
		for _, pin := range claim.Pins {
			pins = append(pins, p.assign(claim.ID, pin)...)
		}
		for _, pin := range pins {
			if run := p.byID[pin.Check]; run != nil {
				run.wanted = true
				run.namedBy(claim.ID, pin)
			}
		}
		claim.Pins = pins
	}
	return slices.DeleteFunc(p.runs, func(run *checkRun) bool { return req.partial() && !run.wanted })
}

func (p *planner) add(run *checkRun) {
	p.runs = append(p.runs, run)
	p.byID[run.spec.ID] = run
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
		if at := slices.IndexFunc(p.config.Checks, func(c config.Check) bool { return runsPin(&c, pin) }); at >= 0 {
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
		if l.launch != nil || p.junit {
			pins[i].Check = p.testRun(claim, pins[i], l).spec.ID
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
		if r := &p.config.Runners[i]; discover.Matches(r.Files, file) {
			return launcher{r.Runner, &r.Launch}
		}
	}
	return launcher{}
}

// testRun returns the check for a pin's tests: a declared one with just those tests, or one made for them.
func (p *planner) testRun(claim string, pin model.Pin, l launcher) *checkRun {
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
		if run := p.byID[id]; slices.Equal(run.spec.Tests, pin.Resolved) {
			return run
		}
		id = fmt.Sprintf("%s (%d)", name, n)
	}
	var launch config.Launch
	if l.launch != nil {
		launch = *l.launch
	}
	run := &checkRun{spec: testSpec(id, l.runner, launch, pin.Resolved), debt: debt}
	p.add(run)
	return run
}
