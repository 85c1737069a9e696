# METADATA
# title: A baseline entry matches nothing
# description: |
#   The debt that the entry recorded is paid. Run `adrcheck baseline` to prune it; left in place, it
#   would let the same violation come back unnoticed. For an entry about prose this is only a notice.
# custom:
#   severity: error
#   urgency: 20
#   standing: true
package adrcheck.rules.stale_baseline

import data.adrcheck.result

findings contains result.finding(input.run.baseline, entry, message, details) if {
	some entry in input.history.stale

	message := sprintf("%s no longer breaks %s here: %s", [entry.path, entry.check, entry.excerpt])
	details := {"check": entry.check, "hints": [_hint]}
}

findings contains result.finding(input.run.baseline, entry, message, details) if {
	some entry in input.history.stale

	message := sprintf("%s no longer has this %s: %s", [entry.path, entry.rule, entry.excerpt])
	details := {"severity": "notice", "hints": [_hint]}
}

_hint := "run `adrcheck baseline` to prune the entry, and commit the result"
