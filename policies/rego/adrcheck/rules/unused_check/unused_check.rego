# METADATA
# title: A check pins nothing
# description: |
#   The check still runs and can still fail, but no record says why it exists. Pin a claim to it, or
#   remove it if the decision no longer stands.
# custom:
#   severity: notice
#   urgency: -60
#   standing: true
package adrcheck.rules.unused_check

import data.adrcheck.result

findings contains result.on_check(check, message, {"hints": [hint]}) if {
	# A record that was not read may name it.
	not input.run.partial
	input.unreadable == []

	some check in input.checks
	check.declared
	not check.claims

	message := sprintf("no claim names the check %s", [check.id])
	hint := sprintf("add \"Pinned by `%s`.\" after the sentence that it guards", [check.id])
}
