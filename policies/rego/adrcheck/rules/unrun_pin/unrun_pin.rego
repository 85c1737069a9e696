# METADATA
# title: Nothing runs an explicit pin
# description: |
#   The claim is pinned by something that exists, but adrcheck has no way to learn whether it passes,
#   so the verdict stays `cited`.
#
#   For a test, add an entry under `runners` that matches its file, or pass the CI job's results with
#   `--junit`. For a script or a task, declare a `command` check that runs it.
# custom:
#   severity: warning
#   baseline: true
#   urgency: -30
#   quiet_under_junit: true
package adrcheck.rules.unrun_pin

import data.adrcheck.result

findings contains result.on_claim(claim, message, details) if {
	some claim in input.claims
	some pin in claim.pins
	pin.strength == "explicit"
	pin.exists
	not pin.check

	message := sprintf("%s pins %s, but nothing is configured to run it", [pin.ref, result.quote(claim.text)])
	details := {"ref": pin.ref, "hints": [_hint(pin.kind)]}
}

_hint(kind) := sprintf("add a runner for it under `runners` in %s, or pass --junit", [input.run.config]) if {
	kind in {"test", "test-file"}
} else := sprintf("declare a `command` check in %s that runs it", [input.run.config])
