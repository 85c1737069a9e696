# METADATA
# title: A check stayed green when the code was broken
# description: |
#   `adrcheck prove` broke what the check is meant to guard, and the check passed all the same, so its
#   pass says nothing. For a test, make it assert what the `breaks` edit changes.
# custom:
#   severity: error
#   urgency: 110
#   judges_proofs: true
package adrcheck.rules.toothless_check

import data.adrcheck.result

findings contains result.on_check(check, message, {"hints": [check.proof.detail]}) if {
	some check in input.checks
	check.proof.outcome == "toothless"

	message := sprintf("the check %s stayed green when the code was broken", [check.id])
}
