# METADATA
# title: A claim's check gave no answer
# description: |
#   An explicit pin should have run and neither passed nor failed: the test was skipped or not found,
#   it did not build, it ran out of time, or the check matched nothing. That is not a pass.
#
#   A pin that was left out on purpose, by `--no-exec` or `platforms`, is only a notice. One that
#   adrcheck held back by itself, under `pull_request_target` or `workflow_run`, is not.
#
#   A test that the record only cites is a warning when it gives no answer.
# custom:
#   severity: error
#   urgency: 70
#   standing: true
package adrcheck.rules.unverified_claim

import data.adrcheck.index
import data.adrcheck.result

findings contains result.on_claim(claim, message, details) if {
	some claim in input.claims
	claim.verdict == "unverified"
	some pin in claim.pins
	pin.strength == "explicit"
	check := index.checks[pin.check]
	what := {"no-answer": "gave no answer", "not-run": "was not run"}[check.outcome]

	message := sprintf("%s is unverified: %s %s", [result.quote(claim.text), check.id, what])
	details := {"check": check.id, "severity": _severity(check), "hints": [reason | reason := check.reason]}
}

# A declared check that gave no answer is a broken-check.
findings contains result.on_claim(claim, message, details) if {
	some claim in input.claims
	claim.verdict in {"cited", "verified"}
	some pin in claim.pins
	pin.strength == "cited"
	check := index.checks[pin.check]
	check.outcome == "no-answer"
	not check.declared

	message := sprintf("%s cites %s, which gave no answer", [result.quote(claim.text), check.id])
	details := {"check": check.id, "severity": "warning", "hints": [reason | reason := check.reason]}
}

_severity(check) := "notice" if {
	check.outcome == "not-run"
	not check.withheld
} else := "error"
