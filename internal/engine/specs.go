package engine

import (
	"errors"

	"adrcheck/checks"
	"adrcheck/internal/config"
	"adrcheck/internal/plan"
)

func testSpec(id, runner string, launch config.Launch, tests []string) checks.Spec {
	return checks.Spec{ID: id, Kind: checks.Test, Runner: runner, Tests: tests, Launch: checks.Launch(launch)}
}

// validateChecks holds the configuration's checks and runners to what package checks can run.
func validateChecks(cfg *config.Config) error {
	var errs []error
	place := func(err error, whole config.Position, keys map[string]config.Position) config.Position {
		if fault, ok := errors.AsType[*checks.SpecError](err); ok {
			if at, set := keys[fault.Key]; set {
				return at
			}
		}
		return whole
	}
	for i := range cfg.Checks {
		c := &cfg.Checks[i]
		err := plan.SpecOf(c).Validate()
		if err == nil {
			err = validateDebt(c)
		}
		if err != nil {
			errs = append(errs, cfg.Errorf(place(err, c.Position, c.Keys), "check %q: %v", c.ID, err))
		}
	}
	for _, r := range cfg.Runners {
		if err := testSpec("runner", r.Runner, r.Launch, r.Files).Validate(); err != nil {
			errs = append(errs, cfg.Errorf(place(err, r.Position, r.Keys), "runners: %v", err))
		}
	}
	return errors.Join(errs...)
}

func validateDebt(c *config.Check) error {
	if c.Ratchet && !checks.Kind(c.Kind).Static() && c.Output == "" {
		return &checks.SpecError{Key: "ratchet", Message: "ratchet needs violations to record: a call, forbid or each check, or a command with `output: sarif`"}
	}
	return nil
}
