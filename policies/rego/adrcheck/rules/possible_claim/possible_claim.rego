# METADATA
# title: A likely universal claim names no check
# description: |
#   The sentence reads like a rule for the whole project, but adrcheck is not sure enough to fail a
#   build on it. If it is such a rule, pin it as you would for `unpinned-claim`. If not, leave it;
#   `adrcheck explain FILE:LINE` shows which words were weighed.
# custom:
#   severity: notice
#   baseline: true
#   baseline_as: unpinned-claim
#   urgency: -50
package adrcheck.rules.possible_claim

import data.adrcheck.result

findings contains result.on_claim(claim, message, {}) if {
	some claim in input.claims
	claim.verdict == "unpinned"
	claim.kind == "universal"
	claim.confidence == "likely"
	claim.pins == []

	message := concat(" ", [result.quote(claim.text), "may be universal, and names no check"])
}
