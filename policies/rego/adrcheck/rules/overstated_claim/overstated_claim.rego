# METADATA
# title: A claim says more than its check shows
# description: |
#   The check is green only because known exceptions are on record: in the baseline, in
#   `adrcheck:allow` comments, or in an allow-list of its own. It shows that nothing new breaks the
#   rule, and the sentence says that nothing does.
#
#   Pay the debt and prune the baseline, or word the claim as "No new …". For a record that cannot be
#   edited, `accept` on its entry under `pins` makes this finding a notice.
# custom:
#   severity: error
#   urgency: 80
package adrcheck.rules.overstated_claim

import data.adrcheck.index
import data.adrcheck.result

findings contains result.on_claim(claim, message, result.accepted(claim, {"check": check.id, "hints": hints})) if {
	some claim in input.claims
	claim.verdict == "overstated"
	some pin in claim.pins
	check := index.checks[pin.check]
	check.outcome == "debt"

	message := concat(" ", [result.quote(claim.text), "says more than its check shows"])
	hints := [
		sprintf("%s looked at %s; %s", [check.id, check.scope, _debt(check)]),
		`pay the debt, or claim only what holds: "No new …"`,
	]
}

_debt(check) := sprintf("it passes only through recorded debt at %s", [result.plural(sites, "site")]) if {
	allowed := [site | some site in object.get(check, "allowances", []); site.debt]
	sites := count(check.violations) + count(allowed)
	sites > 0
} else := object.get(check, "reason", "it passes only through recorded debt")
