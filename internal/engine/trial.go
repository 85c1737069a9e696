package engine

import (
	"adrcheck/checks"
	"adrcheck/internal/config"
)

// WithOnly returns the project as if its configuration declared this check and nothing else.
func (p *Project) WithOnly(spec checks.Spec) *Project {
	trial := *p
	trial.Config = &config.Config{Checks: []config.Check{{Spec: spec, Position: config.Position{Line: 1, Column: 1}}}}
	return &trial
}
