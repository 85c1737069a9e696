package checks

import "cmp"

// The values of must_be.
const (
	mustBeTrue     = "true"
	mustBePositive = "positive"
	mustBePresent  = "present"
)

// callPresets are the call checks that have a name.
var callPresets = map[string]Spec{
	// The asynchronous functions are left out: they block nobody, and are mostly bounded by a signal.
	"node-spawn-timeout": {
		Module: "node:child_process", Option: "timeout", MustBe: mustBePositive,
		Calls: []string{"spawnSync", "execSync", "execFileSync"},
	},
	// fork is left out, because windowsHide is not among its documented options.
	"node-windows-hide": {
		Module: "node:child_process", Option: "windowsHide", MustBe: mustBeTrue,
		Calls: []string{"spawn", "spawnSync", "exec", "execSync", "execFile", "execFileSync"},
	},
	// Popen and getoutput take no timeout.
	"python-subprocess-timeout": {
		Module: "subprocess", Option: "timeout", MustBe: mustBePositive,
		Calls: []string{"run", "call", "check_call", "check_output"},
	},
}

// withPreset fills the keys that the spec leaves out from its preset.
func (s Spec) withPreset() Spec {
	preset := callPresets[s.Preset]
	s.Module = cmp.Or(s.Module, preset.Module)
	s.Option = cmp.Or(s.Option, preset.Option)
	s.MustBe = cmp.Or(s.MustBe, preset.MustBe, mustBePresent)
	if len(s.Calls) == 0 {
		s.Calls = preset.Calls
	}
	return s
}
