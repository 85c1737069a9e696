# METADATA
# title: A claim's check failed
# description: |
#   A check or test that the claim names is red, so the sentence is false today, however firmly it is
#   worded. Mend the code, or rewrite the record to say what holds. A waiver does not excuse this.
# custom:
#   severity: error
#   urgency: 150
#   of_failed_check: true
#   effect:
#     order: 10
#     one: leaves %d claim refuted
#     many: leaves %d claims refuted
#     counts_claims: true
package adrcheck.rules.refuted_claim

import data.adrcheck.index
import data.adrcheck.result

findings contains result.on_claim(claim, message, {"check": failed[0], "hints": hints}) if {
	some claim in input.claims
	claim.verdict == "refuted"
	failed := sort({pin.check | some pin in claim.pins; index.checks[pin.check].outcome == "fail"})

	message := sprintf("%s is refuted: %s failed", [result.quote(claim.text), result.some_of(failed)])
	hints := array.concat(
		[_account(index.checks[id]) | some id in failed],
		["believe the check, not the prose: mend the code, or change the record to say what holds"],
	)
}

_account(check) := sprintf("%s looked at %s; %s", [check.id, check.scope, _cause(check)])

_cause(check) := sprintf("it is broken at %s", [result.some_of(sort(places))]) if {
	places := {sprintf("%s:%d", [site.path, site.line]) | some site in check.violations; not site.baselined}
	count(places) > 0
} else := object.get(check, "reason", "it failed")
