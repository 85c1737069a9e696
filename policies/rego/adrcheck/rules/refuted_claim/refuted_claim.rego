# METADATA
# title: A claim's check failed
# description: |
#   A check or test that the claim names is red, so the sentence is false today, however firmly it is
#   worded. Mend the code, or rewrite the record to say what holds. A waiver does not excuse this.
# custom:
#   severity: error
package adrcheck.rules.refuted_claim

import data.adrcheck.index
import data.adrcheck.result

findings contains result.on_claim(claim, message, {"check": check.id, "hints": hints}) if {
	some claim in input.claims
	claim.verdict == "refuted"
	some pin in claim.pins
	check := index.checks[pin.check]
	check.outcome == "fail"

	message := sprintf("%s is refuted: %s failed", [result.quote(claim.text), check.id])
	hints := [
		sprintf("%s looked at %s; %s", [check.id, check.scope, _cause(check)]),
		"believe the check, not the prose: mend the code, or change the record to say what holds",
	]
}

_cause(check) := sprintf("it is broken at %s", [result.some_of(places)]) if {
	places := [sprintf("%s:%d", [site.path, site.line]) | some site in check.violations; not site.baselined]
	places != []
} else := object.get(check, "reason", "it failed")
