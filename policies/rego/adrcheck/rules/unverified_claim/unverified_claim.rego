# METADATA
# title: A claim's check gave no answer
# description: |
#   An explicit pin should have run and neither passed nor failed: the test was skipped or not found,
#   it did not build, it ran out of time, or the check matched nothing. That is not a pass.
#
#   A pin that was left out on purpose, by `--no-exec` or `platforms`, is only a notice.
# custom:
#   severity: error
package adrcheck.rules.unverified_claim

import data.adrcheck.index
import data.adrcheck.result

findings contains result.on_claim(claim, message, details) if {
	some claim in input.claims
	claim.verdict == "unverified"
	some pin in claim.pins
	pin.strength == "explicit"
	check := index.checks[pin.check]
	[what, severity] := _outcomes[check.outcome]

	message := sprintf("%s is unverified: %s %s", [result.quote(claim.text), check.id, what])
	details := {"check": check.id, "severity": severity, "hints": [reason | reason := check.reason]}
}

_outcomes := {"no-answer": ["gave no answer", "error"], "not-run": ["was not run", "notice"]}
